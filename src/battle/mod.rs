//! The battle: two medieval armies, on some ground, in some weather.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. The rules are plain
//! functions of a [`Battle`]: [`Report::of`] fights it once and tells the story, and a [`Forecast`]
//! fights it many times. The screen plays back what a report has already decided.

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
mod view;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Kinds;
pub use files::{Battle, Troop, Warlord};
pub use quest::{Quest, QuestOutcome};
pub use terms::Morale;
pub use view::{MOMENTS, ROUND_SECONDS};
#[cfg(not(target_family = "wasm"))]
pub use {
    forecast::Forecast,
    report::Report,
    terms::{Fate, Side},
};

/// Opens the set-up screen.
#[derive(Event)]
pub struct Setup {
    /// The battle to start from, or else the one last on the screen.
    pub battle: Option<Arc<Battle>>,
    pub seed: u64,
}

/// The player has left the battle.
#[derive(Event)]
pub struct Outcome;

pub fn register(kinds: &mut Kinds) {
    kinds.add::<files::Rules>().add::<files::Trait>().add::<files::Troop>();
    kinds.add::<files::Terrain>().add::<files::Weather>().add::<files::Scenario>();
    kinds.add::<files::Names>().add::<files::Template>().add::<Battle>().add::<Warlord>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((victories::plugin, view::plugin));
}
