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
pub use files::{Goal, Level, Line, MAX_CREATURES, Temperament};
pub use records::Records;
pub use replay::Replay;
pub use rules::Ending;
pub use view::MOMENTS;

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

/// One run for someone else's sake: no menus and no records. It ends with a [`QuestOutcome`].
#[derive(Event, Clone)]
pub struct Quest {
    pub level: Arc<Level>,
    /// The id of the player's line.
    pub creature: String,
    pub name: String,
    pub seed: u64,
}

#[derive(Event, Clone, Debug)]
pub struct QuestOutcome {
    pub ending: Ending,
    pub seconds: u32,
    /// How many times the player evolved.
    pub form: u8,
    pub wins: u32,
    pub upsets: u32,
}

impl QuestOutcome {
    fn of(run: &rules::Run, level: &Level) -> Self {
        Self {
            ending: run.ending.clone().unwrap_or(Ending::Left),
            seconds: run.sizes.len() as u32,
            form: level.tuning.form_at(run.radius),
            wins: run.wins,
            upsets: run.upsets,
        }
    }
}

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
