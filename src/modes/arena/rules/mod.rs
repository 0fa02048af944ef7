//! The arena's rules: a chain of systems that runs 60 times a second.
//!
//! The outcome must not depend on the platform, on the number of threads or on the order of a
//! query. So parallel systems change only the creature in hand, each bot draws from a random stream
//! of its own, contacts are settled in the order of creatures' ids, and the only arithmetic is what
//! IEEE 754 defines exactly: no sines and no powers.

mod brain;
mod contact;
mod creature;
mod dire_hit;
mod grid;
mod ground;
mod hatch;
mod motion;
mod run;

use std::{ops::Deref, sync::Arc};

use bevy::{
    ecs::{
        batching::BatchingStrategy,
        query::{IterQueryData, QueryFilter, QueryItem},
        schedule::{ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
};
use xxhash_rust::xxh64::Xxh64;

use crate::files::Level;
pub use brain::Brain;
pub use contact::{Defeat, Evolved};
pub use creature::{
    Collider, CreatureId, Evolution, Giant, Intent, Player, Position, Score, Size, Velocity,
};
pub use dire_hit::{DireHit, Stance};
pub use grid::Grid;
pub use ground::Ground;
#[cfg(test)]
pub use hatch::creature;
pub use run::{Ending, Input, MAX_TICKS, Run, Steering};

/// Goes up with any change that could alter a run. A test of a recorded run catches one.
pub const VERSION: u32 = 1;
pub const TICKS_A_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_A_SECOND as f32;
/// With fewer creatures than this, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 4000;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The level being played.
#[derive(Resource)]
pub struct Field(pub Arc<Level>);

impl Deref for Field {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

/// Everything but the player's inputs that decides a run.
#[derive(Clone)]
pub struct Start {
    pub level: Arc<Level>,
    pub seed: u64,
    /// The player's line, as an index into the level's. Without one there are only bots.
    pub player: Option<usize>,
}

pub fn plugin(app: &mut App) {
    let mut tick = Schedule::new(Tick);
    // The systems form a chain. Those with much to do share it out themselves.
    tick.set_executor(SingleThreadedExecutor::new()).add_systems(
        (
            (run::obey_player, brain::think, run::record_input).chain(),
            (dire_hit::advance, motion::travel, grid::index).chain(),
            (contact::settle, contact::evolve, run::judge, hatch::refill).chain(),
        )
            .chain_ignore_deferred(),
    );
    app.add_schedule(tick).add_message::<Defeat>().add_message::<Evolved>();
}

/// Clears the field and fills it anew.
pub fn start(world: &mut World, start: &Start) {
    clear(world);
    world.insert_resource(Field(start.level.clone()));
    world.insert_resource(Ground::new(&start.level));
    world.insert_resource(Grid::new(start.level.side));
    world.insert_resource(Run::default());
    world.insert_resource(Steering::default());
    hatch::populate(world, start);
}

/// Takes away all that [`start`] put in.
pub fn stop(world: &mut World) {
    clear(world);
    world.remove_resource::<Field>();
    world.remove_resource::<Ground>();
    world.remove_resource::<Grid>();
    world.remove_resource::<Run>();
    world.remove_resource::<Steering>();
    world.remove_resource::<hatch::Nursery>();
}

pub fn clear(world: &mut World) {
    let creatures: Vec<_> =
        world.query_filtered::<Entity, With<CreatureId>>().iter(world).collect();
    for creature in creatures {
        world.despawn(creature);
    }
}

/// A hash of where and how large every creature is.
pub fn hash(world: &mut World) -> u64 {
    let mut creatures = world.query::<(&CreatureId, &Position, &Size, &Score)>();
    let bits = |(id, at, size, score): (&CreatureId, &Position, &Size, &Score)| {
        // Adding zero turns −0 into 0, since platforms differ in which of them `max` returns.
        [
            id.0,
            (at.x + 0.0).to_bits(),
            (at.y + 0.0).to_bits(),
            size.radius.to_bits(),
            score.0.to_bits(),
        ]
    };
    let mut rows: Vec<_> = creatures.iter(world).map(bits).collect();
    rows.sort_unstable();
    let mut hasher = Xxh64::new(0);
    rows.as_flattened().iter().for_each(|word| hasher.update(&word.to_le_bytes()));
    hasher.digest()
}

/// The nearest whole number of ticks, and at least one.
fn ticks(seconds: f32) -> u16 {
    ((seconds * TICKS_A_SECOND as f32 + 0.5) as u16).max(1)
}

/// Runs `work` on every creature of a query, on all cores if there are many.
fn for_each_creature<D: IterQueryData, F: QueryFilter>(
    field: &Field,
    creatures: &mut Query<D, F>,
    work: impl Fn(QueryItem<D>) + Send + Sync + Clone,
) {
    if (field.creatures as usize) < WORTH_SHARING {
        creatures.iter_mut().for_each(work);
    } else {
        creatures
            .par_iter_mut()
            .batching_strategy(BatchingStrategy::new().batches_per_thread(4))
            .for_each(work);
    }
}
