//! Practice: a sensei who learns what the player finds hard, a sprint, progress and worksheets.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. Whichever mode is open,
//! each [`dojo::Answered`](crate::dojo::Answered) goes into the player's [`Records`].

mod export;
mod fact;
mod lesson;
mod records;
mod sensei;
mod sheet;
pub mod simulation;
mod sprint;
#[cfg(test)]
mod tests;
mod topic;
mod view;
mod working;

use bevy::prelude::*;

use crate::{content::Kinds, profile};
pub use records::Records;
pub use sensei::Sensei;
pub use sheet::Sheet;

#[derive(Event)]
pub struct Setup {
    pub seed: u64,
}

/// The player has left practice.
#[derive(Event)]
pub struct Outcome;

/// The dojo's kinds must be registered first.
pub fn register(kinds: &mut Kinds) {
    kinds.add::<Sensei>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((profile::keep::<Records>, view::plugin));
}
