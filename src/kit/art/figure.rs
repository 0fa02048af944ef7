//! Scenes, and the characters that stand in them and never quite keep still.

use std::f32::consts::{PI, TAU};

use bevy::{prelude::*, sprite::Anchor};
use content::Picture;

use crate::{Canvas, Drawing, Frame, Settings, ui::theme};

/// A 16:9 scene that covers the window.
#[derive(Component)]
#[require(Transform = Transform::from_xyz(0.0, 0.0, -100.0))]
pub struct Backdrop {
    /// In the upright layout, how far down the scene reaches; all the way if `None`.
    upright_end: Option<f32>,
}

impl Backdrop {
    pub fn of(scene: Picture, upright_end: Option<f32>) -> impl Bundle {
        (Self { upright_end }, Drawing::new(scene, 0.0))
    }

    /// Where a point of a 1280 × 720 scene that covers the whole window is in the world.
    pub fn anchor(canvas: &Canvas, x: f32, y: f32) -> Vec2 {
        Vec2::new(x - 640.0, 360.0 - y) * cover(canvas.size) / 1280.0
    }
}

/// A character that breathes where it stands.
#[derive(Component)]
#[require(Transform, Jolt)]
pub struct Figure {
    /// Where its feet are.
    pub at: Vec2,
    pub scale: f32,
    /// Breaths a second.
    pub pace: f32,
    /// How far it has fallen over, in radians.
    pub lean: f32,
    breath: f32,
}

impl Figure {
    /// A figure whose feet are `feet` of the way down its picture.
    pub fn standing(feet: f32, pace: f32) -> impl Bundle {
        let figure = Self { at: Vec2::ZERO, scale: 1.0, pace, lean: 0.0, breath: pace * 17.0 };
        (figure, Anchor(Vec2::new(0.0, 0.5 - feet)))
    }
}

/// A passing movement of a [`Figure`]. A new figure pops up with the default one.
#[derive(Component)]
pub struct Jolt {
    reach: Vec2,
    squash: f32,
    age: f32,
}

impl Default for Jolt {
    fn default() -> Self {
        Self::towards(Vec2::new(0.0, 30.0))
    }
}

impl Jolt {
    const SECONDS: f32 = 0.45;

    /// Darts out by `reach` and comes back: a lunge or a hop.
    pub fn towards(reach: Vec2) -> Self {
        Self { reach, squash: -0.06, age: 0.0 }
    }

    /// Is knocked sideways, and wobbles.
    pub fn struck(knock: f32) -> Self {
        Self { reach: Vec2::new(knock, 0.0), squash: 0.16, age: 0.0 }
    }
}

/// The patch of shade under a figure `width` wide, as its child.
pub fn shadow(width: f32) -> impl Bundle {
    (
        Drawing::built_in("effects/disc.svg", width),
        Sprite { color: theme::tint(theme::INK).with_alpha(0.3), ..default() },
        Transform::from_xyz(0.0, 0.0, -0.1).with_scale(Vec3::new(1.0, 0.2, 1.0)),
    )
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (fit_backdrops, animate_figures).in_set(Frame::Animate));
}

/// How wide a 16:9 picture must be to cover `area`.
fn cover(area: Vec2) -> f32 {
    area.x.max(area.y * 16.0 / 9.0)
}

fn fit_backdrops(
    canvas: Res<Canvas>,
    mut backdrops: Query<(&Backdrop, &mut Drawing, &mut Transform)>,
) {
    for (backdrop, mut drawing, mut transform) in &mut backdrops {
        let end = backdrop.upright_end.filter(|_| canvas.tall);
        let height = end.map_or(canvas.size.y, |end| canvas.point(0.0, end).y);
        drawing.points = cover(Vec2::new(canvas.size.x, height));
        transform.translation.y = (canvas.size.y - height) / 2.0;
    }
}

fn animate_figures(
    time: Res<Time>,
    settings: Res<Settings>,
    mut figures: Query<(&mut Figure, &mut Jolt, &mut Transform)>,
) {
    for (mut figure, mut jolt, mut transform) in &mut figures {
        figure.breath = (figure.breath + figure.pace * time.delta_secs()).fract();
        jolt.age = (jolt.age + time.delta_secs() / Jolt::SECONDS).min(1.0);
        let out = (jolt.age.sqrt() * PI).sin() * settings.motion();
        let wobble = (jolt.age * 2.5 * TAU).cos() * (1.0 - jolt.age).powi(2) * jolt.squash;
        let squash = ((figure.breath * TAU).sin() * 0.014 + wobble) * settings.motion();
        transform.translation = (figure.at + jolt.reach * out).extend(transform.translation.z);
        transform.scale = (Vec2::new(1.0 + squash, 1.0 - squash) * figure.scale).extend(1.0);
        transform.rotation.smooth_nudge(
            &Quat::from_rotation_z(figure.lean),
            9.0,
            time.delta_secs(),
        );
    }
}
