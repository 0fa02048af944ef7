//! Where things go in a duel. Each pair is the hero's, then the monster's.

use bevy_egui::egui::{Pos2, Rect};
use kit::Canvas;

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
    pub fn of(canvas: &Canvas) -> Self {
        if canvas.tall {
            Self {
                stats: [
                    canvas.place(8.0, 124.0, 246.0, 124.0),
                    canvas.place(266.0, 124.0, 246.0, 124.0),
                ],
                odds: canvas.place(8.0, 4.0, 504.0, 112.0),
                feet: [canvas.point(130.0, 700.0), canvas.point(390.0, 700.0)],
                fighter_scale: 0.64,
                blows: [canvas.point(260.0, 318.0), canvas.point(260.0, 432.0)],
                story: canvas.place(8.0, 748.0, 504.0, 126.0),
                go: canvas.place(250.0, 884.0, 262.0, 58.0),
                leave: canvas.place(74.0, 884.0, 164.0, 58.0),
                pause: canvas.place(8.0, 884.0, 54.0, 58.0),
            }
        } else if canvas.low {
            Self {
                stats: [8.0, 684.0].map(|x| canvas.place(x, 6.0, 268.0, 116.0)),
                odds: canvas.place(286.0, 6.0, 388.0, 106.0),
                feet: [canvas.point(150.0, 374.0), canvas.point(810.0, 374.0)],
                fighter_scale: 0.72,
                blows: [canvas.point(480.0, 218.0), canvas.point(480.0, 326.0)],
                story: canvas.place(8.0, 388.0, 650.0, 124.0),
                go: canvas.place(672.0, 456.0, 280.0, 58.0),
                leave: canvas.place(672.0, 384.0, 214.0, 50.0),
                pause: canvas.place(898.0, 384.0, 54.0, 50.0),
            }
        } else {
            Self {
                stats: [
                    canvas.place(40.0, 20.0, 330.0, 132.0),
                    canvas.place(910.0, 20.0, 330.0, 132.0),
                ],
                odds: canvas.place(400.0, 20.0, 480.0, 118.0),
                feet: [canvas.point(245.0, 484.0), canvas.point(1035.0, 484.0)],
                fighter_scale: 1.0,
                blows: [canvas.point(640.0, 270.0), canvas.point(640.0, 392.0)],
                story: canvas.place(320.0, 512.0, 640.0, 116.0),
                go: canvas.place(560.0, 640.0, 280.0, 56.0),
                leave: canvas.place(404.0, 640.0, 140.0, 56.0),
                pause: canvas.place(856.0, 640.0, 54.0, 56.0),
            }
        }
    }
}
