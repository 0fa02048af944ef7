//! Who won, and what kind of victory it was.

use crate::{
    fight::Ending,
    muster::Muster,
    terms::{Fate, Fates, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Qualifier {
    AgainstTheOdds,
    Pyrrhic,
    Crushing,
    Decisive,
    Narrow,
}

/// The side with more remaining on the field wins, unless both withdrew at nightfall.
pub fn winner(ending: Ending, fates: &[Fates; 2]) -> Option<Side> {
    Side::with_more(fates.map(|army| army[Fate::Remaining])).filter(|_| ending != Ending::Nightfall)
}

impl Qualifier {
    /// The first that fits.
    pub fn of(winner: Side, muster: &Muster, fates: &[Fates; 2]) -> Self {
        let (least, loser) = (&muster.rules.qualifiers, winner.enemy());
        let odds = muster.hosts[winner].strength / muster.hosts[loser].strength;
        let lost = fates.map(|army| army.lost_share());
        if odds <= least.against_the_odds {
            Self::AgainstTheOdds
        } else if lost[winner] >= least.pyrrhic {
            Self::Pyrrhic
        } else if lost[loser] >= lost[winner] * least.crushing {
            Self::Crushing
        } else if lost[loser] >= lost[winner] * least.decisive {
            Self::Decisive
        } else {
            Self::Narrow
        }
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::AgainstTheOdds => "a victory against the odds",
            Self::Pyrrhic => "a Pyrrhic victory",
            Self::Crushing => "a crushing victory",
            Self::Decisive => "a decisive victory",
            Self::Narrow => "a narrow victory",
        }
    }
}
