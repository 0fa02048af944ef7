//! Drives egui's focus with the game's actions, so that menus obey the same bindings as play.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, PrimaryEguiContext,
    egui::{Event, Key, Modifiers},
};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::{Action, Actions, pacing::pace_clicks};

const KEYS: [(Action, Key); 5] = [
    (Action::Confirm, Key::Enter),
    (Action::Up, Key::ArrowUp),
    (Action::Down, Key::ArrowDown),
    (Action::Left, Key::ArrowLeft),
    (Action::Right, Key::ArrowRight),
];

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        translate_actions.after(pace_clicks).after(InputManagerSystem::Update),
    );
}

fn translate_actions(
    actions: Actions,
    egui: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
) {
    let (mut context, mut input) = egui.into_inner();
    if context.get_mut().text_edit_focused() {
        return;
    }
    // Space would press the focused button, and it is being hammered as an arena run ends.
    let is_ours = |key: Key| key == Key::Space || KEYS.iter().any(|&(_, ours)| ours == key);
    input.events.retain(|event| !matches!(event, Event::Key { key, .. } if is_ours(*key)));
    for (_, key) in KEYS.into_iter().filter(|(action, _)| actions.just_pressed(action)) {
        let modifiers = Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        input.events.extend([event(true), event(false)]);
    }
}
