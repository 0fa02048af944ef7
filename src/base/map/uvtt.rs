//! Universal VTT, in which map makers trade maps: JSON, measured in cells, with a picture.

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::math::{DVec2, IVec2, Rect, Vec2};
use content::{Problem, Text};
use serde::{Deserialize, Serialize};

use crate::{
    Backdrop, Cells, Edge, EdgeAt, Light, MAX_ITEMS, MAX_SIDE, Map, Side,
    paint::{Painter, Style},
};

pub const EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];
/// Cells' centres are moved by this, so that a wall through one falls on one side of it. No wall
/// at a slope that anyone draws can then pass through a centre exactly.
const NUDGE: DVec2 = DVec2::new(1.0e-4, 1.732e-4);
const MAX_POINTS: usize = 1_000_000;

#[derive(Serialize, Deserialize, Default, Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

impl From<Vec2> for Point {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

/// Programs write `null` for an empty list, so each is an `Option`.
#[derive(Serialize, Deserialize)]
struct File {
    #[serde(skip_deserializing)]
    format: f64,
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<FileLight>>,
    #[serde(skip_deserializing)]
    environment: Environment,
    image: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
    #[serde(skip_deserializing)]
    pixels_per_grid: u32,
}

#[derive(Serialize, Deserialize)]
struct Portal {
    bounds: [Point; 2],
    #[serde(skip_deserializing)]
    position: Point,
    #[serde(skip_deserializing)]
    rotation: f32,
    closed: Option<bool>,
    #[serde(skip_deserializing)]
    freestanding: bool,
}

#[derive(Serialize, Deserialize)]
struct FileLight {
    position: Point,
    range: f64,
    #[serde(skip_deserializing)]
    intensity: f64,
    #[serde(skip_deserializing)]
    color: String,
    #[serde(skip_deserializing)]
    shadows: bool,
}

#[derive(Serialize, Default)]
struct Environment {
    baked_lighting: bool,
    ambient_light: String,
}

pub fn is_named_like_one(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| EXTENSIONS.contains(&ending.to_lowercase().as_str()))
}

pub fn import(text: &Text) -> Result<Map, Problem> {
    let file: File = text.parse_json()?;
    let refusal = |message: String| Problem::in_file(text.name(), message);
    let (origin, extent) = (file.resolution.map_origin, file.resolution.map_size);
    let local = |point: &Point| DVec2::new(point.x - origin.x, point.y - origin.y);
    let extent = DVec2::new(extent.x, extent.y);
    if extent.min_element() <= 0.0 || extent.max_element() > f64::from(MAX_SIDE) {
        return Err(refusal(format!(
            "this map is {} by {} cells; each side must be from 1 to {MAX_SIDE}",
            extent.x, extent.y
        )));
    }
    let name = text
        .name()
        .rsplit(['/', '\\'])
        .next()
        .and_then(|name| name.rsplit_once('.'))
        .map_or("", |(stem, _)| stem);
    let mut map = Map::new(&name.chars().take(80).collect::<String>(), extent.ceil().as_ivec2());
    let floor = map.floor_mut(0);

    let lines =
        [file.line_of_sight, file.objects_line_of_sight].map(Option::unwrap_or_default).concat();
    let portals = file.portals.unwrap_or_default();
    if lines.iter().map(Vec::len).sum::<usize>() + portals.len() > MAX_POINTS {
        return Err(refusal(format!("walls and doors may have {MAX_POINTS} points at most")));
    }
    for ends in lines.iter().flat_map(|line| line.windows(2)) {
        draw(&mut floor.cells, local(&ends[0]), local(&ends[1]), Edge::Wall);
    }
    for portal in portals {
        let [from, to] = portal.bounds.each_ref().map(local);
        let (door, middle) = (
            if portal.closed == Some(false) { Edge::OpenDoor } else { Edge::Door },
            from.midpoint(to),
        );
        if !draw(&mut floor.cells, from, to, door) && middle == middle.clamp(DVec2::ZERO, extent) {
            floor.cells.set_edge(EdgeAt::nearest(middle.min(extent - NUDGE).as_vec2()), door);
        }
    }
    for light in file.lights.unwrap_or_default() {
        let (at, dim) = (
            local(&light.position).floor().as_ivec2(),
            (light.range.round() as u8).min(Light::MAX_RADIUS),
        );
        floor.lights.extend(floor.cells.contains(at).then_some(Light {
            at,
            bright: dim / 2,
            dim,
            until: None,
        }));
    }
    if floor.lights.len() > MAX_ITEMS {
        return Err(refusal(format!("a floor may have {MAX_ITEMS} lights at most")));
    }
    if let Some(image) = file.image.filter(|image| !image.is_empty()) {
        let bytes = BASE64_STANDARD
            .decode(image)
            .map_err(|error| refusal(format!("its `image` is not base64: {error}")))?;
        let backdrop = Backdrop::open(
            &bytes,
            Rect::from_corners(Vec2::ZERO, extent.as_vec2().max(Vec2::splat(0.5))),
        );
        floor.backdrop = Some(
            backdrop.map_err(|error| refusal(format!("its `image` cannot be shown: {error}")))?,
        );
    }
    Ok(map)
}

