//! Scrolls: help that a player brings to a trial.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    Time,
    Swap,
    Heart,
}

#[derive(Clone, Copy, Default, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scrolls {
    pub time: u32,
    pub heart: u32,
    pub swap: u32,
}

impl Scrolls {
    pub fn count(mut self, scroll: Scroll) -> u32 {
        *self.pile(scroll)
    }

    /// Takes one away, and says whether there was one.
    pub fn take(&mut self, scroll: Scroll) -> bool {
        let pile = self.pile(scroll);
        pile.checked_sub(1).map(|fewer| *pile = fewer).is_some()
    }

    fn pile(&mut self, scroll: Scroll) -> &mut u32 {
        match scroll {
            Scroll::Time => &mut self.time,
            Scroll::Swap => &mut self.swap,
            Scroll::Heart => &mut self.heart,
        }
    }
}
