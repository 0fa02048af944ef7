//! How a lesson or a sprint went.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use kit::{
    Layer, Narrate,
    asking::{Reading, ShowCard, beside_portrait, card_button, headline},
    ui::{Button, Pages, Widgets},
};
use mode::Scoped;
use sums::Card;

use super::{Practice, teacher::Teacher};

#[derive(Resource)]
pub struct Summary {
    pub title: &'static str,
    pub figure: String,
    pub detail: String,
    /// The main button's label, and where it leads.
    pub again: (&'static str, Practice),
    pub card: Card,
}

impl Summary {
    pub fn show(self, commands: &mut Commands) {
        info!("{}: {}", self.title, self.figure);
        commands.trigger(Narrate(format!("{}: {}. {}", self.title, self.figure, self.detail)));
        commands.insert_during(Practice::Summary, self);
        commands.set_state(Practice::Summary);
    }
}

pub fn plugin(app: &mut App) {
    let shown = in_state(Practice::Summary).and_then(in_state(Reading::Closed));
    app.add_systems(EguiPrimaryContextPass, screen.in_set(Layer::Page).run_if(shown));
}

fn screen(
    mut commands: Commands,
    mut pages: Pages,
    summary: Res<Summary>,
    teacher: Res<Teacher>,
) -> Result {
    beside_portrait(&mut pages, "summary", |ui| {
        ui.title(summary.title);
        ui.body(format!("“{}”", teacher.speech()));
        headline(ui, &summary.figure, &summary.detail);
        let (label, next) = summary.again;
        if Button::new(label).primary().pressed(ui) {
            commands.set_state(next);
        }
        ui.cells(2, 2, |ui, button| match button {
            0 if card_button().pressed(ui) => commands.trigger(ShowCard(summary.card.clone())),
            1 if Button::new("Back").pressed(ui) => commands.set_state(Practice::Hall),
            _ => {}
        });
    })
}
