//! One battle for someone else's sake: their recruits, against a warlord, by the player's plan.

use std::sync::Arc;

use bevy::prelude::Event;
use mode::Request;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Battle,
    files::{Army, Company, Troop, Warlord},
    forecast,
    muster::Muster,
    report::Report,
    terms::{Fate, Morale, Side},
};

/// The warlord attacks, so it is the player who chooses the ground.
pub const OURS: Side = Side::Defender;
/// The most shares of the recruits that one troop can be given.
pub const MOST_SHARES: u32 = 5;
/// Battles fought to judge one plan.
const TRIAL_RUNS: u64 = 60;

/// Opens the council of war. It ends with a [`QuestOutcome`].
#[derive(Event, Clone)]
pub struct Quest {
    pub warlord: Arc<Warlord>,
    pub commander: String,
    pub recruits: u32,
    pub morale: Morale,
    /// What the recruits can be trained as. It must not be empty.
    pub troops: Vec<Arc<Troop>>,
    /// How many of the recruits were not won in the Wilds.
    pub volunteers: u32,
    /// The master, and the streak against them, that the morale comes from.
    pub streak: Option<(String, u32)>,
    pub seed: u64,
}

impl Request for Quest {
    type Outcome = QuestOutcome;
}

#[derive(Clone, Debug, Default)]
pub struct QuestOutcome {
    pub won: bool,
    /// Whether the player walked away before the battle.
    pub left: bool,
    pub days_waited: usize,
    /// The share of the army that was killed or captured.
    pub lost: f64,
    /// How many fought.
    pub men: u32,
}

#[derive(Clone, PartialEq)]
pub struct Plan {
    /// How the recruits are divided, troop by troop. They are never all 0.
    pub shares: Vec<u32>,
    pub ground: usize,
    pub days_waited: usize,
    pub last_stand: bool,
}

impl Quest {
    /// An even army, on the first ground, today.
    pub(crate) fn first_plan(&self) -> Plan {
        Plan { shares: vec![1; self.troops.len()], ground: 0, days_waited: 0, last_stand: false }
    }

    /// A soldier takes as many recruits as he is worth, so that no troop is simply the best.
    pub(crate) fn battle(&self, plan: &Plan) -> Battle {
        let (warlord, commander) = (&self.warlord, self.commander.clone());
        let name = format!("{commander}’s army");
        let mut army = Army { name, commander, morale: self.morale, ..Army::default() };
        let share = f64::from(self.recruits) / f64::from(plan.shares.iter().sum::<u32>());
        for (troop, shares) in self.troops.iter().zip(&plan.shares).filter(|(_, n)| **n > 0) {
            let count = share * f64::from(*shares) / troop.worth().max(0.1);
            army.set_count(troop, (count as u32).max(Company::STEP));
        }
        let conditions =
            [&warlord.grounds[plan.ground], &warlord.weathers[plan.days_waited], &warlord.scenario];
        Battle {
            name: format!("The battle of {}", warlord.place),
            place: warlord.place.clone(),
            note: String::new(),
            conditions: conditions.map(Arc::clone),
            last_stand: plan.last_stand,
            spares_the_named: true,
            armies: [warlord.army_after(plan.days_waited), army],
            rules: warlord.rules.clone(),
        }
    }

    fn chance(&self, plan: &Plan) -> f64 {
        let muster = Muster::new(&self.battle(plan), None);
        let wins = (0..TRIAL_RUNS).filter(|seed| forecast::fight(&muster, *seed).0 == Some(OURS));
        wins.count() as f64 / TRIAL_RUNS as f64
    }

    /// The plan of a player who tries up to `changes` single changes, keeps each that improves the
    /// forecast, and stops once that is `enough`. With it comes its chance of winning.
    pub fn devise(&self, changes: u32, enough: f64) -> (Plan, f64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        let mut best = (self.first_plan(), self.chance(&self.first_plan()));
        for _ in 0..changes {
            if best.1 >= enough {
                break;
            }
            let plan = self.changed(best.0.clone(), &mut rng);
            let chance = self.chance(&plan);
            if chance >= best.1 {
                best = (plan, chance);
            }
        }
        best
    }

    fn changed(&self, mut plan: Plan, rng: &mut impl Rng) -> Plan {
        let mut below = |count: usize| rng.random_range(0..count as u32) as usize;
        match below(7) {
            0 | 1 => plan.ground = below(self.warlord.grounds.len()),
            2 => plan.days_waited = below(self.warlord.weathers.len()),
            3 => plan.last_stand ^= true,
            _ => plan.shares[below(self.troops.len())] = below(MOST_SHARES as usize + 1) as u32,
        }
        if plan.shares.iter().all(|shares| *shares == 0) { self.first_plan() } else { plan }
    }

    /// Fights by a plan, with no screen. With the outcome comes the number of rounds.
    pub fn fight(&self, plan: &Plan) -> (QuestOutcome, usize) {
        let report = Report::of(&self.battle(plan), self.seed);
        (QuestOutcome::of(&report, plan), report.rounds.len())
    }
}

impl QuestOutcome {
    pub(crate) fn of(report: &Report, plan: &Plan) -> Self {
        let fates = report.total(OURS);
        let lost = fates[Fate::Killed] + fates[Fate::Captured];
        Self {
            won: report.winner() == Some(OURS),
            left: false,
            days_waited: plan.days_waited,
            lost: f64::from(lost) / f64::from(fates.total().max(1)),
            men: fates.total(),
        }
    }
}
