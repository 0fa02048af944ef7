//! The rules of a duel.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// In JSON, `[offense, defense, health]`.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Stats {
    pub offense: i32,
    pub defense: i32,
    pub health: i32,
}

impl From<Stats> for [i32; 3] {
    fn from(stats: Stats) -> Self {
        [stats.offense, stats.defense, stats.health]
    }
}

impl From<[i32; 3]> for Stats {
    fn from([offense, defense, health]: [i32; 3]) -> Self {
        Self { offense, defense, health }
    }
}

impl Stats {
    /// The most that any fighter's come to, which keeps exact odds quick to work out.
    pub const MOST: Self = Self { offense: 30, defense: 30, health: 20 };

    /// A rough measure, to rank fighters by.
    pub fn might(self) -> i32 {
        2 * (self.offense + self.defense) + self.health
    }

    pub fn alive(self) -> bool {
        self.health > 0
    }

    /// A living fighter whose Health is less than the turn number loses 1 Defense or, with none
    /// left, 1 Offense.
    fn tired(self, turn: i32) -> Self {
        match self {
            _ if !self.alive() || self.health >= turn => self,
            Self { defense: 0, offense, .. } => Self { offense: (offense - 1).max(0), ..self },
            Self { defense, .. } => Self { defense: defense - 1, ..self },
        }
    }
}

/// Rolls `N` six-sided dice.
pub fn roll<const N: usize>(rng: &mut impl Rng) -> [i32; N] {
    std::array::from_fn(|_| rng.random_range(1..=6))
}

/// Who is left standing.
#[derive(Serialize, Clone, Copy, Debug, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Survivor {
    Hero,
    Monster,
    BothDead,
}

/// One side's Offense and die against the other's Defense and die.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub attack: i32,
    pub guard: i32,
}

impl Blow {
    pub fn damage(self) -> i32 {
        (self.attack - self.guard).max(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fight {
    pub hero: Stats,
    pub monster: Stats,
    /// The number of the turn to come, from 1.
    pub turn: i32,
}

impl Fight {
    pub fn new(hero: Stats, monster: Stats) -> Self {
        Self { hero, monster, turn: 1 }
    }

    /// The hero's blow and the monster's. The dice are the hero's offense and defense, then the
    /// monster's.
    pub fn blows(&self, dice: [i32; 4]) -> [Blow; 2] {
        [
            Blow { attack: self.hero.offense + dice[0], guard: self.monster.defense + dice[3] },
            Blow { attack: self.monster.offense + dice[2], guard: self.hero.defense + dice[1] },
        ]
    }

    pub fn after(&self, dice: [i32; 4]) -> Self {
        self.after_damage(self.blows(dice).map(Blow::damage))
    }

    /// Both blows land at once. Then the monster tires if it lives, and the hero only if both do.
    pub(crate) fn after_damage(&self, [dealt, taken]: [i32; 2]) -> Self {
        let hero = Stats { health: self.hero.health - taken, ..self.hero };
        let monster = Stats { health: self.monster.health - dealt, ..self.monster };
        Self {
            hero: if monster.alive() { hero.tired(self.turn) } else { hero },
            monster: monster.tired(self.turn),
            turn: self.turn + 1,
        }
    }

    /// How the fight ended, once it has.
    pub fn survivor(&self) -> Option<Survivor> {
        match (self.hero.alive(), self.monster.alive()) {
            (true, true) => None,
            (true, false) => Some(Survivor::Hero),
            (false, true) => Some(Survivor::Monster),
            (false, false) => Some(Survivor::BothDead),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(hero: [i32; 3], monster: [i32; 3], turn: i32, dice: [i32; 4]) -> [[i32; 3]; 2] {
        let fight = Fight { hero: hero.into(), monster: monster.into(), turn }.after(dice);
        [fight.hero.into(), fight.monster.into()]
    }

    #[test]
    fn both_blows_land_at_once() {
        assert_eq!(after([6, 1, 1], [6, 1, 2], 1, [1; 4]), [[6, 1, -4], [6, 1, -3]]);
    }

    #[test]
    fn tiring_takes_defense_then_offense_and_never_goes_below_zero() {
        assert_eq!(after([1, 2, 2], [1, 0, 2], 3, [1, 6, 1, 6]), [[1, 1, 2], [0, 0, 2]]);
        assert_eq!(after([0, 0, 2], [1, 1, 3], 3, [1, 6, 1, 6]), [[0, 0, 2], [1, 1, 3]]);
    }

    #[test]
    fn a_winning_monster_tires_but_a_winning_hero_does_not() {
        assert_eq!(after([1, 1, 1], [1, 1, 1], 5, [1, 1, 6, 6]), [[1, 1, -4], [1, 0, 1]]);
        assert_eq!(after([1, 1, 1], [1, 1, 1], 5, [6, 6, 1, 1]), [[1, 1, 1], [1, 1, -4]]);
    }
}
