//! One sum, with no clock, asked over another mode.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Align2};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    super::{Single, SingleOutcome, question::Question},
    answer::{Draft, Key},
    board::number_pad,
};
use crate::shell::{
    Frame, Layer, Leave, PlaySound, Sound, announce,
    ui::{Button, Pages, Widgets, paint, theme::*},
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
struct Asked(Question);

pub fn plugin(app: &mut App) {
    let open = not(in_state(Sum::Closed));
    app.init_state::<Sum>()
        .add_plugins(announce::<Sum>)
        .add_observer(ask)
        .add_systems(
            Update,
            (
                apply_keys.in_set(Frame::Input),
                (|mut commands: Commands| commands.set_state(Sum::Closed))
                    .run_if(on_message::<Leave>),
            ),
        )
        .add_systems(
            EguiPrimaryContextPass,
            card.after(Layer::Page).before(Layer::Overlay).run_if(open),
        );
}

fn ask(single: On<Single>, mut commands: Commands) {
    let question =
        single.opponent.stages[0].draw(None, &mut Xoshiro256PlusPlus::seed_from_u64(single.seed));
    info!("asked {}", question.text);
    commands.insert_resource(Asked(question));
    commands.insert_resource(Draft::default());
    commands.set_state(Sum::Asking);
}

fn apply_keys(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    mut draft: ResMut<Draft>,
    sum: Res<State<Sum>>,
    asked: Option<Res<Asked>>,
) {
    for key in keys.read() {
        let right =
            draft.value().zip(asked.as_ref()).map(|(answer, asked)| asked.0.accepts(answer));
        match (**sum, *key, right) {
            (Sum::Asking, Key::Enter, Some(false)) => {
                commands.play(Sound::Wrong);
                commands.set_state(Sum::Missed);
            }
            (Sum::Asking | Sum::Missed, Key::Enter, Some(right)) => {
                commands.play(if right { Sound::Right } else { Sound::Press });
                commands.set_state(Sum::Closed);
                commands.trigger(SingleOutcome { right });
                return;
            }
            (Sum::Asking, ..) if draft.edit(*key) => commands.play(Sound::Type),
            _ => {}
        }
    }
}

fn card(
    mut pages: Pages,
    asked: Res<Asked>,
    draft: Res<Draft>,
    sum: Res<State<Sum>>,
    mut keys: MessageWriter<Key>,
) -> Result {
    pages.dim()?;
    pages.open("sum")?.dialog(480.0, |ui| {
        let (asking, question) = (*sum == Sum::Asking, &asked.0);
        ui.note(if asking {
            "Focus: get this right to roll again."
        } else {
            "Not quite, so the die stays as it is."
        });
        let text = if asking { question.text.clone() } else { question.solved(question.answer) };
        let (line, slot) = (ui.strip(70.0), ui.strip(64.0));
        paint::line(ui.painter(), line, Align2::CENTER_CENTER, &text, 60.0, INK);
        paint::plate(ui.painter(), slot, BRIGHT);
        paint::line(
            ui.painter(),
            slot,
            Align2::CENTER_CENTER,
            &draft.text(),
            44.0,
            if asking { INDIGO } else { VERMILION },
        );
        let pad = ui.strip(116.0);
        keys.write_batch(number_pad(ui, pad, asking));
        if Button::new(if asking { "Answer" } else { "Go on" })
            .primary()
            .key("Enter")
            .silent()
            .pressed(ui)
        {
            keys.write(Key::Enter);
        }
    });
    Ok(())
}
