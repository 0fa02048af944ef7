//! Reads the signs that people type, and writes the proper ones.

use std::fmt;

use content::suggestion;
use unicode_normalization::UnicodeNormalization;

use super::{Decimal, LIMIT, SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Number(Decimal),
    Name(usize),
    Unknown,
    Plus,
    Minus,
    Times,
    Divide,
    Open,
    Close,
    Square,
    Root,
    Percent,
    Of,
    Equals,
}

/// Each sign's spellings in lower case, the proper one first.
static SPELLINGS: [(Token, &[&str]); 12] = [
    (Token::Unknown, &["?"]),
    (Token::Plus, &["+", "➕", "plus"]),
    (Token::Minus, &["−", "-", "‐", "‒", "–", "—", "➖", "minus"]),
    (Token::Square, &["²", "^2", "^ 2", "**2", "** 2", "squared"]),
    (Token::Times, &["×", "*", "x", "·", "⋅", "∙", "•", "∗", "✕", "✖", "⨯", "times"]),
    (Token::Divide, &["÷", "/", ":", "∕", "⁄", "∶", "➗", "divided by"]),
    (Token::Open, &["(", "["]),
    (Token::Close, &[")", "]"]),
    (Token::Root, &["√", "sqrt", "root"]),
    (Token::Percent, &["%", "percent", "per cent"]),
    (Token::Of, &["of"]),
    (Token::Equals, &["="]),
];

/// Splits up the text of a question or, given `names`, a formula that may use them.
pub fn tokenize(text: &str, names: Option<&[String]>) -> Result<Vec<Token>, SyntaxError> {
    // Full-width digits and signs become plain ones, but ² must not become 2.
    let plain =
        |c: char| if ('！'..='～').contains(&c) { c.nfkc().next().unwrap_or(c) } else { c };
    let text = text.chars().map(plain).collect::<String>().to_lowercase();
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (token, length) = next_token(rest, names)?;
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn next_token(text: &str, names: Option<&[String]>) -> Result<(Token, usize), SyntaxError> {
    let run = |belongs: fn(char) -> bool| &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())];
    let digit_at = |index: usize| text[index..].starts_with(|c: char| c.is_ascii_digit());

    if digit_at(0) {
        return number(text);
    }
    let name = run(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
    if let Some(index) = names.and_then(|names| names.iter().position(|known| known == name)) {
        return Ok((Token::Name(index), name.len()));
    }
    // In a formula, a lone x is far more likely to be a name that was not listed.
    let word = if names.is_some() && name == "x" { "x " } else { run(char::is_alphabetic) };
    // Checking a file comes here millions of times, and one byte rules out nearly every spelling.
    let first = text.as_bytes()[0];
    for &(token, spellings) in &SPELLINGS {
        if let Some(sign) = spellings
            .iter()
            .find(|s| s.as_bytes()[0] == first && text.starts_with(**s) && s.len() >= word.len())
        {
            let higher_power = token == Token::Square && digit_at(sign.len());
            return if higher_power { Err(SyntaxError::Power) } else { Ok((token, sign.len())) };
        }
    }
    Err(match (text.chars().next().unwrap_or(' '), names) {
        ('^' | '³', _) => SyntaxError::Power,
        (sign, _) if name.is_empty() => SyntaxError::Sign(sign),
        (_, None) => SyntaxError::Word(name.into()),
        (_, Some(names)) => SyntaxError::Name {
            name: name.into(),
            hint: suggestion(name, names.iter().map(String::as_str)),
        },
    })
}

/// The number that `text` begins with. A comma before three digits would be taken for thousands.
fn number(text: &str) -> Result<(Token, usize), SyntaxError> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let length = match text[whole..].strip_prefix(['.', ',']).map_or(0, digits) {
        0 => whole,
        3 if text[whole..].starts_with(',') => return Err(SyntaxError::Separator(',')),
        places => whole + 1 + places,
    };
    let number = Decimal::read(&text[..length]).filter(|n| n.units / n.scale() <= LIMIT);
    Ok((Token::Number(number.ok_or(SyntaxError::TooLarge)?), length))
}

/// The text that the player sees.
pub fn print(tokens: &[Token]) -> String {
    use Token::*;
    let mut text = String::new();
    let mut after_value = false;
    let mut rest = tokens;
    while let [token, more @ ..] = rest {
        let (written, remaining) = match (token, more) {
            (Root, [Open, number @ Number(_), Close, more @ ..]) => (format!("√{number}"), more),
            (Plus | Minus | Times | Divide | Of | Equals, _) if after_value => {
                (format!(" {token} "), more)
            }
            _ => (token.to_string(), more),
        };
        after_value = matches!(
            rest[rest.len() - remaining.len() - 1],
            Number(_) | Unknown | Close | Square | Percent
        );
        text += &written;
        rest = remaining;
    }
    text
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, SPELLINGS.iter().find(|(token, _)| token == self)) {
            (Self::Number(number), _) => write!(f, "{number}"),
            (_, Some((_, spellings))) => f.write_str(spellings[0]),
            (_, None) => f.write_str("a name"),
        }
    }
}
