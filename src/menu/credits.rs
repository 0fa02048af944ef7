//! The screen that names the fonts and crates which the game is made with, and their licences.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Ui},
};
use content::built_in;
use kit::{
    Action, Frame, Layer, Reloaded, pressed,
    ui::{Button, Pages, Widgets, icons, paint, theme},
};
use mode::Scoped;
use serde::Deserialize;

use super::Menu;

const ROW_HEIGHT: f32 = 28.0;

/// What `scripts/licences` wrote, and the page that is showing.
#[derive(Resource, Deserialize)]
struct Credits {
    /// Name, makers and licence.
    fonts: Vec<(String, String, String)>,
    /// Name and licence.
    crates: Vec<(String, String)>,
    #[serde(skip)]
    page: usize,
}

pub fn plugin(app: &mut App) {
    let back = in_state(Menu::Credits).and_then(pressed(Action::Back));

    app.add_observer(renew)
        .add_systems(OnEnter(Menu::Credits), open)
        .add_systems(Update, close.in_set(Frame::Input).run_if(back))
        .add_systems(
            EguiPrimaryContextPass,
            screen.in_set(Layer::Page).run_if(in_state(Menu::Credits)),
        );
}

fn renew(_: On<Reloaded>, commands: Commands, _: If<Res<Credits>>) {
    open(commands).unwrap_or_else(|error| warn!("assets/credits.ron:{error}"));
}

fn open(mut commands: Commands) -> Result {
    let credits: Credits = ron::from_str(built_in::text("assets/credits.ron"))?;
    commands.insert_during(Menu::Credits, credits);
    Ok(())
}

fn close(mut commands: Commands) {
    commands.set_state(Menu::Title);
}

fn screen(mut commands: Commands, mut pages: Pages, mut credits: ResMut<Credits>) -> Result {
    let across = if pages.canvas.tall { 1 } else { 2 };
    let down = ((pages.canvas.size.y - 240.0) / ROW_HEIGHT).clamp(1.0, 24.0) as usize;
    let count = 1 + credits.crates.len().div_ceil(across * down);
    let page = credits.page.min(count - 1);
    pages.dim()?;
    pages.open("credits")?.dialog(1080.0, |ui| {
        ui.title(format!("Credits  ·  {} of {count}", page + 1));
        // Every page is as tall, so the buttons stay under the finger.
        ui.vertical(|ui| {
            ui.set_min_height(down as f32 * ROW_HEIGHT);
            match page.checked_sub(1).and_then(|n| credits.crates.chunks(across * down).nth(n)) {
                Some(crates) => list(ui, crates, down, across),
                None => foreword(ui, &credits),
            }
        });
        let buttons =
            [("Previous", icons::CARET_LEFT), ("Next", icons::CARET_RIGHT), ("Done", icons::CHECK)];
        ui.cells(3, 3, |ui, index| {
            let (label, icon) = buttons[index];
            let button = Button::new(label).default_focus(index == 1);
            if if across > 1 { button.icon(icon) } else { button.centred() }.pressed(ui) {
                match index {
                    0 => credits.page = (page + count - 1) % count,
                    1 => credits.page = (page + 1) % count,
                    _ => commands.run_system_cached(close),
                }
            }
        });
    });
    Ok(())
}

fn foreword(ui: &mut Ui, credits: &Credits) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.note(concat!("Dire Dojo ", env!("CARGO_PKG_VERSION")));
    ui.body(concat!(
        "The code, words, pictures, sounds and music are by the Dire Dojo authors. You may share and change them: the licence is ",
        env!("CARGO_PKG_LICENSE"),
        "."
    ));
    ui.add_space(theme::GAP);
    ui.note("Fonts");
    for (name, makers, licence) in &credits.fonts {
        ui.body(format!("{name}  ·  {makers}  ·  {licence}"));
    }
    ui.add_space(theme::GAP);
    ui.note("Engine and libraries");
    ui.body(format!(
        "The game is written in Rust, on Bevy and egui. The next pages name the {} crates that it is built from, with thanks to all who made them.",
        credits.crates.len()
    ));
    ui.body(
        "Every licence is given in full in THIRD-PARTY-LICENSES.txt, which lies beside the game.",
    );
}

fn list(ui: &mut Ui, crates: &[(String, String)], down: usize, across: usize) {
    ui.spacing_mut().item_spacing = [2.0 * theme::GAP, 0.0].into();
    ui.cells(across, across, |ui, column| {
        for (index, (name, licence)) in crates.iter().skip(column * down).take(down).enumerate() {
            let row = ui.strip(ROW_HEIGHT);
            if index % 2 == 0 {
                ui.painter().rect_filled(row, 6.0, theme::SHADE);
            }
            let (left, right) = row.shrink2([8.0, 0.0].into()).split_left_right_at_fraction(0.42);
            paint::line(ui.painter(), left, Align2::LEFT_CENTER, name, 17.0, theme::INK);
            paint::line(ui.painter(), right, Align2::RIGHT_CENTER, licence, 15.0, theme::INDIGO);
        }
    });
}
