//! What the player does in the arena that a lesson may wait for.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::Play;
use crate::{
    arena::rules::{Defeat, DireHit, Evolved, Player, Stance, Velocity},
    shell::{Frame, Layer, Moment, Stage, prompts},
};

pub const MOMENTS: &[&str] = &["moved", "caught", "struck", "upset", "evolved"];

/// Going this far counts as having moved.
const STRIDE: f32 = 260.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice.in_set(Frame::View).run_if(in_state(Play::Running)))
        .add_systems(
            EguiPrimaryContextPass,
            prompts(MOMENTS, lectern).in_set(Layer::Page).run_if(in_state(Play::Running)),
        );
}

fn lectern(stage: &Stage) -> bevy_egui::egui::Rect {
    let (x, y, width) =
        stage.pick((330.0, 530.0, 620.0), (230.0, 350.0, 500.0), (12.0, 240.0, 496.0));
    stage.place(x, y, width, 84.0)
}

fn notice(
    mut commands: Commands,
    player: Single<(Entity, &Velocity, &DireHit), With<Player>>,
    mut defeats: MessageReader<Defeat>,
    mut evolved: MessageReader<Evolved>,
    time: Res<Time>,
    mut gone: Local<f32>,
    mut was_active: Local<bool>,
) {
    let (player, velocity, hit) = *player;
    *gone += velocity.length() * time.delta_secs();
    if *gone > STRIDE {
        *gone = 0.0;
        commands.trigger(Moment("moved"));
    }
    let active = hit.stance == Stance::Active;
    if !std::mem::replace(&mut *was_active, active) && active {
        commands.trigger(Moment("struck"));
    }
    for defeat in defeats.read().filter(|defeat| defeat.winner.player) {
        commands.trigger(Moment(if defeat.is_upset() { "upset" } else { "caught" }));
    }
    for _ in evolved.read().filter(|evolved| evolved.0 == player) {
        commands.trigger(Moment("evolved"));
    }
}
