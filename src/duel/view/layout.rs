//! Where things go in a duel. Each pair is the hero's, then the monster's.

use bevy_egui::egui::{Pos2, Rect};

use crate::shell::Stage;

pub struct Layout {
    pub stats: [Rect; 2],
    pub odds: Rect,
    pub feet: [Pos2; 2],
    pub fighter_scale: f32,
    /// Between the dice of each blow.
    pub blows: [Pos2; 2],
    pub story: Rect,
    pub go: Rect,
    pub leave: Rect,
}

impl Layout {
    pub fn of(stage: &Stage) -> Self {
        if stage.tall {
            Self {
                stats: [
                    stage.place(8.0, 124.0, 246.0, 124.0),
                    stage.place(266.0, 124.0, 246.0, 124.0),
                ],
                odds: stage.place(8.0, 4.0, 504.0, 112.0),
                feet: [stage.point(130.0, 700.0), stage.point(390.0, 700.0)],
                fighter_scale: 0.64,
                blows: [stage.point(260.0, 318.0), stage.point(260.0, 432.0)],
                story: stage.place(8.0, 748.0, 504.0, 126.0),
                go: stage.place(188.0, 892.0, 324.0, 58.0),
                leave: stage.place(8.0, 892.0, 164.0, 58.0),
            }
        } else {
            Self {
                stats: [
                    stage.place(40.0, 20.0, 330.0, 132.0),
                    stage.place(910.0, 20.0, 330.0, 132.0),
                ],
                odds: stage.place(400.0, 20.0, 480.0, 118.0),
                feet: [stage.point(245.0, 484.0), stage.point(1035.0, 484.0)],
                fighter_scale: 1.0,
                blows: [stage.point(640.0, 270.0), stage.point(640.0, 392.0)],
                story: stage.place(320.0, 512.0, 640.0, 116.0),
                go: stage.place(560.0, 640.0, 280.0, 56.0),
                leave: stage.place(404.0, 640.0, 140.0, 56.0),
            }
        }
    }
}
