//! The player's own content: keeping mods, following their files, making and sharing opponents.
//!
//! Trigger a [`Setup`] to open the Mods screen; it triggers an [`Outcome`] as it closes. Whenever
//! the mods in force change, the [`Content`](crate::content::Content) resource is replaced.

mod arrival;
mod draft;
mod examples;
mod library;
mod link;
#[cfg(target_family = "wasm")]
#[path = "browser.rs"]
mod platform;
#[cfg(not(target_family = "wasm"))]
#[path = "desktop.rs"]
mod platform;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{dojo::Ladder, profile};
pub use arrival::Calling;
pub use draft::quoted;
pub use library::Stack;
pub use view::describe;

#[derive(Event)]
pub struct Setup {
    pub seed: u64,
}

#[derive(Event)]
pub enum Outcome {
    Left,
    /// The player chose to fight this ladder.
    Play(Arc<Ladder>),
}

/// Needs a [`Stack`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        profile::keep::<library::Library>,
        arrival::plugin,
        platform::plugin,
        view::plugin,
    ));
}
