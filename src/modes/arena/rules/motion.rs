//! Steering, moving, and meeting the ground and the edge.

use bevy::prelude::*;

use super::{
    Collider, DireHit, Evolution, Field, Ground, Intent, Position, Size, Stance, TICK_SECONDS,
    Velocity, for_each_creature,
};
use crate::files::{Knack, Tuning};

/// The top speed of a creature as it now is.
#[inline]
pub fn speed_limit(
    tuning: &Tuning,
    knack: &Knack,
    radius: f32,
    stance: Stance,
    wading: bool,
) -> f32 {
    let breath = if stance == Stance::Winded { tuning.winded_speed } else { 1.0 };
    let footing = if wading { (tuning.water_speed * knack.swimming).min(1.0) } else { 1.0 };
    tuning.top_speed(radius) * knack.speed * breath * footing
}

/// One pass, since each creature's components are then fetched from memory only once.
pub fn travel(
    field: Res<Field>,
    ground: Res<Ground>,
    mut creatures: Query<(
        &mut Position,
        &mut Velocity,
        &mut Collider,
        &Intent,
        &Size,
        &Evolution,
        &DireHit,
    )>,
) {
    let (level, ground) = (&*field.0, &*ground);
    let tuning = &level.tuning;
    for_each_creature(
        &field,
        &mut creatures,
        |(mut at, mut velocity, mut collider, intent, size, evolution, hit)| {
            let (at, velocity) = (at.bypass_change_detection(), velocity.bypass_change_detection());
            let collider = collider.bypass_change_detection();
            let knack = &level.lines[usize::from(evolution.line)].knack;
            let wanted = intent.direction()
                * speed_limit(tuning, knack, size.radius, hit.stance, collider.wading);
            velocity.0 += (wanted - velocity.0) * (tuning.grip * knack.grip * TICK_SECONDS);
            let from = at.0;
            at.0 += velocity.0 * TICK_SECONDS;

            let footing = ground.meet(from, at, velocity, size.radius);
            bounce_off_edges(at, velocity, size.radius, level.side);
            collider.wading = footing.water;
            collider.hidden = footing.grass && size.radius < tuning.hides_below && !hit.is_coming();
            collider.protection = collider.protection.saturating_sub(1);
        },
    );
}

fn bounce_off_edges(at: &mut Vec2, velocity: &mut Vec2, radius: f32, side: f32) {
    let (low, high) = (Vec2::splat(radius), Vec2::splat(side - radius));
    let (under, over) = (at.cmplt(low), at.cmpgt(high));
    if (under | over).any() {
        *velocity =
            Vec2::select(under, velocity.abs(), Vec2::select(over, -velocity.abs(), *velocity));
        *at = at.clamp(low, high);
    }
}
