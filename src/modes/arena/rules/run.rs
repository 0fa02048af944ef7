//! The player's run: their inputs, their growth, and how it ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Defeat, Field, Intent, Player, Score, Size, TICKS_A_SECOND, contact::Contestant};
use crate::files::{Goal, Level, Tuning};

/// After six hours the creature falls asleep, which bounds a replay.
pub const MAX_TICKS: u32 = 6 * 3600 * TICKS_A_SECOND;

/// What the player asks of their creature in the next tick.
#[derive(Resource, Default)]
pub struct Steering(pub Intent);

/// An intent held for a number of ticks: `(ticks, x, y, strike)`.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Input(pub u32, pub i8, pub i8, pub bool);

impl Input {
    pub fn intent(self) -> Intent {
        Intent { steer: [self.1, self.2], strike: self.3 }
    }
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub enum Ending {
    /// By whom: their name, line and form, their radius, and whether it took a Dire Hit.
    Defeated {
        by: String,
        creature: String,
        form: u8,
        size: u32,
        upset: bool,
    },
    Won,
    /// A race's time ran out.
    TooLate,
    Asleep,
    Left,
}

#[derive(Resource, Default)]
pub struct Run {
    /// Ticks so far. The field lives on after the ending, and this counts on too.
    pub tick: u32,
    pub ending: Option<Ending>,
    pub inputs: Vec<Input>,
    pub radius: f32,
    pub score: f32,
    pub wins: u32,
    pub upsets: u32,
    /// How many of the goal's giants the player has felled.
    pub felled: usize,
    /// The player's radius at the start of each second.
    pub sizes: Vec<u16>,
    /// Game time since the player last touched a control.
    idle_seconds: f32,
}

/// Dozing goes by the controls and not by the inputs, since a pointer at rest still steers. So it is
/// no part of a tick, and a replay records only the ending.
impl Run {
    /// The player has touched a control.
    pub fn stir(&mut self) {
        self.idle_seconds = 0.0;
    }

    /// A creature that is left to itself dozes off.
    pub fn idle(&mut self, seconds: f32, tuning: &Tuning) {
        self.idle_seconds += seconds;
        if self.idle_seconds >= tuning.dozes_after {
            self.ending.get_or_insert(Ending::Asleep);
        }
    }

    /// The seconds until it does, in the last quarter of the wait.
    pub fn dozing_in(&self, tuning: &Tuning) -> Option<f32> {
        Some(tuning.dozes_after - self.idle_seconds).filter(|left| *left < tuning.dozes_after / 4.0)
    }
}

impl Level {
    pub fn name_of(&self, id: super::CreatureId, giant: Option<usize>) -> &str {
        let names = &self.tuning.names;
        giant.map_or(&names[id.0 as usize % names.len()], |giant| &self.giants[giant].name)
    }
}

/// A simulated player has a brain, and steers itself.
pub fn obey_player(
    steering: Res<Steering>,
    mut intent: Single<&mut Intent, (With<Player>, Without<super::Brain>)>,
) {
    **intent = steering.0;
}

pub fn record_input(mut run: ResMut<Run>, player: Single<(&Intent, &Size), With<Player>>) {
    let (&intent, size) = *player;
    if run.tick.is_multiple_of(TICKS_A_SECOND) {
        run.sizes.push(size.radius as u16);
    }
    match run.inputs.last_mut() {
        Some(held) if held.intent() == intent => held.0 += 1,
        _ => run.inputs.push(Input(1, intent.steer[0], intent.steer[1], intent.strike)),
    }
}

pub fn judge(
    mut run: ResMut<Run>,
    field: Res<Field>,
    mut defeats: MessageReader<Defeat>,
    player: Query<(&Size, &Score), With<Player>>,
) {
    run.tick += 1;
    if run.ending.is_some() {
        return defeats.clear();
    }
    if let Ok((size, score)) = player.single() {
        (run.radius, run.score) = (size.radius, score.0);
    }
    for defeat in defeats.read() {
        if defeat.winner.player {
            run.wins += 1;
            run.upsets += u32::from(defeat.is_upset());
            run.felled += usize::from(defeat.loser.giant.is_some_and(|it| field.goal.wants(it)));
        } else if defeat.loser.player {
            run.ending = Some(defeated_by(&defeat.winner, defeat.is_upset(), &field));
        }
    }
    let lasted = |seconds| run.tick >= seconds * TICKS_A_SECOND;
    let won = match field.goal {
        Goal::Endless => false,
        Goal::Reach { size } | Goal::Race { size, .. } => run.radius >= size,
        Goal::Survive { seconds } => lasted(seconds),
        Goal::Fell { .. } => run.felled > 0,
        Goal::FellAll => run.felled == field.giants.len(),
        Goal::Defeat { creatures } => run.wins >= creatures,
        Goal::Upset { creatures } => run.upsets >= creatures,
    };
    if won {
        run.ending = Some(Ending::Won);
    } else if matches!(field.goal, Goal::Race { seconds, .. } if lasted(seconds)) {
        run.ending.get_or_insert(Ending::TooLate);
    } else if run.tick >= MAX_TICKS {
        run.ending.get_or_insert(Ending::Asleep);
    }
}

fn defeated_by(winner: &Contestant, upset: bool, level: &Level) -> Ending {
    Ending::Defeated {
        by: level.name_of(winner.id, winner.giant).into(),
        creature: level.lines[usize::from(winner.evolution.line)].id.clone(),
        form: winner.evolution.form,
        size: winner.radius as u32,
        upset,
    }
}
