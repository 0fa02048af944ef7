//! What earns a leg's second and third stars. Winning earns the first.

use content::Place;
use serde::Deserialize;

use crate::{leg::LegOutcome, task::Task};

#[derive(Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Merit {
    Seconds(u32),
    Defeats(u32),
    Upsets(u32),
    NoFall,
    EveryChest,
    Misses(u32),
    Streak(u32),
    NoWaiting,
    LossesUnder(u32),
}

impl Merit {
    pub fn is_met(self, outcome: &LegOutcome) -> bool {
        match (self, outcome) {
            (Self::Seconds(most), LegOutcome::Wilds(run)) => run.seconds <= most,
            (Self::Defeats(least), LegOutcome::Wilds(run)) => run.wins >= least,
            (Self::Upsets(least), LegOutcome::Wilds(run)) => run.upsets >= least,
            (Self::NoFall, LegOutcome::Temple(crawl)) => crawl.falls == 0,
            (Self::EveryChest, LegOutcome::Temple(crawl)) => crawl.chests_missed == 0,
            (Self::Misses(most), LegOutcome::Master(bout)) => bout.asked - bout.right <= most,
            (Self::Streak(least), LegOutcome::Master(bout)) => bout.best_streak >= least,
            (Self::NoWaiting, LegOutcome::Field(battle)) => battle.days_waited == 0,
            (Self::LossesUnder(most), LegOutcome::Field(battle)) => {
                battle.lost * 100.0 < most.into()
            }
            _ => false,
        }
    }

    pub fn check(self, task: &Task, at: &Place) -> Self {
        let home = match self {
            Self::Seconds(_) | Self::Defeats(_) | Self::Upsets(_) => "Wilds",
            Self::NoFall | Self::EveryChest => "Temple",
            Self::Misses(_) | Self::Streak(_) => "Master",
            Self::NoWaiting | Self::LossesUnder(_) => "Field",
        };
        match (self, task) {
            _ if home != task.name() => {
                at.fault(format!("this star is for a {home} leg, not a {} leg", task.name()));
            }
            (Self::Streak(streak), Task::Master { opponent, .. }) if streak > opponent.health => {
                at.fault(format!("this star cannot be won: the bout ends at {}", opponent.health));
            }
            _ => {}
        }
        self
    }
}
