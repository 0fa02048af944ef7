//! Numbers as they are written.

use std::fmt;

use super::{Fraction, LIMIT, Operator, ValueError};

/// `units` tenths, hundredths or the like: 2.50 is 250 at two `places`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub units: i64,
    pub places: u32,
}

impl Decimal {
    /// The most places that a number can have and still be worked with.
    const FINEST: usize = LIMIT.ilog10() as usize;

    /// Reads digits with at most one point or comma among them, such as `2.5`, `2,5` or `.5`.
    pub fn read(text: &str) -> Option<Self> {
        let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let digits = [whole, part].concat();
        let sound = part.len() <= Self::FINEST && digits.bytes().all(|byte| byte.is_ascii_digit());
        Some(Self { units: digits.parse().ok().filter(|_| sound)?, places: part.len() as u32 })
    }

    /// How many units make 1.
    pub fn scale(self) -> i64 {
        10_i64.pow(self.places)
    }

    pub fn value(self) -> Result<Fraction, ValueError> {
        Fraction::new(self.units.into(), self.scale().into())
    }

    /// `value` in as few places as hold it exactly, if `most` are enough. Nothing is ever rounded.
    pub fn exactly(value: Fraction, most: u32) -> Result<Self, ValueError> {
        let at = |places| Some(Self { units: value.times_whole(10_i64.pow(places))?, places });
        (0..=most).find_map(at).ok_or(ValueError::NotWhole)
    }

    /// The result of an operation, if it can be written down exactly.
    pub fn apply(self, operator: Operator, other: Self) -> Result<Self, ValueError> {
        Self::exactly(self.value()?.apply(operator, other.value()?)?, Self::FINEST as u32)
    }

    pub fn whole(self) -> Option<i64> {
        (self.units % self.scale() == 0).then(|| self.units / self.scale())
    }
}

impl From<i64> for Decimal {
    fn from(units: i64) -> Self {
        Self { units, places: 0 }
    }
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: -self.units, ..self }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, scale) = (self.units.unsigned_abs(), self.scale().unsigned_abs());
        write!(f, "{}{}", if self.units < 0 { "−" } else { "" }, size / scale)?;
        match self.places as usize {
            0 => Ok(()),
            places => write!(f, ".{:0places$}", size % scale),
        }
    }
}
