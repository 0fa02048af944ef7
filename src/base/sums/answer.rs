//! Answers: a number, which may have decimal places or a remainder.

use std::fmt;

use crate::sum::Decimal;

/// What a question's answer looks like.
#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub enum Form {
    #[default]
    Whole,
    /// With up to this many places.
    Decimal(u32),
    Remainder,
}

impl Form {
    pub fn places(self) -> u32 {
        match self {
            Self::Decimal(places) => places,
            Self::Whole | Self::Remainder => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub number: Decimal,
    pub remainder: i64,
}

impl Answer {
    /// Reads what a player types, such as `−7`, `2.5`, `2,5` or `3 r 2`.
    pub fn read(text: &str) -> Option<Self> {
        let (number, remainder) = match text.split_once('r') {
            Some((number, left)) => (number, Decimal::read(left.trim())?.whole()?),
            None => (text, 0),
        };
        let number = match number.trim().strip_prefix(['−', '-']) {
            Some(size) => -Decimal::read(size)?,
            None => Decimal::read(number.trim())?,
        };
        Some(Self { number, remainder })
    }
}

/// 2.5 is 2.50, and 3 is 3 r 0.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        let cross = |a: Decimal, b: Decimal| i128::from(a.units) * i128::from(b.scale());
        cross(self.number, other.number) == cross(other.number, self.number)
            && self.remainder == other.remainder
    }
}

impl From<Decimal> for Answer {
    fn from(number: Decimal) -> Self {
        Self { number, remainder: 0 }
    }
}

impl From<i64> for Answer {
    fn from(number: i64) -> Self {
        Decimal::from(number).into()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.remainder {
            0 => write!(f, "{}", self.number),
            left => write!(f, "{} r {left}", self.number),
        }
    }
}

#[cfg(test)]
mod tests {
    use content::testing::cases;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_answer_is_read_however_it_is_typed() {
        let same = |a, b| Answer::read(a).unwrap() == Answer::read(b).unwrap();
        for (a, b) in [("2,5", "2.50"), (".5", "0.5"), ("3.", "03"), ("3r0", "3"), ("-0", "0")] {
            assert!(same(a, b), "{a} and {b}");
        }
        for (a, b) in [("2.5", "25"), ("0.05", "0.5"), ("3 r 2", "3"), ("−2", "2")] {
            assert!(!same(a, b), "{a} and {b}");
        }
        for unfinished in ["", "−", ".", "3 r", "r 2", "1.2.3", "--1"] {
            assert_eq!(Answer::read(unfinished), None, "{unfinished}");
        }
    }

    proptest! {
        #![proptest_config(cases(1000))]

        #[test]
        fn what_is_shown_reads_back(units in -99_999..99_999_i64, places in 0..4_u32, remainder in 0..3_i64) {
            let answer = Answer { number: Decimal { units, places }, remainder };
            prop_assert_eq!(Answer::read(&answer.to_string()), Some(answer));
        }

        #[test]
        fn any_typing_is_an_answer_or_none(text in r"[0-9.,r −-]{0,30}") {
            if let Some(answer) = Answer::read(&text) {
                prop_assert_eq!(Answer::read(&answer.to_string()), Some(answer));
            }
        }
    }
}
