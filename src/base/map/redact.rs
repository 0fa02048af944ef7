//! The player view: a copy of a map with everything secret taken out, so that it cannot leak.

use std::sync::Arc;

use bevy::math::IRect;

use crate::{
    Chunk, Edge, EdgeAt, Floor, Fog, Light, Loot, Map, Side, Thing, ThingKind, Token, cells_in,
    paint,
};

/// Players learn only which quarter of its health a token is in.
const HEALTH_STEPS: u32 = 4;

/// A map's player view, and the map that it was made from.
#[derive(Clone)]
pub struct PlayerView {
    source: Map,
    pub shown: Map,
}

impl PlayerView {
    pub fn of(map: &Map) -> Self {
        Self::build(map, None)
    }

    /// The same as [`Self::of`], but redoing only what has changed.
    pub fn follow(&mut self, map: &Map) {
        *self = Self::build(map, Some(&*self).filter(|last| last.source.size() == map.size()));
    }

    pub fn is_of(&self, map: &Map) -> bool {
        self.source == *map
    }

    fn build(map: &Map, last: Option<&Self>) -> Self {
        let floors = map.floors.iter().enumerate().map(|(index, floor)| {
            match last
                .and_then(|last| last.source.floors.get(index).zip(last.shown.floors.get(index)))
            {
                Some((source, shown)) if Arc::ptr_eq(source, floor) => shown.clone(),
                last => {
                    Arc::new(redact_floor(floor, last.map(|(source, shown)| (&**source, &**shown))))
                }
            }
        });
        let mut shown = Map { floors: floors.collect(), ..Map::new(&map.name, map.size()) };
        let tokens = shown.floors.iter().flat_map(|floor| &floor.tokens);
        let pictures = tokens.filter_map(|token| map.pictures.get_key_value(&token.picture));
        shown.pictures =
            Arc::new(pictures.map(|(name, picture)| (name.clone(), picture.clone())).collect());
        Self { source: map.clone(), shown }
    }
}

fn redact_floor(floor: &Floor, last: Option<(&Floor, &Floor)>) -> Floor {
    let fog = |at| floor.cells.get(at).fog;
    let last = last.filter(|(source, _)| source.backdrop == floor.backdrop);
    let mut shown = Floor::new(floor.cells.size());
    for index in 0..floor.cells.chunks.len() {
        let area = floor.cells.chunk_area(index);
        // A chunk's edges show or not by the fog of the cells to its north and west too.
        let mut bearing = floor.cells.chunks_in(IRect { min: area.min - 1, max: area.max - 1 });
        match last {
            Some((source, old))
                if bearing.all(|near| source.cells.chunks[near] == floor.cells.chunks[near]) =>
            {
                shown.cells.chunks[index] = old.cells.chunks[index].clone();
            }
            _ => redact_chunk(floor, &mut shown, index, last.map(|(_, old)| old)),
        }
    }
    let tokens = || {
        floor
            .tokens
            .iter()
            .filter(|token| !token.hidden && cells_in(token.area()).any(|at| fog(at) == Fog::Clear))
    };
    let lights = floor.lights.iter().copied().chain(tokens().flat_map(Token::lights));
    shown.lights = lights
        .filter(|light| fog(light.at) == Fog::Clear)
        .map(|light| Light { until: None, ..light })
        .collect();
    shown.tokens = tokens().map(redact_token).collect();
    shown.things = floor
        .things
        .iter()
        .filter(|thing| fog(thing.at) != Fog::Hidden)
        .filter_map(redact_thing)
        .collect();
    shown
}

fn redact_chunk(floor: &Floor, shown: &mut Floor, index: usize, last: Option<&Floor>) {
    let area = floor.cells.chunk_area(index);
    let hidden = |floor: &Floor, at| floor.cells.get(at).fog == Fog::Hidden;
    for cell in cells_in(area) {
        shown.cells.set_fog(cell, floor.cells.get(cell).fog);
        shown.cells.set_paint(cell, floor.cells.get(cell).paint.filter(|_| !hidden(floor, cell)));
        for at in [Side::North, Side::West].map(|side| EdgeAt { cell, side }) {
            let edge = match floor.cells.edge(at) {
                _ if at.neighbours().iter().all(|side| hidden(floor, *side)) => Edge::Nothing,
                Edge::SecretDoor => Edge::Wall,
                Edge::LockedDoor(_) => Edge::Door,
                edge => edge,
            };
            shown.cells.set_edge(at, edge);
        }
    }
    if let Some(backdrop) =
        floor.backdrop.as_ref().filter(|_| !cells_in(area).all(|at| hidden(floor, at)))
    {
        let scrap = match last {
            Some(last) if cells_in(area).all(|at| hidden(last, at) == hidden(floor, at)) => {
                last.cells.chunks[index].scrap.clone()
            }
            _ => paint::scrap(backdrop, area, |at| hidden(floor, at)).map(Arc::new),
        };
        Arc::<Chunk>::make_mut(&mut shown.cells.chunks[index]).scrap = scrap;
    }
}

fn redact_token(token: &Token) -> Token {
    let health =
        (token.health.min(token.max_health) * HEALTH_STEPS).div_ceil(token.max_health.max(1));
    let Token { at, size, .. } = *token;
    Token {
        name: token.name.clone(),
        at,
        size,
        picture: token.picture.clone(),
        health,
        max_health: HEALTH_STEPS,
        ..Token::default()
    }
}

fn redact_thing(thing: &Thing) -> Option<Thing> {
    let kind = match thing.kind {
        ThingKind::Note(_) | ThingKind::Trap(_) | ThingKind::Start => return None,
        ThingKind::Key(_) => ThingKind::Key(1),
        ThingKind::Chest(_) => ThingKind::Chest(Loot::Coins),
        ThingKind::Sign(_) => ThingKind::Sign(String::new()),
        ThingKind::StairsUp | ThingKind::StairsDown | ThingKind::Goal | ThingKind::Shrine => {
            thing.kind.clone()
        }
    };
    Some(Thing { at: thing.at, kind })
}
