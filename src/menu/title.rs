//! The title screen's buttons.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Rect, vec2},
};

use super::{Launch, Menu, problems::Problems};
use crate::{
    arena,
    content::Picture,
    profile::Profiles,
    shell::{
        Layer, Overlay, Stage,
        ui::{Button, Pages, Widgets, icons, paint, theme},
    },
    table,
};

/// A page in a browser is closed like any other.
const CAN_QUIT: bool = cfg!(not(target_family = "wasm"));

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        title.in_set(Layer::Page).run_if(in_state(Menu::Title)),
    );
}

struct Layout {
    logo: Rect,
    motto: Rect,
    buttons: Rect,
    /// How many buttons stand in a row.
    across: usize,
}

impl Layout {
    fn of(stage: &Stage) -> Self {
        let [logo, motto, buttons] = stage
            .pick(
                [(64.0, 16.0, 560.0, 170.0), (80.0, 176.0, 400.0, 36.0), (80.0, 228.0, 400.0, 0.0)],
                [(24.0, 10.0, 460.0, 140.0), (40.0, 142.0, 330.0, 32.0), (36.0, 190.0, 700.0, 0.0)],
                [(20.0, 20.0, 480.0, 146.0), (50.0, 166.0, 420.0, 36.0), (50.0, 220.0, 420.0, 0.0)],
            )
            .map(|(x, y, width, height)| stage.place(x, y, width, height));
        Self { logo, motto, buttons, across: stage.pick(2, 4, 2) }
    }
}

fn title(
    mut commands: Commands,
    mut pages: Pages,
    problems: Problems,
    profiles: Res<Profiles>,
) -> Result {
    let (mut ui, stage) = (pages.open("title")?, *pages.stage);
    let Layout { logo, motto, buttons, across } = Layout::of(&stage);
    paint::picture(ui.painter(), logo, &Picture::built_in("ui/logo.svg"), None);
    let words = "Grow. Roll. Reckon.";
    paint::outlined(ui.painter(), motto.center(), words, 27.0, theme::INDIGO, theme::PAPER);
    ui.within(buttons, |ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 12.0);
        if Button::new("Journey").icon(icons::MOUNTAINS).height(72.0).primary().pressed(ui) {
            commands.trigger(Launch::Journey(None));
        }
        let modes = [
            ("Arena", icons::EGG, Launch::Arena(arena::Opening::Choice)),
            ("Dojo", icons::MATH_OPERATIONS, Launch::Dojo(None)),
            ("Duel", icons::DICE_FIVE, Launch::Duel(None)),
            ("Crawl", icons::FLAME, Launch::Crawl(None)),
            ("Maps", icons::MAP_TRIFOLD, Launch::Table(table::Opening::Latest)),
            ("Battle", icons::SWORD, Launch::Battle(None)),
            ("Practice", icons::GRADUATION_CAP, Launch::Practice),
            ("Mods", icons::PUZZLE_PIECE, Launch::Mods),
        ];
        ui.cells(modes.len(), across, |ui, index| {
            let (name, icon, launch) = &modes[index];
            if Button::new(name).icon(icon).height(54.0).pressed(ui) {
                commands.trigger(launch.clone());
            }
        });
        let small = |label, icon| Button::new(label).icon(icon).height(46.0);
        let player = profiles.name();
        ui.cells(3 + usize::from(CAN_QUIT), across, |ui, index| match index {
            0 if small("Settings", icons::GEAR).pressed(ui) => {
                commands.set_state(Overlay::Settings);
            }
            1 if small(&player, icons::USER).pressed(ui) => commands.set_state(Menu::Players),
            2 if small("Credits", icons::HEART).pressed(ui) => commands.set_state(Menu::Credits),
            3 if small("Quit", icons::SIGN_OUT).pressed(ui) => {
                commands.write_message(AppExit::Success);
            }
            _ => {}
        });
    });
    let corner = stage.pick(Align2::RIGHT_TOP, Align2::RIGHT_TOP, Align2::CENTER_BOTTOM);
    let corner = corner.align_size_within_rect(vec2(200.0, 50.0), stage.rect().shrink(16.0));
    let button = Button::new("Problems").icon(icons::WARNING).selected(true).at(corner);
    if problems.count() > 0 && button.pressed(&mut ui) {
        commands.set_state(Menu::Problems);
    }
    Ok(())
}
