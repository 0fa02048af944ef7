//! The game's controls.

use bevy::{ecs::system::SystemParam, input::keyboard::KeyboardInput, prelude::*};
use leafwing_input_manager::prelude::*;

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    #[actionlike(DualAxis)]
    Move,
    DireHit,
    Confirm,
    Back,
    Erase,
    Search,
    Up,
    Down,
    Left,
    Right,
}

pub type Actions<'w, 's> = Single<'w, 's, &'static ActionState<Action>>;

/// The run condition that `action` was pressed in this frame.
pub fn pressed(action: Action) -> impl Fn(Query<&ActionState<Action>>) -> bool + Clone {
    move |states| states.iter().any(|state| state.just_pressed(&action))
}

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default());
    // The arrows both steer and walk through menus, and neither use may mask the other.
    app.insert_resource(ClashStrategy::PressAll);
    app.world_mut().spawn((Name::new("Controls"), bindings()));
}

fn bindings() -> InputMap<Action> {
    InputMap::new([
        (Action::DireHit, KeyCode::Space),
        (Action::Search, KeyCode::Space),
        (Action::Confirm, KeyCode::Enter),
        (Action::Confirm, KeyCode::NumpadEnter),
        (Action::Back, KeyCode::Escape),
        (Action::Erase, KeyCode::Backspace),
        (Action::Erase, KeyCode::Delete),
        (Action::Up, KeyCode::ArrowUp),
        (Action::Down, KeyCode::ArrowDown),
        (Action::Left, KeyCode::ArrowLeft),
        (Action::Right, KeyCode::ArrowRight),
    ])
    .with_multiple([
        (Action::DireHit, GamepadButton::South),
        (Action::Search, GamepadButton::North),
        (Action::DireHit, GamepadButton::RightTrigger),
        (Action::Confirm, GamepadButton::South),
        (Action::Back, GamepadButton::East),
        (Action::Back, GamepadButton::Start),
        (Action::Erase, GamepadButton::West),
        (Action::Up, GamepadButton::DPadUp),
        (Action::Down, GamepadButton::DPadDown),
        (Action::Left, GamepadButton::DPadLeft),
        (Action::Right, GamepadButton::DPadRight),
    ])
    .with_dual_axis(Action::Move, VirtualDPad::arrow_keys())
    .with_dual_axis(Action::Move, VirtualDPad::wasd())
    .with_dual_axis(Action::Move, VirtualDPad::dpad())
    .with_dual_axis(Action::Move, GamepadStick::LEFT.with_circle_deadzone(0.15))
}

/// The digits and minus signs typed this frame, on any keyboard layout.
#[derive(SystemParam)]
pub struct Typed<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
}

impl Typed<'_, '_> {
    pub fn numerals(&mut self) -> impl Iterator<Item = char> {
        self.keys.read().filter(|key| key.state.is_pressed() && !key.repeat).filter_map(|key| {
            numeral(key.key_code, key.text.as_ref().and_then(|text| text.chars().next()))
        })
    }
}

/// A key counts as the digit that it types or, failing that, as the digit printed on it: the top
/// row of a French keyboard needs Shift for its digits, and a numpad needs Num Lock. The French 6
/// types a hyphen, so the minus sign is also on the key that follows 0.
fn numeral(key: KeyCode, typed: Option<char>) -> Option<char> {
    use KeyCode::*;
    let top = [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let pad =
        [Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    let printed = top.iter().chain(&pad).position(|&digit| digit == key);
    let minus = matches!(typed, Some('-' | '−')) || matches!(key, Minus | NumpadSubtract);
    typed
        .filter(char::is_ascii_digit)
        .or(printed.and_then(|index| char::from_digit(index as u32 % 10, 10)))
        .or(minus.then_some('-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_minus_type_on_any_layout() {
        for (key, typed, expected) in [
            (KeyCode::Digit7, Some('7'), Some('7')),
            (KeyCode::Digit2, Some('é'), Some('2')),
            (KeyCode::Digit6, Some('-'), Some('6')),
            (KeyCode::Minus, Some(')'), Some('-')),
            (KeyCode::Slash, Some('-'), Some('-')),
            (KeyCode::Backquote, Some('0'), Some('0')),
            (KeyCode::Numpad4, None, Some('4')),
            (KeyCode::NumpadSubtract, Some('-'), Some('-')),
            (KeyCode::KeyA, Some('a'), None),
        ] {
            assert_eq!(numeral(key, typed), expected, "{key:?}");
        }
    }
}
