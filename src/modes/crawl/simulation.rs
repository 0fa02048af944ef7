//! Simulated players, for balancing the endless crawl and the gauntlet through their real rules.

use std::sync::Arc;

use bevy::math::IVec2;
use duel::{Parting, Verdict, fight::Fight, focus::Throw, odds::Oracle};
use map::ThingKind;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    delve::{Delve, Happening, Intent},
    gauntlet::{Gauntlet, REWARDS},
    rules::Rules,
};

/// The share of Focus sums that a simulated player gets right.
const ACCURACY: f64 = 0.85;
/// A careful player spends Focus for this much more chance of winning, fights for a chest at this
/// chance or better, and flees below this one.
const WORTH_FOCUS: f64 = 0.04;
const WORTH_FIGHTING: f64 = 0.9;
const WORTH_FLEEING: f64 = 0.25;
/// A run that takes longer than this is stuck, and ends.
const MOST_MOVES: u32 = 20_000;

/// Both kinds know each floor's plan but not its traps or secret doors, and rest when half dead.
pub struct Player {
    /// Whether it uses Focus, weighs its fights and chooses its rewards, or rolls blindly.
    careful: bool,
    pub(crate) oracle: Oracle,
    pub(crate) rng: Xoshiro256PlusPlus,
    /// How many turns it has fought.
    pub(crate) turns: u32,
}

pub struct Descent {
    pub depth: u32,
    pub fell_on_first_floor: bool,
}

impl Player {
    pub fn new(careful: bool, seed: u64) -> Self {
        Self {
            careful,
            oracle: Oracle::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            turns: 0,
        }
    }

    /// How many duels it wins.
    pub fn run_gauntlet(&mut self, rules: &Rules) -> u32 {
        let mut run = Gauntlet::new(rules);
        loop {
            let Some(won) = run.after(self.duel(run.next(rules).1, run.hero.focus, false, guess))
            else {
                return run.wins;
            };
            let blind = won
                .rewarded(REWARDS[self.rng.random_range(0..REWARDS.len() as u32) as usize], rules);
            // A careful player looks three monsters ahead.
            let mut prospects = |option: &Gauntlet| {
                (0..3)
                    .map(|ahead| {
                        self.oracle
                            .odds(Gauntlet { wins: option.wins + ahead, ..*option }.next(rules).1)
                            .hero_wins
                    })
                    .sum::<f64>()
            };
            let best = REWARDS
                .map(|loot| won.rewarded(loot, rules))
                .into_iter()
                .filter(|_| self.careful)
                .map(|option| (prospects(&option), option));
            run = best.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(blind, |(_, option)| option);
        }
    }

    pub fn descend(&mut self, rules: &Arc<Rules>) -> Descent {
        self.oracle = Oracle::default();
        let mut delve = Delve::endless(rules.clone(), self.rng.random(), 1);
        let mut descent = Descent { depth: 1, fell_on_first_floor: false };
        while delve.lives_left() != Some(0) && delve.moves < MOST_MOVES {
            let intent = self.choose(&delve);
            for happening in delve.act(intent) {
                if let Happening::Faced(prowler) | Happening::Attacked(prowler) = happening {
                    let ambushed = matches!(happening, Happening::Attacked(_));
                    let verdict = self.duel(
                        delve.fight_with(prowler),
                        delve.hero.focus,
                        ambushed && delve.hero.stats.health > 1,
                        guess,
                    );
                    delve.settle(prowler, verdict);
                }
            }
            descent.depth = delve.endless.map_or(1, |run| run.depth);
            descent.fell_on_first_floor |= descent.depth == 1 && delve.falls > 0;
        }
        descent
    }

    /// Heads for the most pressing thing that it can reach: a rest, a chest, the key, the stairs.
    fn choose(&mut self, delve: &Delve) -> Intent {
        let hurt = 2 * delve.hero.stats.health <= delve.hero.max_health;
        let mut wants: Vec<(u8, u32, IVec2)> = Vec::new();
        for thing in delve
            .level()
            .things
            .iter()
            .filter(|thing| !delve.is_spent(thing.at) && thing.at != delve.at)
        {
            let guard = delve.prowler_at(thing.at).filter(|_| self.careful);
            let rank = match thing.kind {
                ThingKind::Shrine if hurt => 0,
                ThingKind::Chest(_)
                    if guard.is_none_or(|guard| {
                        self.oracle.odds(delve.fight_with(guard)).hero_wins >= WORTH_FIGHTING
                    }) =>
                {
                    1
                }
                ThingKind::Key(_) => 2,
                ThingKind::StairsDown => 3,
                _ => continue,
            };
            wants.push((rank, (thing.at.y * 1000 + thing.at.x) as u32, thing.at));
        }
        wants.sort_by_key(|&(rank, order, _)| (rank, order));
        let plain = |at| {
            !matches!(delve.level().thing_at(at), Some(ThingKind::Shrine | ThingKind::StairsDown))
        };
        let route = wants.into_iter().find_map(|(.., to)| {
            let round_monsters =
                || delve.route(to, |at| plain(at) && delve.prowler_at(at).is_none());
            self.careful
                .then(round_monsters)
                .flatten()
                .or_else(|| delve.route(to, plain))
                .or_else(|| delve.route(to, |_| true))
        });
        route.and_then(|steps| steps.first().copied()).map_or(Intent::Search, Intent::Step)
    }

    /// `solve` says whether a Focus sum is answered right.
    pub(crate) fn duel(
        &mut self,
        mut fight: Fight,
        mut focus: u32,
        may_flee: bool,
        mut solve: impl FnMut(&mut Xoshiro256PlusPlus) -> bool,
    ) -> Verdict {
        let parting = loop {
            match fight.survivor() {
                Some(survivor) => break Parting::Fought(survivor),
                None if self.careful
                    && may_flee
                    && self.oracle.odds(fight).hero_wins < WORTH_FLEEING =>
                {
                    break Parting::Fled;
                }
                None => {}
            }
            let mut throw = Throw::new(fight, &mut self.rng);
            if self.careful && focus > 0 {
                let (die, gain) = throw.chances(&mut self.oracle).best();
                if gain >= WORTH_FOCUS {
                    throw.spend_focus(&mut focus, die, solve(&mut self.rng), &mut self.rng);
                }
            }
            fight = throw.after();
            self.turns += 1;
        };
        Verdict { parting, health: fight.hero.health, focus }
    }
}

fn guess(rng: &mut Xoshiro256PlusPlus) -> bool {
    rng.random_bool(ACCURACY)
}
