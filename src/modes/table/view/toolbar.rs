//! The tools, with their keys and hints.

use bevy_egui::egui::{Align2, Key, Painter, Rect, Ui, vec2};
use kit::ui::{Button, Widgets, icons, paint, theme};

use super::screen::Editor;
use crate::tool::Tool;

pub struct Entry {
    pub tool: Tool,
    pub key: Key,
    icon: &'static str,
    name: &'static str,
    pub hint: &'static str,
}

const fn entry(
    tool: Tool,
    key: Key,
    icon: &'static str,
    name: &'static str,
    hint: &'static str,
) -> Entry {
    Entry { tool, key, icon, name, hint }
}

#[rustfmt::skip]
pub const TOOLS: [Entry; 18] = [
    entry(Tool::Select, Key::V, icons::CURSOR, "Select", "Drag a token or the map. Click a door to swing it."),
    entry(Tool::Room, Key::R, icons::SQUARE, "Room", "Drag out a room or a passage, walls and all."),
    entry(Tool::Wall, Key::W, icons::WALL, "Wall", "Click an edge, or drag along a run of them."),
    entry(Tool::Door, Key::D, icons::DOOR, "Door", "Click an edge."),
    entry(Tool::Dotted, Key::O, icons::DOTS_THREE, "Dotted", "A line that stops nothing. Click or drag."),
    entry(Tool::Eraser, Key::E, icons::ERASER, "Erase", "Click or drag over edges, tokens, things and paint."),
    entry(Tool::Paint, Key::P, icons::PAINT_BRUSH, "Paint", "Drag to paint cells."),
    entry(Tool::Fill, Key::B, icons::PAINT_BUCKET, "Fill", "Click to paint a whole room."),
    entry(Tool::Fog, Key::F, icons::CLOUD_FOG, "Fog", "Drag to hide cells from the players."),
    entry(Tool::Reveal, Key::G, icons::EYE, "Reveal", "Drag to show cells to the players."),
    entry(Tool::RevealRoom, Key::H, icons::DOOR_OPEN, "Show", "Click to show a whole room to the players."),
    entry(Tool::Light, Key::L, icons::FLAME, "Light", "Click to set a light. Its radii are in cells."),
    entry(Tool::Token, Key::T, icons::USER_CIRCLE, "Token", "Click to place a hero or a monster."),
    entry(Tool::Stairs, Key::S, icons::STAIRS, "Stairs", "Click to join this floor to the next."),
    entry(Tool::Note, Key::N, icons::NOTE_PENCIL, "Note", "Click to pin a note that only you see."),
    entry(Tool::Thing, Key::C, icons::TREASURE_CHEST, "Thing", "Click to place a key, a chest or the like."),
    entry(Tool::Ruler, Key::M, icons::RULER, "Ruler", "Drag to measure."),
    entry(Tool::Play, Key::Y, icons::PLAY, "Play here", "Click a cell to play from there. You come back here."),
];

pub fn show(ui: &mut Ui, rect: Rect, editor: &mut Editor) {
    const GAP: f32 = 4.0;
    // Nine across are too narrow for the longest name, so the last column, which has it, is wider.
    let (across, extra) = if rect.width() > rect.height() { (9, 15.0) } else { (2, 0.0) };
    let width = (rect.width() - extra + GAP) / across as f32 - GAP;
    let height = ((rect.height() + GAP) / (TOOLS.len() / across) as f32 - GAP).min(72.0);
    for (index, entry) in TOOLS.iter().enumerate() {
        let (column, row) = (index % across, index / across);
        let corner = rect.min + vec2(column as f32 * (width + GAP), row as f32 * (height + GAP));
        let size = vec2(if column + 1 == across { width + extra } else { width }, height);
        ui.within(Rect::from_min_size(corner, size), |ui| {
            let button =
                Button::new("").height(height).selected(editor.table_ui.toolbox.tool == entry.tool);
            if button.show(ui, |ui, face| label(ui.painter(), face.shrink(5.0), entry)).clicked() {
                editor.table_ui.toolbox.tool = entry.tool;
            }
        });
    }
}

fn label(painter: &Painter, room: Rect, entry: &Entry) {
    let middle = room.center() - vec2(0.0, 8.0);
    painter.text(middle, Align2::CENTER_CENTER, entry.icon, theme::font(24.0), theme::INK);
    paint::line(painter, room, Align2::CENTER_BOTTOM, entry.name, 13.0, theme::INK);
    let inset = room.shrink2(vec2(2.0, 0.0));
    paint::line(painter, inset, Align2::RIGHT_TOP, entry.key.name(), 11.0, theme::INDIGO);
}
