//! Filling the field, and refilling it as creatures fall.

#![expect(clippy::disallowed_types, reason = "its set is looked into, and never gone through")]

use bevy::{ecs::bundle::NoBundleEffect, platform::collections::HashSet, prelude::*};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Brain, Collider, CreatureId, Defeat, DireHit, Evolution, Field, Giant, Grid, Ground, Intent,
    Player, Position, Run, Score, Size, Start, Velocity, ticks,
};
use crate::files::Level;

/// The clear space around a hatchling.
const ELBOW_ROOM: f32 = 30.0;
/// How far from the player's edge bots and giants appear.
const BOT_DISTANCE: f32 = 350.0;
const GIANT_DISTANCE: f32 = 800.0;
/// Places tried for one hatchling in one tick. One that finds none waits for the next.
const TRIES: usize = 20;

#[derive(Resource)]
pub struct Nursery {
    rng: Xoshiro256PlusPlus,
    next_id: u32,
    bots_due: u32,
    giants_due: Vec<usize>,
    /// Squares of a lattice in which this tick's hatchlings lie. They are not in the grid yet.
    taken: HashSet<IVec2>,
}

/// The components that every creature has.
pub fn creature(
    level: &Level,
    id: u32,
    line: usize,
    at: Vec2,
    radius: f32,
) -> impl Bundle<Effect: NoBundleEffect> + use<> {
    (
        (CreatureId(id), Position(at), Velocity::default(), Size { radius }, Score(radius)),
        Evolution { line: line as u16, form: level.tuning.form_at(radius) },
        (Collider::default(), DireHit::default(), Intent::default()),
    )
}

/// The places that are free for a hatchling.
struct Room<'a> {
    level: &'a Level,
    ground: &'a Ground,
    grid: &'a Grid,
    player: Option<(Vec2, f32)>,
}

impl Room<'_> {
    fn is_free(&self, at: Vec2, radius: f32, from_player: f32) -> bool {
        let clear =
            |centre: Vec2, other: f32, gap: f32| at.distance(centre) >= radius + other + gap;
        // In a field too small to keep its distance, a hatchling only keeps its elbow room.
        let from_player = from_player.min(self.level.side / 4.0);
        self.player.is_none_or(|(centre, size)| clear(centre, size, from_player))
            && self.ground.obstacle(at, radius).is_none()
            && (self.grid.around(at, radius + self.level.cap + ELBOW_ROOM))
                .all(|other| clear(other.centre, other.radius, ELBOW_ROOM))
    }
}

impl Nursery {
    fn find_place(&mut self, room: &Room, radius: f32, from_player: f32) -> Option<Vec2> {
        let pitch = room.level.tuning.bot_radius.end() + ELBOW_ROOM;
        (0..TRIES).find_map(|_| {
            let at = Vec2::from(
                [(); 2].map(|()| self.rng.random_range(radius..=room.level.side - radius)),
            );
            let [low, high] = [at - radius, at + radius].map(|corner| (corner / pitch).as_ivec2());
            let squares =
                (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec2::new(x, y)));
            let free = squares.clone().all(|square| !self.taken.contains(&square))
                && room.is_free(at, radius, from_player);
            free.then(|| self.taken.extend(squares)).map(|()| at)
        })
    }

    fn bot(
        &mut self,
        level: &Level,
        line: usize,
        temperament: usize,
        at: Vec2,
        radius: f32,
        tick: u32,
    ) -> impl Bundle<Effect: NoBundleEffect> + use<> {
        self.next_id += 1;
        let habits = &level.temperaments[temperament].0.habits;
        (
            creature(level, self.next_id, line, at, radius),
            Brain::bundle(temperament, habits, self.rng.next_u64(), tick),
        )
    }

    fn any_temperament(&mut self, level: &Level) -> usize {
        let shares = || level.temperaments.iter().map(|(_, share)| *share);
        let mut draw = self.rng.random_range(0..shares().sum::<u32>());
        shares()
            .position(|share| draw.checked_sub(share).map(|rest| draw = rest).is_none())
            .unwrap_or(0)
    }

    fn hatch(&mut self, commands: &mut Commands, room: &Room, tick: u32) {
        let level = room.level;
        for index in std::mem::take(&mut self.giants_due) {
            let giant = &level.giants[index];
            match self.find_place(room, giant.radius, GIANT_DISTANCE) {
                Some(at) => {
                    let bot =
                        self.bot(level, giant.line, giant.temperament, at, giant.radius, tick);
                    commands.spawn((Giant(index), bot));
                }
                None => self.giants_due.push(index),
            }
        }
        let mut bots = Vec::with_capacity(self.bots_due as usize);
        for _ in 0..self.bots_due {
            let radius = self.rng.random_range(level.tuning.bot_radius.clone());
            if let Some(at) = self.find_place(room, radius, BOT_DISTANCE) {
                let line = self.rng.random_range(0..level.lines.len() as u32) as usize;
                let temperament = self.any_temperament(level);
                bots.push(self.bot(level, line, temperament, at, radius, tick));
            }
        }
        self.bots_due -= bots.len() as u32;
        self.taken = HashSet::default();
        commands.spawn_batch(bots);
    }
}

pub fn populate(world: &mut World, start: &Start) {
    let level = &*start.level;
    let giants = level.giants.len().min(level.creatures as usize / 2);
    let mut nursery = Nursery {
        rng: Xoshiro256PlusPlus::seed_from_u64(start.seed),
        next_id: 0,
        bots_due: level.creatures - giants as u32 - u32::from(start.player.is_some()),
        giants_due: (0..giants).collect(),
        taken: HashSet::default(),
    };
    let mut queue = bevy::ecs::world::CommandQueue::default();
    let mut commands = Commands::new(&mut queue, world);
    let mut room = Room { level, ground: world.resource(), grid: world.resource(), player: None };
    if let Some(line) = start.player {
        let radius = level.tuning.egg_radius;
        // It starts in the open, well away from the edge.
        let middle = Vec2::splat(level.side / 2.0);
        let mut places = (0..TRIES)
            .map(|_| middle * Vec2::from([(); 2].map(|()| nursery.rng.random_range(0.5..1.5))));
        let at = places.find(|at| room.is_free(*at, 3.0 * radius, 0.0)).unwrap_or(middle);
        let protected = Collider { protection: ticks(level.tuning.protection), ..default() };
        commands.spawn((Player, creature(level, 0, line, at, radius))).insert(protected);
        room.player = Some((at, radius));
    }
    nursery.hatch(&mut commands, &room, 0);
    queue.apply(world);
    world.insert_resource(nursery);
}

pub fn refill(
    mut commands: Commands,
    mut nursery: ResMut<Nursery>,
    mut defeats: MessageReader<Defeat>,
    (field, ground, grid, run): (Res<Field>, Res<Ground>, Res<Grid>, Res<Run>),
    player: Query<(&Position, &Size), With<Player>>,
) {
    for Defeat { winner, loser, .. } in defeats.read() {
        match loser.giant {
            // The player's quarry comes back if anyone else fells it.
            Some(giant) if field.goal.wants(giant) && !winner.player => {
                nursery.giants_due.push(giant)
            }
            _ => nursery.bots_due += 1,
        }
    }
    if nursery.bots_due > 0 || !nursery.giants_due.is_empty() {
        let player = player.single().ok().map(|(at, size)| (at.0, size.radius));
        nursery.hatch(
            &mut commands,
            &Room { level: &field, ground: &ground, grid: &grid, player },
            run.tick,
        );
    }
}
