//! Takes touches and a gamepad's input from standard input, for tests: an X server can fake neither.

use std::{
    io,
    sync::mpsc::{self, Receiver},
    thread,
};

use bevy::{
    input::{
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        touch::TouchPhase,
    },
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use serde::Deserialize;

/// A line of RON. Each takes one frame.
#[derive(Deserialize)]
enum Cue {
    Touch(TouchPhase, u64, Vec2),
    Button(GamepadButton, f32),
    Axis(GamepadAxis, f32),
    Plug(bool),
    Wait,
}

pub fn plugin(app: &mut App) {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    let gamepad = app.world_mut().spawn(Name::new("Scripted gamepad")).id();
    app.insert_non_send(lines).add_systems(First, move |world: &mut World| obey(world, gamepad));
}

fn obey(world: &mut World, gamepad: Entity) -> Result {
    let Ok(line) = world.non_send::<Receiver<String>>().try_recv() else { return Ok(()) };
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world)?;
    let raw: Option<RawGamepadEvent> = match ron::from_str(&line)? {
        Cue::Touch(phase, id, position) => {
            world.write_message(TouchInput { phase, position, window, force: None, id });
            None
        }
        Cue::Button(button, value) => {
            Some(RawGamepadButtonChangedEvent::new(gamepad, button, value).into())
        }
        Cue::Axis(axis, value) => {
            Some(RawGamepadAxisChangedEvent::new(gamepad, axis, value).into())
        }
        Cue::Plug(plugged) => {
            let (name, vendor_id, product_id) = ("Scripted".into(), None, None);
            let connected = GamepadConnection::Connected { name, vendor_id, product_id };
            let now = if plugged { connected } else { GamepadConnection::Disconnected };
            world.write_message(GamepadConnectionEvent::new(gamepad, now));
            None
        }
        Cue::Wait => None,
    };
    world.write_message_batch(raw);
    // A screen at rest would be slow to take the next.
    world.write_message(RequestRedraw);
    info!("cue taken");
    Ok(())
}
