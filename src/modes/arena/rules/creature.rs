//! What a creature is made of. Its Dire Hit and its brain have files of their own.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The order of hatching. Unlike an `Entity`, it is the same in every replay.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CreatureId(pub u32);

/// From the field's bottom left corner, in pixels.
#[derive(Component, Deref, DerefMut, Clone, Copy)]
pub struct Position(pub Vec2);

/// In pixels a second.
#[derive(Component, Deref, DerefMut, Default, Clone, Copy)]
pub struct Velocity(pub Vec2);

#[derive(Component, Clone, Copy)]
pub struct Size {
    pub radius: f32,
}

/// The radius that it would have if growth did not taper.
#[derive(Component, Clone, Copy)]
pub struct Score(pub f32);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Evolution {
    /// An index into the level's lines.
    pub line: u16,
    /// 0 for an egg.
    pub form: u8,
}

/// How it is touching the world.
#[derive(Component, Default, Clone, Copy)]
pub struct Collider {
    /// Ticks for which it cannot be defeated.
    pub protection: u16,
    pub wading: bool,
    /// Small, in tall grass and not winding up: only those close by can see it.
    pub hidden: bool,
    /// It is gone, and will be despawned as this tick ends.
    pub defeated: bool,
}

/// What a player or a bot asks of its creature. It is quantised, so that it can be recorded.
#[derive(Component, Serialize, Deserialize, Default, Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    pub steer: [i8; 2],
    pub strike: bool,
}

impl Intent {
    /// `direction` has length 1 for top speed.
    pub fn towards(direction: Vec2) -> Self {
        Self { steer: (direction * 127.0).to_array().map(|n| n as i8), strike: false }
    }

    /// No longer than 1, so that diagonals are no faster.
    #[inline]
    pub fn direction(self) -> Vec2 {
        let direction = Vec2::from(self.steer.map(f32::from)) * (1.0 / 127.0);
        direction * direction.length_squared().max(1.0).sqrt().recip()
    }
}

#[derive(Component)]
pub struct Player;

/// An index into the level's named giants.
#[derive(Component, Clone, Copy)]
pub struct Giant(pub usize);
