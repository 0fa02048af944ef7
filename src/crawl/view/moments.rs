//! What happens in a dungeon that a lesson may wait for.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Rect};

use super::Doing;
use crate::{
    crawl::delve::Happening,
    shell::{Layer, Moment, Stage, prompts},
};

pub const MOMENTS: &[&str] =
    &["walked", "opened", "faced", "looted", "read", "searched", "found", "rested", "arrived"];

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        prompts(MOMENTS, lectern).in_set(Layer::Page).run_if(in_state(Doing::Walking)),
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

fn lectern(stage: &Stage) -> Rect {
    let (x, y, width) =
        stage.pick((400.0, 14.0, 610.0), (336.0, 14.0, 424.0), (12.0, 200.0, 496.0));
    stage.place(x, y, width, 90.0)
}
