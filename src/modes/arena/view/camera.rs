//! Keeps the player in the middle, and draws back as they grow.

use bevy::prelude::*;
use kit::{Frame, Overlay, Viewpoint};

use super::Arena;
use crate::rules::{Field, Player, Position, Size, TICK_SECONDS, Velocity};

/// The creature whose eyes the field is seen through, or where it last was.
#[derive(Resource, Clone, Copy)]
pub struct Onlooker {
    pub at: Vec2,
    pub radius: f32,
    pub present: bool,
}

/// Those that read the [`Onlooker`] or the viewpoint go after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Follow;

pub fn plugin(app: &mut App) {
    app.insert_resource(Onlooker { at: Vec2::ZERO, radius: 1.0, present: false })
        .add_systems(
            Update,
            follow.in_set(Follow).in_set(Frame::View).run_if(in_state(Arena::Field)),
        )
        .add_systems(
            OnEnter(Overlay::Pause),
            (|at: Single<&Position, With<Player>>| info!("paused at {:.0} {:.0}", at.x, at.y))
                .run_if(in_state(Arena::Field)),
        )
        .add_systems(OnExit(Arena::Field), |mut viewpoint: ResMut<Viewpoint>| {
            *viewpoint = default()
        });
}

/// Where something is between the last tick and the one before it.
pub fn between_ticks(at: Vec2, velocity: Vec2, time: &Time<Fixed>) -> Vec2 {
    at - velocity * TICK_SECONDS * (1.0 - time.overstep_fraction())
}

fn follow(
    player: Query<(&Position, &Velocity, &Size), With<Player>>,
    field: Res<Field>,
    mut onlooker: ResMut<Onlooker>,
    mut viewpoint: ResMut<Viewpoint>,
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
) {
    *onlooker =
        player.single().map_or(Onlooker { present: false, ..*onlooker }, |(at, velocity, size)| {
            Onlooker {
                at: between_ticks(at.0, velocity.0, &fixed),
                radius: size.radius,
                present: true,
            }
        });
    let scale = 0.76 * (onlooker.radius / field.tuning.egg_radius).powf(0.36);
    viewpoint.centre = onlooker.at;
    viewpoint.scale.smooth_nudge(&scale, 2.5, time.delta_secs());
}
