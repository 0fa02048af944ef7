//! The screens of practice, which are built from the dojo's.

mod charts;
mod hall;
mod heat;
mod lesson;
mod planning;
mod progress;
mod sheets;
mod sprint;
mod summary;
mod teacher;

use bevy::prelude::*;

use super::{Outcome, Records, Setup, sensei::Sensei};
use crate::{
    content::Content,
    dojo::{
        Answered,
        kit::{Reading, today},
    },
    shell::{Action, AddMusic, Frame, Leave, Tune, announce, clear_effects, pressed},
};
#[cfg(test)]
pub use teacher::POSES;
use teacher::Teacher;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Practice {
    #[default]
    Closed,
    Hall,
    Lesson,
    /// Choosing what a sprint will ask.
    Planning,
    Sprint,
    /// How a lesson or a sprint went.
    Summary,
    Progress,
    Sheets,
}

pub fn plugin(app: &mut App) {
    let back = pressed(Action::Back).and_then(in_state(Reading::Closed));
    let playing = in_state(Practice::Lesson).or_else(in_state(Practice::Sprint));
    app.init_state::<Practice>()
        .add_plugins((
            hall::plugin,
            lesson::plugin,
            planning::plugin,
            progress::plugin,
            sheets::plugin,
            sprint::plugin,
            summary::plugin,
            teacher::plugin,
            announce::<Practice>,
        ))
        .add_music(Tune::Dojo, not(in_state(Practice::Closed)))
        .add_systems(OnEnter(Practice::Closed), clear_effects)
        .add_observer(open)
        .add_observer(|answered: On<Answered>, mut records: ResMut<Records>| {
            records.note(&answered.0, today());
        })
        .add_systems(Update, step_back.in_set(Frame::Input).run_if(back))
        .add_systems(Update, to_hall.run_if(on_message::<Leave>.and_then(playing)));
}

fn open(setup: On<Setup>, mut commands: Commands, content: Res<Content>) -> Result {
    commands.insert_resource(Teacher::new(Sensei::of(&content)?, setup.seed));
    commands.set_state(Practice::Hall);
    Ok(())
}

fn close(commands: &mut Commands) {
    commands.set_state(Practice::Closed);
    commands.trigger(Outcome);
}

fn to_hall(mut commands: Commands) {
    commands.set_state(Practice::Hall);
}

fn step_back(mut commands: Commands, state: Res<State<Practice>>) {
    use Practice::*;
    match **state {
        // Back pauses a lesson or a sprint.
        Closed | Lesson | Sprint => {}
        Hall => close(&mut commands),
        Planning | Summary | Progress | Sheets => to_hall(commands),
    }
}
