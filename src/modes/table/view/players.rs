//! The player view's screen, in any window. All that it is given is a redacted map.

use bevy_egui::egui::{self, Align2, Color32, Painter, Rect, Ui};
use kit::ui::{Button, Widgets, icons, paint, theme};
use map::{Map, Token, overlap, paint::Style};

use super::{
    bar::{Row, floors},
    screen::frame,
    viewport::Viewport,
};

/// Says whether the way back was taken, if there is one.
pub fn screen(ui: &mut Ui, view: &mut Viewport, way_back: bool) -> bool {
    let window = ui.ctx().viewport_rect();
    let (bar, rest) = window.split_top_bottom_at_y(60.0);
    let wide = window.width() > window.height();
    let (map, list) = if wide {
        rest.split_left_right_at_x(rest.max.x - 260.0)
    } else {
        rest.split_top_bottom_at_y(rest.max.y - 220.0)
    };
    // For a frame after the switch, the view may still hold the game master's map.
    if view.style != Style::Player {
        ui.painter().rect_filled(window, 0.0, theme::INDIGO);
        return false;
    }
    let response = view.lay_out(ui, map);
    if response.dragged_by(egui::PointerButton::Primary)
        && ui.input(|input| input.multi_touch().is_none())
    {
        view.pan(response.drag_delta());
    }
    name_tokens(&ui.painter_at(map), view);
    frame(ui.painter(), window, map);

    let [first, mut last] = Row::of_bar(ui, bar);
    paint::line(
        ui.painter(),
        first.0.shrink(6.0),
        Align2::LEFT_CENTER,
        &view.map.name,
        24.0,
        theme::PAPER,
    );
    let back = way_back
        && Button::new("Back").icon(icons::EYE_SLASH).centred().at(last.right(110.0)).pressed(ui);
    floors(ui, last.0, view);

    let room = ui.card(list.shrink(10.0));
    ui.within(room, |ui| {
        ui.body("On this floor");
        egui::ScrollArea::vertical().show(ui, |ui| {
            for token in &view.map.floors[view.floor].tokens {
                let row = ui.strip(44.0);
                let words = portrait(ui.painter(), row, &view.map, token);
                paint::line(
                    ui.painter(),
                    words,
                    Align2::LEFT_CENTER,
                    &token.name,
                    19.0,
                    name_colour(token),
                );
            }
        });
    });
    back
}

/// From black to red, with damage.
fn name_colour(token: &Token) -> Color32 {
    theme::INK.lerp_to_gamma(Color32::from_rgb(0xd0, 0x1c, 0x10), token.damage())
}

/// Paints a token's picture at the left of a row, and returns the room beside it.
pub fn portrait(painter: &Painter, row: Rect, map: &Map, token: &Token) -> Rect {
    let (picture, rest) = row.split_left_right_at_x(row.min.x + row.height());
    if let Some(found) = map.pictures.get(&token.picture) {
        paint::picture(painter, picture, found, None);
    }
    rest.with_min_x(rest.min.x + 8.0)
}

pub fn name_tokens(painter: &Painter, view: &Viewport) {
    let tokens = view.map.floors.get(view.floor).into_iter().flat_map(|floor| &floor.tokens);
    for token in tokens.filter(|token| view.zoom() >= 22.0 && overlap(token.area(), view.visible()))
    {
        let at = view.cells(token.area()).center_bottom() + egui::vec2(0.0, 7.0);
        paint::outlined(
            painter,
            at,
            &token.name,
            13.0,
            name_colour(token),
            if token.acting { theme::GOLD } else { theme::PAPER },
        );
    }
}

/// Says what a second screen shows whenever that changes. The end-to-end tests wait for this.
pub fn log_changes(view: &Viewport, logged: &mut Option<Map>) {
    if logged.as_ref() != Some(&view.map) {
        let floor = &view.map.floors[view.floor];
        let edges = floor.cells.edges_in(view.visible()).count();
        bevy::log::info!("players see {edges} edges and {} tokens", floor.tokens.len());
        *logged = Some(view.map.clone());
    }
}
