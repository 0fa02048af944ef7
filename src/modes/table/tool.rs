//! What each tool does to a map. Points are measured in cells.

use bevy::math::{IRect, IVec2, Vec2};
use map::{
    Cells, DIRECTIONS, Edge, EdgeAt, Floor, Fog, Light, MAX_FLOORS, MAX_ITEMS, Map, Rgb, Side,
    ThingKind, Token, cells_in, sight,
};

use crate::ReadyToken;

/// A drag shorter than this is a click.
const LEAST_DRAG: f32 = 0.7;
/// How near to an edge a point must be to mean that edge rather than its cell.
const EDGE_GRIP: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Room,
    Wall,
    Door,
    Dotted,
    Paint,
    Fill,
    Fog,
    Reveal,
    RevealRoom,
    Light,
    Stairs,
    Token,
    Note,
    Thing,
    Ruler,
    Eraser,
    Play,
}

/// The tool in hand, and each tool's options.
#[derive(Clone)]
pub struct Toolbox {
    pub tool: Tool,
    pub door: Edge,
    pub colour: Rgb,
    /// How many cells a brush reaches beyond the one under the pointer.
    pub brush: i32,
    pub light: (u8, u8),
    pub stairs_down: bool,
    pub thing: ThingKind,
    pub figure: ReadyToken,
}

pub fn cell(point: Vec2) -> IVec2 {
    point.floor().as_ivec2()
}

/// The edges that a drag draws: one for a click, and otherwise a straight run between corners.
pub fn run(from: Vec2, to: Vec2) -> Vec<EdgeAt> {
    let drag = (to - from).abs();
    if drag.max_element() < LEAST_DRAG {
        return vec![EdgeAt::nearest(from)];
    }
    let (side, axis) = if drag.x > drag.y { (Side::North, 0) } else { (Side::West, 1) };
    // An edge is in the run if the drag covers a good part of it.
    let (first, last) = (from[axis].min(to[axis]) + 0.3, from[axis].max(to[axis]) - 0.3);
    let edges = (first.floor() as i32..=last.floor() as i32).map(|position| {
        let mut cell = from.round().as_ivec2();
        cell[axis] = position;
        EdgeAt { cell, side }
    });
    edges.collect()
}

/// The edge that a point is on, if anything is drawn there.
pub fn edge_under(cells: &Cells, point: Vec2) -> Option<EdgeAt> {
    let near = (point - point.round()).abs().min_element() < EDGE_GRIP;
    Some(EdgeAt::nearest(point)).filter(|at| near && cells.edge(*at) != Edge::Nothing)
}

/// The topmost token in a cell.
pub fn token_at(floor: &Floor, at: IVec2) -> Option<usize> {
    floor.tokens.iter().rposition(|token| token.area().contains(at))
}

/// Points along a line, close enough together that a quick stroke leaves no gaps.
fn trail(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let steps = (from.distance(to) * 8.0).ceil();
    (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps.max(1.0)))
}

impl Toolbox {
    pub fn new(figure: ReadyToken) -> Self {
        let (door, colour, light, thing) =
            (Edge::Door, [0xd9, 0xbf, 0x8c], (2, 4), ThingKind::Start);
        Self { tool: Tool::Room, door, colour, brush: 0, light, stairs_down: true, thing, figure }
    }

    /// Whether the tool works as the pointer moves. The others work as it is let go.
    pub fn is_brush(&self) -> bool {
        matches!(self.tool, Tool::Paint | Tool::Fog | Tool::Reveal | Tool::Eraser)
    }

    /// The cells that a fill or the revealing of a room would change, as far as `go_on` allows.
    pub fn flood(&self, cells: &Cells, at: IVec2, go_on: impl Fn() -> bool) -> Vec<IVec2> {
        let paint = cells.get(at).paint;
        cells.room(at, |other| go_on() && (self.tool != Tool::Fill || other.paint == paint))
    }

