//! The title screen's buttons.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Align2};

use super::{Launch, Menu, problems::Problems};
use crate::{
    arena,
    content::Picture,
    profile::Profiles,
    shell::{
        Layer, Overlay,
        ui::{Button, Pages, Widgets, icons, paint, theme},
    },
    table,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        title.in_set(Layer::Page).run_if(in_state(Menu::Title)),
    );
}

fn title(
    mut commands: Commands,
    mut pages: Pages,
    problems: Problems,
    profiles: Res<Profiles>,
) -> Result {
    let (mut ui, stage) = (pages.open("title")?, *pages.stage);
    let (logo, motto, buttons) = if stage.tall {
        (
            stage.place(20.0, 20.0, 480.0, 146.0),
            stage.place(60.0, 166.0, 400.0, 36.0),
            stage.place(60.0, 220.0, 400.0, 0.0),
        )
    } else {
        (
            stage.place(64.0, 28.0, 560.0, 170.0),
            stage.place(84.0, 190.0, 330.0, 36.0),
            stage.place(80.0, 250.0, 360.0, 0.0),
        )
    };
    paint::picture(ui.painter(), logo, &Picture::built_in("ui/logo.svg"), None);
    paint::line(
        ui.painter(),
        motto,
        Align2::LEFT_CENTER,
        "Grow. Roll. Reckon.",
        27.0,
        theme::INDIGO,
    );
    ui.within(buttons, |ui| {
        ui.spacing_mut().item_spacing.y = 14.0;
        let modes = [
            ("Arena", icons::EGG, Launch::Arena(arena::Opening::Choice)),
            ("Dojo", icons::MATH_OPERATIONS, Launch::Dojo(None)),
            ("Duel", icons::DICE_FIVE, Launch::Duel(None)),
            ("Crawl", icons::FLAME, Launch::Crawl(None)),
            ("Maps", icons::MAP_TRIFOLD, Launch::Table(table::Opening::Latest)),
            ("Battle", icons::SWORD, Launch::Battle(None)),
            ("Mods", icons::PUZZLE_PIECE, Launch::Mods),
        ];
        ui.cells(modes.len(), 2, |ui, index| {
            let (name, icon, launch) = &modes[index];
            let button = Button::new(name).icon(icon).height(62.0);
            if if index == 0 { button.primary() } else { button }.pressed(ui) {
                commands.trigger(launch.clone());
            }
        });
        ui.cells(2, 2, |ui, index| match index {
            0 if Button::new("Settings").icon(icons::GEAR).pressed(ui) => {
                commands.set_state(Overlay::Settings);
            }
            1 if Button::new(&profiles.name()).icon(icons::USER).pressed(ui) => {
                commands.set_state(Menu::Players);
            }
            _ => {}
        });
        if Button::new("Credits").icon(icons::HEART).pressed(ui) {
            commands.set_state(Menu::Credits);
        }
        if problems.count() > 0
            && Button::new("Problems").icon(icons::WARNING).selected(true).pressed(ui)
        {
            commands.set_state(Menu::Problems);
        }
        if cfg!(not(target_family = "wasm"))
            && Button::new("Quit").icon(icons::SIGN_OUT).pressed(ui)
        {
            commands.write_message(AppExit::Success);
        }
    });
    Ok(())
}
