//! The start of a journey: which one, which egg, and how hard the sums are.

use arena::CreatureLine;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use content::Content;
use dojo::Pace;
use kit::{
    Layer,
    ui::{Button, Pages, Widgets},
};
use saves::Profiles;
use sums::Sums;

use super::{HeroLooks, Trek, Visit, arrive, close, go_on};
use crate::{
    Journey,
    progress::{Diary, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (choose.run_if(in_state(Trek::Choosing)), hatch.run_if(in_state(Trek::Hatching)))
            .in_set(Layer::Page),
    );
}

fn choose(
    mut commands: Commands,
    mut pages: Pages,
    mut visit: ResMut<Visit>,
    content: Res<Content>,
    diary: Res<Diary>,
) -> Result {
    pages.overlay("journeys")?.dialog(560.0, |ui| {
        ui.title("Which journey?");
        for (index, journey) in Journey::all(&content).into_iter().enumerate() {
            let won = diary.journeys.get(&journey.id).map_or(0, |progress| progress.won.len());
            let legs = journey.legs.len();
            let label = format!("{} ({} of {legs})", journey.name, won.min(legs));
            if Button::new(&label).default_focus(index == 0).pressed(ui) {
                *visit = Visit::new(journey, &diary, visit.seeds.draw());
                commands.run_system_cached(arrive);
            }
        }
        if Button::new("Back").pressed(ui) {
            commands.run_system_cached(close);
        }
    });
    Ok(())
}

fn hatch(
    mut commands: Commands,
    mut pages: Pages,
    mut visit: ResMut<Visit>,
    looks: HeroLooks,
) -> Result {
    let (chosen, tall) = (looks.line(&visit.progress)?, pages.canvas.tall);
    let lines: Vec<_> = looks.content.all::<CreatureLine>().collect();
    let mut name = looks.profiles.given_name().to_owned();
    visit.progress.creature.clone_from(&chosen.id);
    pages.open("hatching")?.dialog(860.0, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.title(&visit.journey.name);
        ui.note(format!("Choose your egg. {}", chosen.about));
        ui.cells(lines.len(), if tall { 3 } else { 6 }, |ui, index| {
            let (line, form) = (lines[index], &lines[index].forms[1]);
            let button = Button::new("").height(128.0).selected(line.id == chosen.id);
            if button.portraying(ui, &form.picture, &form.name, 17.0) {
                visit.progress.creature.clone_from(&line.id);
            }
        });
        difficulty(ui, &mut visit.progress);
        ui.note("Both can be changed at camp.");
        let order = if tall { [1, 2, 0] } else { [0, 1, 2] };
        ui.cells(3, if tall { 1 } else { 3 }, |ui, index| match order[index] {
            0 if Button::new("Back").pressed(ui) => commands.run_system_cached(close),
            1 => {
                ui.add_space(6.0);
                ui.text_field(&mut name, "Your name, if you like", Profiles::MAX_NAME);
            }
            2 if Button::new("Hatch").primary().pressed(ui) => {
                visit.set_out();
                commands.run_system_cached(go_on);
            }
            _ => {}
        });
    });
    if name != looks.profiles.given_name() {
        commands.queue(|world: &mut World| world.resource_mut::<Profiles>().rename(name));
    }
    Ok(())
}

/// The sums and the pace, which can be changed at any camp.
pub fn difficulty(ui: &mut Ui, progress: &mut Progress) {
    ui.note(match progress.sums {
        Sums::Young => "Sums: small numbers all the way, for about six to eight years old.",
        Sums::Standard => "Sums: from single digits to a test for a quick adult.",
        Sums::Expert => "Sums: hard from the first master on.",
    });
    ui.choice(&mut progress.sums, Sums::ALL.map(|sums| (sums, sums.name())));
    ui.note("Pace: how long you have for each.");
    ui.choice(&mut progress.pace, Pace::ALL.map(|pace| (pace, pace.name())));
}
