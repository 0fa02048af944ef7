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
use fight::{Fight, Survivor};
pub use monster::{Monster, Moves};
pub use view::MOMENTS;

/// What the hero is called and looks like.
#[derive(Clone)]
pub struct Likeness {
    pub name: String,
    pub picture: Picture,
}

/// Starts a run of quick duels, each with freshly rolled stats.
#[derive(Event, Clone)]
pub struct Setup {
    pub hero: Likeness,
    /// Who is met, one after another. It must not be empty.
    pub monsters: Vec<Arc<Monster>>,
    pub seed: u64,
}

/// The player has left the duel.
#[derive(Event)]
pub struct Outcome;

/// Starts one duel with something at stake, over another mode. It ends with a [`Verdict`].
#[derive(Event)]
pub struct Challenge {
    pub hero: Likeness,
    pub monster: Arc<Monster>,
    pub fight: Fight,
    pub max_health: i32,
    pub focus: u32,
    /// What fleeing costs, in words, if it is allowed.
    pub flight: Option<String>,
    pub seed: u64,
}

#[derive(Event, Clone, Copy, Debug)]
pub struct Verdict {
    pub parting: Parting,
    /// What the hero has left.
    pub health: i32,
    pub focus: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parting {
    Fought(Survivor),
    Fled,
    /// The player left from the pause screen.
    Left,
}

/// The hero spends Focus. Whoever made the [`Challenge`] asks a sum, and triggers [`FocusSettled`].
#[derive(Event)]
pub struct FocusWanted;

#[derive(Event)]
pub struct FocusSettled {
    pub right: bool,
}

pub fn register(kinds: &mut Kinds) {
    kinds.add::<Monster>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins(view::plugin);
}
