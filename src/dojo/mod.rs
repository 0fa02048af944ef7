//! The dojo: talkative opponents ask ever harder sums against the clock.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. A climb up a ladder is
//! a [`bout::Bout`], and [`staging`] walks it through Bevy states.

mod answer;
mod bout;
mod card;
mod effort;
mod ladder;
mod opponent;
pub mod paper;
mod question;
mod scores;
mod scrolls;
pub mod simulation;
mod staging;
pub mod sum;
mod template;
#[cfg(test)]
mod tests;
mod view;
mod voice;

use std::sync::Arc;

use bevy::prelude::*;

use crate::content::Kinds;
pub use answer::{Answer, Form};
pub use bout::Pace;
pub use card::Card;
pub use ladder::Ladder;
pub use opponent::{Opponent, Sums};
pub use question::{Attempt, Posed, Question};
#[cfg(test)]
pub use scores::Scores;
pub use scrolls::Scrolls;
pub use view::kit;
pub use voice::{MAX_LINE, Said};

/// The moments of a bout that a tutorial's prompt can wait for.
pub const MOMENTS: &[&str] = &["asked", "right", "missed", "scroll"];

#[derive(Event)]
pub struct Setup {
    /// The ladder to start on at once. Without one, the player chooses.
    pub ladder: Option<Arc<Ladder>>,
    pub seed: u64,
}

/// The player has left the dojo.
#[derive(Event)]
pub struct Outcome;

/// One bout, with no choice of opponent, no top scores and no continuing.
#[derive(Event, Clone)]
pub struct Trial {
    pub opponent: Arc<Opponent>,
    pub hearts: u32,
    pub pace: Pace,
    pub sums: Sums,
    pub scrolls: Scrolls,
    pub seed: u64,
}

#[derive(Event, Clone, Debug)]
pub struct TrialOutcome {
    pub won: bool,
    /// The player left from the pause screen before the bout was decided.
    pub left: bool,
    pub best_streak: u32,
    pub asked: u32,
    pub right: u32,
    /// Those that were not used.
    pub scrolls: Scrolls,
}

/// A question has been answered, or its time has run out, in whichever mode.
#[derive(Event)]
pub struct Answered(pub Attempt);

/// Asks one of an opponent's easiest sums, over whatever is on screen.
#[derive(Event)]
pub struct Single {
    pub opponent: Arc<Opponent>,
    pub sums: Sums,
    pub seed: u64,
}

#[derive(Event)]
pub struct SingleOutcome {
    pub right: bool,
}

pub fn register(kinds: &mut Kinds) {
    kinds.add::<voice::Voice>().add_as_default::<opponent::Opponent>().add::<Ladder>();
    kinds.add::<simulation::Solver>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((staging::plugin, scores::plugin, view::plugin));
}
