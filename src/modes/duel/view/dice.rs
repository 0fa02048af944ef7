//! Dice that tumble, bounce and settle on what the rules rolled.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use kit::{Canvas, Drawing, Frame, PlaySound, Settings, Sound};

use super::{Bout, Duel, layout::Layout};

const FACES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const BOUNCES: f32 = 3.0;

#[derive(Component)]
pub struct Die {
    /// Its place in a turn's four dice.
    index: usize,
    face: usize,
}

impl Die {
    /// −1 for the hero's dice, which lie on the left, and 1 for the monster's.
    fn side(&self) -> f32 {
        if self.index < 2 { -1.0 } else { 1.0 }
    }

    /// Each offense die lies across from the other side's defense die.
    fn blow(&self) -> usize {
        [0, 1, 1, 0][self.index]
    }
}

#[derive(Component, Default)]
pub struct Tumble {
    /// Runs from 1 as the die leaves the hand to 0 as it comes to rest.
    left: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Duel::Open), lay_out)
        .add_systems(Update, tumble.in_set(Frame::Animate).run_if(in_state(Duel::Open)));
}

fn lay_out(mut commands: Commands) {
    for index in 0..4 {
        let picture = if index < 2 { "dice/hero.svg" } else { "dice/monster.svg" };
        let drawing = Drawing::built_in(picture, 104.0).with_poses(&FACES);
        commands.spawn((
            Die { index, face: 0 },
            Tumble::default(),
            drawing,
            DespawnOnExit(Duel::Open),
        ));
    }
}

/// Throws all four dice, or only one.
pub fn throw(
    In(only): In<Option<usize>>,
    mut commands: Commands,
    bout: Res<Bout>,
    mut dice: Query<(&mut Die, &mut Tumble)>,
) {
    commands.play(Sound::Rattle);
    for (mut die, mut tumble) in
        dice.iter_mut().filter(|(die, _)| only.is_none_or(|index| index == die.index))
    {
        die.face = bout.thrown.map_or(0, |throw| throw.dice[die.index] as usize - 1);
        tumble.left = 1.0;
    }
}

pub fn hurry(mut dice: Query<&mut Tumble>) {
    dice.iter_mut().for_each(|mut tumble| tumble.left = 0.0);
}

pub fn settled(dice: Query<&Tumble>) -> bool {
    dice.iter().all(|tumble| tumble.left == 0.0)
}

fn tumble(
    mut commands: Commands,
    mut dice: Query<(&Die, &mut Tumble, &mut Transform, &mut Drawing, &mut Sprite)>,
    bout: Res<Bout>,
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    // Each bounce is shorter than the one before.
    let bounces = |left: f32| left.sqrt() * (BOUNCES - 0.5);
    for (die, mut tumble, mut transform, mut drawing, mut sprite) in &mut dice {
        let before = tumble.left;
        tumble.left = (before - time.delta_secs() / (0.7 + 0.08 * die.index as f32)).max(0.0);
        if bounces(tumble.left).ceil() < bounces(before).ceil() {
            commands.play_as(Sound::Clack, 0.85 + 0.1 * die.index as f32, 0.4 + before);
        }
        let left = tumble.left * settings.motion();
        let rest =
            canvas.world(Layout::of(&canvas).blows[die.blow()]) + Vec2::X * die.side() * 122.0;
        let height = (bounces(left) * PI).sin().abs() * left.sqrt() * 130.0;
        transform.translation =
            (rest + Vec2::new(die.side() * left * left * 300.0, height)).extend(10.0);
        let tilt = ((die.face * 5 + die.index * 3) % 7) as f32 * 0.05 - 0.15;
        transform.rotation = Quat::from_rotation_z(tilt - die.side() * left * left * 2.0 * TAU);
        // It narrows as it turns over, and shows another face each time.
        let turns = left.powf(1.5) * 7.0;
        transform.scale =
            Vec3::new(1.0, 1.0 - 0.3 * (turns * PI).sin().abs(), 1.0) * (1.0 + height / 700.0);
        drawing.pose = (die.face + turns.round() as usize * 5) % FACES.len();
        sprite.color.set_alpha(if bout.thrown.is_some() { 1.0 } else { 0.12 });
    }
}
