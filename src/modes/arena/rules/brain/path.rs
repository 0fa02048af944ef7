//! Bending a bot's way around rocks and away from the edge.

use bevy::math::Vec2;
use rand::RngExt;

use super::{Brain, Me};
use crate::rules::Ground;

/// A bot starts to turn when the edge is this near.
const EDGE_MARGIN: f32 = 150.0;
const LOOK_AHEAD: f32 = 45.0;
const DETOUR_SECONDS: f32 = 0.8;

pub(super) fn find_way(
    me: &Me,
    brain: &mut Brain,
    ground: &Ground,
    wanted: Vec2,
    stuck: bool,
) -> Vec2 {
    brain.detour -= me.delay;
    let ahead = ground.obstacle(me.at + wanted * LOOK_AHEAD, me.radius);
    let way = match ahead {
        _ if brain.detour > 0.0 => brain.heading,
        // Wedged in a gap that is too narrow: back out, to one side.
        Some(_) if stuck => {
            brain.detour = DETOUR_SECONDS;
            (wanted.perp() * if brain.rng.random() { 1.0 } else { -1.0 } - wanted * 0.6)
                .normalize_or(Vec2::X)
        }
        Some(out) if wanted.dot(out) < 0.0 => along(out, wanted),
        _ => wanted,
    };
    brain.heading = off_the_edge(me, way);
    brain.heading
}

/// Whichever way along a surface is nearer to `preferred`.
fn along(normal: Vec2, preferred: Vec2) -> Vec2 {
    if normal.perp().dot(preferred) < 0.0 { -normal.perp() } else { normal.perp() }
}

fn off_the_edge(me: &Me, mut way: Vec2) -> Vec2 {
    let to_middle = Vec2::splat(me.level.side / 2.0) - me.at;
    let room = me.level.side / 2.0 - me.radius - to_middle.abs();
    for (axis, room) in [(Vec2::X, room.x), (Vec2::Y, room.y)] {
        let inwards = if to_middle.dot(axis) < 0.0 { -axis } else { axis };
        // At the margin any way will do. At the edge itself, only one that leads well inwards.
        let least = 0.7 - 1.7 * (room / EDGE_MARGIN).max(0.0);
        if way.dot(inwards) < least {
            let sideways = along(inwards, way + to_middle / me.level.side * 0.5);
            way = inwards * least + sideways * (1.0 - least * least).sqrt();
        }
    }
    way
}
