//! Where the field is on the screen, and ways to divide up a card.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use kit::{
    Backdrop, Canvas,
    ui::{Button, Widgets},
};

use crate::terms::Side;

const GAP: f32 = 8.0;

/// The ground that the armies stand on.
pub struct Field {
    canvas: Canvas,
    half_width: f32,
    pub figure_scale: f32,
}

impl Field {
    pub fn of(canvas: &Canvas) -> Self {
        Self {
            canvas: *canvas,
            half_width: canvas.pick(620.0, 470.0, 262.0),
            figure_scale: canvas.pick(1.0, 0.8, 0.78),
        }
    }

    /// A place on a side's half: `out` from 0 at the middle to 1 at the edge, and `down` the scene.
    pub fn spot(&self, side: Side, out: f32, down: f32) -> Vec2 {
        let y = Backdrop::anchor(&self.canvas, 0.0, down).y;
        Vec2::new(-forwards(side) * out * self.half_width, y)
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
