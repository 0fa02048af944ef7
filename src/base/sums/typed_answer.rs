//! An answer as it is being typed.

use bevy::prelude::{Resource, default};

use crate::{Answer, Form};

const MAX_SIGNS: usize = 14;

/// A key, of the keyboard or of the pad on screen.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Key {
    /// A digit, or one of `-.,r`.
    Numeral(char),
    Erase,
    Enter,
}

/// The answer being typed.
#[derive(Resource, Default)]
pub struct TypedAnswer {
    form: Form,
    negative: bool,
    signs: String,
}

impl TypedAnswer {
    /// Nothing yet, of an answer of this form.
    pub fn new(form: Form) -> Self {
        Self { form, ..default() }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn text(&self) -> String {
        format!("{}{}", if self.negative { "−" } else { "" }, self.signs.replace('r', " r "))
    }

    /// What to say of the answer's form, while there is none.
    pub fn hint(&self) -> Option<&'static str> {
        let hint = match self.form {
            Form::Whole => return None,
            Form::Decimal(_) => "such as 2.5",
            Form::Remainder => "such as 4 r 1",
        };
        self.text().is_empty().then_some(hint)
    }

    /// What is wrong with something that has been typed and is not yet an answer.
    pub fn advice(&self) -> Option<&'static str> {
        (self.value().is_none() && !self.text().is_empty()).then(|| {
            match self.signs.ends_with('r') {
                true => "Type the remainder after the r, or erase the r.",
                false => "Type a number too.",
            }
        })
    }

    /// Types or erases, and says whether the key did either.
    pub fn edit(&mut self, key: Key) -> bool {
        let undivided = self.signs.bytes().all(|sign| sign.is_ascii_digit());
        match (key, self.form) {
            (Key::Erase, _) => self.negative &= self.signs.pop().is_some(),
            (Key::Numeral('-'), Form::Whole | Form::Decimal(_)) => self.negative ^= true,
            _ if self.signs.len() >= MAX_SIGNS => return false,
            (Key::Numeral(digit @ '0'..='9'), _) => self.signs.push(digit),
            // A numpad has no R, so its point will do.
            (Key::Numeral('r' | '.' | ','), Form::Remainder)
                if undivided && !self.signs.is_empty() =>
            {
                self.signs.push('r');
            }
            (Key::Numeral(point @ ('.' | ',')), Form::Whole | Form::Decimal(_)) if undivided => {
                self.signs.push(point);
            }
            _ => return false,
        }
        true
    }

    pub fn value(&self) -> Option<Answer> {
        Answer::read(&self.text())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_takes_only_the_signs_that_its_answer_can_have() {
        for (form, keys, shown, value) in [
            (Form::Decimal(1), "2,.5r-", "−2,5", "-2.5"),
            (Form::Remainder, "r4-r.1", "4 r 1", "4 r 1"),
            (Form::Remainder, "4.1", "4 r 1", "4 r 1"),
            // Dropping the point would turn 2.5 into a 25 that might be right.
            (Form::Whole, "2.5r", "2.5", "2.5"),
            (Form::Whole, "99999999999999999999", "99999999999999", "99999999999999"),
        ] {
            let mut typed = TypedAnswer { form, ..default() };
            keys.chars().for_each(|sign| _ = typed.edit(Key::Numeral(sign)));
            assert_eq!((typed.text().as_str(), typed.value()), (shown, Answer::read(value)));
        }
    }
}
