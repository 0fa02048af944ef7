//! The screen that lists files which could not be used.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use content::Content;
use kit::{
    Action, Frame, Layer, pressed,
    ui::{Button, Pages, Widgets},
};
use mods::describe;
use saves::{SetAside, Unreadable};

use super::{Menu, go_on};

const MOST_SHOWN: usize = 30;

#[derive(SystemParam)]
pub struct Problems<'w> {
    content: Res<'w, Content>,
    saves: Res<'w, Unreadable>,
}

impl Problems<'_> {
    pub fn count(&self) -> usize {
        self.content.problems.len() + self.saves.0.len()
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        go_on.in_set(Frame::Input).run_if(in_state(Menu::Problems).and_then(pressed(Action::Back))),
    )
    .add_systems(
        EguiPrimaryContextPass,
        screen.in_set(Layer::Page).run_if(in_state(Menu::Problems)),
    );
}

pub fn any(problems: Problems) -> bool {
    problems.count() > 0
}

pub fn show(mut commands: Commands, content: Res<Content>) {
    content.problems.iter().for_each(|problem| warn!("{problem}"));
    commands.set_state(Menu::Problems);
}

fn screen(mut commands: Commands, mut pages: Pages, problems: Problems) -> Result {
    pages.dim()?;
    pages.open("problems")?.dialog(900.0, |ui| {
        ui.title("Some files have problems");
        if Button::new("Play anyway").primary().pressed(ui) {
            commands.run_system_cached(go_on);
        }
        if !problems.saves.0.is_empty() {
            ui.body("These saved files cannot be read. They are left as they are, so nothing new is saved in them.");
            problems.saves.0.values().for_each(|problem| describe(ui, problem));
            if Button::new("Keep them under other names, and start afresh").pressed(ui) {
                commands.trigger(SetAside);
                commands.run_system_cached(go_on);
            }
        }
        if !problems.content.problems.is_empty() {
            ui.body("A file with an error is left out, and one with only a warning is kept. Its mod can be switched off under Mods.");
            problems.content.problems.iter().take(MOST_SHOWN).for_each(|problem| describe(ui, problem));
        }
        if let more @ 1.. = problems.content.problems.len().saturating_sub(MOST_SHOWN) {
            ui.note(format!("And {more} more: “dire-dojo check” lists them all."));
        }
    });
    Ok(())
}
