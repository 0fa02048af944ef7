//! What the keys do in a bout.

use bevy::prelude::*;
use kit::{
    Pausable, PlaySound, Sound,
    asking::{Listen, Listening, Response, pose},
};
use mode::InitScoped;

use crate::{
    bout::{Bout, Verdict},
    staging::{Asked, Dojo, Intent, Phase},
};

/// An Enter this soon after time ran out was meant for the question, and must not sweep away its
/// answer unread.
const TOO_LATE_SECONDS: f32 = 0.4;

#[derive(Resource, Default)]
struct MissedAt(f32);

pub fn plugin(app: &mut App) {
    app.init_until::<MissedAt>(Dojo::Closed)
        .add_observer(start_answer)
        .add_systems(OnEnter(Dojo::Fighting), allow_pause)
        .add_systems(OnEnter(Phase::Missed), |time: Res<Time>, mut at: ResMut<MissedAt>| {
            at.0 = time.elapsed_secs();
        });
    let listening = [
        (Phase::Asking, Listening::ForAnswer),
        (Phase::Greeting, Listening::ToGoOn),
        (Phase::Hit, Listening::ToGoOn),
        (Phase::Missed, Listening::ToGoOn),
    ];
    app.listen(listening, respond);
}

fn allow_pause(mut commands: Commands, bout: Res<Bout>) {
    let timed = bout.pace.allow(default()).is_some();
    let help = "Type the answer, and give it with {Answer}. Go on with {Confirm}.";
    commands.spawn((Pausable { timed, help }, DespawnOnExit(Dojo::Fighting)));
}

fn start_answer(_: On<Asked>, mut commands: Commands, bout: Res<Bout>) {
    if let Some(question) = &bout.question {
        pose(&mut commands, question);
    }
}

fn respond(
    In(response): In<Response>,
    mut commands: Commands,
    mut intents: MessageWriter<Intent>,
    bout: Res<Bout>,
    missed_at: Res<MissedAt>,
    time: Res<Time>,
) {
    let too_late =
        bout.verdict == Some(Verdict::Late) && time.elapsed_secs() - missed_at.0 < TOO_LATE_SECONDS;
    match response {
        Response::Given(answer) => _ = intents.write(Intent::Answer(answer)),
        Response::GoOn if !too_late => _ = intents.write(Intent::Proceed),
        Response::Blank => {}
        Response::GoOn | Response::Typed(_) => return,
    }
    commands.play(Sound::Focus);
}
