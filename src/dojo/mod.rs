//! The dojo: talkative opponents ask ever harder sums against the clock.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. A climb up a ladder is
//! a [`bout::Bout`], and [`staging`] walks it through Bevy states.

mod bout;
mod ladder;
mod opponent;
mod question;
mod scores;
mod staging;
mod sum;
#[cfg(test)]
mod tests;
mod view;
mod voice;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Kinds;
pub use ladder::Ladder;
pub use opponent::Opponent;
#[cfg(test)]
pub use scores::Scores;

#[derive(Event)]
pub struct Setup {
    /// The ladder to start on at once. Without one, the player chooses.
    pub ladder: Option<Arc<Ladder>>,
    pub seed: u64,
}

/// The player has left the dojo.
#[derive(Event)]
pub struct Outcome;

/// Asks one of an opponent's easiest sums, over whatever is on screen.
#[derive(Event)]
pub struct Single {
    pub opponent: Arc<Opponent>,
    pub seed: u64,
}

#[derive(Event)]
pub struct SingleOutcome {
    pub right: bool,
}

pub fn register(kinds: &mut Kinds) {
    kinds.add::<voice::Voice>().add_as_default::<opponent::Opponent>().add::<Ladder>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((staging::plugin, scores::plugin, view::plugin));
}
