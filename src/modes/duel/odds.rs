//! The exact chances of each ending, found by following every way that the dice can fall.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::fight::{Blow, Fight, Survivor};

#[derive(Serialize, Default, Clone, Copy, Debug)]
pub struct Odds {
    pub hero_wins: f64,
    pub monster_wins: f64,
    pub both_dead: f64,
    /// How many more turns there will be, on average.
    pub mean_turns: f64,
}

impl Odds {
    fn plus(self, other: Self, weight: f64) -> Self {
        Self {
            hero_wins: self.hero_wins + other.hero_wins * weight,
            monster_wins: self.monster_wins + other.monster_wins * weight,
            both_dead: self.both_dead + other.both_dead * weight,
            mean_turns: self.mean_turns + other.mean_turns * weight,
        }
    }
}

/// Works out odds, and remembers them: the later turns of a fight then cost nothing.
#[derive(Default)]
pub struct Oracle(BTreeMap<Fight, Odds>);

impl Oracle {
    pub fn odds(&mut self, fight: Fight) -> Odds {
        let certain = Odds::default();
        match fight.survivor() {
            Some(Survivor::Hero) => return Odds { hero_wins: 1.0, ..certain },
            Some(Survivor::Monster) => return Odds { monster_wins: 1.0, ..certain },
            Some(Survivor::BothDead) => return Odds { both_dead: 1.0, ..certain },
            None => {}
        }
        // Once both are tiring, the turn's number no longer matters.
        let settle = |fight: Fight| Fight {
            turn: fight.turn.min(fight.hero.health.max(fight.monster.health) + 1),
            ..fight
        };
        let fight = settle(fight);
        if let Some(known) = self.0.get(&fight) {
            return *known;
        }
        let (mut sum, mut unchanged) = (Odds { mean_turns: 1.0, ..certain }, 0.0);
        let [dealt, taken] = fight.blows([0; 4]).map(damage_chances);
        for (&(dealt, p), &(taken, q)) in
            dealt.iter().flat_map(|d| taken.iter().map(move |t| (d, t)))
        {
            match settle(fight.after_damage([dealt, taken])) {
                // Two spent fighters can both miss, again and again: a geometric series.
                next if next == fight => unchanged += p * q,
                next => sum = sum.plus(self.odds(next), p * q),
            }
        }
        *self.0.entry(fight).or_insert(certain.plus(sum, 1.0 / (1.0 - unchanged)))
    }

    /// The hero's chance of winning if these dice stand or, given one of them, if it is rolled again.
    pub fn chance_after(
        &mut self,
        fight: Fight,
        dice: [i32; 4],
        rolled_again: Option<usize>,
    ) -> f64 {
        let Some(index) = rolled_again else { return self.odds(fight.after(dice)).hero_wins };
        let with = |face| std::array::from_fn(|die| if die == index { face } else { dice[die] });
        (1..=6).map(|face| self.chance_after(fight, with(face), None) / 6.0).sum()
    }
}

/// Each amount of damage that a blow can do once its two dice are added, and how likely it is.
fn damage_chances(blow: Blow) -> Vec<(i32, f64)> {
    let mut chances: Vec<(i32, f64)> = Vec::new();
    for lead in -5..=5_i32 {
        let damage = Blow { attack: blow.attack + lead, ..blow }.damage();
        let chance = f64::from(6 - lead.abs()) / 36.0;
        match chances.last_mut() {
            Some(last) if last.0 == damage => last.1 += chance,
            _ => chances.push((damage, chance)),
        }
    }
    chances
}

#[cfg(test)]
mod tests {
    use content::testing::cases;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn the_odds_add_up_and_are_the_mirror_of_the_other_sides(
            a in [0..8, 0..8, 1..9], b in [0..8, 0..8, 1..9],
        ) {
            let ours = Oracle::default().odds(Fight::new(a.into(), b.into()));
            let theirs = Oracle::default().odds(Fight::new(b.into(), a.into()));
            prop_assert!((ours.hero_wins + ours.monster_wins + ours.both_dead - 1.0).abs() < 1e-12);
            prop_assert!((ours.hero_wins - theirs.monster_wins).abs() < 1e-12);
        }
    }

    #[test]
    fn rolling_a_one_again_helps_and_rolling_a_six_again_hurts() {
        let (mut oracle, fight) =
            (Oracle::default(), Fight::new([3, 3, 4].into(), [3, 3, 4].into()));
        let [standing, offense, defense] =
            [None, Some(0), Some(1)].map(|die| oracle.chance_after(fight, [1, 6, 4, 2], die));
        assert!(offense > standing && standing > defense);
    }
}
