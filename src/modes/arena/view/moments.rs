//! What the player does in the arena that a tutorial may wait for.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use kit::{Canvas, Frame, Layer, Moment, prompts};

use super::Play;
use crate::{
    MOMENTS,
    rules::{Defeat, DireHit, Evolved, Player, Stance, Velocity},
};

/// Going this far counts as having moved.
const STRIDE: f32 = 260.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice.in_set(Frame::View).run_if(in_state(Play::Running)))
        .add_systems(
            EguiPrimaryContextPass,
            prompts(MOMENTS, prompt_place).in_set(Layer::Page).run_if(in_state(Play::Running)),
        );
}

fn prompt_place(canvas: &Canvas) -> bevy_egui::egui::Rect {
    let (x, y, width) =
        canvas.pick((330.0, 530.0, 620.0), (230.0, 350.0, 500.0), (12.0, 240.0, 496.0));
    canvas.place(x, y, width, 84.0)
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
