//! The crawl, which plays any map alone by torchlight, and the gauntlet, which is duels alone.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. Its fights are the
//! duel's, laid over it, and the sums that Focus asks for are the dojo's.

mod delve;
mod dungeon;
pub mod explorer;
mod gauntlet;
mod hero;
mod prowl;
mod quest;
mod rules;
mod saves;
pub mod simulation;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;

use crate::{
    content::Kinds,
    duel::Likeness,
    map::{Map, reach::Spot},
};
pub use dungeon::Dungeon;
pub use quest::{Quest, QuestOutcome, Temple};
pub use rules::Rules;
#[cfg(test)]
pub use saves::{ModdedSaves, Saves};
pub use view::MOMENTS;

#[derive(Event)]
pub struct Setup {
    pub hero: Likeness,
    /// A map to play at once and then close, and where in it. Without one, the player chooses.
    pub map: Option<(Map, Spot)>,
    pub seed: u64,
}

/// The player has left the crawl.
#[derive(Event)]
pub struct Outcome;

pub fn register(kinds: &mut Kinds) {
    kinds.add::<Rules>().add::<Dungeon>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((saves::plugin, view::plugin));
}
