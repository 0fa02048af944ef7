//! The arena without a window: for the command line, tests and tuning.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;

pub use super::{
    replay::hex,
    rules::{Ending, Start},
};
use crate::{
    Level, Quest, QuestOutcome, Replay, Temperament,
    rules::{
        self, Brain, CreatureId, Defeat, DireHit, Evolved, Giant, Player, Position, Run, Size,
        Stance, Steering, TICKS_A_SECOND, Tick,
    },
};

pub struct Simulation {
    pub world: World,
    start: Start,
    pub defeats: u64,
}

impl Simulation {
    pub fn new(start: Start) -> Self {
        bevy::tasks::ComputeTaskPool::get_or_init(default);
        let mut app = App::new();
        app.add_plugins(rules::plugin);
        let mut world = std::mem::take(app.world_mut());
        rules::start(&mut world, &start);
        Self { world, start, defeats: 0 }
    }

    /// A run in which a simulated player with this temperament steers.
    pub fn piloted(level: &Level, line: usize, pilot: &Arc<Temperament>, seed: u64) -> Self {
        let mut simulation =
            Self::new(Start { level: Arc::new(level.clone()), seed, player: Some(line) });
        // The pilot is no part of the content that a replay of the run depends on.
        let mut with_pilot = level.clone();
        with_pilot.temperaments.push((pilot.clone(), 0));
        let brain = Brain::bundle(level.temperaments.len(), &pilot.habits, !seed, 0);
        let world = &mut simulation.world;
        world.insert_resource(rules::Field(Arc::new(with_pilot)));
        if let Ok(player) = world.query_filtered::<Entity, With<Player>>().single(world) {
            world.entity_mut(player).insert(brain);
        }
        simulation
    }

    pub fn step(&mut self) {
        self.world.run_schedule(Tick);
        let mut defeats = self.world.resource_mut::<Messages<Defeat>>();
        self.defeats += defeats.iter_current_update_messages().len() as u64;
        // What an `App` does between frames, without which these would grow for ever.
        defeats.update();
        self.world.resource_mut::<Messages<Evolved>>().update();
        self.world.clear_trackers();
    }

    pub fn run(&self) -> &Run {
        self.world.resource()
    }

    pub fn hash(&mut self) -> String {
        hex(rules::hash(&mut self.world))
    }

    /// From the smallest up.
    pub fn radii(&mut self) -> Vec<f32> {
        let mut radii: Vec<_> =
            self.world.query::<&Size>().iter(&self.world).map(|size| size.radius).collect();
        radii.sort_by(f32::total_cmp);
        radii
    }

    pub fn capture(&mut self, name: &str) -> Replay {
        Replay::capture(&mut self.world, &self.start, name)
    }

    /// Plays a replay's inputs, and returns the run that they now give.
    pub fn replay(start: Start, replay: &Replay) -> Replay {
        let mut simulation = Self::new(start);
        for intent in replay.intents() {
            if simulation.run().ending.is_none() {
                simulation.world.insert_resource(Steering(intent));
                simulation.step();
            }
        }
        simulation.capture(&replay.name)
    }

    /// Plays until the run ends or `ticks` have passed.
    pub fn play_out(&mut self, ticks: u32) -> RunStats {
        let (mut stats, mut stance) = (RunStats::default(), Stance::Ready);
        let mut player = self.world.query_filtered::<&DireHit, With<Player>>();
        while self.run().ending.is_none() && self.run().tick < ticks {
            self.step();
            let now = player.single(&self.world).map_or(stance, |hit| hit.stance);
            stats.strikes +=
                u32::from(now == Stance::WindUp && std::mem::replace(&mut stance, now) != now);
            stance = now;
            stats.seconds = self.run().tick as f32 / TICKS_A_SECOND as f32;
            let form = self.start.level.tuning.form_at(self.run().radius);
            stats.evolved_at.resize(form.into(), stats.seconds);
        }
        let run = self.run();
        RunStats {
            won: run.ending == Some(Ending::Won),
            score: run.score,
            upsets: run.upsets,
            ..stats
        }
    }
}

/// A simulated player's try at a quest. It follows the arrow to the nearest giant that it must fell,
/// and walks away after `patience` seconds.
pub fn attempt(quest: &Quest, pilot: &Arc<Temperament>, patience: u32) -> QuestOutcome {
    let level = &quest.level;
    let mut simulation = Simulation::piloted(level, level.line(&quest.creature), pilot, quest.seed);
    let mut giants = simulation.world.query::<(&Giant, &CreatureId, &Position)>();
    let mut player = simulation.world.query_filtered::<(&mut Brain, &Position), With<Player>>();
    while simulation.run().ending.is_none() && simulation.run().tick < patience * TICKS_A_SECOND {
        let world = &mut simulation.world;
        let wanted = giants.iter(world).filter(|(giant, ..)| level.goal.wants(giant.0));
        let wanted: Vec<_> = wanted.map(|(_, id, at)| (*id, at.0)).collect();
        if let Ok((mut brain, here)) = player.single_mut(world) {
            brain.goal_giant =
                wanted.into_iter().min_by_key(|(id, at)| (at.distance(here.0) as u32, *id));
        }
        simulation.step();
    }
    QuestOutcome::of(simulation.run(), level)
}

/// How a simulated player fared in one run.
#[derive(Serialize, Default)]
pub struct RunStats {
    pub seconds: f32,
    /// The time of each evolution.
    pub evolved_at: Vec<f32>,
    pub score: f32,
    pub strikes: u32,
    pub upsets: u32,
    pub won: bool,
}
