//! How monsters move. They take one step for each of the hero's, and open no doors.

use bevy::math::IVec2;
use duel::Moves;
use map::{DIRECTIONS, sight};
use serde::{Deserialize, Serialize};

use crate::delve::Delve;

/// A chaser stops for breath on one move in this many, so that it can be outrun.
const BREATH: u32 = 5;

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Prowler {
    pub monster: String,
    pub floor: usize,
    pub at: IVec2,
    /// Added to its Offense and its Defense.
    pub tougher: i32,
    /// An index into the four directions.
    facing: u8,
    /// Where it last saw the hero, until it gets there.
    pub hunting: Option<IVec2>,
    /// Moves for which it stands still.
    pub dazed: u8,
}

impl Prowler {
    pub fn new(monster: &str, floor: usize, at: IVec2) -> Self {
        Self { monster: monster.into(), floor, at, tougher: 0, facing: 1, hunting: None, dazed: 0 }
    }
}

impl Delve {
    /// Moves the monsters of this floor, until one walks into the hero. Returns that one.
    pub(crate) fn move_prowlers(&mut self) -> Option<usize> {
        for index in 0..self.prowlers.len() {
            let mut prowler = self.prowlers[index].clone();
            let step = match self.monster(index).moves {
                _ if prowler.floor != self.floor || prowler.dazed > 0 => None,
                Moves::Guards => None,
                Moves::Patrols => self.patrol(&mut prowler),
                Moves::Chases => self.chase(&mut prowler),
            };
            let attacks = step.is_some_and(|step| prowler.at + step == self.at);
            prowler.at += step.filter(|_| !attacks).unwrap_or_default();
            prowler.dazed = prowler.dazed.saturating_sub(1);
            self.prowlers[index] = prowler;
            if attacks {
                return Some(index);
            }
        }
        None
    }

    fn is_free(&self, from: IVec2, step: IVec2) -> bool {
        let cells = &self.level().cells;
        cells.contains(from + step)
            && !cells.blocked(from, step)
            && self.prowler_at(from + step).is_none()
    }

    /// Straight on, or else right, left or back.
    fn patrol(&self, prowler: &mut Prowler) -> Option<IVec2> {
        let ways = [0, 1, 3, 2].map(|turn| (prowler.facing % 4 + turn) % 4);
        prowler.facing =
            ways.into_iter().find(|way| self.is_free(prowler.at, DIRECTIONS[usize::from(*way)]))?;
        Some(DIRECTIONS[usize::from(prowler.facing)])
    }

    fn chase(&self, prowler: &mut Prowler) -> Option<IVec2> {
        let (cells, range) = (&self.level().cells, self.rules.numbers.monster_sight);
        if sight::within(prowler.at, self.at, range) && sight::in_sight(cells, prowler.at, self.at)
        {
            // It takes a moment to notice, which is the hero's warning.
            prowler.hunting.replace(self.at)?;
        }
        let near = |from, step| {
            self.is_free(from, step) && sight::within(prowler.at, from + step, 2 * range)
        };
        let step = cells
            .route(prowler.at, prowler.hunting?, near)
            .and_then(|route| route.first().copied());
        prowler.hunting = prowler.hunting.filter(|_| step.is_some());
        step.filter(|_| !self.moves.is_multiple_of(BREATH))
    }
}
