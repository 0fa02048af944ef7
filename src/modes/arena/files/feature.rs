//! The features of an arena's ground, and the discs that they are made of.

use std::ops::RangeInclusive;

use bevy::math::Vec2;
use content::Place;
use serde::{Deserialize, Serialize};

const POST_RADIUS: f32 = 20.0;
/// The most discs that all of one arena's features may come to. The built-in ones use under 200.
pub(super) const MAX_PATCHES: usize = 5000;

type Point = (f32, f32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Feature {
    Rock {
        at: Point,
        radius: f32,
    },
    Water {
        along: Vec<Point>,
        radius: f32,
    },
    Grass {
        along: Vec<Point>,
        radius: f32,
    },
    /// Posts with no more than `gap` between them: only a narrower creature gets through.
    Fence {
        along: Vec<Point>,
        gap: f32,
    },
}

#[derive(Serialize, Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Rock,
    Post,
    Water,
    Grass,
}

#[derive(Serialize, Clone, Copy)]
pub struct Patch {
    pub surface: Surface,
    pub at: [f32; 2],
    pub radius: f32,
}

impl Patch {
    pub fn centre(&self) -> Vec2 {
        self.at.into()
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.surface, Surface::Rock | Surface::Post)
    }
}

impl Feature {
    /// The feature's discs, on a field `size` across.
    pub(super) fn check(self, size: f32, at: &Place) -> Option<Vec<Patch>> {
        let measure = |field, value, range: RangeInclusive<f32>| {
            Some(at.field(field).within(value, range.clone())).filter(|value| range.contains(value))
        };
        let point = |(x, y): Point, at: &Place| {
            let inside = [x, y].iter().all(|n| (0.0..=size).contains(n));
            at.accept(
                inside
                    .then(|| Vec2::new(x, y))
                    .ok_or(format!("({x}, {y}) is not from 0 to {size}")),
            )
        };
        let path = |points| at.field("along").each(points, 1..=200, point);
        let (surface, radius, pitch, path) = match self {
            Self::Rock { at: centre, radius } => {
                let radius = measure("radius", radius, 10.0..=400.0)?;
                (Surface::Rock, radius, radius, vec![point(centre, &at.field("at"))?])
            }
            Self::Water { along, radius } => (
                Surface::Water,
                measure("radius", radius, 40.0..=600.0)?,
                radius * 0.6,
                path(along)?,
            ),
            Self::Grass { along, radius } => {
                (Surface::Grass, measure("radius", radius, 40.0..=300.0)?, radius, path(along)?)
            }
            Self::Fence { along, gap } => (
                Surface::Post,
                POST_RADIUS,
                measure("gap", gap, 0.0..=400.0)? + 2.0 * POST_RADIUS,
                path(along)?,
            ),
        };
        let between = path.windows(2).flat_map(|ends| {
            let steps = (ends[0].distance(ends[1]) / pitch).ceil() as u32;
            (1..=steps).map(move |step| ends[0].lerp(ends[1], step as f32 / steps as f32))
        });
        let centres = path[..1].iter().copied().chain(between).take(MAX_PATCHES + 1);
        Some(centres.map(|centre| Patch { surface, at: centre.into(), radius }).collect())
    }
}
