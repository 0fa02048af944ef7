//! The battle: two medieval armies, on some ground, in some weather.
//!
//! Ask with a [`Setup`] to open it; it replies with an [`Outcome`] on closing. The rules are plain
//! functions of a [`Battle`]: [`Report::of`] fights it once and tells the story, and a [`Forecast`]
//! fights it many times. The screen plays back what a report has already decided.

// Much is here for the view alone, so the build that has it is the judge of what is unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod chance;
mod chronicle;
mod fight;
mod files;
mod forecast;
mod frontage;
mod muster;
mod quest;
mod report;
mod terms;
#[cfg(test)]
mod tests;
mod verdict;
mod victories;
#[cfg(feature = "view")]
mod view;

use std::sync::Arc;

use bevy::prelude::*;
use content::Kinds;
use mode::{Mode, Request};

pub use files::{Battle, Troop, Warlord};
pub use forecast::Forecast;
pub use quest::{Quest, QuestOutcome};
pub use report::{ROUND_SECONDS, Report};
pub use terms::{Fate, Morale, Side};

/// The moments that a tutorial's prompt can wait for.
pub const MOMENTS: &[&str] = &["drilled", "surveyed", "waited", "charged"];

/// Opens the set-up screen.
#[derive(Event)]
pub struct Setup {
    /// The battle to start from, or else the one last on the screen.
    pub battle: Option<Arc<Battle>>,
    pub seed: u64,
}

impl Request for Setup {
    type Outcome = Outcome;
}

/// The player has left the battle.
pub struct Outcome;

pub struct BattleMode;

impl Mode for BattleMode {
    const NAME: &str = "battle";

    fn kinds(kinds: &mut Kinds) {
        kinds.add::<files::Rules>().add::<files::Trait>().add::<files::Troop>();
        kinds.add::<files::Terrain>().add::<files::Weather>().add::<files::Scenario>();
        kinds.add::<files::Names>().add::<files::Template>().add::<Battle>().add::<Warlord>();
    }
}
