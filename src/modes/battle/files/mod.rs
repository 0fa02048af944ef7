//! The battle's RON files and their checks.

mod army;
mod battle;
mod condition;
mod entries;
mod names;
mod rules;
mod troop;
mod warlord;

pub use army::{Army, Company, Template};
pub use battle::Battle;
pub use condition::{Aspect, Condition, Scenario, Terrain, Weather};
pub use names::{Names, Parts};
pub use rules::Rules;
pub use troop::{Missile, Trait, Troop};
pub use warlord::Warlord;

/// The most characters in the name of a person, an army, a place or a battle.
pub const MAX_NAME: usize = 60;
const MAX_ABOUT: usize = 200;
/// Nothing is made worthless or invincible, so every battle ends.
const WEIGHTS: std::ops::RangeInclusive<f64> = 0.1..=10.0;
