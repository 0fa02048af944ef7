//! Lining opponents up as a ladder. Every change is saved, as a mod of its own.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use content::{Content, Mod, Problem};
use kit::{
    Layer,
    ui::{Pages, Widgets, icons, theme},
};
use mode::Scoped;
use sums::{Ladder, Opponent};

use super::{
    Mods,
    form::{
        FormCard, ROW, button, caption, group, icon_button, labelled, portrayed, row, scrolled,
    },
    leave,
    list::Chosen,
    share::Share,
    workshop::{Slot, Source},
};
use crate::{
    draft::{Fields, quoted},
    library::ModManager,
    view::play,
};

/// Opens the form on a ladder, or on a new one.
#[derive(Event)]
pub struct OpenLadder(pub Option<Source>);

#[derive(Clone, PartialEq)]
struct Plan {
    name: String,
    hearts: u32,
    hearts_back: u32,
    opponents: Vec<String>,
}

#[derive(Resource)]
struct Bench {
    plan: Plan,
    slot: Slot,
}

pub fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_systems(
            OnExit(Mods::Ladder),
            |mut commands: Commands, mut bench: ResMut<Bench>, mut manager: ModManager| {
                bench.slot.publish(&mut manager);
                if let Some(home) = bench.slot.home() {
                    commands.insert_resource(Chosen::kept(home));
                }
            },
        )
        .add_systems(
            EguiPrimaryContextPass,
            screen.in_set(Layer::Page).run_if(in_state(Mods::Ladder)),
        );
}

impl Plan {
    fn to_mod(&self, id: &str) -> Result<Mod, Problem> {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(id);
        let rungs: String =
            self.opponents.iter().map(|id| format!("        {},\n", quoted(id))).collect();
        let ron = format!(
            "Ladder(\n    name: {},\n    hearts: {},\n    hearts_back: {},\n    opponents: [\n{rungs}    ],\n)\n",
            quoted(name),
            self.hearts,
            self.hearts_back
        );
        Ok(Mod::of_files(name, [(format!("ladders/{id}.ron").as_str(), ron.as_bytes())])?
            .named(name))
    }
}

fn open(open: On<OpenLadder>, mut commands: Commands) {
    let text = open.0.as_ref().and_then(|source| source.from.text(&source.path));
    let mut fields = text.map(|text| Fields::of(text.as_str())).unwrap_or_default();
    let plan = Plan {
        name: fields.take("name").unwrap_or_else(|| "My ladder".into()),
        hearts: fields.take("hearts").unwrap_or(Ladder::HEARTS),
        hearts_back: fields.take("hearts_back").unwrap_or(Ladder::HEARTS_BACK),
        opponents: fields.take("opponents").unwrap_or_default(),
    };
    commands.insert_until(Mods::Closed, Bench { plan, slot: Slot::of(open.0.as_ref()) });
    commands.set_state(Mods::Ladder);
}

fn screen(
    mut commands: Commands,
    mut pages: Pages,
    mut bench: ResMut<Bench>,
    mut manager: ModManager,
) -> Result {
    let (mut ui, canvas) = (pages.open("ladder")?, *pages.canvas);
    let Bench { plan, slot } = &mut *bench;
    let (card, before) = (FormCard::new(&mut ui, &canvas, 1), plan.clone());
    scrolled(&mut ui, card.body, "ladder", |ui| {
        ui.title("Ladder");
        ui.cells(2, if canvas.tall { 1 } else { 2 }, |ui, column| match column {
            0 => rungs(ui, plan, &manager.content),
            _ => group(ui, |ui| candidates(ui, plan, &manager.content)),
        });
    });
    let is_known = |id: &String| manager.content.find::<Opponent>(id).is_ok();
    let sound = !plan.opponents.is_empty() && plan.opponents.iter().all(is_known);
    if *plan != before {
        let id = slot.id::<Ladder>(&plan.name, &manager);
        slot.save(plan.to_mod(&id), sound, &mut manager);
    }
    ui.within(card.foot, |ui| {
        ui.cells(3, 3, |ui, index| {
            let pressed = match index {
                0 => button("Play", icons::PLAY).primary().enabled(sound),
                1 => button("Share", icons::SHARE_NETWORK).enabled(sound),
                _ => button("Done", icons::CHECK).default_focus(!sound),
            };
            if !pressed.pressed(ui) {
                return;
            }
            let id = slot.id::<Ladder>(&plan.name, &manager);
            slot.publish(&mut manager);
            match (index, manager.content.find::<Ladder>(&id)) {
                (0, Ok(ladder)) => play(&mut commands, ladder),
                (1, Ok(ladder)) => {
                    commands.trigger(Share(manager.content.parcel::<Ladder>(&id, &ladder.name)))
                }
                _ => commands.run_system_cached(leave),
            }
        });
    });
    Ok(())
}

fn rungs(ui: &mut Ui, plan: &mut Plan, content: &Content) {
    labelled(ui, "Name", |ui| _ = ui.text_field(&mut plan.name, "", 60));
    ui.stepper("Hearts", &mut plan.hearts, 1..=20);
    ui.stepper("Hearts back for each win", &mut plan.hearts_back, 0..=20);
    ui.note(if plan.opponents.is_empty() {
        "Nobody is on it yet."
    } else {
        "In the order they are met"
    });
    for (index, id) in plan.opponents.clone().iter().enumerate() {
        row(ui, [0.0, ROW, ROW], |ui, cell| match cell {
            0 => match content.find::<Opponent>(id) {
                Ok(opponent) => portrayed(ui, &opponent, &opponent.name, theme::INK),
                Err(_) => caption(ui, &format!("{id} is missing"), theme::VERMILION),
            },
            1 if icon_button(icons::ARROW_UP).enabled(index > 0).pressed(ui) => {
                plan.opponents.swap(index, index - 1);
            }
            2 if icon_button(icons::X).pressed(ui) => _ = plan.opponents.remove(index),
            _ => {}
        });
    }
}

fn candidates(ui: &mut Ui, plan: &mut Plan, content: &Content) {
    let mut all: Vec<&Arc<Opponent>> = content.all().collect();
    all.sort_by_key(|opponent| (!opponent.edition.is_modded(), opponent.health));
    ui.note("Add an opponent");
    ui.cells(all.len(), 2, |ui, index| {
        if button(&all[index].name, icons::PLUS)
            .enabled(plan.opponents.len() < Ladder::MOST_RUNGS)
            .pressed(ui)
        {
            plan.opponents.push(all[index].id.clone());
        }
    });
}
