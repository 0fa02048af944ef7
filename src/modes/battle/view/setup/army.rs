//! An army's card: its people and morale or, unfolded, its troop table.

use bevy_egui::egui::{Align2, Rect, Ui};
use kit::ui::{Button, Widgets, grouped, icons, paint};

use super::{FOLDED, OpenPanels, Picker, form};
use crate::{
    Battle,
    chance::Chance,
    files::{Army, MAX_NAME},
    terms::{Morale, Side},
    view::{
        COLOURS,
        layout::{press, split},
    },
};

pub fn card(
    ui: &mut Ui,
    room: Rect,
    battle: &mut Battle,
    side: Side,
    panels: &mut OpenPanels,
    chance: &mut Chance,
) {
    let (army, table) = (&mut battle.armies[side], &mut panels.tables[side]);
    let card = if table.open { room } else { room.with_max_y(room.min.y + FOLDED) };
    form::card(ui, card, |ui| {
        let heading = ui.strip(form::ROW);
        paint::line(ui.painter(), heading, Align2::LEFT_CENTER, side.name(), 26.0, COLOURS[side]);
        let men = format!("{} strong", grouped(army.men()));
        paint::line(ui.painter(), heading, Align2::RIGHT_CENTER, &men, 19.0, COLOURS[side]);

        let open = table.open;
        let [fold, template, dice] = split(ui.strip(form::ROW), [0.0, 0.0, form::ROW]);
        let caret = if open { icons::CARET_UP } else { icons::CARET_DOWN };
        table.open ^= press(ui, fold, Button::new("Troops").icon(caret).selected(open));
        if press(ui, template, Button::new("Template").icon(icons::USERS_THREE)) {
            panels.picker = Some(Picker::Template(side));
        }
        if form::icon_button(ui, dice, icons::DICE_FIVE) {
            chance.change_troops(army);
        }
        if open { table.show(ui, army, side, chance) } else { people(ui, army, chance) }
    });
}

fn people(ui: &mut Ui, army: &mut Army, chance: &mut Chance) {
    if form::text_row(ui, "Name", &mut army.name, MAX_NAME) {
        army.name = chance.name(|names| &names.armies);
    }
    if form::text_row(ui, "Commander", &mut army.commander, MAX_NAME) {
        army.commander = chance.name(|names| &names.people);
    }
    if form::row(ui, "Notables", |ui, cell| ui.within(cell, |ui| notables(ui, army))) {
        army.notables = chance.notables();
    }
    let options = Morale::ALL.map(|morale| (morale, morale.name()));
    if form::row(ui, "Morale", |ui, cell| form::one_of(ui, cell, &mut army.morale, options)) {
        army.morale = chance.morale();
    }
}

/// One field, with commas between the names.
fn notables(ui: &mut Ui, army: &mut Army) {
    let most = Army::MAX_NOTABLES * (MAX_NAME + 2);
    if let Some(typed) = form::draft_field(ui, army.notables.join(", "), most) {
        let names = typed.split(',').map(str::trim).filter(|name| !name.is_empty());
        if names.clone().count() > Army::MAX_NOTABLES {
            ui.notify(format!(
                "An army has {} notables at most. The rest are left out.",
                Army::MAX_NOTABLES
            ));
        } else if names.clone().any(|name| name.chars().count() > MAX_NAME) {
            ui.notify(format!(
                "A name is cut short at {MAX_NAME} letters. Put commas between names."
            ));
        }
        let names = names.map(|name| name.chars().take(MAX_NAME).collect());
        army.notables = names.take(Army::MAX_NOTABLES).collect();
    }
}
