//! The sidebar's card for whatever is selected: a token, a light or a thing.

use bevy::prelude::IVec2;
use bevy_egui::egui::{self, Align2, Ui};
use content::Picture;
use kit::ui::{Button, Widgets, icons, paint, theme};
use map::{Counter, Light, MAX_ITEMS, SECONDS_A_ROUND, Status, ThingKind, Token};

use super::{
    Selection,
    dialogs::Dialog,
    options::thing_detail,
    roster::{SMALL, describe},
    screen::Editor,
};

const TORCH_SECONDS: u32 = 3600;

/// The status that is being written.
pub struct Draft {
    name: String,
    count: u32,
    /// Seconds.
    unit: u32,
}

impl Default for Draft {
    fn default() -> Self {
        Self { name: String::new(), count: 3, unit: SECONDS_A_ROUND }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, selection: Selection, draft: &mut Draft) {
    if small("Back to the list").icon(icons::ARROW_LEFT).pressed(ui) {
        editor.table_ui.selection = None;
    }
    match selection {
        Selection::Token(index) if index < editor.floor().tokens.len() => {
            token(ui, editor, index, draft)
        }
        Selection::Token(_) => editor.table_ui.selection = None,
        Selection::Cell(at) => cell(ui, editor, at),
    }
}

fn small(label: &str) -> Button<'_> {
    Button::new(label).centred().height(SMALL)
}

fn toggle(ui: &mut Ui, label: &str, value: &mut bool) {
    *value ^= small(label).selected(*value).pressed(ui);
}

fn token(ui: &mut Ui, editor: &mut Editor, index: usize, draft: &mut Draft) {
    let (mut token, now) = (editor.floor().tokens[index].clone(), editor.map().clock);
    ui.text_field(&mut token.name, "Name", 80);
    ui.stepper("Health", &mut token.health, 0..=Token::MAX_HEALTH);
    ui.stepper("Out of", &mut token.max_health, 1..=Token::MAX_HEALTH);
    ui.stepper("Size", &mut token.size, 1..=Token::MAX_SIZE);
    let mut in_order = token.initiative.is_some();
    ui.cells(3, 3, |ui, which| match which {
        0 => toggle(ui, "Hero", &mut token.hero),
        1 => toggle(ui, "Hidden", &mut token.hidden),
        _ => toggle(ui, "Turns", &mut in_order),
    });
    token.initiative = in_order.then(|| token.initiative.unwrap_or(10));
    token.acting &= in_order;
    token.initiative.iter_mut().for_each(|roll| ui.stepper("Initiative", roll, -99..=999));

    statuses(ui, &mut token.statuses, now, draft);
    rows(
        ui,
        "Counter",
        &mut token.counters,
        Counter { name: String::new(), left: 3, of: 3 },
        |ui, counter| {
            ui.text_field(&mut counter.name, "Spell slots", 40);
            ui.stepper("Left", &mut counter.left, 0..=9999);
            ui.stepper("Of", &mut counter.of, 0..=9999);
        },
    );
    rows(ui, "Stat", &mut token.stats, Default::default(), |ui, (name, value)| {
        ui.cells(2, 2, |ui, half| {
            _ = if half == 0 {
                ui.text_field(name, "Armour", 40)
            } else {
                ui.text_field(value, "15", 200)
            }
        });
    });
    if token != editor.floor().tokens[index] {
        editor.edit_floor(|floor| floor.tokens[index] = token.clone());
    }
    actions(ui, editor, index, token);
}

fn actions(ui: &mut Ui, editor: &mut Editor, index: usize, token: Token) {
    let here = editor.floor_index();
    let stairs = editor
        .map()
        .stairs_lead_to(here, token.at)
        .filter(|other| editor.map().floors[*other].tokens.len() < MAX_ITEMS);
    ui.cells(4, 2, |ui, which| match which {
        0 if small("Picture…").pressed(ui) => {
            editor.table_ui.dialog = Some(Dialog::Gallery { for_selected: true })
        }
        1 if small("Copy").enabled(editor.floor().tokens.len() < MAX_ITEMS).pressed(ui) => {
            let at = (token.at + IVec2::X * i32::from(token.size)).min(editor.map().size() - 1);
            editor.edit_floor(|floor| {
                floor.tokens.push(Token { at, acting: false, ..token.clone() })
            });
        }
        2 if small("Take stairs").enabled(stairs.is_some()).pressed(ui) => {
            editor.edit(|map| {
                map.floor_mut(here).tokens.remove(index);
                map.floor_mut(stairs.unwrap_or(here)).tokens.push(token.clone());
            });
            editor.table_ui.selection = None;
        }
        3 if small("Remove").pressed(ui) => {
            editor.edit_floor(|floor| _ = floor.tokens.remove(index));
            editor.table_ui.selection = None;
        }
        _ => {}
    });
}

