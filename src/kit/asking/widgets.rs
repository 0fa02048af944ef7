//! What is shown around a question: who is asking, what they say, and how it went.

use bevy_egui::egui::{self, Align2, Rect, Ui};

use super::Layout;
use crate::ui::{Widgets, paint, theme::*};

pub fn speech(ui: &Ui, layout: &Layout, line: &str) {
    paint::bubble(ui.painter(), layout.speech, layout.mouth);
    let room = layout.speech.shrink2(egui::vec2(22.0, 9.0));
    paint::paragraph(ui.painter(), room, Align2::LEFT_CENTER, &format!("“{line}”"), 23.0, INK);
}

/// A card with a name, and an `aside` to its right. Returns the strip under them.
pub fn name_card(ui: &mut Ui, card: Rect, name: &str, aside: &str) -> Rect {
    let room = ui.card(card);
    let (mut top, under) = room.split_top_bottom_at_y(room.max.y - 18.0);
    top.max.y -= 6.0;
    if !aside.is_empty() {
        let aside = paint::line(ui.painter(), top, Align2::RIGHT_CENTER, aside, 17.0, INDIGO);
        top.max.x = aside.min.x - 8.0;
    }
    paint::line(ui.painter(), top, Align2::LEFT_CENTER, name, 26.0, INK);
    under
}

/// A large figure, with a few words beside it.
pub fn headline(ui: &mut Ui, figure: &str, detail: &str) {
    let (left, right) = ui.strip(56.0).split_left_right_at_fraction(0.55);
    paint::line(ui.painter(), left, Align2::LEFT_CENTER, figure, 52.0, VERMILION);
    paint::paragraph(ui.painter(), right, Align2::RIGHT_CENTER, detail, 18.0, INDIGO);
}
