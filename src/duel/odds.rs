//! The chances of each ending, found by following every way that the dice can fall.

use std::collections::BTreeMap;

use serde::Serialize;

use super::fight::{Blow, Fight, Survivor};

/// Two spent fighters could miss for ever, so a state this unlikely is not followed further. What
/// that leaves out is smaller than the rounding of an `f64` sum.
const NEGLIGIBLE: f64 = 1e-20;

#[derive(Serialize, Default, Clone, Copy, Debug)]
pub struct Odds {
    pub hero_wins: f64,
    pub monster_wins: f64,
    pub both_dead: f64,
    /// How many more turns there will be, on average.
    pub mean_turns: f64,
}

impl Odds {
    pub fn of(fight: Fight) -> Self {
        let mut odds = Self::default();
        let mut open = BTreeMap::from([(fight, 1.0)]);
        while !open.is_empty() {
            for (fight, chance) in std::mem::take(&mut open) {
                match fight.survivor() {
                    Some(Survivor::Hero) => odds.hero_wins += chance,
                    Some(Survivor::Monster) => odds.monster_wins += chance,
                    Some(Survivor::BothDead) => odds.both_dead += chance,
                    None if chance < NEGLIGIBLE => {}
                    None => {
                        odds.mean_turns += chance;
                        let [dealt, taken] = fight.blows([0; 4]).map(damage_chances);
                        for (&(dealt, p), &(taken, q)) in
                            dealt.iter().flat_map(|d| taken.iter().map(move |t| (d, t)))
                        {
                            *open.entry(fight.after_damage([dealt, taken])).or_default() +=
                                chance * p * q;
                        }
                    }
                }
            }
        }
        odds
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
    use proptest::prelude::*;

    use super::*;
    use crate::content::testing::cases;

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn the_odds_add_up_and_are_the_mirror_of_the_other_sides(
            a in [0..8, 0..8, 1..9], b in [0..8, 0..8, 1..9],
        ) {
            let ours = Odds::of(Fight::new(a.into(), b.into()));
            let theirs = Odds::of(Fight::new(b.into(), a.into()));
            prop_assert!((ours.hero_wins + ours.monster_wins + ours.both_dead - 1.0).abs() < 1e-12);
            prop_assert!((ours.hero_wins - theirs.monster_wins).abs() < 1e-12);
        }
    }
}
