//! Typing an answer: on a keyboard, or on the pad on screen by pointer, finger or gamepad.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Rect, Ui};

use crate::{
    dojo::{Answer, Form, Question},
    shell::{
        Action, Actions, Controls, Device, Frame, Narrate, Overlay, Typed,
        ui::{Button, Widgets, icons},
    },
};

const MAX_SIGNS: usize = 14;

/// While an entity has this, the controls write [`Key`]s.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Listening {
    ForAnswer,
    ToGoOn,
}

impl Listening {
    pub fn during<S: States>(self, app: &mut App, states: impl IntoIterator<Item = S>) {
        for state in states {
            app.add_systems(OnEnter(state.clone()), move |mut commands: Commands| {
                commands.spawn((self, DespawnOnExit(state.clone())));
            });
        }
    }
}

/// A key, of the keyboard or of the pad on screen.
#[derive(Message, Clone, Copy, PartialEq, Debug)]
pub enum Key {
    /// A digit, or one of `-.,r`.
    Numeral(char),
    Erase,
    Enter,
}

/// The answer being typed.
#[derive(Resource, Default)]
pub struct Draft {
    form: Form,
    negative: bool,
    signs: String,
}

impl Draft {
    /// Puts a question to the player, with nothing typed yet.
    pub fn open(&mut self, commands: &mut Commands, question: &Question) {
        info!("asked {}", question.text);
        *self = Self { form: question.form, ..default() };
        commands.trigger(Narrate(match question.form {
            Form::Remainder => format!("{}, with a remainder", question.text),
            Form::Whole | Form::Decimal(_) => question.text.clone(),
        }));
    }

    pub fn text(&self) -> String {
        format!("{}{}", if self.negative { "−" } else { "" }, self.signs.replace('r', " r "))
    }

    /// What to say of the answer's form, while there is none.
    pub fn hint(&self) -> Option<&'static str> {
        let hint = match self.form {
            Form::Whole => return None,
            Form::Decimal(_) => "such as 2.5",
            Form::Remainder => "such as 4 r 1",
        };
        self.text().is_empty().then_some(hint)
    }

    /// Types or erases, and says whether the key did either.
    pub fn edit(&mut self, key: Key) -> bool {
        let undivided = self.signs.bytes().all(|sign| sign.is_ascii_digit());
        match (key, self.form) {
            (Key::Erase, _) => self.negative &= self.signs.pop().is_some(),
            (Key::Numeral('-'), Form::Whole | Form::Decimal(_)) => self.negative ^= true,
            _ if self.signs.len() >= MAX_SIGNS => return false,
            (Key::Numeral(digit @ '0'..='9'), _) => self.signs.push(digit),
            // A numpad has no R, so its point will do.
            (Key::Numeral('r' | '.' | ','), Form::Remainder)
                if undivided && !self.signs.is_empty() =>
            {
                self.signs.push('r');
            }
            (Key::Numeral(point @ ('.' | ',')), Form::Whole | Form::Decimal(_)) if undivided => {
                self.signs.push(point);
            }
            _ => return false,
        }
        true
    }

    pub fn value(&self) -> Option<Answer> {
        Answer::read(&self.text())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .add_message::<Key>()
        .add_systems(Update, read_controls.before(Frame::Input));
}

/// Runs in every frame, so that nothing typed elsewhere is left over for a question.
fn read_controls(
    actions: Actions,
    mut typed: Typed,
    listening: Query<&Listening>,
    overlay: Res<State<Overlay>>,
    mut keys: MessageWriter<Key>,
) {
    let mut pressed: Vec<_> = typed.numerals().map(Key::Numeral).collect();
    let Some(listening) = listening.iter().next().filter(|_| *overlay == Overlay::None) else {
        return;
    };
    // While a question is open, a gamepad's Confirm presses the pad's buttons.
    let confirmed = *listening == Listening::ToGoOn && actions.just_pressed(&Action::Confirm);
    pressed.extend(actions.just_pressed(&Action::Erase).then_some(Key::Erase));
    pressed.extend((confirmed || actions.just_pressed(&Action::Answer)).then_some(Key::Enter));
    keys.write_batch(pressed);
}

/// The pad on screen, and the big button beside it.
#[derive(SystemParam)]
pub struct Keypad<'w, 's> {
    pub draft: Res<'w, Draft>,
    listening: Query<'w, 's, &'static Listening>,
    controls: Controls<'w>,
    keys: MessageWriter<'w, Key>,
}

impl Keypad<'_, '_> {
    fn typing(&self) -> bool {
        self.listening.iter().any(|listening| *listening == Listening::ForAnswer)
    }

    pub fn numbers(&mut self, ui: &mut Ui, rect: Rect) {
        // A `<` erases.
        let signs = match self.draft.form {
            Form::Whole => "12345<67890-",
            Form::Decimal(_) => "12345.<67890,-",
            Form::Remainder => "12345<67890r",
        };
        let (typing, gamepad) = (self.typing(), self.controls.device() == Device::Gamepad);
        ui.within(rect, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(6.0);
            ui.cells(signs.len(), signs.len() / 2, |ui, index| {
                let (label, key) = match &signs[index..=index] {
                    "<" => (icons::BACKSPACE, Key::Erase),
                    "-" => ("−", Key::Numeral('-')),
                    sign => (sign, Key::Numeral(sign.as_bytes()[0].into())),
                };
                let button = Button::new(label).centred().silent().enabled(typing);
                let button = button.focusable(gamepad).default_focus(label == "3");
                if button.height(rect.height() / 2.0 - 3.0).pressed(ui) {
                    self.keys.write(key);
                }
            });
        });
    }

    /// The button that gives the answer, or goes on.
    pub fn enter(&mut self, ui: &mut Ui, rect: Rect, label: &str) {
        let action = if self.typing() { Action::Answer } else { Action::Confirm };
        if Button::new(label).primary().shortcut(action).silent().at(rect).pressed(ui) {
            self.keys.write(Key::Enter);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_takes_only_the_signs_that_its_answer_can_have() {
        for (form, keys, shown, value) in [
            (Form::Decimal(1), "2,.5r-", "−2,5", "-2.5"),
            (Form::Remainder, "r4-r.1", "4 r 1", "4 r 1"),
            (Form::Remainder, "4.1", "4 r 1", "4 r 1"),
            // Dropping the point would turn 2.5 into a 25 that might be right.
            (Form::Whole, "2.5r", "2.5", "2.5"),
            (Form::Whole, "99999999999999999999", "99999999999999", "99999999999999"),
        ] {
            let mut draft = Draft { form, ..default() };
            keys.chars().for_each(|sign| _ = draft.edit(Key::Numeral(sign)));
            assert_eq!((draft.text().as_str(), draft.value()), (shown, Answer::read(value)));
        }
    }
}
