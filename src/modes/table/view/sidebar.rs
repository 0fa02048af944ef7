//! The sidebar, with its dice tray and its rules notes.

use bevy_egui::egui::{self, Align2, Rect, Ui};
use kit::{
    PlaySound, Sound,
    ui::{Button, Widgets, icons, paint, theme},
};

use super::{
    card,
    roster::{self, SMALL},
    screen::Editor,
};
use crate::{
    dice::{self, Roll},
    notes::{Note, Notes},
};

const ROLLS_KEPT: usize = 12;
const NOTES_SHOWN: usize = 30;

#[derive(Default, Clone, Copy, PartialEq)]
enum Tab {
    #[default]
    Tokens,
    Dice,
    Rules,
}

#[derive(Default)]
pub struct Sidebar {
    tab: Tab,
    status: card::Draft,
    expression: String,
    /// The newest first.
    rolls: Vec<(String, Result<Roll, String>)>,
    query: String,
    note: Option<Note>,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, editor: &mut Editor) {
        let room = ui.card(rect).expand2(egui::vec2(8.0, 0.0));
        ui.within(room, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(6.0);
            let tabs = [(Tab::Tokens, "Tokens"), (Tab::Dice, "Dice"), (Tab::Rules, "Rules")];
            ui.cells(3, 3, |ui, index| {
                let (tab, label) = tabs[index];
                if Button::new(label)
                    .centred()
                    .height(SMALL)
                    .selected(self.tab == tab && editor.table_ui.selection.is_none())
                    .pressed(ui)
                {
                    (self.tab, editor.table_ui.selection) = (tab, None);
                }
            });
            let page = (self.tab as u8, editor.table_ui.selection.is_some());
            egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
                match (editor.table_ui.selection, self.tab) {
                    (Some(selection), _) => card::show(ui, editor, selection, &mut self.status),
                    (None, Tab::Tokens) => roster::show(ui, editor),
                    (None, Tab::Dice) => self.dice_tray(ui, editor),
                    (None, Tab::Rules) => self.rules(ui, editor),
                }
            });
        });
    }

    fn dice_tray(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
        let field = ui.text_field(&mut self.expression, "2d6+3", dice::MAX_LENGTH);
        let mut thrown = (field.lost_focus() && entered).then(|| self.expression.clone());
        if thrown.is_some() {
            field.request_focus();
        }
        let dice = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "Roll"];
        ui.cells(dice.len(), 4, |ui, index| {
            if Button::new(dice[index])
                .centred()
                .silent()
                .height(SMALL)
                .selected(index == 7)
                .pressed(ui)
            {
                thrown =
                    Some(if index == 7 { self.expression.clone() } else { dice[index].into() });
            }
        });
        if let Some(expression) = thrown {
            let expression = if expression.trim().is_empty() { "2d6+3".into() } else { expression };
            let roll = dice::roll(&expression, &mut editor.table_ui.rng);
            editor.commands.play(if roll.is_ok() { Sound::Rattle } else { Sound::Wrong });
            self.rolls.truncate(ROLLS_KEPT);
            self.rolls.insert(0, (expression, roll));
        }
        for (index, (expression, roll)) in self.rolls.iter().enumerate() {
            let row = ui.strip(if index == 0 { 64.0 } else { 44.0 });
            ui.painter().rect_filled(row, 8.0, if index == 0 { theme::GOLD } else { theme::SHADE });
            let (room, painter) = (row.shrink2(egui::vec2(10.0, 3.0)), ui.painter());
            match roll {
                Ok(Roll { total, working }) => {
                    let total = paint::line(
                        painter,
                        room,
                        Align2::RIGHT_CENTER,
                        &total.to_string(),
                        room.height() * 0.7,
                        theme::INK,
                    );
                    paint::paragraph(
                        painter,
                        room.with_max_x(total.min.x - 8.0),
                        Align2::LEFT_CENTER,
                        &format!("{expression}\n{working}"),
                        15.0,
                        theme::INK,
                    );
                }
                Err(cause) => {
                    paint::paragraph(painter, room, Align2::LEFT_CENTER, cause, 15.0, theme::INK)
                }
            }
        }
    }

    fn rules(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(note) = &mut self.note {
            ui.text_field(&mut note.title, "Title", Note::MAX_TITLE);
            ui.text_area(&mut note.text, "The rule, in your own words.", Note::MAX_TEXT);
            let blank = note.title.trim().is_empty() && note.text.trim().is_empty();
            if Button::new(if blank { "Cancel" } else { "Keep this note" })
                .centred()
                .height(SMALL)
                .pressed(ui)
            {
                editor.shelf.notes.extend(self.note.take().filter(|_| !blank));
            }
            return;
        }
        ui.text_field(&mut self.query, &format!("{}  Search", icons::MAGNIFYING_GLASS), 80);
        if Button::new("Add a note").icon(icons::PLUS).centred().height(SMALL).pressed(ui) {
            self.note = Some(Note::default());
        }
        let own = editor.shelf.notes.iter().enumerate().map(|(index, note)| (Some(index), note));
        let given =
            editor.content.all::<Notes>().flat_map(|file| &file.notes).map(|note| (None, note));
        let mut found: Vec<_> = own
            .chain(given)
            .filter_map(|(own, note)| Some((note.rank(&self.query)?, own, note)))
            .collect();
        found.sort_by_key(|(rank, ..)| *rank);
        if found.is_empty() {
            ui.note("No note has all of those words.");
        }
        let mut removed = None;
        for (_, own, note) in found.into_iter().take(NOTES_SHOWN) {
            ui.body(&note.title);
            ui.note(&note.text);
            if own.is_some() && Button::new("Remove").centred().height(30.0).pressed(ui) {
                removed = own;
            }
        }
        if let Some(index) = removed {
            editor.shelf.notes.remove(index);
        }
    }
}
