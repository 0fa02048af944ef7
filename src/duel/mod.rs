//! The duel: four dice a turn, with fatigue, until someone falls.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. The rules in [`fight`]
//! and [`odds`] are plain functions, and the dice on screen land on what those have already rolled.

pub mod fight;
mod monster;
pub mod odds;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::{Kinds, Picture};
pub use monster::Monster;

/// Starts a run of quick duels, each with freshly rolled stats.
#[derive(Event, Clone)]
pub struct Setup {
    pub hero_name: String,
    pub hero_picture: Picture,
    /// Who is met, one after another. It must not be empty.
    pub monsters: Vec<Arc<Monster>>,
    pub seed: u64,
}

/// The player has left the duel.
#[derive(Event)]
pub struct Outcome;

pub fn register(kinds: &mut Kinds) {
    kinds.add::<Monster>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins(view::plugin);
}
