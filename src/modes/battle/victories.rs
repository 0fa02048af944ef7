//! A count of who has won: the forecast's, and the one kept of the battles that the player fought.

use bevy::prelude::*;
use saves::Saved;
use serde::{Deserialize, Serialize};

use crate::terms::Side;

#[derive(Resource, Serialize, Deserialize, Default, Clone, Copy, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Victories {
    pub attacker_wins: u32,
    pub defender_wins: u32,
    pub indecisive: u32,
}

impl Saved for Victories {
    const FILE: &str = "battle.ron";
    const VERSION: u32 = 1;
}

impl Victories {
    pub fn record(&mut self, winner: Option<Side>) {
        let count = match winner {
            Some(Side::Attacker) => &mut self.attacker_wins,
            Some(Side::Defender) => &mut self.defender_wins,
            None => &mut self.indecisive,
        };
        *count = count.saturating_add(1);
    }

    /// The shares that the attacker won, that nobody won, and that the defender won.
    pub fn shares(&self) -> [f64; 3] {
        let counts = [self.attacker_wins, self.indecisive, self.defender_wins].map(f64::from);
        counts.map(|count| count / counts.iter().sum::<f64>().max(1.0))
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(saves::keep::<Victories>);
}
