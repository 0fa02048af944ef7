//! Teaching by playing: one prompt at a time, until the player has done what it says.

use bevy::prelude::*;

/// Something that a [`Prompt`] may be waiting for has happened. Each screen lists its own.
#[allow(dead_code)]
#[derive(Event)]
pub struct Moment(pub &'static str);
