//! Lets a still screen rest. Any input brings frames back at once.

use std::time::Duration;

use bevy::{
    input::{gamepad::GamepadEvent, keyboard::KeyboardInput},
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};

use super::Overlay;

/// Long enough for whatever an input set moving to come to rest.
const SETTLING: Duration = Duration::from_secs(1);
/// At rest, frames still come this often: for autosaves, dialogs' answers and mods that have changed.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// A gamepad cannot wake the window, so it must be asked.
const GAMEPAD_HEARTBEAT: Duration = Duration::from_millis(50);

#[derive(Resource, Default)]
pub struct Still(bool);

/// Run this in `Update` while nothing on the screen moves by itself. Something that does, for a
/// while, can ask egui for a repaint.
pub fn allow_rest(mut still: ResMut<Still>) {
    still.0 = true;
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Still>()
        .init_resource::<WinitSettings>()
        .add_systems(Update, allow_rest.run_if(not(in_state(Overlay::None))))
        .add_systems(Last, stirring.pipe(pace_frames));
}

fn stirring(
    mut window: MessageReader<WindowEvent>,
    mut paced_keys: MessageReader<KeyboardInput>,
    mut gamepads: MessageReader<GamepadEvent>,
    mut pictures: MessageReader<AssetEvent<Image>>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
) -> bool {
    // The mouse's raw motion is reported wherever on the desktop it is.
    let of_window = window.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_)));
    let events = of_window.count() + paced_keys.read().count() + gamepads.read().count();
    events + pictures.read().count() + keys.get_pressed().len() + mouse.get_pressed().len() > 0
}

fn pace_frames(
    In(stirring): In<bool>,
    mut still: ResMut<Still>,
    mut winit: ResMut<WinitSettings>,
    gamepads: Query<(), With<Gamepad>>,
    time: Res<Time<Real>>,
    mut calm: Local<Duration>,
) {
    let still = std::mem::take(&mut still.0) && !stirring;
    *calm = if still { *calm + time.delta() } else { Duration::ZERO };
    let wait = if gamepads.is_empty() { HEARTBEAT } else { GAMEPAD_HEARTBEAT };
    let resting = UpdateMode::reactive_low_power(wait);
    let pace = if *calm < SETTLING {
        WinitSettings::game()
    } else {
        WinitSettings { focused_mode: resting, unfocused_mode: resting }
    };
    match (winit.focused_mode == UpdateMode::Continuous, *calm < SETTLING) {
        (true, false) => info!("resting"),
        (false, true) => info!("awake"),
        _ => {}
    }
    *winit = pace;
}