/// Sets each edge for which the line between its two cells' centres crosses a segment, and says
/// whether there was any.
fn draw(cells: &mut Cells, from: DVec2, to: DVec2, edge: Edge) -> bool {
    // Now the centres are at whole numbers.
    let (from, to) = (from - 0.5 - NUDGE, to - 0.5 - NUDGE);
    let mut any = false;
    for (side, along, across) in [(Side::West, 1, 0), (Side::North, 0, 1)] {
        let first = (from[along].min(to[along]).ceil() as i32).max(0);
        let last = (from[along].max(to[along]).floor() as i32).min(cells.size()[along] - 1);
        for line in (first..=last).filter(|_| from[along] != to[along]) {
            let crossing =
                from.lerp(to, (f64::from(line) - from[along]) / (to[along] - from[along]));
            let mut cell = IVec2::splat(line);
            cell[across] = crossing[across].ceil() as i32;
            any |= cells.has_edge(EdgeAt { cell, side });
            cells.set_edge(EdgeAt { cell, side }, edge);
        }
    }
    any
}

/// One floor. The format has no secret or locked doors, so those become shut ones.
pub fn export(map: &Map, index: usize) -> String {
    let floor = &map.floors[index];
    let mut edges: Vec<_> = floor.cells.edges_in(map.area()).collect();
    edges.sort_by_key(|(at, _)| (at.side, at.cell.perp_dot(at.along()), at.cell.dot(at.along())));
    let ends = |first: EdgeAt, last: EdgeAt| {
        [first.cell, last.cell + last.along()].map(|corner| Point::from(corner.as_vec2()))
    };
    let walls: Vec<_> =
        edges.iter().filter(|(_, edge)| *edge == Edge::Wall).map(|(at, _)| *at).collect();
    let runs = walls.chunk_by(|a, b| a.side == b.side && a.cell + a.along() == b.cell);
    let doors = edges.iter().filter(|(_, edge)| edge.is_door() || *edge == Edge::SecretDoor);
    let portals = doors.map(|&(at, edge)| Portal {
        bounds: ends(at, at),
        position: (at.cell.as_vec2() + at.along().as_vec2() / 2.0).into(),
        rotation: if at.side == Side::North { 0.0 } else { std::f32::consts::FRAC_PI_2 },
        closed: Some(edge.blocks()),
        freestanding: false,
    });
    let lights = floor.lights.iter().map(|light| FileLight {
        position: (light.at.as_vec2() + 0.5).into(),
        range: light.reach().into(),
        intensity: 1.0,
        color: "ffffd9a0".into(),
        shadows: true,
    });
    let (image, pixels_per_grid) = floor
        .backdrop
        .as_ref()
        .and_then(|backdrop| as_it_came(backdrop, map.size()))
        .unwrap_or_else(|| Painter::png(map, index, Style::Ground));
    let file = File {
        format: 0.3,
        resolution: Resolution {
            map_origin: Point::default(),
            map_size: map.size().as_vec2().into(),
            pixels_per_grid,
        },
        line_of_sight: Some(runs.map(|run| ends(run[0], run[run.len() - 1]).into()).collect()),
        objects_line_of_sight: Some(Vec::new()),
        portals: Some(portals.collect()),
        lights: Some(lights.collect()),
        environment: Environment {
            baked_lighting: false,
            ambient_light: if floor.dark { "ff000000" } else { "ffffffff" }.into(),
        },
        image: Some(BASE64_STANDARD.encode(image)),
    };
    // Nothing in it is beyond JSON.
    serde_json::to_string(&file).unwrap_or_default()
}

/// A backdrop's own file and its pixels to a cell, if it covers the map with whole, square cells.
fn as_it_came(backdrop: &Backdrop, size: IVec2) -> Option<(Vec<u8>, u32)> {
    let bytes = backdrop.picture.bytes();
    let reader = image::ImageReader::with_format(
        std::io::Cursor::new(bytes),
        image::guess_format(bytes).ok()?,
    );
    let pixels = bevy::math::UVec2::from(reader.into_dimensions().ok()?);
    let detail = pixels.x / size.x as u32;
    let fits = backdrop.area == Rect::from_corners(Vec2::ZERO, size.as_vec2())
        && size.as_uvec2() * detail == pixels;
    fits.then(|| (bytes.into(), detail))
}
