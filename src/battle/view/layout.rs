//! Where the field is on the screen, and ways to divide up a card.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    battle::terms::Side,
    shell::{
        Stage,
        ui::{Button, Widgets},
    },
};

/// In the upright layout, how far down the scene reaches.
pub const UPRIGHT_END: f32 = 660.0;
const GAP: f32 = 8.0;

/// The ground that the armies stand on.
pub struct Field {
    /// The middle of the scene, in the world.
    centre: Vec2,
    /// World units to one of the scene's 1280 × 720.
    zoom: f32,
    half_width: f32,
    pub figure_scale: f32,
}

impl Field {
    pub fn of(stage: &Stage) -> Self {
        let height = if stage.tall { stage.point(0.0, UPRIGHT_END).y } else { stage.size.y };
        Self {
            centre: Vec2::new(0.0, (stage.size.y - height) / 2.0),
            zoom: (stage.size.x / 1280.0).max(height / 720.0),
            half_width: if stage.tall { 262.0 } else { 620.0 },
            figure_scale: if stage.tall { 0.68 } else { 1.0 },
        }
    }

    /// A place on a side's half: `out` from 0 at the middle to 1 at the edge, and `down` the scene.
    pub fn spot(&self, side: Side, out: f32, down: f32) -> Vec2 {
        self.centre + Vec2::new(-forwards(side) * out * self.half_width, (360.0 - down) * self.zoom)
    }
}

/// The way that a side faces along x.
pub fn forwards(side: Side) -> f32 {
    [1.0, -1.0][side]
}

/// Divides `row` into cells of these widths. Those of width 0 share what is left.
pub fn split<const N: usize>(row: egui::Rect, widths: [f32; N]) -> [egui::Rect; N] {
    let spare = row.width() - widths.iter().sum::<f32>() - GAP * (N - 1) as f32;
    let share = spare / widths.iter().filter(|width| **width == 0.0).count() as f32;
    let mut left = row.min.x;
    widths.map(|width| {
        let right = left + if width == 0.0 { share } else { width };
        let cell = egui::Rect::from_x_y_ranges(left..=right, row.y_range());
        left = right + GAP;
        cell
    })
}

/// Shows a button that fills `cell`. Unlike one placed with `at`, it may be one of a column of twins.
pub fn press(ui: &mut Ui, cell: egui::Rect, button: Button) -> bool {
    let mut pressed = false;
    ui.within(cell, |ui| pressed = button.centred().height(cell.height()).pressed(ui));
    pressed
}
