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
    pub pause: Rect,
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
                go: stage.place(250.0, 884.0, 262.0, 58.0),
                leave: stage.place(74.0, 884.0, 164.0, 58.0),
                pause: stage.place(8.0, 884.0, 54.0, 58.0),
            }
        } else if stage.low {
            Self {
                stats: [8.0, 684.0].map(|x| stage.place(x, 6.0, 268.0, 116.0)),
                odds: stage.place(286.0, 6.0, 388.0, 106.0),
                feet: [stage.point(150.0, 374.0), stage.point(810.0, 374.0)],
                fighter_scale: 0.72,
                blows: [stage.point(480.0, 218.0), stage.point(480.0, 326.0)],
                story: stage.place(8.0, 388.0, 650.0, 124.0),
                go: stage.place(672.0, 456.0, 280.0, 58.0),
                leave: stage.place(672.0, 384.0, 214.0, 50.0),
                pause: stage.place(898.0, 384.0, 54.0, 50.0),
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
                pause: stage.place(856.0, 640.0, 54.0, 56.0),
            }
        }
    }
}
