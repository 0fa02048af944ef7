//! Tells a screen reader, and a tutorial's prompts, what happens in a bout.

use bevy::prelude::*;
use kit::{Frame, Moment, Narrate, asking::Answered};

use crate::{
    bout::Bout,
    staging::{Asked, Dojo, Phase},
};

pub fn plugin(app: &mut App) {
    let moment = |name| move |mut commands: Commands| commands.trigger(Moment(name));
    app.add_observer(|_: On<Asked>, mut commands: Commands| commands.trigger(Moment("asked")))
        .add_observer(verdict)
        .add_systems(OnEnter(Phase::Hit), moment("right"))
        .add_systems(OnEnter(Phase::Beaten), moment("right"))
        .add_systems(OnEnter(Phase::Missed), moment("missed"))
        .add_systems(Update, speech.in_set(Frame::View).run_if(in_state(Dojo::Fighting)));
}

fn verdict(answered: On<Answered>, mut commands: Commands) {
    let question = &answered.0.question;
    commands.trigger(Narrate(match answered.0.given {
        _ if answered.0.right() => "Right.".into(),
        Some(_) => format!("Not quite: {}.", question.solved(question.answer)),
        None => format!("No answer: {}.", question.solved(question.answer)),
    }));
}

fn speech(mut commands: Commands, bout: Res<Bout>, mut heard: Local<String>) {
    if *heard != bout.speech() {
        bout.speech().clone_into(&mut heard);
        commands.trigger(Narrate(format!("{}: {}", bout.opponent().name, *heard)));
    }
}
