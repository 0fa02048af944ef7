//! The arena: grow by defeating smaller creatures, and fell larger ones with a Dire Hit.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. The [`rules`] are a
//! schedule of systems over creature entities. A seed and the player's inputs decide a run exactly,
//! which is what a [`Replay`] holds.

mod files;
mod records;
mod replay;
mod rules;
pub mod simulation;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Kinds;
pub use files::{Level, Line, MAX_CREATURES, Temperament};
pub use records::Records;
pub use replay::Replay;

#[derive(Event)]
pub struct Setup {
    pub opening: Opening,
    pub seed: u64,
}

#[derive(Clone)]
pub enum Opening {
    /// The player chooses an arena.
    Choice,
    Play(Arc<Level>),
    Watch(Arc<Replay>),
}

/// The player has left the arena.
#[derive(Event)]
pub struct Outcome;

pub fn register(kinds: &mut Kinds) {
    kinds
        .add::<Line>()
        .add::<files::Temperament>()
        .add::<files::Tuning>()
        .add::<files::Scenery>()
        .add::<Level>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((rules::plugin, records::plugin, view::plugin));
}
