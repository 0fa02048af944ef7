//! What each round looks and sounds like: arrows, shot, lunges, bursts and the toll.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use kit::{
    Burst, Canvas, Drawing, Figure, Frame, Jolt, Particle, PlaySound, Popup, Shake, Sound,
    ui::{grouped, theme},
};

use super::{
    COLOURS, Day,
    layout::{Field, forwards},
    playback::{Begun, Landed, Playback, SECONDS_TO_LAND},
    soldiers::{Fallen, Soldier},
};
use crate::{
    files::Missile,
    terms::{Phase, Side},
};

/// Something on its way along an arc.
#[derive(Component)]
struct Flight {
    from: Vec2,
    to: Vec2,
    /// The height of the arc, as a share of its length.
    loft: f32,
    timer: Timer,
}

pub fn plugin(app: &mut App) {
    app.add_observer(shoot).add_observer(land).add_systems(Update, fly.in_set(Frame::Animate));
}

fn shoot(
    _: On<Begun>,
    mut commands: Commands,
    playback: Res<Playback>,
    mut soldiers: Query<(&Soldier, &Figure, &mut Jolt), Without<Fallen>>,
) {
    let Some(phase) = playback.round().map(|round| round.phase) else { return };
    match phase {
        Phase::Bombard => commands.play_as(Sound::Hit, 0.5, 1.0),
        Phase::Volley => commands.play_as(Sound::Miss, 1.3, 1.0),
        Phase::Charge => commands.play_as(Sound::Charge, 0.7, 0.8),
        Phase::Melee => commands.play_as(Sound::Rattle, 0.8, 0.8),
        Phase::Pursuit => commands.play(Sound::Lose),
    }
    if !matches!(phase, Phase::Bombard | Phase::Volley) {
        return;
    }
    let targets = Side::BOTH.map(|side| {
        let enemies = soldiers.iter().filter(|(soldier, ..)| soldier.side != side);
        enemies.map(|(_, figure, _)| figure.at).collect::<Vec<_>>()
    });
    let shooters = soldiers.iter_mut().filter(|(soldier, ..)| soldier.troop.power[phase] > 0.0);
    for (index, (soldier, figure, mut jolt)) in shooters.enumerate() {
        let (ahead, targets) = (forwards(soldier.side), &targets[soldier.side]);
        let from = figure.at + Vec2::new(30.0 * ahead, 36.0) * figure.scale;
        *jolt = Jolt::struck(-8.0 * ahead);
        let (picture, loft, count) = match soldier.troop.missile {
            Missile::Arrow => ("battle/effects/arrow.svg", 0.3, 2),
            Missile::Stone => ("battle/effects/stone.svg", 0.4, 1),
            Missile::Shot => ("battle/effects/shot.svg", 0.06, 1),
        };
        if soldier.troop.missile == Missile::Shot {
            let smoke = Particle {
                velocity: Vec2::new(90.0 * ahead, 50.0),
                scales: (0.4, 1.0),
                seconds: 1.0,
                ..default()
            };
            commands.spawn(smoke.of("effects/puff.svg", from, 54.0 * figure.scale, Color32::WHITE));
        }
        let aimed_at = targets.iter().cycle().skip(index * 5).take(count);
        for (shot, to) in aimed_at.enumerate() {
            let early = ((index * 3 + shot * 2) % 7) as f32 * 0.03;
            let timer = Timer::from_seconds(SECONDS_TO_LAND - early, TimerMode::Once);
            commands.spawn((
                Flight { from, to: to + Vec2::Y * 20.0, loft: loft - early * loft, timer },
                Drawing::built_in(picture, 32.0 * figure.scale),
                DespawnOnExit(Day::Fighting),
            ));
        }
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut flights: Query<(Entity, &mut Flight, &mut Transform)>,
) {
    for (entity, mut flight, mut transform) in &mut flights {
        let along = flight.timer.tick(time.delta()).fraction();
        let rise = Vec2::Y * 4.0 * flight.loft * flight.from.distance(flight.to);
        let at = flight.from.lerp(flight.to, along) + rise * along * (1.0 - along);
        let heading = flight.to - flight.from + rise * (1.0 - 2.0 * along);
        *transform = Transform::from_translation(at.extend(100.0))
            .with_rotation(Quat::from_rotation_z(heading.to_angle()));
        if flight.timer.is_finished() {
            commands.entity(entity).despawn();
        }
    }
}

fn land(
    _: On<Landed>,
    mut commands: Commands,
    playback: Res<Playback>,
    canvas: Res<Canvas>,
    mut soldiers: Query<(&Soldier, &mut Jolt), Without<Fallen>>,
) {
    let (field, Some(round)) = (Field::of(&canvas), playback.round()) else { return };
    let (sound, shake, out) = match round.phase {
        Phase::Bombard => (Sound::Hit, 9.0, 0.4),
        Phase::Volley => (Sound::Clack, 0.0, 0.35),
        Phase::Charge => (Sound::Hit, 12.0, 0.06),
        Phase::Melee => (Sound::Strike, 4.0, 0.05),
        Phase::Pursuit => return,
    };
    commands.play(sound);
    commands.trigger(Shake(shake));
    for side in Side::BOTH {
        let toll = round.men_before(side) - round.men_after(side);
        if toll > 0 {
            let at = field.spot(side, out, [400.0, 450.0][(round.number + side as usize) % 2]);
            commands.trigger(Burst { at, size: 80.0 * field.figure_scale, sparks: COLOURS[side] });
            let above = field.spot(side, out + 0.2, 330.0);
            commands.spawn(Popup::at(above, format!("−{}", grouped(toll)), 32.0, theme::PAPER));
        }
    }
    if matches!(round.phase, Phase::Charge | Phase::Melee) {
        for (index, (soldier, mut jolt)) in soldiers.iter_mut().enumerate() {
            let reach = 6.0 + ((index + round.number) % 4) as f32 * 6.0;
            *jolt =
                Jolt::towards(Vec2::new(forwards(soldier.side), 0.3) * reach * field.figure_scale);
        }
    }
}
