//! Dice expressions, such as `2d6+3`.

use rand::{Rng, RngExt};

const MAX_DICE: u32 = 100;
const MAX_NUMBER: u32 = 1_000_000;
pub const MAX_LENGTH: usize = 60;

#[derive(Debug, PartialEq)]
pub struct Roll {
    pub total: i64,
    /// The expression with each die's face in it: `[4, 2] + 3`.
    pub working: String,
}

pub fn roll(expression: &str, rng: &mut impl Rng) -> Result<Roll, String> {
    let plain =
        expression.to_lowercase().replace(['−', '–'], "-").replace("d%", "d100").replace('-', "+-");
    let mut roll = Roll { total: 0, working: String::new() };
    for term in plain.trim().trim_start_matches('+').split('+').map(str::trim) {
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest.trim()));
        let number = |text: &str, range: std::ops::RangeInclusive<u32>, what: &str| match text
            .trim()
            .parse()
        {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(_) => Err(format!("{what} must be from {} to {}", range.start(), range.end())),
            Err(_) => Err(format!("“{term}” is neither a number nor dice such as 2d6")),
        };
        let (value, shown) = match term.split_once('d') {
            None => number(term, 0..=MAX_NUMBER, "A number")
                .map(|number| (number, number.to_string()))?,
            Some((count, sides)) => {
                let count = if count.trim().is_empty() {
                    1
                } else {
                    number(count, 1..=MAX_DICE, "The number of dice")?
                };
                let sides = number(sides, 1..=MAX_NUMBER, "A die’s sides")?;
                let faces: Vec<_> = (0..count).map(|_| rng.random_range(1..=sides)).collect();
                (faces.iter().sum(), format!("{faces:?}"))
            }
        };
        roll.total += sign * i64::from(value);
        roll.working += match (sign, roll.working.is_empty()) {
            (1, true) => "",
            (1, false) => " + ",
            (_, true) => "−",
            (_, false) => " − ",
        };
        roll.working += &shown;
    }
    Ok(roll)
}
