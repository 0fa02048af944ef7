//! What earns a leg's second and third stars. Winning earns the first.

use serde::Deserialize;

use super::{errand::Feat, task::Task};
use crate::content::Place;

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
    pub fn is_met(self, feat: &Feat) -> bool {
        match (self, feat) {
            (Self::Seconds(most), Feat::Wilds(run)) => run.seconds <= most,
            (Self::Defeats(least), Feat::Wilds(run)) => run.wins >= least,
            (Self::Upsets(least), Feat::Wilds(run)) => run.upsets >= least,
            (Self::NoFall, Feat::Temple(crawl)) => crawl.falls == 0,
            (Self::EveryChest, Feat::Temple(crawl)) => crawl.chests_missed == 0,
            (Self::Misses(most), Feat::Master(bout)) => bout.asked - bout.right <= most,
            (Self::Streak(least), Feat::Master(bout)) => bout.best_streak >= least,
            (Self::NoWaiting, Feat::Field(battle)) => battle.days_waited == 0,
            (Self::LossesUnder(most), Feat::Field(battle)) => battle.lost * 100.0 < most.into(),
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
