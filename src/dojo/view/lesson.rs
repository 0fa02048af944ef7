//! Where a lesson's prompts stand during a bout.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Rect};

use super::card::Reading;
use crate::{
    dojo::{MOMENTS, staging::Dojo},
    shell::{Layer, Stage, prompts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        prompts(MOMENTS, lectern)
            .in_set(Layer::Page)
            .run_if(in_state(Dojo::Fighting).and_then(in_state(Reading::Closed))),
    );
}

fn lectern(stage: &Stage) -> Rect {
    // A long phone has room below the buttons, where the prompt hides nothing.
    let below = stage.place(12.0, 960.0, 496.0, 74.0);
    if stage.tall && stage.rect().contains_rect(below) {
        return below;
    }
    let (x, y, width) =
        stage.pick((30.0, 600.0, 560.0), (10.0, 416.0, 380.0), (12.0, 444.0, 496.0));
    stage.place(x, y, width, 94.0)
}