    /// Uses the tool along one movement of a brush, or over the whole drag of any other.
    pub fn apply(&self, map: &mut Map, index: usize, from: Vec2, to: Vec2) {
        // Under automatic fog, what no hero sees can at most be remembered.
        let revealed = if map.auto_fog { Fog::Remembered } else { Fog::Clear };
        let reveal = |cells: &mut Cells, at| {
            if cells.get(at).fog != Fog::Clear {
                cells.set_fog(at, revealed);
            }
        };
        let brushed =
            || trail(from, to).flat_map(|point| cells_in(sight::around(cell(point), self.brush)));
        let floor = map.floor_mut(index);
        let cells = &mut floor.cells;
        match self.tool {
            Tool::Select | Tool::Ruler | Tool::Play => {}
            Tool::Wall => run(from, to).into_iter().for_each(|at| cells.set_edge(at, Edge::Wall)),
            Tool::Door => run(from, to).into_iter().for_each(|at| cells.set_edge(at, self.door)),
            Tool::Dotted => {
                run(from, to).into_iter().for_each(|at| cells.set_edge(at, Edge::Dotted))
            }
            Tool::Room => self.room(cells, IRect::from_corners(cell(from), cell(to))),
            Tool::Paint => brushed().for_each(|at| cells.set_paint(at, Some(self.colour))),
            Tool::Fill => self
                .flood(cells, cell(to), || true)
                .into_iter()
                .for_each(|at| cells.set_paint(at, Some(self.colour))),
            Tool::Fog => brushed().for_each(|at| cells.set_fog(at, Fog::Hidden)),
            Tool::Reveal => brushed().for_each(|at| reveal(cells, at)),
            Tool::RevealRoom => {
                self.flood(cells, cell(to), || true).into_iter().for_each(|at| reveal(cells, at))
            }
            Tool::Eraser => erase(floor, from, to),
            _ if cells.contains(cell(to)) => self.place(map, index, cell(to)),
            _ => {}
        }
    }

    /// Walls a room in and paints it. Doors on its border stay, and walls inside it go.
    fn room(&self, cells: &mut Cells, area: IRect) {
        let area = cells.clip(area);
        for at in cells_in(area) {
            cells.set_paint(at, Some(self.colour));
            for step in DIRECTIONS {
                let edge = EdgeAt::crossed(at, step);
                match cells.edge(edge) {
                    _ if area.contains(at + step) => cells.set_edge(edge, Edge::Nothing),
                    Edge::Nothing | Edge::Dotted => cells.set_edge(edge, Edge::Wall),
                    _ => {}
                }
            }
        }
    }

    fn place(&self, map: &mut Map, index: usize, at: IVec2) {
        let floor = map.floor_mut(index);
        match self.tool {
            Tool::Light if floor.lights.len() < MAX_ITEMS => {
                floor.lights.retain(|light| light.at != at);
                floor.lights.push(Light {
                    at,
                    bright: self.light.0,
                    dim: self.light.1,
                    until: None,
                });
            }
            Tool::Token if floor.tokens.len() < MAX_ITEMS => {
                let picture = map.add_picture(self.figure.picture.clone());
                map.floor_mut(index).tokens.push(Token {
                    at,
                    picture,
                    ..self.figure.token.clone()
                });
            }
            _ if floor.things.len() >= MAX_ITEMS => {}
            Tool::Note if !matches!(floor.thing_at(at), Some(ThingKind::Note(_))) => {
                floor.put(at, ThingKind::Note(String::new()))
            }
            Tool::Thing => {
                if self.thing == ThingKind::Start {
                    (0..map.floors.len()).for_each(|other| {
                        map.floor_mut(other).things.retain(|thing| thing.kind != ThingKind::Start)
                    });
                }
                map.floor_mut(index).put(at, self.thing.clone());
            }
            Tool::Stairs => self.stairs(map, index, at),
            _ => {}
        }
    }

    /// Puts in both ends of a flight, and a new floor for the other end if there is none.
    fn stairs(&self, map: &mut Map, index: usize, at: IVec2) {
        let at_the_end = if self.stairs_down { index + 1 == map.floors.len() } else { index == 0 };
        if at_the_end && !add_floor(map, index + usize::from(self.stairs_down)) {
            return;
        }
        let upper = if self.stairs_down || at_the_end { index } else { index - 1 };
        if map.floors[upper..=upper + 1].iter().all(|floor| floor.things.len() < MAX_ITEMS) {
            map.floor_mut(upper).put(at, ThingKind::StairsDown);
            map.floor_mut(upper + 1).put(at, ThingKind::StairsUp);
        }
    }
}

/// Adds an empty floor at `index`, unless the map has all that it may.
pub fn add_floor(map: &mut Map, index: usize) -> bool {
    let room = map.floors.len() < MAX_FLOORS;
    if room {
        map.floors.insert(index, Floor::new(map.size()).into());
    }
    room
}

/// A click takes away the topmost thing under it. A drag takes all that it touches.
fn erase(floor: &mut Floor, from: Vec2, to: Vec2) {
    let dragged = cell(from) != cell(to);
    for point in trail(from, to).take(if from == to { 1 } else { usize::MAX }) {
        let at = cell(point);
        if let Some(edge) = edge_under(&floor.cells, point) {
            floor.cells.set_edge(edge, Edge::Nothing);
        } else if from != to && !dragged {
            // A trembling hand within one cell is still a click.
        } else if let Some(token) = token_at(floor, at) {
            floor.tokens.remove(token);
        } else if floor.is_furnished(at) {
            floor.things.retain(|thing| thing.at != at);
            floor.lights.retain(|light| light.at != at);
        } else if (point - point.round()).abs().min_element() >= EDGE_GRIP {
            floor.cells.set_paint(at, None);
        }
    }
}
