//! What the player sees and hears of the arena, and how they steer.

mod camera;
mod controls;
mod feel;
mod hud;
mod labels;
mod lookout;
mod minimap;
mod moments;
mod puppets;
mod result;
mod scenery;
mod select;
mod session;
mod start;
mod wardrobe;

use bevy::prelude::*;

use crate::shell::{AddMusic, Tune, announce, clear_effects};
pub use moments::MOMENTS;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Arena {
    #[default]
    Closed,
    Start,
    Select,
    Loading,
    /// The rules are ticking.
    Field,
    /// The result of a replay that cannot be played.
    Unplayable,
}

#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Arena = Arena::Field)]
enum Play {
    #[default]
    Running,
    /// The run has ended, and the camera lingers on how.
    Lingering,
    Result,
}

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Arena, not(in_state(Arena::Closed)));
    app.add_systems(OnExit(Arena::Field), clear_effects);
    app.init_state::<Arena>().add_sub_state::<Play>().add_plugins((
        (announce::<Arena>, announce::<Play>),
        (
            session::plugin,
            controls::plugin,
            start::plugin,
            select::plugin,
            wardrobe::plugin,
            result::plugin,
        ),
        (
            camera::plugin,
            scenery::plugin,
            puppets::plugin,
            feel::plugin,
            lookout::plugin,
            moments::plugin,
            labels::plugin,
            hud::plugin,
        ),
    ));
}
