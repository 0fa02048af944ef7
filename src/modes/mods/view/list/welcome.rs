//! What the list shows besides mods: where to drop one, and examples to try.

use bevy_egui::egui::{Align2, Shape, Stroke, Ui};
use kit::ui::{Button, Widgets, icons, paint, theme};

use crate::examples::Example;

pub const DROP_HERE: &str = "Drop a folder, a zip or a .ron file here to add it.";

pub fn drop_zone(ui: &mut Ui, height: f32) {
    let zone = ui.strip(height);
    ui.painter().rect_filled(zone, 4.0, theme::BRIGHT);
    let edge = [
        zone.left_top(),
        zone.right_top(),
        zone.right_bottom(),
        zone.left_bottom(),
        zone.left_top(),
    ];
    ui.painter().extend(Shape::dashed_line(&edge, Stroke::new(2.5, theme::INDIGO), 12.0, 8.0));
    let (icon, words) = zone.shrink(12.0).split_top_bottom_at_fraction(0.55);
    paint::line(
        ui.painter(),
        icon,
        Align2::CENTER_BOTTOM,
        icons::TRAY_ARROW_DOWN,
        height / 3.0,
        theme::INDIGO,
    );
    paint::paragraph(ui.painter(), words, Align2::CENTER_CENTER, DROP_HERE, 20.0, theme::INDIGO);
}

/// Says whether it was pressed.
pub fn example(ui: &mut Ui, example: &Example) -> bool {
    let card = Button::new("").height(128.0).show(ui, |ui, face| {
        let (picture, words) = face.shrink(12.0).split_left_right_at_x(face.min.x + 124.0);
        let (name, about) = words.split_top_bottom_at_y(words.min.y + 36.0);
        if let Some(likeness) = &example.picture {
            paint::picture(ui.painter(), picture.shrink2([6.0, 0.0].into()), likeness, None);
        }
        let label = format!("{}  {}", icons::PLUS, example.name);
        paint::line(ui.painter(), name, Align2::LEFT_CENTER, &label, 23.0, theme::INK);
        paint::paragraph(ui.painter(), about, Align2::LEFT_TOP, example.about, 17.0, theme::INDIGO);
    });
    card.clicked()
}
