//! Dungeon maps: a grid of five-foot cells with walls on their edges, on one or more floors.
//!
//! This is the model, its files and its rules of sight. It has no screen: the table edits a map,
//! and the crawl plays one. A [`Map`] shares its unchanged parts with its clones, so a clone is
//! cheap enough to be an undo step, and comparing two versions costs only what changed.

mod cells;
mod drawing;
mod dungeon;
mod file;
mod generate;
mod items;
pub mod paint;
pub mod reach;
mod redact;
pub mod sight;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod uvtt;

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::{IRect, IVec2};
use content::Picture;

pub use cells::{Cells, Chunk, DIRECTIONS, Edge, EdgeAt, Fog, Rgb, Side, cells_in, overlap};
pub use drawing::sketch;
pub use dungeon::Dungeon;
pub use file::{EXTENSIONS, MAX_BYTES};
pub use generate::Recipe;
pub use items::{Backdrop, Counter, Light, Loot, Scroll, Status, Thing, ThingKind, Token};
pub use redact::PlayerView;

pub const MAX_SIDE: i32 = 512;
pub const MAX_FLOORS: usize = 16;
/// The most lights, tokens or things of each kind on one floor.
pub const MAX_ITEMS: usize = 2000;
pub const SECONDS_A_ROUND: u32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub name: String,
    /// From the top floor down. There is at least one, and all are of one size.
    pub floors: Vec<Arc<Floor>>,
    /// Whether fog follows the heroes' sight, rather than the game master's brush.
    pub auto_fog: bool,
    /// Seconds of game time.
    pub clock: u32,
    pub round: u32,
    /// Tokens' pictures, by the names that they use for them.
    pub pictures: Arc<BTreeMap<String, Picture>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub cells: Cells,
    /// Whether only what is lit can be seen.
    pub dark: bool,
    pub lights: Vec<Light>,
    pub tokens: Vec<Token>,
    pub things: Vec<Thing>,
    pub backdrop: Option<Backdrop>,
}

impl Floor {
    pub fn new(size: IVec2) -> Self {
        Self {
            cells: Cells::new(size),
            dark: false,
            lights: Vec::new(),
            tokens: Vec::new(),
            things: Vec::new(),
            backdrop: None,
        }
    }

    /// The fixed lights, and those that tokens carry. A hidden token's light would give it away.
    pub fn all_lights(&self) -> impl Iterator<Item = Light> {
        let carried = self.tokens.iter().filter(|token| !token.hidden).flat_map(Token::lights);
        self.lights.iter().copied().chain(carried)
    }

    pub fn thing_at(&self, at: IVec2) -> Option<&ThingKind> {
        let here = self.things.iter().filter(|thing| thing.at == at).map(|thing| &thing.kind);
        here.rev().max_by_key(|kind| kind.rank())
    }

    /// Whether a thing or a fixed light is in a cell.
    pub fn is_furnished(&self, at: IVec2) -> bool {
        self.thing_at(at).is_some() || self.lights.iter().any(|light| light.at == at)
    }

    /// Puts a thing in a cell, in place of any that was there.
    pub fn put(&mut self, at: IVec2, kind: ThingKind) {
        self.things.retain(|thing| thing.at != at);
        self.things.push(Thing { at, kind });
    }
}

impl Map {
    pub fn new(name: &str, size: IVec2) -> Self {
        let floors = vec![Arc::new(Floor::new(size))];
        Self {
            name: name.into(),
            floors,
            auto_fog: false,
            clock: 0,
            round: 0,
            pictures: Arc::default(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.floors[0].cells.size()
    }

    /// Both corners are cells of the map.
    pub fn area(&self) -> IRect {
        self.floors[0].cells.area()
    }

    pub fn floor_mut(&mut self, index: usize) -> &mut Floor {
        Arc::make_mut(&mut self.floors[index])
    }

    /// Where the stairs in a cell lead: the same cell of the floor above or below.
    pub fn stairs_lead_to(&self, floor: usize, at: IVec2) -> Option<usize> {
        match self.floors[floor].thing_at(at)? {
            ThingKind::StairsUp => floor.checked_sub(1),
            ThingKind::StairsDown => Some(floor + 1).filter(|below| *below < self.floors.len()),
            _ => None,
        }
    }

    /// Takes in a picture, and returns the name for a token to use.
    pub fn add_picture(&mut self, picture: Picture) -> String {
        let name = picture
            .built_in_path()
            .map_or_else(|| format!("picture-{:016x}", picture.key()), str::to_owned);
        if !self.pictures.contains_key(&name) {
            Arc::make_mut(&mut self.pictures).insert(name.clone(), picture);
        }
        name
    }

    /// Moves the clock on, and returns what ran out: statuses end, and lights go dark.
    pub fn pass_time(&mut self, seconds: u32) -> Vec<String> {
        self.clock = self.clock.saturating_add(seconds);
        let (now, mut ended) = (self.clock, Vec::new());
        let over = |until: Option<u32>| until.is_some_and(|until| until <= now);
        for floor in &mut self.floors {
            let statuses =
                floor.tokens.iter().flat_map(|token| &token.statuses).map(|status| status.until);
            if !statuses.chain(floor.lights.iter().map(|light| light.until)).any(over) {
                continue;
            }
            let floor = Arc::make_mut(floor);
            ended.extend(
                floor.lights.extract_if(.., |light| over(light.until)).map(|_| "A light".into()),
            );
            for Token { name, statuses, .. } in &mut floor.tokens {
                ended.extend(
                    statuses
                        .extract_if(.., |s| over(s.until))
                        .map(|s| format!("{name}: {}", s.name)),
                );
            }
        }
        ended
    }
}
