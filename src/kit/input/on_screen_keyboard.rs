//! Letters on screen, with which a gamepad types into any text field.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiContexts, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Align2, Event, Key, Rect, vec2},
};
use leafwing_input_manager::prelude::ActionState;

use super::{actions::mute, navigation::tap};
use crate::{
    Action, Canvas, Controls, Device, Layer, PlaySound, Sound,
    ui::{paint, theme},
};

const SIGNS: &str = "abcdefghijklmnopqrstuvwxyz,.' 1234567890+-*/=()?!:";
const GRID: IVec2 = IVec2::new(10, 5);
const KEY_SIZE: egui::Vec2 = vec2(47.0, 38.0);

#[derive(Resource, Default)]
pub struct OnScreenKeyboard {
    open: bool,
    at: IVec2,
    capitals: bool,
}

impl OnScreenKeyboard {
    fn sign(&self, at: IVec2) -> char {
        let sign = char::from(SIGNS.as_bytes()[(at.y * GRID.x + at.x) as usize]);
        if self.capitals { sign.to_ascii_uppercase() } else { sign }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<OnScreenKeyboard>().add_systems(
        EguiPrimaryContextPass,
        show.in_set(Layer::Toast).run_if(resource_equals(Device::Gamepad)),
    );
}

/// Confirm opens it on a text field. While it is open, it keeps the menu's key for itself.
pub fn spell(
    In(key): In<Option<Key>>,
    mut commands: Commands,
    mut keyboard: ResMut<OnScreenKeyboard>,
    mut actions: Single<&mut ActionState<Action>>,
    egui: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    device: Res<Device>,
) -> Option<Key> {
    let (mut context, mut input) = egui.into_inner();
    if *device != Device::Gamepad || !context.get_mut().text_edit_focused() {
        keyboard.open = false;
        return key;
    }
    let step = |at: IVec2, way: IVec2| (at + way).rem_euclid(GRID);
    match key {
        Some(Key::Enter) if !keyboard.open => {
            *keyboard = OnScreenKeyboard { open: true, at: IVec2::ZERO, capitals: true };
        }
        _ if !keyboard.open => return key,
        Some(Key::Enter) => {
            let sign = keyboard.sign(keyboard.at);
            input.events.push(Event::Text(sign.into()));
            keyboard.capitals = false;
        }
        Some(Key::ArrowUp) => keyboard.at = step(keyboard.at, IVec2::NEG_Y),
        Some(Key::ArrowDown) => keyboard.at = step(keyboard.at, IVec2::Y),
        Some(Key::ArrowLeft) => keyboard.at = step(keyboard.at, IVec2::NEG_X),
        Some(Key::ArrowRight) => keyboard.at = step(keyboard.at, IVec2::X),
        _ if actions.just_pressed(&Action::Erase) => input.events.extend(tap(Key::Backspace)),
        _ if actions.just_pressed(&Action::Answer) => keyboard.capitals ^= true,
        _ => keyboard.open = !actions.just_pressed(&Action::Back),
    }
    if key.is_some() {
        commands.play(Sound::Focus);
    }
    mute(&mut actions, true);
    None
}

fn show(
    mut contexts: EguiContexts,
    keyboard: Res<OnScreenKeyboard>,
    canvas: Res<Canvas>,
    controls: Controls,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
    let Some(field) = focused.and_then(|id| ctx.read_response(id)) else { return Ok(()) };
    let painter =
        ctx.layer_painter(egui::LayerId::new(egui::Order::Foreground, "on-screen keyboard".into()));
    let hint = |room, hints: &[(Action, &str)]| {
        let hints = hints.iter().map(|(action, does)| {
            format!("{}: {does}", controls.legend(*action).unwrap_or_default())
        });
        let text = hints.collect::<Vec<_>>().join("     ");
        paint::line(&painter, room, Align2::CENTER_CENTER, &text, 15.0, theme::PAPER);
    };
    if !keyboard.open {
        let tag = Align2::RIGHT_CENTER.anchor_size(field.rect.right_top(), vec2(76.0, 26.0));
        paint::plate(&painter, tag, theme::INDIGO);
        hint(tag, &[(Action::Confirm, "type")]);
        return Ok(());
    }

    let screen = canvas.rect().shrink(8.0);
    let low_field = field.rect.center().y > screen.center().y;
    let side = if low_field { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
    let size = KEY_SIZE * vec2(GRID.x as f32, GRID.y as f32) + vec2(20.0, 42.0);
    let card = side.align_size_within_rect(size, screen);
    paint::panel(&painter, card, theme::INDIGO);
    for at in (0..GRID.y).flat_map(|y| (0..GRID.x).map(move |x| IVec2::new(x, y))) {
        let corner = card.min + vec2(10.0, 10.0) + KEY_SIZE * vec2(at.x as f32, at.y as f32);
        let (grown, fill) =
            if at == keyboard.at { (1.0, theme::GOLD) } else { (-2.0, theme::PAPER) };
        let key = Rect::from_min_size(corner, KEY_SIZE).expand(grown);
        let label = keyboard.sign(at).to_string().replace(' ', "space");
        paint::plate(&painter, key, fill);
        paint::line(&painter, key.shrink(3.0), Align2::CENTER_CENTER, &label, 21.0, theme::INK);
    }
    let hints = [
        (Action::Confirm, "type"),
        (Action::Erase, "erase"),
        (Action::Answer, "capitals"),
        (Action::Back, "done"),
    ];
    hint(card.with_min_y(card.max.y - 36.0), &hints);
    Ok(())
}
