//! Writes what the player can see to the log, which is how the end-to-end tests steer.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use devtools::Probe;
use kit::{Frame, Lens};

use super::Play;
use crate::rules::{DireHit, Field, Giant, Player, Position, Size};

pub fn plugin(app: &mut App) {
    let due = resource_exists::<Probe>
        .and_then(in_state(Play::Running))
        .and_then(on_timer(Duration::from_millis(50)));
    app.add_systems(Update, report.in_set(Frame::View).run_if(due));
}

/// Each other creature is its offset, its radius, and whether the goal's arrow points at it.
fn report(
    player: Single<(&Position, &Size, &DireHit), With<Player>>,
    others: Query<(&Position, &Size, Option<&Giant>), Without<Player>>,
    field: Res<Field>,
    lens: Lens,
    time: Res<Time>,
) {
    let (here, size, hit) = *player;
    let seen = others.iter().filter_map(|(at, size, giant)| {
        let (offset, wanted) = (at.0 - here.0, giant.is_some_and(|it| field.goal.wants(it.0)));
        let row = (offset.x as i32, offset.y as i32, size.radius, wanted);
        (wanted || lens.visible().contains(at.0)).then_some(row)
    });
    let view = serde_json::json!({
        "time": time.elapsed_secs(),
        "at": here.0,
        "radius": size.radius,
        "stance": format!("{:?}", hit.stance),
        "others": seen.collect::<Vec<_>>(),
    });
    info!("in sight: {view}");
}
