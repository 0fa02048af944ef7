//! The card for the battle's name, place and conditions.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use kit::ui::{Button, paint, theme};

use super::{FOLDED, OpenPanels, Picker, form};
use crate::{
    Battle,
    chance::Chance,
    files::{Aspect, MAX_NAME},
    view::layout::press,
};

pub fn card(
    ui: &mut Ui,
    room: Rect,
    battle: &mut Battle,
    panels: &mut OpenPanels,
    chance: &mut Chance,
) {
    let card = room.with_max_y(room.min.y + FOLDED);
    form::card(ui, card, |ui| {
        if form::text_row(ui, "Battle", &mut battle.name, MAX_NAME) {
            battle.name = chance.name(|names| &names.battles);
        }
        if form::text_row(ui, "Place", &mut battle.place, MAX_NAME) {
            battle.place = chance.name(|names| &names.places);
        }
        for (aspect, condition) in Aspect::ALL.into_iter().zip(&mut battle.conditions) {
            if form::row(ui, aspect.name(), |ui, cell| {
                if press(ui, cell, Button::new(&condition.name)) {
                    panels.picker = Some(Picker::Condition(aspect));
                }
            }) {
                chance.change_condition(aspect, condition);
            }
        }
        let options = [(false, "No"), (true, "Yes")];
        if form::row(ui, "Last Stand", |ui, cell| {
            form::one_of(ui, cell, &mut battle.last_stand, options)
        }) {
            battle.last_stand = chance.last_stand();
        }
    });
    if !battle.note.is_empty() {
        let slip =
            Rect::from_min_size(card.left_bottom() + vec2(0.0, 8.0), vec2(card.width(), 30.0));
        paint::plate(ui.painter(), slip, theme::SHADE);
        let (room, centre) = (slip.shrink2(vec2(10.0, 2.0)), Align2::CENTER_CENTER);
        paint::paragraph(ui.painter(), room, centre, &battle.note, 13.0, theme::INK);
    }
}