/// Shows a row with a button beside it that removes it, and says whether the row stays.
fn removable(ui: &mut Ui, row: impl FnOnce(&mut Ui)) -> bool {
    let corner = egui::Rect::from_min_size(
        egui::pos2(ui.max_rect().max.x - 34.0, ui.cursor().min.y),
        egui::vec2(34.0, SMALL),
    );
    egui::Frame::new().inner_margin(egui::Margin { right: 40, ..Default::default() }).show(ui, row);
    !small(icons::X).at(corner).pressed(ui)
}

fn rows<T>(
    ui: &mut Ui,
    kind: &str,
    rows: &mut Vec<T>,
    new: T,
    mut row: impl FnMut(&mut Ui, &mut T),
) {
    rows.retain_mut(|item| removable(ui, |ui| row(ui, item)));
    if small(kind).icon(icons::PLUS).enabled(rows.len() < Token::MAX_ROWS).pressed(ui) {
        rows.push(new);
    }
}

fn statuses(ui: &mut Ui, statuses: &mut Vec<Status>, now: u32, draft: &mut Draft) {
    ui.note("Statuses");
    statuses.retain(|status| {
        removable(ui, |ui| {
            let row = ui.strip(SMALL);
            paint::line(
                ui.painter(),
                row,
                Align2::LEFT_CENTER,
                &describe(status, now),
                17.0,
                theme::INK,
            );
        })
    });
    ui.text_field(&mut draft.name, "New status, such as Slowed", 40);
    if !draft.name.is_empty() {
        ui.stepper("For", &mut draft.count, 1..=999);
        let units = [(SECONDS_A_ROUND, "rounds"), (60, "min"), (3600, "hours"), (0, "ever")];
        ui.cells(4, 4, |ui, index| {
            if small(units[index].1).selected(draft.unit == units[index].0).pressed(ui) {
                draft.unit = units[index].0;
            }
        });
    }
    let room = statuses.len() < Token::MAX_ROWS;
    ui.cells(2, 2, |ui, which| match which {
        0 if small("Status")
            .icon(icons::PLUS)
            .enabled(room && !draft.name.is_empty())
            .pressed(ui) =>
        {
            let until = (draft.unit > 0).then(|| now.saturating_add(draft.count * draft.unit));
            statuses.push(Status { name: std::mem::take(&mut draft.name), until, light: None });
        }
        1 if small("Torch").icon(icons::FLAME).enabled(room).pressed(ui) => {
            statuses.push(Status {
                name: "Torch".into(),
                until: Some(now.saturating_add(TORCH_SECONDS)),
                light: Some((4, 8)),
            });
        }
        _ => {}
    });
}

fn cell(ui: &mut Ui, editor: &mut Editor, at: IVec2) {
    let (floor, now) = (editor.floor(), editor.map().clock);
    let (mut lights, mut things) = (floor.lights.clone(), floor.things.clone());
    for light in lights.iter_mut().filter(|light| light.at == at) {
        ui.body("Light");
        ui.stepper("Bright", &mut light.bright, 0..=Light::MAX_RADIUS);
        ui.stepper("Dim", &mut light.dim, 0..=Light::MAX_RADIUS);
        let before = light.until.map_or(0, |until| until.saturating_sub(now).div_ceil(60));
        let mut minutes = before;
        ui.stepper("Minutes", &mut minutes, 0..=100_000);
        ui.note("With 0 minutes, it never goes out.");
        if minutes != before {
            light.until = (minutes > 0).then(|| now.saturating_add(minutes * 60));
        }
    }
    for thing in things.iter_mut().filter(|thing| thing.at == at) {
        let picture = ui.strip(64.0);
        paint::picture(
            ui.painter(),
            picture.with_max_x(picture.min.x + 64.0),
            &Picture::built_in(thing.kind.picture()),
            None,
        );
        match &mut thing.kind {
            ThingKind::Note(text) => ui.text_area(text, "Only you see this.", ThingKind::MAX_TEXT),
            ThingKind::Sign(text) => ui.text_area(text, "What the sign says.", ThingKind::MAX_TEXT),
            kind => thing_detail(ui, kind),
        }
    }
    if small("Remove").pressed(ui) {
        lights.retain(|light| light.at != at);
        things.retain(|thing| thing.at != at);
        editor.table_ui.selection = None;
    }
    if (&lights, &things) != (&editor.floor().lights, &editor.floor().things) {
        editor.edit_floor(|floor| (floor.lights, floor.things) = (lights, things));
    }
}
