//! Drives egui's focus with the game's actions, so that menus obey the same bindings as play.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{Context, Event, EventFilter, Id, Key, Modifiers},
};
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::ActionState};

use super::{actions::mute, device::notice_device, on_screen_keyboard::spell, pacing::pace_clicks};
use crate::{Action, Actions, Device};

const KEYS: [(Action, Key); 5] = [
    (Action::Confirm, Key::Enter),
    (Action::Up, Key::ArrowUp),
    (Action::Down, Key::ArrowDown),
    (Action::Left, Key::ArrowLeft),
    (Action::Right, Key::ArrowRight),
];
/// Seconds before a held direction first repeats, and between repeats.
const REPEAT: (f32, f32) = (0.4, 0.12);

/// Systems that may [`mute`] the actions for the rest of the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intercept;

pub fn plugin(app: &mut App) {
    let unmute = |mut actions: Single<&mut ActionState<Action>>| mute(&mut actions, false);
    app.add_systems(
        PreUpdate,
        (unmute.before(Intercept), menu_key.pipe(spell).pipe(hand_to_egui).after(Intercept))
            .after(pace_clicks)
            .after(notice_device)
            .after(InputManagerSystem::ManualControl)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// Passes Back between a widget that wants it for itself and [`hand_to_egui`].
#[derive(Clone, Default)]
struct BackKey {
    claimed: bool,
    pressed: bool,
}

/// Claims the next frame's Back, and says whether it was pressed in this one.
pub fn claim_back(ctx: &Context) -> bool {
    ctx.data_mut(|data| {
        let back = data.get_temp_mut_or_default::<BackKey>(Id::NULL);
        std::mem::replace(back, BackKey { claimed: true, pressed: false }).pressed
    })
}

pub fn tap(key: Key) -> [Event; 2] {
    let modifiers = Modifiers::NONE;
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

/// The key that egui should see in this frame.
fn menu_key(
    actions: Actions,
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    time: Res<Time<Real>>,
    mut held: Local<Option<(Action, Key, f32)>>,
) -> Option<Key> {
    if let Some((action, key)) = KEYS.into_iter().find(|(action, _)| actions.just_pressed(action)) {
        // A direction that was held to walk must not run through the dialog that it walks into.
        let in_menu = egui.get_mut().memory(|memory| memory.focused().is_some());
        *held = (in_menu && action != Action::Confirm).then_some((action, key, REPEAT.0));
        return Some(key);
    }
    held.take_if(|(action, ..)| !actions.pressed(action));
    let (_, key, wait) = held.as_mut()?;
    // A long frame is not a long press.
    *wait -= time.delta_secs().min(0.05);
    (*wait <= 0.0).then(|| {
        *wait = REPEAT.1;
        *key
    })
}

fn hand_to_egui(
    In(key): In<Option<Key>>,
    mut actions: Single<&mut ActionState<Action>>,
    egui: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    device: Res<Device>,
) {
    let (mut context, mut input) = egui.into_inner();
    let (ctx, gamepad) = (context.get_mut(), *device == Device::Gamepad);
    let focused = ctx.memory(|memory| memory.focused());
    let types =
        |event: &Event| matches!(event, Event::Text(_) | Event::Key { key: Key::Backspace, .. });
    // Back may be bound to a letter.
    let typing = !gamepad && ctx.text_edit_focused() && input.events.iter().any(types);
    let claimed = ctx
        .data_mut(|data| std::mem::take(data.get_temp_mut_or_default::<BackKey>(Id::NULL)).claimed);
    if claimed && !typing && actions.just_pressed(&Action::Back) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, BackKey { claimed: false, pressed: true }));
        mute(&mut actions, true);
    }
    if let Some(field) = focused.filter(|_| ctx.text_edit_focused()) {
        if !gamepad {
            if typing {
                mute(&mut actions, true);
            }
            return;
        }
        // The D-pad leaves a field, where arrows would move its cursor.
        ctx.memory_mut(|memory| memory.set_focus_lock_filter(field, EventFilter::default()));
    }
    // Space would press the focused button, and it is being hammered as an arena run ends.
    let is_ours = |key: Key| key == Key::Space || KEYS.iter().any(|&(_, ours)| ours == key);
    input.events.retain(|event| !matches!(event, Event::Key { key, .. } if is_ours(*key)));
    // A gamepad has no Tab with which to find the first widget.
    let lost = gamepad && focused.is_none();
    input.events.extend(
        key.into_iter().flat_map(|key| tap(if lost && key != Key::Enter { Key::Tab } else { key })),
    );
}
