//! The terrain, the weather and the scenario, as layers of one scene.

use std::sync::Arc;

use bevy::prelude::*;
use content::Picture;
use kit::{Backdrop, Canvas, Drawing, Frame, Settings};

use super::{Battlefield, Draft, Redrawn};
use crate::files::Condition;

const FALLING_THINGS: usize = 110;
const ABOVE_THE_ARMIES: f32 = 400.0;

/// Part of the look of this condition.
#[derive(Component)]
struct Shows(Arc<Condition>);

/// A raindrop or a snowflake. One that leaves the screen comes back at the other side.
#[derive(Component)]
struct Falling {
    /// Its place on the screen, from 0 to 1.
    at: Vec2,
    velocity: Vec2,
}

pub fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, fall.in_set(Frame::Animate));
}

/// Replaces only the layers that have changed, since each is costly to draw.
fn dress(
    _: On<Redrawn>,
    mut commands: Commands,
    draft: Res<Draft>,
    shown: Query<(Entity, &Shows)>,
) {
    let wanted = &draft.battle.conditions;
    for (entity, shows) in &shown {
        if !wanted.iter().any(|condition| Arc::ptr_eq(condition, &shows.0)) {
            commands.entity(entity).despawn();
        }
    }
    for (layer, condition) in wanted.iter().enumerate() {
        if shown.iter().any(|(_, shows)| Arc::ptr_eq(condition, &shows.0)) {
            continue;
        }
        let part = || (Shows(condition.clone()), DespawnOnExit(Battlefield::Open));
        let bare_ground = (layer == 0).then(|| Picture::built_in("battle/terrains/plain.svg"));
        if let Some(picture) = condition.picture.clone().or(bare_ground) {
            let depth = Transform::from_xyz(0.0, 0.0, layer as f32 - 100.0);
            commands.spawn((Backdrop::of(picture, None), depth, part()));
        }
        if let Some((picture, speed)) = &condition.falling {
            for index in 0..FALLING_THINGS {
                // Steps of irrational length scatter points evenly.
                let at = (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract();
                let velocity =
                    Vec2::new(-0.24, -1.0) * speed * (0.7 + (index * index % 17) as f32 * 0.04);
                commands.spawn((
                    Falling { at, velocity },
                    Drawing::new(picture.clone(), 34.0),
                    part(),
                ));
            }
        }
    }
}

fn fall(
    time: Res<Time>,
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut things: Query<(&mut Falling, &mut Transform)>,
) {
    for (mut thing, mut transform) in &mut things {
        let step = thing.velocity * time.delta_secs() * settings.motion() / canvas.size;
        thing.at = (thing.at + step).fract_gl();
        transform.translation = ((thing.at - 0.5) * canvas.size).extend(ABOVE_THE_ARMIES);
    }
}
