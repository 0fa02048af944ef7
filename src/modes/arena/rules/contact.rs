//! What happens when two creatures touch: one is defeated, and the other grows and may evolve.

use std::cmp::Ordering;

use bevy::{
    ecs::query::QueryData,
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSlice},
};

use super::{
    Collider, CreatureId, DireHit, Evolution, Field, Giant, Grid, Player, Position, Score, Size,
    Stance, Velocity, WORTH_SHARING, grid::Circle,
};

/// A creature as it was when a contest ended.
#[derive(Clone, Copy, Debug)]
pub struct Contestant {
    pub entity: Entity,
    pub id: CreatureId,
    pub at: Vec2,
    pub radius: f32,
    pub evolution: Evolution,
    pub giant: Option<usize>,
    pub player: bool,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Defeat {
    pub winner: Contestant,
    pub loser: Contestant,
    pub prize: f32,
}

impl Defeat {
    /// Whether it took a Dire Hit.
    pub fn is_upset(&self) -> bool {
        self.winner.radius <= self.loser.radius
    }
}

#[derive(Message)]
pub struct Evolved(pub Entity);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Contender {
    entity: Entity,
    id: &'static CreatureId,
    at: &'static mut Position,
    velocity: &'static mut Velocity,
    size: &'static mut Size,
    score: &'static mut Score,
    hit: &'static mut DireHit,
    collider: &'static mut Collider,
    evolution: &'static Evolution,
    giant: Option<&'static Giant>,
    player: Has<Player>,
}

impl ContenderItem<'_, '_> {
    /// A lone active Dire Hit wins, and otherwise the larger creature does.
    fn against(&self, other: &Self) -> Ordering {
        let active = |creature: &Self| creature.hit.stance == Stance::Active;
        active(self).cmp(&active(other)).then(self.size.radius.total_cmp(&other.size.radius))
    }

    fn contestant(&self) -> Contestant {
        Contestant {
            entity: self.entity,
            id: *self.id,
            at: self.at.0,
            radius: self.size.radius,
            evolution: *self.evolution,
            giant: self.giant.map(|giant| giant.0),
            player: self.player,
        }
    }

    fn defeat(&mut self, loser: &mut Self, field: &Field) -> Defeat {
        let (radius, knack) =
            (self.size.radius, field.lines[usize::from(self.evolution.line)].knack);
        let prize = field.tuning.prize(radius, loser.size.radius) * knack.growth;
        let defeat = Defeat { winner: self.contestant(), loser: loser.contestant(), prize };
        let taper = field.tuning.taper_at(radius, field.cap);
        self.size.radius = (radius + prize * taper).min(field.cap);
        self.score.0 += prize;
        self.hit.landed |= self.hit.stance == Stance::Active;
        loser.collider.defeated = true;
        defeat
    }

    /// Equal masses trade their speeds along the line between them.
    fn bounce(&mut self, other: &mut Self) {
        let between = other.at.0 - self.at.0;
        let way = between.normalize_or(Vec2::X);
        let closing = way * (self.velocity.0 - other.velocity.0).dot(way).max(0.0);
        let overlap = way * (self.size.radius - between.length() / 2.0).max(0.0);
        (self.velocity.0, other.velocity.0) =
            (self.velocity.0 - closing, other.velocity.0 + closing);
        (self.at.0, other.at.0) = (self.at.0 - overlap, other.at.0 + overlap);
    }
}

pub fn settle(
    mut commands: Commands,
    field: Res<Field>,
    mut grid: ResMut<Grid>,
    mut creatures: Query<Contender>,
    mut defeats: MessageWriter<Defeat>,
) -> Result {
    for pair in overlaps(&grid) {
        let [a, b] = creatures.get_many_mut(pair.map(|circle| grid.body(&circle).entity))?;
        if a.collider.defeated || b.collider.defeated {
            continue;
        }
        let (mut winner, mut loser, lost) = match a.against(&b) {
            Ordering::Greater => (a, b, pair[1]),
            Ordering::Less => (b, a, pair[0]),
            Ordering::Equal => {
                { a }.bounce(&mut { b });
                continue;
            }
        };
        if loser.collider.protection == 0 {
            defeats.write(winner.defeat(&mut loser, &field));
            grid.mark_defeated(&lost);
            commands.entity(loser.entity).despawn();
        }
    }
    Ok(())
}

/// Every pair of overlapping creatures, in the order of their ids.
fn overlaps(grid: &Grid) -> Vec<[Circle; 2]> {
    let all = grid.circles();
    let share = if all.len() < WORTH_SHARING { all.len() } else { all.len().div_ceil(8) };
    let search = |number: usize, circles: &[Circle]| {
        let (first, mut pairs) = (number * share, Vec::new());
        (first..first + circles.len()).for_each(|index| grid.find_overlaps(index, &mut pairs));
        pairs
    };
    let mut pairs = if share == all.len() {
        search(0, all)
    } else {
        all.par_chunk_map(ComputeTaskPool::get(), share, search).concat()
    };
    let ids = |pair: &[Circle; 2]| pair.map(|circle| grid.body(&circle).id);
    pairs.iter_mut().for_each(|pair| pair.sort_by_key(|circle| grid.body(circle).id));
    pairs.sort_by_cached_key(ids);
    // Creatures of one size find each other.
    pairs.dedup_by_key(|pair| ids(pair));
    pairs
}

pub fn evolve(
    field: Res<Field>,
    mut defeats: MessageReader<Defeat>,
    mut creatures: Query<(&Size, &mut Evolution)>,
    mut evolved: MessageWriter<Evolved>,
) {
    for winner in defeats.read().map(|defeat| defeat.winner.entity) {
        if let Ok((size, mut evolution)) = creatures.get_mut(winner)
            && field.tuning.form_at(size.radius) > evolution.form
        {
            evolution.form = field.tuning.form_at(size.radius);
            evolved.write(Evolved(winner));
        }
    }
}
