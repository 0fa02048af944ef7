//! The journey: a road of legs, each played in another mode, where what one wins matters in the next.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. A [`Journey`] is data.
//! The player's [`progress::Progress`] turns a leg into an [`errand::Errand`], which is the event
//! that starts a mode, and takes in the [`errand::Feat`] that comes back. The screens and the
//! [`simulation`] go through the same two steps.

mod errand;
mod file;
mod merit;
mod progress;
pub mod simulation;
mod story;
mod task;
#[cfg(test)]
mod tests;
mod view;
mod winnable;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Kinds;
pub use file::Journey;
#[cfg(test)]
pub use progress::Diary;

#[derive(Event)]
pub struct Setup {
    /// Without one, the player chooses, if there is a choice.
    pub journey: Option<Arc<Journey>>,
    pub seed: u64,
}

/// The player has left the road.
#[derive(Event)]
pub struct Outcome;

pub fn register(kinds: &mut Kinds) {
    kinds.add::<simulation::Skill>().add::<Journey>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((crate::profile::keep::<progress::Diary>, view::plugin));
}
