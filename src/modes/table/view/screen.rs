//! The main window's layout and its keys.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Modifiers, Painter, Rect, Ui},
};
use content::Content;
use kit::{
    Layer, PlaySound, Roomy, Sound,
    ui::{Pages, theme},
};
use map::{Floor, Map};

use super::{
    Main, Table, TableUi, bar,
    dialogs::{self, Dialog},
    files, options, players, pointer,
    sidebar::Sidebar,
    toolbar,
    viewport::Viewport,
};
use crate::{autosave::Shelf, document::Document};

/// What the table's panels work on.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub document: ResMut<'w, Document>,
    pub(super) table_ui: ResMut<'w, TableUi>,
    pub(super) view: Single<'w, 's, &'static mut Viewport, With<Main>>,
    pub shelf: ResMut<'w, Shelf>,
    pub content: Res<'w, Content>,
}

impl Editor<'_, '_> {
    pub fn map(&self) -> &Map {
        self.document.map()
    }

    /// The floor in view, which an undo in this very frame may have taken away.
    pub fn floor_index(&self) -> usize {
        self.view.floor.min(self.map().floors.len() - 1)
    }

    pub fn floor(&self) -> &Floor {
        &self.map().floors[self.floor_index()]
    }

    /// Changes the floor in view, in one undo step with the edits since the last click.
    pub fn edit_floor(&mut self, change: impl FnOnce(&mut Floor)) -> bool {
        let index = self.floor_index();
        self.edit(|map| change(map.floor_mut(index)))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Map)) -> bool {
        self.document.edit_more(self.table_ui.stroke, change)
    }

    pub fn step_history(&mut self, forwards: bool) {
        if forwards {
            self.document.redo()
        } else {
            self.document.undo()
        }
        self.table_ui.selection = None;
        self.commands.play_as(Sound::Miss, if forwards { 1.8 } else { 1.4 }, 0.5);
    }
}

struct Layout {
    bar: Rect,
    tools: Rect,
    options: Rect,
    map: Rect,
    sidebar: Rect,
}

impl Layout {
    fn of(window: Rect, tall: bool) -> Self {
        let (bar, rest) = window.split_top_bottom_at_y(if tall { 116.0 } else { 60.0 });
        let (tools, rest, sidebar) = if tall {
            let (tools, rest) = rest.split_top_bottom_at_y(rest.min.y + 130.0);
            let (rest, sidebar) = rest.split_top_bottom_at_y(rest.max.y - 280.0);
            (tools, rest, sidebar)
        } else {
            let (tools, rest) = rest.split_left_right_at_x(160.0);
            let (rest, sidebar) = rest.split_left_right_at_x(rest.max.x - 316.0);
            (tools, rest, sidebar)
        };
        let (map, options) = rest.split_top_bottom_at_y(rest.max.y - 78.0);
        Self { bar, tools: tools.shrink(10.0), options, map, sidebar: sidebar.shrink(10.0) }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Table::Open), |mut commands: Commands| {
        commands.spawn((Roomy, DespawnOnExit(Table::Open)));
    });
    app.add_systems(
        EguiPrimaryContextPass,
        screen.in_set(Layer::Page).run_if(in_state(Table::Open)),
    );
}

fn screen(
    mut pages: Pages,
    mut editor: Editor,
    mut gesture: Local<pointer::Gesture>,
    mut sidebar: Local<Sidebar>,
) -> Result {
    let (mut ui, window) = (pages.open("table")?, pages.canvas.rect());
    // Each click or Enter begins an undo step, so that typing a name or dragging a number is one.
    if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Enter)) {
        editor.table_ui.stroke += 1;
    }
    if editor.table_ui.flipped {
        let back = players::screen(&mut ui, &mut editor.view, true);
        editor.table_ui.flipped = !(back
            || take_key(&ui, Modifiers::NONE, Key::X)
            || take_key(&ui, Modifiers::NONE, Key::Escape));
        return Ok(());
    }
    let had_dialog = editor.table_ui.dialog.is_some();
    if had_dialog {
        ui.disable();
    }
    let layout = Layout::of(window, pages.canvas.tall);
    pointer::show(&ui, layout.map, &mut editor, &mut gesture);
    frame(ui.painter(), window, layout.map);
    bar::show(&mut ui, layout.bar, &mut editor);
    toolbar::show(&mut ui, layout.tools, &mut editor);
    options::show(&mut ui, layout.options, &mut editor);
    sidebar.show(&mut ui, layout.sidebar, &mut editor);
    if had_dialog && !pages.covered() {
        dialogs::show(&mut pages, &mut editor)?;
    } else if ui.is_enabled() && !ui.ctx().text_edit_focused() {
        shortcuts(&ui, &mut editor);
    }
    Ok(())
}

/// Covers whatever of the map spills out of its part of the window.
pub fn frame(painter: &Painter, window: Rect, map: Rect) {
    let sides = [
        window.with_max_y(map.min.y),
        window.with_min_y(map.max.y),
        window.with_max_x(map.min.x),
        window.with_min_x(map.max.x),
    ];
    for side in sides.into_iter().filter(Rect::is_positive) {
        painter.rect_filled(side, 0.0, theme::SHADE);
    }
    painter.rect_stroke(map, 0.0, (2.0, theme::INK), egui::StrokeKind::Outside);
}

/// Shortcuts go by the letter that a key types, as in any editor, and not by where the key is.
pub fn take_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(modifiers, key))
}

fn shortcuts(ui: &Ui, editor: &mut Editor) {
    let command = |key| take_key(ui, Modifiers::COMMAND, key);
    let plain = |key| take_key(ui, Modifiers::NONE, key);
    if take_key(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || command(Key::Y) {
        editor.step_history(true);
    } else if command(Key::Z) {
        editor.step_history(false);
    } else if command(Key::S) {
        editor.commands.trigger(files::FileCommand::Save);
    } else if command(Key::O) {
        dialogs::after_asking(editor, files::FileCommand::Open);
    } else if plain(Key::X) {
        editor.table_ui.flipped = true;
    } else if plain(Key::Escape) && editor.table_ui.selection.take().is_none() {
        editor.table_ui.dialog = Some(Dialog::Menu);
    } else if plain(Key::Num0) {
        editor.view.fit();
    }
    for (key, factor) in [(Key::Plus, 1.25), (Key::Equals, 1.25), (Key::Minus, 0.8)] {
        if plain(key) {
            let middle = editor.view.rect.center();
            editor.view.zoom_by(factor, middle);
        }
    }
    for (key, step) in [(Key::PageUp, -1), (Key::PageDown, 1)] {
        if plain(key) {
            editor.view.floor =
                editor.floor_index().saturating_add_signed(step).min(editor.map().floors.len() - 1);
            editor.table_ui.selection = None;
        }
    }
    if let Some(entry) = toolbar::TOOLS.iter().find(|entry| plain(entry.key)) {
        editor.table_ui.toolbox.tool = entry.tool;
        editor.commands.play(Sound::Focus);
    }
}
