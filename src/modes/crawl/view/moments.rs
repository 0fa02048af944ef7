//! What happens in a dungeon that a tutorial may wait for.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Rect};
use kit::{Canvas, Layer, Moment, prompts};

use super::Doing;
use crate::{MOMENTS, delve::Happening};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        prompts(MOMENTS, prompt_place).in_set(Layer::Page).run_if(in_state(Doing::Walking)),
    );
}

pub fn tell(commands: &mut Commands, happening: &Happening) {
    let moments: &[_] = match happening {
        Happening::Walked => &["walked"],
        Happening::Opened | Happening::Unlocked => &["opened"],
        Happening::Faced(_) | Happening::Attacked(_) => &["faced"],
        Happening::Loot(..) => &["looted"],
        Happening::Sign(_) => &["read"],
        Happening::Searched { found: 0 } => &["searched"],
        Happening::Searched { .. } => &["searched", "found"],
        Happening::Rested => &["rested"],
        Happening::Ended => &["arrived"],
        _ => &[],
    };
    moments.iter().for_each(|moment| commands.trigger(Moment(moment)));
}

fn prompt_place(canvas: &Canvas) -> Rect {
    let (x, y, width) =
        canvas.pick((400.0, 14.0, 610.0), (336.0, 14.0, 424.0), (12.0, 200.0, 496.0));
    canvas.place(x, y, width, 90.0)
}
