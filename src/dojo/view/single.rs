//! One sum, with no clock, asked over another mode.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Align2};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    keypad::{Draft, Key, Keypad, Listening},
    slate::answer_slot,
};
use crate::{
    dojo::{Answered, Attempt, Single, SingleOutcome},
    shell::{
        Frame, Layer, Leave, PlaySound, Sound, announce,
        ui::{Pages, Widgets, paint, theme::*},
    },
};

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sum {
    #[default]
    Closed,
    Asking,
    /// The right answer stays on screen.
    Missed,
}

#[derive(Resource)]
struct Asked(Attempt);

pub fn plugin(app: &mut App) {
    let open = not(in_state(Sum::Closed));
    app.init_state::<Sum>()
        .add_plugins(announce::<Sum>)
        .add_observer(ask)
        .add_systems(
            Update,
            (
                apply_keys.in_set(Frame::Input).run_if(resource_exists::<Asked>),
                (|mut commands: Commands| commands.set_state(Sum::Closed))
                    .run_if(on_message::<Leave>),
            ),
        )
        .add_systems(
            EguiPrimaryContextPass,
            card.after(Layer::Page).before(Layer::Overlay).run_if(open),
        );
    Listening::ForAnswer.during(app, [Sum::Asking]);
    Listening::ToGoOn.during(app, [Sum::Missed]);
}

fn ask(single: On<Single>, mut commands: Commands, mut draft: ResMut<Draft>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(single.seed);
    let question = single.opponent.opener(single.sums, &mut rng);
    draft.open(&mut commands, &question);
    commands.insert_resource(Asked(Attempt { question, given: None, time: Duration::ZERO }));
    commands.set_state(Sum::Asking);
}

fn apply_keys(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    mut draft: ResMut<Draft>,
    mut asked: ResMut<Asked>,
    sum: Res<State<Sum>>,
    time: Res<Time>,
) {
    let attempt = &mut asked.0;
    attempt.time += time.delta();
    for key in keys.read() {
        match (**sum, *key) {
            (Sum::Asking, Key::Enter) if draft.value().is_some() => {
                attempt.given = draft.value();
                commands.trigger(Answered(attempt.clone()));
                if !attempt.right() {
                    commands.play(Sound::Wrong);
                    return commands.set_state(Sum::Missed);
                }
                commands.play(Sound::Right);
            }
            (Sum::Missed, Key::Enter) => commands.play(Sound::Press),
            (Sum::Asking, _) if draft.edit(*key) => {
                commands.play(Sound::Type);
                continue;
            }
            _ => continue,
        }
        commands.set_state(Sum::Closed);
        return commands.trigger(SingleOutcome { right: attempt.right() });
    }
}

fn card(mut pages: Pages, mut keypad: Keypad, asked: Res<Asked>, sum: Res<State<Sum>>) -> Result {
    pages.dim()?;
    pages.open("sum")?.dialog(480.0, |ui| {
        let (asking, question) = (*sum == Sum::Asking, &asked.0.question);
        ui.note(if asking {
            "Focus: get this right to roll again."
        } else {
            "Not quite, so the die stays as it is."
        });
        let text = if asking { question.text.clone() } else { question.solved(question.answer) };
        let [line, slot, pad, go] = [70.0, 64.0, 116.0, 54.0].map(|height| ui.strip(height));
        paint::line(ui.painter(), line, Align2::CENTER_CENTER, &text, 60.0, INK);
        if asking {
            answer_slot(ui.painter(), slot, &keypad.draft);
        } else {
            let said = format!("You said {}", keypad.draft.text());
            paint::line(ui.painter(), slot, Align2::CENTER_CENTER, &said, 30.0, VERMILION);
        }
        keypad.numbers(ui, pad);
        keypad.enter(ui, go, if asking { "Answer" } else { "Go on" });
    });
    Ok(())
}
