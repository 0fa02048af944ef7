//! The Dire Hit: a wind-up that all can see, a moment of danger, and a price for missing.

use bevy::prelude::*;

use super::{Collider, Evolution, Field, Intent, Size, ticks};

#[derive(Default, Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    #[default]
    Ready,
    WindUp,
    /// It defeats even a larger creature.
    Active,
    /// It missed, and is slow.
    Winded,
}

#[derive(Component, Default, Clone, Copy)]
pub struct DireHit {
    pub stance: Stance,
    /// Whether it has defeated anyone since it became active.
    pub landed: bool,
    /// Ticks until the stance changes.
    pub left: u16,
    length: u16,
}

impl DireHit {
    pub fn begin(stance: Stance, seconds: f32) -> Self {
        Self { stance, landed: false, left: ticks(seconds), length: ticks(seconds) }
    }

    /// How far through its stance it is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - f32::from(self.left) / f32::from(self.length.max(1))
    }

    /// Whether it is winding up or active.
    pub fn is_coming(&self) -> bool {
        matches!(self.stance, Stance::WindUp | Stance::Active)
    }
}

/// Once begun, a Dire Hit cannot be cancelled or restarted.
pub fn advance(
    field: Res<Field>,
    mut creatures: Query<(&mut DireHit, &mut Collider, &Intent, &Size, &Evolution)>,
) {
    let tuning = &field.tuning;
    creatures.iter_mut().for_each(|(mut hit, mut collider, intent, size, evolution)| {
        if hit.stance == Stance::Ready && !intent.strike {
            return;
        }
        if hit.left > 1 {
            hit.left -= 1;
            return;
        }
        let knack = field.lines[usize::from(evolution.line)].knack;
        *hit = match hit.stance {
            Stance::Ready => {
                // Or a newcomer would have a free shot at a giant.
                collider.protection = 0;
                DireHit::begin(Stance::WindUp, tuning.wind_up_time(size.radius) * knack.wind_up)
            }
            Stance::WindUp => DireHit::begin(Stance::Active, tuning.active * knack.active),
            Stance::Active if !hit.landed => {
                DireHit::begin(Stance::Winded, tuning.winded * knack.winded)
            }
            Stance::Active | Stance::Winded => DireHit::default(),
        };
    });
}
