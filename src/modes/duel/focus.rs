//! Focus: after the dice land, a right sum rolls one of the hero's again.

use rand::Rng;

use crate::{
    fight::{Blow, Fight, roll},
    odds::Oracle,
};

/// A gain in the chance of winning that is less than this is next to nothing.
const NOTICEABLE: f64 = 0.005;

/// One of the hero's dice. Each is an index into a [`Throw`]'s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeroDie {
    Offense,
    Defense,
}

/// A turn's dice, before their blows land.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub before: Fight,
    /// In the order of [`Fight::blows`].
    pub dice: [i32; 4],
}

/// The hero's chance of winning if the dice stand, and if either of theirs is rolled again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    pub standing: f64,
    rolled_again: [f64; 2],
}

impl Throw {
    pub fn new(before: Fight, rng: &mut impl Rng) -> Self {
        Self { before, dice: roll(rng) }
    }

    /// The hero's blow and the monster's.
    pub fn blows(&self) -> [Blow; 2] {
        self.before.blows(self.dice)
    }

    pub fn after(&self) -> Fight {
        self.before.after(self.dice)
    }

    pub fn chances(&self, oracle: &mut Oracle) -> Chances {
        let [standing, offense, defense] =
            [None, Some(0), Some(1)].map(|die| oracle.chance_after(self.before, self.dice, die));
        Chances { standing, rolled_again: [offense, defense] }
    }

    /// With no wound to ward off and next to nothing to gain, there is nothing to decide.
    pub fn needs_decision(&self, chances: &Chances) -> bool {
        let wound = self.blows()[1].damage() > 0 && self.dice[HeroDie::Defense as usize] < 6;
        wound || chances.advises(chances.best().0)
    }

    /// The sum costs one Focus either way. Only if it was `right` is the die rolled again.
    pub fn spend_focus(&mut self, focus: &mut u32, die: HeroDie, right: bool, rng: &mut impl Rng) {
        *focus = focus.saturating_sub(1);
        if right {
            [self.dice[die as usize]] = roll(rng);
        }
    }
}

impl Chances {
    pub fn with(&self, die: HeroDie) -> f64 {
        self.rolled_again[die as usize]
    }

    /// The better die to roll again, and what that adds to the chance.
    pub fn best(&self) -> (HeroDie, f64) {
        let [offense, defense] = self.rolled_again;
        let die = if defense > offense { HeroDie::Defense } else { HeroDie::Offense };
        (die, self.with(die) - self.standing)
    }

    /// Whether no choice is better than this die, and it gains something.
    pub fn advises(&self, die: HeroDie) -> bool {
        self.with(die) >= self.with(self.best().0) && self.with(die) > self.standing + NOTICEABLE
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn even(dice: [i32; 4]) -> Throw {
        Throw { before: Fight::new([3, 3, 4].into(), [3, 3, 4].into()), dice }
    }

    #[test]
    fn a_low_die_is_advised_and_two_sixes_need_no_decision() {
        let oracle = &mut Oracle::default();
        for (dice, die) in [([1, 6, 4, 2], HeroDie::Offense), ([6, 1, 6, 2], HeroDie::Defense)] {
            let chances = even(dice).chances(oracle);
            assert!(even(dice).needs_decision(&chances) && chances.advises(die), "{dice:?}");
            assert_eq!(chances.best().0, die);
        }
        let sixes = even([6; 4]);
        assert!(!sixes.needs_decision(&sixes.chances(oracle)));
    }

    #[test]
    fn a_sum_costs_focus_and_only_a_right_one_rolls_the_chosen_die() {
        // No die has a blank face, so a roll always shows.
        let (mut throw, mut focus) = (even([0; 4]), 2);
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        throw.spend_focus(&mut focus, HeroDie::Defense, false, rng);
        assert_eq!((throw.dice, focus), ([0; 4], 1));
        throw.spend_focus(&mut focus, HeroDie::Defense, true, rng);
        assert_eq!((throw.dice.map(|face| face > 0), focus), ([false, true, false, false], 0));
    }
}
