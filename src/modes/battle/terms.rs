//! The words that the rest of the mode is written in: sides, phases, morale and fates.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// An index into any pair of things that each side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn enemy(self) -> Self {
        [Self::Defender, Self::Attacker][self]
    }

    pub fn name(self) -> &'static str {
        ["Attacker", "Defender"][self]
    }

    /// The side that has more, if either has.
    pub fn with_more<T: PartialOrd>(amounts: [T; 2]) -> Option<Self> {
        Self::BOTH.into_iter().find(|&side| amounts[side] > amounts[side.enemy()])
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// The kinds of round, in the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bombard,
    Volley,
    Charge,
    Melee,
    Pursuit,
}

impl Phase {
    pub const ALL: [Self; 5] =
        [Self::Bombard, Self::Volley, Self::Charge, Self::Melee, Self::Pursuit];

    pub fn name(self) -> &'static str {
        ["Bombard", "Volley", "Charge", "Melee", "Pursuit"][self as usize]
    }
}

#[derive(Serialize, Deserialize, Default, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Morale {
    #[serde(alias = "high", alias = "HIGH")]
    High,
    #[default]
    #[serde(alias = "average", alias = "AVERAGE")]
    Average,
    #[serde(alias = "low", alias = "LOW")]
    Low,
}

impl Morale {
    pub const ALL: [Self; 3] = [Self::High, Self::Average, Self::Low];

    pub fn name(self) -> &'static str {
        ["High", "Average", "Low"][self as usize]
    }
}

/// How a soldier ends the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Remaining,
    Killed,
    Wounded,
    Captured,
    Fled,
}

impl Fate {
    pub const ALL: [Self; 5] =
        [Self::Remaining, Self::Killed, Self::Wounded, Self::Captured, Self::Fled];

    pub fn name(self) -> &'static str {
        ["Remaining", "Killed", "Wounded", "Captured", "Fled"][self as usize]
    }
}

/// How many met each [`Fate`].
#[derive(Default, Clone, Copy, Debug, PartialEq)]
pub struct Fates(pub [u32; 5]);

impl Fates {
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The share that was killed, wounded or captured.
    pub fn lost_share(&self) -> f64 {
        let lost = self[Fate::Killed] + self[Fate::Wounded] + self[Fate::Captured];
        f64::from(lost) / f64::from(self.total().max(1))
    }
}

impl Index<Fate> for Fates {
    type Output = u32;

    fn index(&self, fate: Fate) -> &u32 {
        &self.0[fate as usize]
    }
}

impl std::iter::Sum for Fates {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self(std::array::from_fn(|i| sum.0[i] + one.0[i])))
    }
}
