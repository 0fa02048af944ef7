//! The arena's RON files.
//!
//! Whatever bears on the rules is also `Serialize`, and whatever only shows is skipped: a replay
//! keeps a hash of that serialised form.

mod feature;
mod level;
mod line;
mod scenery;
mod temperament;
mod tuning;

pub use feature::{Patch, Surface};
pub use level::{Goal, Level, MAX_CREATURES};
pub use line::{CreatureLine, Knack};
pub use scenery::Scenery;
pub use temperament::{Habits, Strikes, Temperament};
pub use tuning::Tuning;

/// Checks that each of the named fields of a struct is within its range.
macro_rules! check_ranges {
    ($at:expr, $value:expr, $($field:ident: $range:expr),+ $(,)?) => {
        $($at.field(stringify!($field)).within($value.$field, $range);)+
    };
}
use check_ranges;
