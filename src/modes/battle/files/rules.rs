//! The numbers that hold in every battle.

use std::ops::{Index, RangeInclusive};

use content::{Kind, Place};
use serde::Deserialize;

use super::WEIGHTS;
use crate::terms::{Morale, Phase};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How many rounds of each kind come before the charge, unless conditions change that.
    pub bombardments: u8,
    pub volleys: u8,
    /// How many rounds of melee there is light for.
    pub melees: u8,
    /// The share of an equal army that power 1 fells in a round, against armour 1.
    pub pace: ByPhase,
    /// How hard losses are on an army's heart.
    pub dread: ByPhase,
    /// The most enemies that one soldier accounts for in a round.
    pub reach: f64,
    /// What the larger army's strength gains, if the other is nothing beside it.
    pub size_bonus: f64,
    /// How many stand in an army's first line.
    pub front: u32,
    /// What a soldier counts for beside one in the line ahead, on open ground.
    pub support: f64,
    /// How far luck moves a side's strength for the day, and its blows in a round.
    pub day_luck: f64,
    pub round_luck: f64,
    pub blunder: Blunder,
    /// The share of the fallen who die.
    pub killed: f64,
    pub last_stand: LastStand,
    high: Spirit,
    average: Spirit,
    low: Spirit,
    pub qualifiers: Thresholds,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(default, deny_unknown_fields)]
pub struct ByPhase {
    bombard: f64,
    volley: f64,
    charge: f64,
    melee: f64,
    pursuit: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastStand {
    /// How many times bloodier each round of melee is than the one before.
    pub fury: f64,
    pub killed: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blunder {
    /// How often a side is badly led.
    pub chance: f64,
    /// The least that its strength is then multiplied by.
    pub worst: f64,
}

/// What a morale is worth.
#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Spirit {
    pub weight: f64,
    /// The share of an army that can fall in melee before it routs.
    pub nerve: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    /// The winner's strength over the loser's, at most.
    pub against_the_odds: f64,
    /// The share of the winner that was lost, at least.
    pub pyrrhic: f64,
    /// The loser's lost share over the winner's, at least.
    pub crushing: f64,
    pub decisive: f64,
}

impl Rules {
    /// The id of the rules that battles are fought under.
    pub const STANDARD: &str = "standard";

    pub fn spirit(&self, morale: Morale) -> Spirit {
        [self.high, self.average, self.low][morale as usize]
    }
}

impl ByPhase {
    /// Melee must be above nothing, or a Last Stand would never end.
    pub(super) fn check(&self, at: &Place, range: RangeInclusive<f64>) {
        for phase in Phase::ALL {
            let least = if phase == Phase::Melee { 0.01 } else { *range.start() };
            at.field(&phase.name().to_lowercase()).within(self[phase], least..=*range.end());
        }
    }
}

impl Index<Phase> for ByPhase {
    type Output = f64;

    fn index(&self, phase: Phase) -> &f64 {
        [&self.bombard, &self.volley, &self.charge, &self.melee, &self.pursuit][phase as usize]
    }
}

impl Kind for Rules {
    const FOLDER: &str = "battle-rules";
    const NAME: &str = "Rules";
    type File = Self;

    fn check(file: Self, at: &Place) -> Option<Self> {
        at.field("bombardments").within(file.bombardments, 0..=6);
        at.field("volleys").within(file.volleys, 0..=6);
        at.field("melees").within(file.melees, 1..=20);
        file.pace.check(&at.field("pace"), 0.0..=1.0);
        file.dread.check(&at.field("dread"), 0.0..=10.0);
        at.field("reach").within(file.reach, 0.2..=5.0);
        at.field("size_bonus").within(file.size_bonus, 0.0..=2.0);
        at.field("front").within(file.front, 10..=1_000_000);
        at.field("support").within(file.support, 0.5..=1.0);
        at.field("blunder").field("chance").within(file.blunder.chance, 0.0..=1.0);
        at.field("blunder").field("worst").within(file.blunder.worst, 0.1..=1.0);
        at.field("day_luck").within(file.day_luck, 0.0..=0.9);
        at.field("round_luck").within(file.round_luck, 0.0..=0.9);
        at.field("killed").within(file.killed, 0.0..=1.0);
        at.field("last_stand").field("fury").within(file.last_stand.fury, 1.2..=3.0);
        at.field("last_stand").field("killed").within(file.last_stand.killed, 0.0..=1.0);
        for morale in Morale::ALL {
            let (at, spirit) = (at.field(&morale.name().to_lowercase()), file.spirit(morale));
            at.field("weight").within(spirit.weight, WEIGHTS);
            at.field("nerve").within(spirit.nerve, 0.01..=1.0);
        }
        let (at, least) = (at.field("qualifiers"), &file.qualifiers);
        at.field("against_the_odds").within(least.against_the_odds, 0.0..=1.0);
        at.field("pyrrhic").within(least.pyrrhic, 0.0..=1.0);
        at.field("crushing").within(least.crushing, 1.0..=100.0);
        at.field("decisive").within(least.decisive, 1.0..=100.0);
        Some(file)
    }
}
