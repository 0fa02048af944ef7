//! A question as the player sees it, and an attempt at one.

use std::{sync::Arc, time::Duration};

use crate::{
    answer::{Answer, Form},
    sum::{self, Decimal, Operator, Sum, SyntaxError, Token, ValueError},
};

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub answer: Answer,
    pub form: Form,
    pub posed: Arc<Posed>,
}

/// What a question's text means.
#[derive(Debug)]
pub enum Posed {
    Sum(Sum),
    /// Two sides, of which one holds the `?`.
    Equation([Sum; 2]),
}

impl Question {
    /// Works the answer out from the text. For an equation, checks that `unknown` is one.
    pub fn read(typed: &str, form: Form, unknown: Option<Decimal>) -> Result<Self, Misdraw> {
        let mut tokens = sum::tokenize(typed, None)?;
        if unknown.is_none() {
            // People end a plain sum with `=` or `= ?`.
            let endings: [&[Token]; 2] = [&[Token::Equals, Token::Unknown], &[Token::Equals]];
            let ending = endings.into_iter().find(|ending| tokens.ends_with(ending));
            tokens.truncate(tokens.len() - ending.map_or(0, <[_]>::len));
        }
        let fault = |message: &str| Err(Misdraw::Fault(message.into()));
        for token in &tokens {
            if let Token::Number(number @ Decimal { places, .. }) = token
                && *places > form.places()
            {
                return fault(&format!("a question with {number} in it needs `places: {places}`"));
            }
        }
        let text = sum::print(&tokens);
        let unknowns = tokens.iter().filter(|token| **token == Token::Unknown).count();
        let (answer, posed) = match (unknowns, unknown, sum::parse_equation(&tokens)) {
            (0, None, _) => {
                let sum = sum::parse(&tokens)?;
                (work_out(&sum, form)?, Posed::Sum(sum))
            }
            (0, Some(_), _) => return fault("only an equation with a `?` takes an `answer`"),
            _ if form == Form::Remainder => return fault(NO_DIVISION),
            (1, Some(answer), Some(sides)) => {
                let sides = sides?;
                if !balances(&sides, answer)? {
                    return fault(&format!("the answer {answer} does not balance {text}"));
                }
                (answer.into(), Posed::Equation(sides))
            }
            _ => return fault("an equation needs one `?`, one `=` and an `answer`"),
        };
        Ok(Self { text, answer, form, posed: Arc::new(posed) })
    }

    /// An equation takes any number that balances it, such as −7 for `?² = 49`.
    pub fn accepts(&self, answer: Answer) -> bool {
        match &*self.posed {
            Posed::Sum(_) => answer == self.answer,
            Posed::Equation(sides) => {
                answer.remainder == 0 && balances(sides, answer.number) == Ok(true)
            }
        }
    }

    /// The question with its answer, which is in square brackets where it stands for a `?`.
    pub fn keyed(&self) -> String {
        match self.text.split_once('?') {
            Some((before, after)) => format!("{before}[{}]{after}", self.answer),
            None => self.solved(self.answer),
        }
    }

    /// The question with an answer written into it.
    pub fn solved(&self, answer: Answer) -> String {
        match self.text.split_once('?') {
            Some((before, after)) => {
                format!("{before}{}{after}", written(answer.number, before, after))
            }
            None => format!("{} = {answer}", self.text),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub question: Question,
    /// Nothing, if time ran out or the player asked to be shown how.
    pub given: Option<Answer>,
    pub time: Duration,
}

impl Attempt {
    pub fn right(&self) -> bool {
        self.given.is_some_and(|given| self.question.accepts(given))
    }

    pub fn count_right(attempts: &[Self]) -> usize {
        attempts.iter().filter(|attempt| attempt.right()).count()
    }

    /// How many of the last are right.
    pub fn streak(attempts: &[Self]) -> u32 {
        attempts.iter().rev().take_while(|attempt| attempt.right()).count() as u32
    }
}

const NO_DIVISION: &str = "`remainder: true` needs a division, such as `{a} ÷ {b}`, and no `?`";

fn work_out(sum: &Sum, form: Form) -> Result<Answer, Misdraw> {
    match (form, sum) {
        (Form::Remainder, Sum::Both(Operator::Divide, sides)) => {
            let [shared, by] = [&sides[0], &sides[1]].map(|side| side.value(&[])?.to_whole());
            match (shared?, by?) {
                (shared @ 0.., by @ 1..) => {
                    Ok(Answer { number: (shared / by).into(), remainder: shared % by })
                }
                _ => Err(Misdraw::NoRemainder),
            }
        }
        (Form::Remainder, _) => Err(Misdraw::Fault(NO_DIVISION.into())),
        _ => Ok(Decimal::exactly(sum.value(&[])?, form.places())?.into()),
    }
}

fn balances([left, right]: &[Sum; 2], unknown: Decimal) -> Result<bool, ValueError> {
    Ok(left.value(&[unknown])? == right.value(&[unknown])?)
}

/// A number as it is written between two texts: in brackets, if its sign could be misread.
pub fn written(number: Decimal, before: &str, after: &str) -> String {
    let leads = || before.trim_end().chars().next_back().is_none_or(|c| "([=".contains(c));
    let squared =
        || sum::tokenize(after, None).is_ok_and(|rest| rest.first() == Some(&Token::Square));
    if number.units >= 0 || (leads() && !squared()) {
        number.to_string()
    } else {
        format!("({number})")
    }
}

/// Why a text cannot be asked.
#[derive(Debug, thiserror::Error)]
pub enum Misdraw {
    #[error("its answer is not a whole number, and needs more `places` than the question has")]
    NotWhole,
    #[error("it divides by 0, or takes the root of a negative number")]
    Undefined,
    #[error("its answer is negative, and the question does not say `negative: true`")]
    Negative,
    #[error("a remainder needs a number from 0 up, divided by one from 1 up")]
    NoRemainder,
    /// A mistake in the file, however rarely it is drawn.
    #[error("{0}")]
    Fault(String),
}

impl From<ValueError> for Misdraw {
    fn from(error: ValueError) -> Self {
        match error {
            ValueError::NotWhole => Self::NotWhole,
            ValueError::Undefined => Self::Undefined,
            ValueError::TooLarge => SyntaxError::TooLarge.into(),
        }
    }
}

impl From<SyntaxError> for Misdraw {
    fn from(error: SyntaxError) -> Self {
        Self::Fault(error.to_string())
    }
}
