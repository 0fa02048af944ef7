//! Plays a report back, a round at a time.

use bevy::prelude::*;
use kit::{Frame, PlaySound, Sound};
use mode::Scoped;
use rand::Rng;

use super::{Battlefield, Day, Draft, council::Council};
use crate::{
    quest::OURS,
    report::{ROUND_SECONDS, Report, Round},
    victories::Victories,
};

/// How far into a round its blows land.
const LANDING: f32 = 0.6;
pub const SECONDS_TO_LAND: f32 = ROUND_SECONDS * LANDING;
/// The pauses before the first round and after the last, in rounds.
const PRELUDE: f32 = 0.6;
const AFTERMATH: f32 = 1.0;

#[derive(Resource)]
pub struct Playback {
    pub report: Report,
    /// The time since the first round began, in rounds.
    clock: f32,
}

/// The current round has begun.
#[derive(Event)]
pub struct Begun;

/// The current round's blows have landed.
#[derive(Event)]
pub struct Landed;

impl Playback {
    fn begun(&self) -> usize {
        ((self.clock + 1.0) as usize).min(self.report.rounds.len())
    }

    /// How many rounds' blows have landed.
    pub fn landed(&self) -> usize {
        ((self.clock + 1.0 - LANDING) as usize).min(self.report.rounds.len())
    }

    /// The round being fought, or the last one.
    pub fn round(&self) -> Option<&Round> {
        self.report.rounds[..self.begun()].last()
    }

    pub fn rounds_landed(&self) -> &[Round] {
        &self.report.rounds[..self.landed()]
    }

    pub fn is_over(&self) -> bool {
        self.clock >= self.report.rounds.len() as f32
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Day::Fighting), fight)
        .add_systems(OnEnter(Day::Report), finish)
        .add_systems(Update, play.in_set(Frame::Rules).run_if(in_state(Day::Fighting)));
}

pub fn fight(mut commands: Commands, mut draft: ResMut<Draft>) {
    let seed = draft.rng.next_u64();
    commands.insert_during(
        Battlefield::Open,
        Playback { report: Report::of(&draft.battle, seed), clock: -PRELUDE },
    );
    commands.play(Sound::Gong);
}

fn play(mut commands: Commands, mut playback: ResMut<Playback>, time: Res<Time>) {
    let (begun, landed) = (playback.begun(), playback.landed());
    playback.clock += time.delta_secs() / ROUND_SECONDS;
    if playback.begun() > begun {
        commands.trigger(Begun);
    }
    if playback.landed() > landed {
        commands.trigger(Landed);
    }
    if playback.clock >= playback.report.rounds.len() as f32 + AFTERMATH {
        commands.set_state(Day::Report);
    }
}

fn finish(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    mut counter: ResMut<Victories>,
    council: Option<Res<Council>>,
) {
    playback.clock = playback.report.rounds.len() as f32;
    let winner = playback.report.winner();
    if council.is_none() {
        counter.record(winner);
    }
    info!("battle over: {}", playback.report.headline().text);
    commands.play(match winner {
        Some(side) if council.is_some() && side != OURS => Sound::Lose,
        Some(_) => Sound::Win,
        None => Sound::Sigh,
    });
}
