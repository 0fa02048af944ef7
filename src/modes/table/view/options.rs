//! The strip under the map: a hint for the tool in hand, and its options.

use bevy_egui::egui::{self, Align2, Color32, Rect, Ui};
use content::Picture;
use kit::ui::{Button, Widgets, icons, paint, theme};
use map::{Edge, Fog, Light, Loot, Rgb, Scroll, ThingKind, cells_in};

use super::{dialogs::Dialog, screen::Editor, toolbar::TOOLS};
use crate::tool::Tool;

const HEIGHT: f32 = 44.0;
const SWATCHES: [Rgb; 7] = [
    [0xd9, 0xbf, 0x8c],
    [0xcb, 0xbc, 0x9e],
    [0xb8, 0xcf, 0xa0],
    [0xa9, 0xc5, 0xd6],
    [0xd8, 0xa5, 0x94],
    [0xc9, 0xb8, 0xd0],
    [0x6f, 0x69, 0x72],
];

pub fn show(ui: &mut Ui, rect: Rect, editor: &mut Editor) {
    let (hint, row) = rect.shrink(4.0).split_top_bottom_at_y(rect.min.y + 27.0);
    let tool = editor.table_ui.toolbox.tool;
    if let Some(entry) = TOOLS.iter().find(|entry| entry.tool == tool) {
        paint::line(ui.painter(), hint, Align2::LEFT_CENTER, entry.hint, 15.0, theme::INDIGO);
    }
    ui.within(row, |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let toolbox = &mut editor.table_ui.toolbox;
        match tool {
            Tool::Room | Tool::Fill => colours(ui, editor),
            Tool::Paint => halves(ui, |ui, half| {
                if half == 0 {
                    colours(ui, editor)
                } else {
                    brush(ui, &mut editor.table_ui.toolbox.brush)
                }
            }),
            Tool::Fog | Tool::Reveal => halves(ui, |ui, half| {
                if half == 0 {
                    brush(ui, &mut editor.table_ui.toolbox.brush)
                } else {
                    all_fog(ui, editor)
                }
            }),
            Tool::RevealRoom => all_fog(ui, editor),
            Tool::Door => door(ui, &mut toolbox.door),
            Tool::Light => halves(ui, |ui, half| {
                let (label, radius) = if half == 0 {
                    ("Bright", &mut toolbox.light.0)
                } else {
                    ("Dim", &mut toolbox.light.1)
                };
                ui.stepper(label, radius, 0..=Light::MAX_RADIUS);
            }),
            Tool::Stairs => ui.choice(&mut toolbox.stairs_down, [(true, "Down"), (false, "Up")]),
            Tool::Thing => thing(ui, &mut toolbox.thing),
            Tool::Token => {
                let label = format!("{}: choose another…", toolbox.figure.token.name);
                if Button::new(&label).height(HEIGHT).pressed(ui) {
                    editor.table_ui.dialog = Some(Dialog::Gallery { for_selected: false });
                }
            }
            _ => {}
        }
    });
}

fn halves(ui: &mut Ui, half: impl FnMut(&mut Ui, usize)) {
    ui.cells(2, 2, half);
}

fn colours(ui: &mut Ui, editor: &mut Editor) {
    let chosen = editor.table_ui.toolbox.colour;
    ui.cells(SWATCHES.len() + 1, SWATCHES.len() + 1, |ui, index| {
        let (swatch, custom) = (
            SWATCHES.get(index).copied(),
            Some(chosen).filter(|colour| !SWATCHES.contains(colour)),
        );
        let button = Button::new("")
            .height(HEIGHT)
            .selected(swatch.or(custom) == Some(chosen))
            .show(ui, |ui, face| {
                if let Some([r, g, b]) = swatch.or(custom) {
                    ui.painter().rect_filled(face.shrink(8.0), 5.0, Color32::from_rgb(r, g, b));
                }
                if swatch.is_none() {
                    ui.painter().text(
                        face.center(),
                        Align2::CENTER_CENTER,
                        icons::PALETTE,
                        theme::font(22.0),
                        theme::INK,
                    );
                }
            });
        match swatch {
            Some(colour) if button.clicked() => editor.table_ui.toolbox.colour = colour,
            None if button.clicked() => editor.table_ui.dialog = Some(Dialog::Colour),
            _ => {}
        }
    });
}

