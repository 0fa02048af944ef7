//! Things that appear, fly and fade: sparks, puffs and numbers.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Color32};

use crate::{
    Drawing, Frame, Layer, Lens, Settings,
    ui::{Pages, paint, theme},
};

const ABOVE_THE_ACTION: f32 = 500.0;

/// An entity that drifts, changes size and fades until it is despawned.
#[derive(Component)]
#[require(Transform)]
pub struct Particle {
    pub velocity: Vec2,
    /// Radians a second.
    pub spin: f32,
    /// The scale at the start and at the end.
    pub scales: (f32, f32),
    pub seconds: f32,
    pub age: f32,
}

impl Default for Particle {
    fn default() -> Self {
        Self { velocity: Vec2::ZERO, spin: 0.0, scales: (1.0, 1.0), seconds: 0.5, age: 0.0 }
    }
}

impl Particle {
    /// This particle as a tinted built-in picture, `size` across at scale 1.
    pub fn of(
        mut self,
        picture: &'static str,
        at: Vec2,
        size: f32,
        colour: Color32,
    ) -> impl Bundle {
        // One texture of each picture serves every size.
        const DRAWN: f32 = 256.0;
        self.scales = (self.scales.0 * size / DRAWN, self.scales.1 * size / DRAWN);
        (
            Transform::from_translation(at.extend(ABOVE_THE_ACTION)).with_scale(Vec3::ZERO),
            Drawing::built_in(picture, DRAWN),
            Sprite { color: theme::tint(colour), ..default() },
            self,
        )
    }

    fn opacity(&self) -> f32 {
        ((1.0 - self.age / self.seconds) * 3.0).clamp(0.0, 1.0)
    }
}

/// A star and a spray of sparks where a blow lands.
#[derive(Event)]
pub struct Burst {
    pub at: Vec2,
    pub size: f32,
    pub sparks: Color32,
}

/// Words that float up from a place in the world.
#[derive(Component)]
pub struct Popup {
    text: String,
    size: f32,
    colour: Color32,
}

impl Popup {
    pub fn at(at: Vec2, text: String, size: f32, colour: Color32) -> impl Bundle {
        let rise = Particle { velocity: Vec2::Y * 190.0, seconds: 1.1, ..default() };
        (Self { text, size, colour }, rise, Transform::from_translation(at.extend(0.0)))
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(burst)
        .add_systems(Update, fly.in_set(Frame::Animate))
        .add_systems(EguiPrimaryContextPass, write_popups.in_set(Layer::World));
}

/// For when a screen gives way to another, over which its sparks and numbers would linger.
pub fn clear_effects(mut commands: Commands, particles: Query<Entity, With<Particle>>) {
    for particle in &particles {
        commands.entity(particle).try_despawn();
    }
}

fn burst(burst: On<Burst>, mut commands: Commands, settings: Res<Settings>) {
    let Burst { at, size, sparks } = *burst;
    let star = Particle { scales: (0.4, 1.0), spin: 1.5, seconds: 0.28, ..default() };
    commands.spawn(star.of("effects/burst.svg", at, size, Color32::WHITE));
    for index in 0..if settings.reduced_motion { 0 } else { 9 } {
        let direction = Vec2::from_angle(at.x + index as f32 * TAU / 9.0);
        let velocity = direction * size * (2.6 + (index % 3) as f32);
        let spark = Particle { velocity, spin: 6.0, scales: (1.0, 0.4), ..default() };
        commands.spawn(spark.of("effects/spark.svg", at, size * 0.32, sparks));
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut particles: Query<(Entity, &mut Particle, &mut Transform, Option<&mut Sprite>)>,
) {
    let dt = time.delta_secs();
    for (entity, mut particle, mut transform, sprite) in &mut particles {
        particle.age += dt;
        if particle.age >= particle.seconds {
            commands.entity(entity).despawn();
        }
        particle.velocity.smooth_nudge(&Vec2::ZERO, 3.5, dt);
        let grown = EaseFunction::CubicOut.sample_clamped(particle.age / particle.seconds);
        transform.translation += particle.velocity.extend(0.0) * dt;
        transform.rotate_z(particle.spin * dt);
        transform.scale = Vec3::splat(particle.scales.0.lerp(particle.scales.1, grown));
        if let Some(mut sprite) = sprite {
            sprite.color.set_alpha(particle.opacity());
        }
    }
}

fn write_popups(
    mut pages: Pages,
    lens: Lens,
    popups: Query<(&Popup, &Particle, &Transform)>,
) -> Result {
    let mut painter = pages.painter()?;
    for (popup, particle, transform) in &popups {
        painter.set_opacity(particle.opacity());
        let at = lens.to_screen(transform.translation.xy());
        paint::outlined(&painter, at, &popup.text, popup.size, popup.colour, theme::INK);
    }
    Ok(())
}
