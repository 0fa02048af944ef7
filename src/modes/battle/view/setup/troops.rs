//! The troop table.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Ui};
use kit::ui::{Numbers, Widgets, icons, paint, theme};

use super::form;
use crate::{
    chance::Chance,
    files::{Army, Company, Troop},
    terms::Side,
    view::layout::split,
};

const CAPTION_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub struct Table {
    pub open: bool,
    /// The troop last hovered over, touched or reached with the keys.
    described: Option<Arc<Troop>>,
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, army: &mut Army, side: Side, chance: &mut Chance) {
        let mut troops: Vec<&Arc<Troop>> = chance.content.all().collect();
        troops.sort_by_key(|troop| troop.order);
        let height = ui.available_height() - CAPTION_HEIGHT - form::GAP;
        let area = egui::ScrollArea::vertical().id_salt(side.name()).max_height(height);
        area.auto_shrink(false).show(ui, |ui| {
            ui.add_space(form::GAP);
            for troop in troops {
                if row(ui, army, side, troop, chance) {
                    self.described = Some(troop.clone());
                }
            }
        });
        let caption = ui.strip(CAPTION_HEIGHT);
        let text =
            self.described.as_deref().map_or("Choose a troop to read about it.".into(), describe);
        paint::plate(ui.painter(), caption, theme::SHADE);
        let room = caption.shrink2(egui::vec2(12.0, 5.0));
        paint::paragraph(ui.painter(), room, Align2::LEFT_CENTER, &text, 15.0, theme::INK);
    }
}

fn describe(troop: &Troop) -> String {
    let traits: Vec<_> = troop.traits.iter().map(|one| one.name.as_str()).collect();
    let traits =
        if traits.is_empty() { String::new() } else { format!(" ({})", traits.join(", ")) };
    format!("{}{traits}. {}", troop.name, troop.about)
}

/// Returns whether the pointer or the keyboard's focus is on the row.
fn row(ui: &mut Ui, army: &mut Army, side: Side, troop: &Arc<Troop>, chance: &mut Chance) -> bool {
    let strip = ui.strip(form::ROW).shrink2(egui::vec2(4.0, 0.0));
    let [picture, name, less, field, more, dice] =
        split(strip, [30.0, 0.0, 34.0, 78.0, 34.0, 34.0]);
    let count = army.count(troop);
    let pose = side.name().to_lowercase();
    paint::picture(ui.painter(), picture.expand(6.0), &troop.picture, Some(&pose));
    let colour = if count > 0 { theme::INK } else { theme::FADED };
    paint::paragraph(ui.painter(), name, Align2::LEFT_CENTER, &troop.name, 14.0, colour);

    if form::icon_button(ui, less, icons::MINUS) {
        army.set_count(troop, count.saturating_sub(step(count.saturating_sub(1))));
    }
    ui.within(field, |ui| {
        let counts = Numbers { range: 0.0..=Company::MAX.into(), step: Company::STEP.into() };
        if let Some(typed) = ui.number_field(count.into(), &counts) {
            army.set_count(troop, typed as u32);
        }
    });
    if form::icon_button(ui, more, icons::PLUS) {
        army.set_count(troop, count + step(count));
    }
    if form::icon_button(ui, dice, icons::DICE_FIVE) {
        army.set_count(troop, chance.count(troop));
    }
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    ui.rect_contains_pointer(strip) || focused.is_some_and(|it| strip.contains(it.rect.center()))
}

/// Tens at first, and larger steps as the count grows.
fn step(count: u32) -> u32 {
    10_u32.pow((count / 3).max(Company::STEP).ilog10())
}
