//! What the keys do in a bout.

use bevy::prelude::*;

use super::keypad::{Draft, Key, Listening};
use crate::{
    dojo::{
        bout::{Bout, Verdict},
        staging::{Asked, Dojo, Intent, Phase},
    },
    shell::{Frame, Pausable, PlaySound, Sound},
};

/// An Enter this soon after time ran out was meant for the question, and must not sweep away its
/// answer unread.
const TOO_LATE_SECONDS: f32 = 0.4;

#[derive(Resource, Default)]
struct MissedAt(f32);

pub fn plugin(app: &mut App) {
    app.init_resource::<MissedAt>()
        .add_observer(start_answer)
        .add_systems(OnEnter(Dojo::Fighting), allow_pause)
        .add_systems(OnEnter(Phase::Missed), |time: Res<Time>, mut at: ResMut<MissedAt>| {
            at.0 = time.elapsed_secs();
        })
        .add_systems(Update, apply_keys.in_set(Frame::Input).run_if(in_state(Dojo::Fighting)));
    Listening::ForAnswer.during(app, [Phase::Asking]);
    Listening::ToGoOn.during(app, [Phase::Greeting, Phase::Hit, Phase::Missed]);
}

fn allow_pause(mut commands: Commands, bout: Res<Bout>) {
    let timed = bout.pace.allow(default()).is_some();
    let help = "Type the answer, and give it with {Answer}. Go on with {Confirm}.";
    commands.spawn((Pausable { timed, help }, DespawnOnExit(Dojo::Fighting)));
}

fn start_answer(_: On<Asked>, mut commands: Commands, mut draft: ResMut<Draft>, bout: Res<Bout>) {
    if let Some(question) = &bout.question {
        draft.open(&mut commands, question);
    }
}

fn apply_keys(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    mut draft: ResMut<Draft>,
    mut intents: MessageWriter<Intent>,
    phase: Res<State<Phase>>,
    bout: Res<Bout>,
    missed_at: Res<MissedAt>,
    time: Res<Time>,
) {
    for key in keys.read() {
        let too_late = bout.verdict == Some(Verdict::Late)
            && time.elapsed_secs() - missed_at.0 < TOO_LATE_SECONDS;
        match (**phase, *key) {
            (Phase::Asking, Key::Enter) => {
                intents.write_batch(draft.value().map(Intent::Answer));
            }
            (Phase::Asking, _) if draft.edit(*key) => {}
            (_, Key::Enter) if !too_late => _ = intents.write(Intent::Proceed),
            _ => continue,
        }
        commands.play(if *key == Key::Enter { Sound::Focus } else { Sound::Type });
    }
}
