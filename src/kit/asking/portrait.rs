//! Whoever is asking, and the scene that they stand in.

use bevy::prelude::*;
use content::Picture;

use super::layout::{Layout, SCENE_END};
use crate::{Backdrop, Canvas, Drawing, Figure, Frame, PlaySound, Sound};

const POINTS: f32 = 540.0;
const FEET: f32 = 490.0 / 520.0;

#[derive(Component)]
pub struct Portrait {
    pub pose: &'static str,
    poses: &'static [&'static str],
}

impl Portrait {
    /// In the first of its `poses`.
    pub fn of(picture: &Picture, poses: &'static [&'static str]) -> impl Bundle {
        let drawing = Drawing::new(picture.clone(), POINTS).with_poses(poses);
        (Self { pose: poses[0], poses }, drawing, Figure::standing(FEET, 0.4))
    }

    pub fn scene(picture: &Picture) -> impl Bundle {
        Backdrop::of(picture.clone(), Some(SCENE_END))
    }

    /// Where a blow lands, in the world.
    pub fn chest(canvas: &Canvas) -> Vec2 {
        let layout = Layout::of(canvas);
        canvas.world(layout.feet) + Vec2::Y * 250.0 * layout.portrait_scale
    }
}

/// The sound of a right answer. A streak climbs the scale, a semitone at a time, for an octave.
pub fn chime(commands: &mut Commands, streak: u32) {
    let semitones = streak.saturating_sub(1).min(12);
    commands.play_as(Sound::Right, 2.0_f32.powf(semitones as f32 / 12.0), 1.0);
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, place.after(Frame::View).before(Frame::Animate));
}

fn place(mut portraits: Query<(&Portrait, &mut Drawing, &mut Figure)>, canvas: Res<Canvas>) {
    for (portrait, mut drawing, mut figure) in &mut portraits {
        let layout = Layout::of(&canvas);
        drawing.pose = portrait.poses.iter().position(|pose| *pose == portrait.pose).unwrap_or(0);
        (figure.at, figure.scale) = (canvas.world(layout.feet), layout.portrait_scale);
    }
}
