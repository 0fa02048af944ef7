//! The screens of practice, which are built from the dojo's.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a view holds no rules")]

mod charts;
mod hall;
mod heat;
mod lesson;
mod planning;
mod progress;
mod sprint;
mod summary;
mod teacher;
mod worksheets;

use bevy::prelude::*;
use content::Content;
use kit::{
    Action, AddMusic, Frame, Launch, Leave, ModeView, Tile, Tune,
    asking::{Answered, Reading, today},
    pressed,
    ui::icons,
};
use mode::{Ask, Scoped};

use crate::{Outcome, PracticeMode, Records, Setup, sensei::Sensei};
use teacher::Teacher;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Practice {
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

impl ModeView for PracticeMode {
    type Screen = Practice;

    const TILE: Tile = Tile { label: "Practice", icon: icons::GRADUATION_CAP, place: 7 };

    fn plugin(app: &mut App) {
        app.add_plugins(saves::keep::<Records>);
        let back = pressed(Action::Back).and_then(in_state(Reading::Closed));
        let playing = in_state(Practice::Lesson).or_else(in_state(Practice::Sprint));
        app.add_plugins((
            hall::plugin,
            lesson::plugin,
            planning::plugin,
            progress::plugin,
            worksheets::plugin,
            sprint::plugin,
            summary::plugin,
            teacher::plugin,
        ))
        .add_music(Tune::Dojo, not(in_state(Practice::Closed)))
        .add_observer(open)
        .add_observer(|answered: On<Answered>, mut records: ResMut<Records>| {
            records.note(&answered.0, today());
        })
        .add_systems(Update, step_back.in_set(Frame::Input).run_if(back))
        .add_systems(Update, to_hall.run_if(on_message::<Leave>.and_then(playing)));
    }

    fn launch(_: &Content, id: Option<&str>) -> Result<Launch, String> {
        match id {
            Some(_) => Err("`practice` takes no id or file".into()),
            None => Ok(Launch::new(|visitor| Setup { seed: visitor.seed })),
        }
    }
}

fn open(setup: On<Setup>, mut commands: Commands, content: Res<Content>) -> Result {
    commands.insert_until(Practice::Closed, Teacher::new(Sensei::of(&content)?, setup.seed));
    commands.set_state(Practice::Hall);
    Ok(())
}

fn close(commands: &mut Commands) {
    commands.set_state(Practice::Closed);
    commands.reply(Outcome);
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
