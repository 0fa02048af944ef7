//! The odds, found by fighting a battle many times; and what weighs on them most, found by fighting
//! it again with the same luck and one factor left out.

use mode::Seeds;

use crate::{
    fight::Fight,
    files::Battle,
    muster::{Factor, Muster},
    terms::{Fate, Fates, Side},
    verdict::winner,
    victories::Victories,
};

/// How many of the runs are fought again without each factor.
const TRIALS: u32 = 1000;
/// A factor that moves the odds by fewer points than this goes unmentioned.
const LEAST_POINTS: f64 = 1.0;

/// The work is done a little at a time by [`Self::advance`], and can be read at any point.
pub struct Forecast {
    muster: Muster,
    trials: Vec<Sample>,
    seeds: Seeds,
    wanted: u32,
    pub runs: u32,
    pub victories: Victories,
    totals: [[u64; 5]; 2],
}

struct Sample {
    factor: Factor,
    without: Muster,
    /// What the attacker has scored with the factor, less what it has scored without.
    gain: f64,
}

/// What a factor is worth to the side that it favours.
pub struct Influence {
    pub factor: Factor,
    pub favours: Side,
    /// Percentage points of victory, in which an indecisive battle counts as half.
    pub points: f64,
}

/// One battle, for its winner and its totals.
pub(crate) fn fight(muster: &Muster, seed: u64) -> (Option<Side>, [Fates; 2]) {
    let mut fight = Fight::new(muster, seed);
    let ending = fight.finish();
    let fates = Side::BOTH.map(|side| fight.fates(side).sum());
    (winner(ending, &fates), fates)
}

fn attackers_score(winner: Option<Side>) -> f64 {
    winner.map_or(0.5, |side| [1.0, 0.0][side])
}

impl Forecast {
    pub fn new(battle: &Battle, runs: u32, seed: u64) -> Self {
        let trial =
            |factor| Sample { factor, without: Muster::new(battle, Some(factor)), gain: 0.0 };
        let muster = Muster::new(battle, None);
        let trials = Factor::all().map(trial).filter(|trial| !trial.without.fights_like(&muster));
        Self {
            trials: trials.collect(),
            muster,
            seeds: Seeds::new(seed),
            wanted: runs,
            runs: 0,
            victories: Victories::default(),
            totals: Default::default(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.runs == self.wanted
    }

    /// Fights about `budget` more battles, counting those without a factor.
    pub fn advance(&mut self, budget: usize) {
        let mut spent = 0;
        while spent < budget && !self.is_done() {
            let seed = self.seeds.draw();
            let (winner, fates) = fight(&self.muster, seed);
            self.victories.record(winner);
            for (totals, fates) in self.totals.iter_mut().zip(fates) {
                totals.iter_mut().zip(fates.0).for_each(|(sum, men)| *sum += u64::from(men));
            }
            if self.runs < TRIALS {
                for trial in &mut self.trials {
                    let otherwise = fight(&trial.without, seed).0;
                    trial.gain += attackers_score(winner) - attackers_score(otherwise);
                }
                spent += self.trials.len();
            }
            self.runs += 1;
            spent += 1;
        }
    }

    /// How many of a side meet this fate, on average.
    pub fn mean(&self, side: Side, fate: Fate) -> f64 {
        self.totals[side][fate as usize] as f64 / f64::from(self.runs.max(1))
    }

    /// The factors that matter, the weightiest first.
    pub fn influences(&self) -> Vec<Influence> {
        let influence = |trial: &Sample| Influence {
            factor: trial.factor,
            favours: if trial.gain > 0.0 { Side::Attacker } else { Side::Defender },
            points: trial.gain.abs() * 100.0 / f64::from(self.runs.clamp(1, TRIALS)),
        };
        let mut all: Vec<_> = self.trials.iter().map(influence).collect();
        all.retain(|influence| influence.points >= LEAST_POINTS);
        all.sort_by(|a, b| b.points.total_cmp(&a.points));
        all
    }
}
