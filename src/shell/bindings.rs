//! Which keys and gamepad buttons do what, and which of them clash.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::Action;

/// How many keys, and how many buttons, one control can have.
pub const SLOTS: usize = 2;
const DEAD_ZONE: f32 = 0.15;

/// What a player can bind.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    MoveUp,
    MoveDown,
    MoveLeft,
    MoveRight,
    DireHit,
    Search,
    Answer,
    Erase,
    MoreTime,
    Swap,
    Confirm,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key(KeyCode),
    Button(GamepadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub enum Hardware {
    #[default]
    Keyboard,
    Gamepad,
}

/// These cannot be bound anew, so that the menus can always be walked.
const MENU_DIRECTIONS: [(Action, KeyCode, GamepadButton); 4] = [
    (Action::Up, KeyCode::ArrowUp, GamepadButton::DPadUp),
    (Action::Down, KeyCode::ArrowDown, GamepadButton::DPadDown),
    (Action::Left, KeyCode::ArrowLeft, GamepadButton::DPadLeft),
    (Action::Right, KeyCode::ArrowRight, GamepadButton::DPadRight),
];

impl Control {
    pub const MOVES: [Self; 4] = [Self::MoveUp, Self::MoveDown, Self::MoveLeft, Self::MoveRight];
    const BUTTONS: [(Self, Action); 8] = [
        (Self::DireHit, Action::DireHit),
        (Self::Search, Action::Search),
        (Self::Answer, Action::Answer),
        (Self::Erase, Action::Erase),
        (Self::MoreTime, Action::MoreTime),
        (Self::Swap, Action::Swap),
        (Self::Confirm, Action::Confirm),
        (Self::Back, Action::Back),
    ];

    pub fn of(action: Action) -> Option<Self> {
        Self::BUTTONS.into_iter().find(|&(_, its)| its == action).map(|(control, _)| control)
    }

    fn defaults(self) -> (&'static [KeyCode], &'static [GamepadButton]) {
        use {GamepadButton as Pad, KeyCode::*};
        match self {
            Self::MoveUp => (&[ArrowUp, KeyW], &[Pad::DPadUp]),
            Self::MoveDown => (&[ArrowDown, KeyS], &[Pad::DPadDown]),
            Self::MoveLeft => (&[ArrowLeft, KeyA], &[Pad::DPadLeft]),
            Self::MoveRight => (&[ArrowRight, KeyD], &[Pad::DPadRight]),
            Self::DireHit => (&[Space], &[Pad::South, Pad::RightTrigger]),
            Self::Search => (&[Space], &[Pad::North]),
            Self::Answer => (&[], &[Pad::North, Pad::RightTrigger2]),
            Self::Erase => (&[Backspace, Delete], &[Pad::West]),
            Self::MoreTime => (&[KeyT], &[Pad::LeftTrigger]),
            Self::Swap => (&[KeyS], &[Pad::RightTrigger]),
            Self::Confirm => (&[Enter, NumpadEnter], &[Pad::South]),
            Self::Back => (&[Escape], &[Pad::East, Pad::Start]),
        }
    }
}

/// What the player has changed. Every other control has its defaults.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    keys: BTreeMap<Control, Vec<KeyCode>>,
    buttons: BTreeMap<Control, Vec<GamepadButton>>,
    /// What a key typed as it was bound. A `KeyCode` is only its place on the keyboard.
    pub legends: BTreeMap<KeyCode, char>,
}

impl Bindings {
    /// Never empty, and never more than [`SLOTS`].
    pub fn inputs(&self, control: Control, hardware: Hardware) -> Vec<Input> {
        fn chosen<T: Copy>(own: Option<&Vec<T>>, usual: &[T], input: fn(T) -> Input) -> Vec<Input> {
            let list = own.filter(|own| !own.is_empty()).map_or(usual, Vec::as_slice);
            list.iter().copied().map(input).take(SLOTS).collect()
        }
        let (keys, buttons) = control.defaults();
        match hardware {
            // Only a gamepad needs Confirm for the number pad.
            Hardware::Keyboard if control == Control::Answer => {
                self.inputs(Control::Confirm, hardware)
            }
            Hardware::Keyboard => chosen(self.keys.get(&control), keys, Input::Key),
            Hardware::Gamepad => chosen(self.buttons.get(&control), buttons, Input::Button),
        }
    }

    pub fn input_map(&self) -> InputMap<Action> {
        let boxed = |input: &Input| -> Box<dyn Buttonlike> {
            match *input {
                Input::Key(key) => Box::new(key),
                Input::Button(button) => Box::new(button),
            }
        };
        let mut map = InputMap::default();
        for (action, key, button) in MENU_DIRECTIONS {
            map.insert(action, key).insert(action, button);
        }
        for hardware in [Hardware::Keyboard, Hardware::Gamepad] {
            for (control, action) in Control::BUTTONS {
                for input in self.inputs(control, hardware) {
                    map.insert_boxed(action, boxed(&input));
                }
            }
            let ways = Control::MOVES.map(|control| self.inputs(control, hardware));
            for slot in 0..SLOTS {
                let unbound = Input::Button(GamepadButton::Other(u8::MAX));
                let [up, down, left, right] =
                    ways.each_ref().map(|way| boxed(way.get(slot).unwrap_or(&unbound)));
                map.insert_dual_axis(
                    Action::Move,
                    VirtualDPad { up, down, left, right, processors: Vec::new() },
                );
            }
        }
        map.with_dual_axis(Action::Move, GamepadStick::LEFT.with_circle_deadzone(DEAD_ZONE))
    }
}
