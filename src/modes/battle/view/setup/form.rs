//! The rows that the set-up cards are made of.

use bevy_egui::egui::{Align2, Rect, Ui};
use kit::ui::{Button, Widgets, icons, paint, theme};

use crate::view::layout::{press, split};

pub const ROW: f32 = 40.0;
pub const GAP: f32 = 6.0;

/// Lays rows out down a paper card.
pub fn card(ui: &mut Ui, card: Rect, rows: impl FnOnce(&mut Ui)) {
    let room = ui.card(card).expand2([6.0, -2.0].into());
    ui.within(room, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        rows(ui);
    });
}

/// A label, a field and a randomise button. Returns whether that was pressed.
pub fn row(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui, Rect)) -> bool {
    let [caption, cell, dice] = split(ui.strip(ROW), [86.0, 0.0, ROW]);
    paint::line(ui.painter(), caption, Align2::LEFT_CENTER, label, 15.0, theme::INK);
    field(ui, cell);
    icon_button(ui, dice, icons::DICE_FIVE)
}

/// A small button that is filled by its icon.
pub fn icon_button(ui: &mut Ui, cell: Rect, icon: &str) -> bool {
    let mut pressed = false;
    ui.within(cell, |ui| {
        let response = Button::new("").height(cell.height()).show(ui, |ui, face| {
            paint::line(
                ui.painter(),
                face.shrink(5.0),
                Align2::CENTER_CENTER,
                icon,
                24.0,
                theme::INK,
            );
        });
        pressed = response.clicked();
    });
    pressed
}

pub fn text_row(ui: &mut Ui, label: &str, text: &mut String, most: usize) -> bool {
    row(ui, label, |ui, cell| {
        ui.within(cell, |ui| {
            ui.text_field(text, "", most);
        });
    })
}

/// A field for a value that is not text. What is typed is kept as typed until the focus leaves.
/// Returns it whenever it changes.
pub fn draft_field(ui: &mut Ui, value: String, most: usize) -> Option<String> {
    let id = ui.next_auto_id().with("typed");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or(value);
    let response = ui.text_field(&mut text, "", most);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    response.changed().then_some(text)
}

/// Buttons side by side, of which one is chosen.
pub fn one_of<T: PartialEq, const N: usize>(
    ui: &mut Ui,
    cell: Rect,
    value: &mut T,
    options: [(T, &str); N],
) {
    for ((option, label), cell) in options.into_iter().zip(split(cell, [0.0; N])) {
        if press(ui, cell, Button::new(label).selected(*value == option)) {
            *value = option;
        }
    }
}
