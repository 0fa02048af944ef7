//! The opponent and their surroundings: poses, blows and sounds.

use bevy::prelude::*;
use kit::{
    Burst, Canvas, Figure, Frame, Jolt, Particle, PlaySound, Popup, Shake, Sound,
    asking::{Layout, Portrait, chime},
    ui::{grouped, theme},
};
use sums::{Mood, Opponent};

use crate::{
    bout::{Bout, Verdict},
    staging::{Dojo, Phase, Renewed, Rung, StageNumber},
};

/// Goes when another opponent, or another version of this one, comes on.
#[derive(Component)]
struct OnStage;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Renewed>, mut commands: Commands| commands.run_system_cached(bring_on))
        .add_systems(OnEnter(Phase::Hit), land_blow)
        .add_systems(
            OnEnter(Phase::Beaten),
            (land_blow, |mut commands: Commands| commands.play(Sound::Win)),
        )
        .add_systems(OnEnter(Phase::Missed), take_blow)
        .add_systems(OnEnter(Phase::Greeting), |mut commands: Commands| commands.play(Sound::Gong))
        .add_systems(OnEnter(Phase::Defeat), |mut commands: Commands| commands.play(Sound::Lose))
        .add_systems(OnEnter(Phase::Champion), |mut commands: Commands| {
            commands.play(Sound::Evolve)
        })
        .add_systems(
            Update,
            (
                bring_on.run_if(state_changed::<Rung>),
                open_stage.run_if(state_changed::<StageNumber>),
                pose,
                tick.run_if(in_state(Phase::Asking)),
            )
                .chain()
                .in_set(Frame::View)
                .run_if(in_state(Dojo::Fighting)),
        );
}

fn bring_on(mut commands: Commands, bout: Res<Bout>, old: Query<Entity, With<OnStage>>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let (opponent, scope) = (bout.opponent(), || (OnStage, DespawnOnExit(Dojo::Fighting)));
    commands.spawn((Portrait::scene(&opponent.scene), scope()));
    commands.spawn((Portrait::of(&opponent.portrait, &Opponent::POSES), scope()));
}

fn open_stage(mut commands: Commands, number: Res<State<StageNumber>>, canvas: Res<Canvas>) {
    if number.get().0 > 0 {
        commands.play_as(Sound::Gong, 1.33, 1.0);
        let ring = Particle { scales: (0.2, 1.0), seconds: 0.7, ..default() };
        commands.spawn(ring.of(
            "effects/ring.svg",
            Portrait::chest(&canvas),
            700.0,
            theme::VERMILION,
        ));
    }
}

fn pose(portrait: Single<(&mut Portrait, &mut Figure)>, bout: Res<Bout>, phase: Res<State<Phase>>) {
    let (mut portrait, mut figure) = portrait.into_inner();
    let (mood, pace) = match bout.stage().mood {
        Mood::Calm => ("calm", 0.4),
        Mood::Fierce => ("fierce", 0.9),
        Mood::Worried => ("worried", 1.8),
    };
    portrait.pose = match **phase {
        Phase::Greeting | Phase::Asking => mood,
        Phase::Hit if bout.health == bout.stage().at_health => mood,
        Phase::Hit => "hurt",
        Phase::Missed | Phase::Defeat => "smug",
        Phase::Beaten | Phase::Champion => "beaten",
    };
    figure.pace = pace;
}

fn land_blow(
    mut commands: Commands,
    mut jolt: Single<&mut Jolt, With<Portrait>>,
    bout: Res<Bout>,
    canvas: Res<Canvas>,
) {
    info!("score {}", bout.score);
    **jolt = Jolt::struck(-36.0);
    let at = Portrait::chest(&canvas) + Vec2::new(70.0, 0.0);
    commands.trigger(Burst { at, size: 170.0, sparks: theme::GOLD });
    commands.trigger(Shake(4.0));
    chime(&mut commands, bout.streak);
    if let Some(Verdict::Right { points, .. }) = bout.verdict {
        commands.spawn(Popup::at(
            at + Vec2::new(70.0, 90.0),
            format!("+{}", grouped(points)),
            42.0,
            theme::GOLD,
        ));
    }
}

fn take_blow(
    mut commands: Commands,
    mut jolt: Single<&mut Jolt, With<Portrait>>,
    bout: Res<Bout>,
    canvas: Res<Canvas>,
) {
    **jolt = Jolt::towards(Vec2::new(50.0, 26.0));
    commands.trigger(Shake(8.0));
    commands.play(Sound::Wrong);
    if bout.spared {
        return;
    }
    let card = Layout::of(&canvas).player;
    let lost =
        canvas.world(card.left_bottom()) + Vec2::new(34.0 + 28.0 * bout.hearts.min(9) as f32, 0.0);
    let fall = Particle { velocity: Vec2::NEG_Y * 110.0, spin: 2.0, seconds: 0.9, ..default() };
    commands.spawn(fall.of("ui/heart.svg", lost, 40.0, bevy_egui::egui::Color32::WHITE));
}

/// Ticks out the last three seconds.
fn tick(mut commands: Commands, bout: Res<Bout>, mut last: Local<u64>) {
    let seconds = bout.clock.map_or(u64::MAX, |clock| clock.left.as_secs());
    if seconds < std::mem::replace(&mut *last, seconds) && seconds < 3 {
        commands.play(Sound::Tick);
    }
}
