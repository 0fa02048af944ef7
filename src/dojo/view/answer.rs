//! The answer being typed, and what Enter does.

use bevy::prelude::*;

use super::super::{
    bout::{Bout, Verdict},
    staging::{Dojo, Intent, Phase, Staging},
};
use super::single::Sum;
use crate::shell::{Action, Actions, Frame, Overlay, Pausable, PlaySound, Sound, Typed};

const MAX_DIGITS: usize = 10;
/// An Enter this soon after time ran out was meant for the question, and must not sweep away its
/// answer unread.
const TOO_LATE_SECONDS: f32 = 0.4;

#[derive(Resource, Default)]
pub struct Draft {
    negative: bool,
    digits: String,
}

impl Draft {
    pub fn text(&self) -> String {
        format!("{}{}", if self.negative { "−" } else { "" }, self.digits)
    }

    /// Types or erases, and says whether the key did either.
    pub fn edit(&mut self, key: Key) -> bool {
        match key {
            Key::Numeral('-') => self.negative ^= true,
            Key::Numeral(digit) if self.digits.len() < MAX_DIGITS => self.digits.push(digit),
            Key::Erase => self.negative &= self.digits.pop().is_some(),
            Key::Numeral(_) | Key::Enter => return false,
        }
        true
    }

    pub fn value(&self) -> Option<i64> {
        self.digits.parse().ok().map(|size: i64| if self.negative { -size } else { size })
    }
}

/// A key, of the keyboard or of the pad on screen.
#[derive(Message, Clone, Copy, PartialEq)]
pub enum Key {
    Numeral(char),
    Erase,
    Enter,
}

#[derive(Resource, Default)]
struct MissedAt(f32);

pub fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .init_resource::<MissedAt>()
        .add_message::<Key>()
        .add_systems(OnEnter(Dojo::Fighting), allow_pause)
        .add_systems(OnEnter(Phase::Asking), start_answer.after(Staging))
        .add_systems(OnEnter(Phase::Missed), |time: Res<Time>, mut at: ResMut<MissedAt>| {
            at.0 = time.elapsed_secs();
        })
        .add_systems(Update, read_keyboard.before(Frame::Input))
        .add_systems(Update, apply_keys.in_set(Frame::Input).run_if(in_state(Dojo::Fighting)));
}

fn allow_pause(mut commands: Commands, bout: Res<Bout>) {
    let timed = bout.pace.allow(default()).is_some();
    let help = "Type the answer, then press Enter. Enter also goes on.";
    commands.spawn((Pausable { timed, help }, DespawnOnExit(Dojo::Fighting)));
}

fn start_answer(mut draft: ResMut<Draft>, bout: Res<Bout>) {
    *draft = Draft::default();
    if let Some(question) = &bout.question {
        info!("asked {}", question.text);
    }
}

/// Runs in every frame, so that nothing typed elsewhere is left over for a bout.
fn read_keyboard(
    actions: Actions,
    mut typed: Typed,
    phase: Option<Res<State<Phase>>>,
    sum: Res<State<Sum>>,
    overlay: Res<State<Overlay>>,
    mut keys: MessageWriter<Key>,
) {
    let mut pressed: Vec<_> = typed.numerals().map(Key::Numeral).collect();
    pressed.extend(actions.just_pressed(&Action::Erase).then_some(Key::Erase));
    pressed.extend(actions.just_pressed(&Action::Confirm).then_some(Key::Enter));
    let fighting = super::board::under_way(phase);
    if (fighting || *sum != Sum::Closed) && *overlay == Overlay::None {
        keys.write_batch(pressed);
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
