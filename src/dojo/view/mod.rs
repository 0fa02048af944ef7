//! What the player sees and hears of the dojo, and how they answer.

mod answer;
mod board;
mod card;
mod choose;
mod commentary;
mod hud;
mod keypad;
pub mod kit;
mod layout;
mod lesson;
mod portrait;
mod results;
mod scene;
mod scrolls;
mod single;
mod slate;

use bevy::prelude::*;

use super::{
    Setup,
    scores::Scores,
    staging::{Begin, BoutSeeds, Dojo, End, Phase, Rung, StageNumber, Staging},
};
use crate::{
    content::Seeds,
    shell::{AddMusic, Frame, Leave, Tune, announce, clear_effects},
};
#[cfg(test)]
pub use scene::POSES;

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Dojo, not(in_state(Dojo::Closed)));
    app.add_plugins((
        answer::plugin,
        board::plugin,
        card::plugin,
        choose::plugin,
        commentary::plugin,
        hud::plugin,
        keypad::plugin,
        portrait::plugin,
        scrolls::plugin,
        lesson::plugin,
        results::plugin,
        scene::plugin,
        single::plugin,
    ))
    .add_plugins((announce::<Dojo>, announce::<Rung>, announce::<StageNumber>, announce::<Phase>))
    .configure_sets(Update, Staging.in_set(Frame::Rules))
    .add_observer(open)
    .add_systems(OnExit(Dojo::Fighting), clear_effects)
    .add_systems(Update, leave.run_if(on_message::<Leave>.and_then(in_state(Dojo::Fighting))));
}

fn open(setup: On<Setup>, mut commands: Commands, scores: Res<Scores>) {
    commands.insert_resource(BoutSeeds(Seeds::new(setup.seed)));
    match &setup.ladder {
        Some(ladder) => commands.trigger(Begin(ladder.clone(), scores.pace, scores.sums)),
        None => commands.set_state(Dojo::Choosing),
    }
}

fn leave(mut commands: Commands) {
    commands.trigger(End);
}