fn brush(ui: &mut Ui, reach: &mut i32) {
    ui.cells(4, 4, |ui, index| {
        let (option, label) = [(0, "1"), (1, "3"), (2, "5"), (5, "11")][index];
        if Button::new(&format!("{label} × {label}"))
            .centred()
            .height(HEIGHT)
            .selected(*reach == option)
            .pressed(ui)
        {
            *reach = option;
        }
    });
}

fn all_fog(ui: &mut Ui, editor: &mut Editor) {
    let (area, auto) = (editor.map().area(), editor.map().auto_fog);
    ui.cells(3, 3, |ui, index| {
        let button =
            Button::new(["Hide all", "Show all", "Automatic"][index]).centred().height(HEIGHT);
        if button.selected(index == 2 && auto).pressed(ui) {
            match [Fog::Hidden, if auto { Fog::Remembered } else { Fog::Clear }].get(index) {
                Some(&fog) => editor
                    .edit_floor(|floor| cells_in(area).for_each(|at| floor.cells.set_fog(at, fog))),
                None => editor.edit(|map| map.auto_fog = !auto),
            };
        }
    });
}

fn door(ui: &mut Ui, door: &mut Edge) {
    let lock = if let Edge::LockedDoor(_) = door { *door } else { Edge::LockedDoor(1) };
    let kinds = [
        (Edge::Door, "Shut"),
        (Edge::OpenDoor, "Open"),
        (Edge::SecretDoor, "Secret"),
        (lock, "Locked"),
    ];
    with_detail(ui, |ui, detail| match (detail, &mut *door) {
        (false, _) => ui.cells(kinds.len(), kinds.len(), |ui, index| {
            if Button::new(kinds[index].1)
                .centred()
                .height(HEIGHT)
                .selected(*door == kinds[index].0)
                .pressed(ui)
            {
                *door = kinds[index].0;
            }
        }),
        (true, Edge::LockedDoor(number)) => ui.stepper("Key", number, 1..=9),
        (true, _) => {}
    });
}

fn thing(ui: &mut Ui, thing: &mut ThingKind) {
    use ThingKind::*;
    let kinds = [
        (Start, "Start"),
        (Goal, "Goal"),
        (Key(1), "Key"),
        (Chest(Loot::Coins), "Chest"),
        (Trap(2), "Trap"),
        (Shrine, "Shrine"),
        (Sign(String::new()), "Sign"),
    ];
    with_detail(ui, |ui, detail| {
        if detail {
            return thing_detail(ui, thing);
        }
        ui.cells(kinds.len(), kinds.len(), |ui, index| {
            let (kind, name) = &kinds[index];
            let button = Button::new("").height(HEIGHT).selected(kind.picture() == thing.picture());
            let response = button.show(ui, |ui, face| {
                paint::picture(
                    ui.painter(),
                    face.shrink(2.0),
                    &Picture::built_in(kind.picture()),
                    None,
                )
            });
            if response.on_hover_text(*name).clicked() {
                *thing = kind.clone();
            }
        });
    });
}

/// The one number or choice that a kind of thing has.
pub fn thing_detail(ui: &mut Ui, thing: &mut ThingKind) {
    const LOOT: [Loot; 8] = [
        Loot::Coins,
        Loot::Potion,
        Loot::Focus,
        Loot::Sword,
        Loot::Shield,
        Loot::Scroll(Scroll::Time),
        Loot::Scroll(Scroll::Heart),
        Loot::Scroll(Scroll::Swap),
    ];
    match thing {
        ThingKind::Key(number) => ui.stepper("Key", number, 1..=9),
        ThingKind::Trap(damage) => ui.stepper("Harm", damage, 0..=99),
        ThingKind::Chest(loot)
            if Button::new(&format!("Holds: {loot:?}")).centred().height(HEIGHT).pressed(ui) =>
        {
            *loot = LOOT.into_iter().skip_while(|other| other != loot).nth(1).unwrap_or(LOOT[0]);
        }
        _ => {}
    }
}

/// A wide part, and then a narrow one for the detail of what is chosen in it.
fn with_detail(ui: &mut Ui, mut part: impl FnMut(&mut Ui, bool)) {
    let row = ui.strip(HEIGHT);
    let (wide, narrow) = row.split_left_right_at_x(row.max.x - 200.0);
    ui.within(wide, |ui| part(ui, false));
    ui.within(narrow.shrink2(egui::vec2(6.0, 0.0)), |ui| part(ui, true));
}
