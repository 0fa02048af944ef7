//! Sound effects and music, all of it synthesised.

pub mod effects;
pub mod music;
mod synth;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((effects::plugin, music::plugin));
}
