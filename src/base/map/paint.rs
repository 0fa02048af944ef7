//! Paints any part of a floor into pixels: for the table's tiles, for print and for export.

use std::collections::BTreeMap;

use bevy::math::{IRect, IVec2, Rect, Vec2};
use content::Picture;
use image::RgbaImage;
use resvg::tiny_skia::{
    self as skia, Color, FillRule, FilterQuality, Paint, PathBuilder, Pixmap, PixmapRef,
    SpreadMode, Transform,
};

use crate::{
    Backdrop, Chunk, Edge, Floor, Fog, Light, Map, Rgb, cells_in, items::Scrap, overlap, sight,
};

const PAPER: Rgb = [0xe9, 0xdc, 0xbd];
const INK: Rgb = [0x21, 0x1c, 0x26];
const INDIGO: Rgb = [0x2b, 0x3f, 0x6b];
const VERMILION: Rgb = [0xb5, 0x36, 0x1f];
const GOLD: Rgb = [0xe0, 0xa9, 0x30];
/// The most pixels to a cell in the player view's scraps of a backdrop.
const SCRAP_DETAIL: f32 = 64.0;
/// Where no more than this of the ground shows through the glow, another light makes no difference.
const UNSEEN: f32 = 0.02;
/// The longest side of an exported picture.
const MAX_EXPORT: i32 = 6144;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Fog is hatched, and secrets show.
    GameMaster,
    /// Fog is opaque. This is for a redacted map.
    Player,
    /// Only the ground and its walls, for another program to add doors and light to.
    Ground,
}

/// Keeps pictures at the sizes that it has needed.
#[derive(Default)]
pub struct Painter {
    pictures: BTreeMap<(u64, u32), RgbaImage>,
}

/// Pixels that are addressed in cells.
struct Canvas {
    pixmap: Pixmap,
    to_pixels: Transform,
    pixels_a_cell: f32,
}

impl Painter {
    /// A whole floor as a PNG, with its pixels to a cell.
    pub fn png(map: &Map, floor: usize, style: Style) -> (Vec<u8>, u32) {
        let detail = (MAX_EXPORT / map.size().max_element()).min(70) as u32;
        let pixels = Self::default().paint(map, floor, map.area(), detail, style);
        (Picture::encode_png(&pixels), detail)
    }

    /// The cells of `area`, which must lie on the map. Every pixel is opaque.
    pub fn paint(
        &mut self,
        map: &Map,
        floor: usize,
        area: IRect,
        pixels_a_cell: u32,
        style: Style,
    ) -> RgbaImage {
        let Some(mut canvas) = Canvas::new(area, pixels_a_cell) else {
            return RgbaImage::new(1, 1);
        };
        let floor = &*map.floors[floor];
        canvas.ground(floor, area);
        if style != Style::Ground {
            canvas.lights(floor, area);
            canvas.grid(area);
            for thing in floor.things.iter().filter(|thing| area.contains(thing.at)) {
                self.stamp(
                    &mut canvas,
                    &Picture::built_in(thing.kind.picture()),
                    thing.at.as_vec2(),
                    1.0,
                    1.0,
                );
            }
            canvas.fog(floor, area, style);
        }
        canvas.edges(floor, area.inflate(1), style);
        for token in floor.tokens.iter().filter(|token| {
            style != Style::Ground && overlap(token.area().inflate(token.size.into()), area)
        }) {
            let (size, opacity) = (f32::from(token.size), if token.hidden { 0.45 } else { 1.0 });
            if let Some(picture) = map.pictures.get(&token.picture) {
                // The game's own creatures leave room around them for ears and tails.
                let spare = if picture.built_in_path().is_some() { 0.12 * size } else { 0.0 };
                self.stamp(
                    &mut canvas,
                    picture,
                    token.at.as_vec2() - spare,
                    size + 2.0 * spare,
                    opacity,
                );
            }
        }
        RgbaImage::from_raw(canvas.pixmap.width(), canvas.pixmap.height(), canvas.pixmap.take())
            .unwrap_or_default()
    }

    fn stamp(
        &mut self,
        canvas: &mut Canvas,
        picture: &Picture,
        corner: Vec2,
        size: f32,
        opacity: f32,
    ) {
        let side = ((size * canvas.pixels_a_cell).ceil() as u32).clamp(1, 1024);
        let pixels = self.pictures.entry((picture.key(), side)).or_insert_with(|| {
            let mut pixels = picture.render(None, side);
            premultiply(&mut pixels);
            pixels
        });
        let shape = Vec2::new(pixels.width() as f32, pixels.height() as f32) / side as f32;
        canvas.picture(
            pixels,
            pixels.width(),
            Rect::from_center_size(corner + size / 2.0, shape * size),
            opacity,
        );
    }
}

pub(crate) fn premultiply(pixels: &mut RgbaImage) {
    for image::Rgba([r, g, b, a]) in pixels.pixels_mut().filter(|pixel| pixel[3] < 255) {
        [*r, *g, *b] = [*r, *g, *b].map(|channel| (u16::from(channel) * u16::from(*a) / 255) as u8);
    }
}

/// The part of a backdrop over one chunk, with nothing of it where `hidden` holds.
pub(crate) fn scrap(
    backdrop: &Backdrop,
    area: IRect,
    hidden: impl Fn(IVec2) -> bool,
) -> Option<Scrap> {
    let detail = (backdrop.pixels().width() as f32 / backdrop.area.width())
        .clamp(1.0, SCRAP_DETAIL)
        .ceil() as u32;
    let mut canvas = Canvas::new(area, detail)?;
    // Smoothing would mix in pixels from under the fog.
    canvas.stretch(
        backdrop.pixels(),
        backdrop.pixels().width(),
        backdrop.area,
        1.0,
        FilterQuality::Nearest,
    );
    let erase = Paint { blend_mode: skia::BlendMode::Clear, anti_alias: false, ..Paint::default() };
    canvas.fill_cells(cells_in(area).filter(|at| hidden(*at)), &erase);
    Some(Scrap { side: canvas.pixmap.width(), pixels: canvas.pixmap.take() })
}

/// The opacity of a light's glow, at shares of its reach.
fn glows(light: &Light) -> [(f32, f32); 4] {
    let bright = (f32::from(light.bright) + 0.5) / (light.reach() as f32 + 0.5);
    [(bright - 0.01, 0.3), (bright, 0.12), (0.99, 0.12), (1.0, 0.0)]
}

/// The glow on a cell, unless the edge of a ring crosses it.
fn even_glow(light: &Light, at: IVec2) -> Option<f32> {
    let (away, reach) = ((at - light.at).abs().as_vec2(), light.reach() as f32 + 0.5);
    let [near, far] = [(away - 0.5).max(Vec2::ZERO), away + 0.5].map(|to| to.length() / reach);
    let [inner, outer_from, outer_to, beyond] = glows(light);
    match () {
        () if far <= inner.0 => Some(inner.1),
        () if near >= outer_from.0 && far <= outer_to.0 => Some(outer_to.1),
        () => (near >= beyond.0).then_some(beyond.1),
    }
}

fn colour([r, g, b]: Rgb, opacity: f32) -> Color {
    Color::from_rgba8(r, g, b, (opacity * 255.0) as u8)
}

fn flat(rgb: Rgb, opacity: f32) -> Paint<'static> {
    Paint {
        shader: skia::Shader::SolidColor(colour(rgb, opacity)),
        anti_alias: false,
        ..Paint::default()
    }
}

impl Canvas {
    fn new(area: IRect, pixels_a_cell: u32) -> Option<Self> {
        let (size, scale) = ((area.size() + 1).as_uvec2() * pixels_a_cell, pixels_a_cell as f32);
        let to_pixels = Transform::from_translate(-area.min.x as f32, -area.min.y as f32)
            .post_scale(scale, scale);
        Some(Self { pixmap: Pixmap::new(size.x, size.y)?, to_pixels, pixels_a_cell: scale })
    }

    fn ground(&mut self, floor: &Floor, area: IRect) {
        self.pixmap.fill(colour(PAPER, 1.0));
        let mut pictured = floor.backdrop.is_some();
        if let Some(backdrop) = &floor.backdrop {
            self.picture(backdrop.pixels(), backdrop.pixels().width(), backdrop.area, 1.0);
        }
        for index in floor.cells.chunks_in(area) {
            if let Some(scrap) = &floor.cells.chunks[index].scrap {
                let corner = floor.cells.chunk_area(index).min.as_vec2();
                self.picture(
                    &scrap.pixels,
                    scrap.side,
                    Rect::from_corners(corner, corner + Chunk::SIDE as f32),
                    1.0,
                );
                pictured = true;
            }
        }
        let mut by_colour = BTreeMap::<Rgb, Vec<IVec2>>::new();
        for (at, paint) in cells_in(area).filter_map(|at| Some((at, floor.cells.get(at).paint?))) {
            by_colour.entry(paint).or_default().push(at);
        }
        for (paint, cells) in by_colour {
            self.fill_cells(cells.into_iter(), &flat(paint, if pictured { 0.5 } else { 1.0 }));
        }
    }

    /// Each light is two rings of glow, cut off where walls cast shadows. A cell that lies within one
    /// ring is evenly lit, so all such glows are added up and painted once.
    fn lights(&mut self, floor: &Floor, area: IRect) {
        let index =
            |at: IVec2| ((at.y - area.min.y) * (area.width() + 1) + at.x - area.min.x) as usize;
        // How much of the ground still shows through.
        let mut clear = vec![1.0_f32; index(area.max) + 1];
        let lights: Vec<_> = floor.all_lights().filter(|it| overlap(it.area(), area)).collect();
        let mut rims = Vec::new();
        for light in &lights {
            let mut rim = Vec::new();
            for at in cells_in(area.intersect(light.area())) {
                let (clear, glow) = (&mut clear[index(at)], even_glow(light, at));
                if *clear > UNSEEN
                    && glow != Some(0.0)
                    && sight::in_sight(&floor.cells, light.at, at)
                {
                    match glow {
                        Some(glow) => *clear *= 1.0 - glow,
                        None => rim.push(at),
                    }
                }
            }
            rims.push(rim);
        }
        for (light, mut rim) in lights.iter().zip(rims) {
            rim.retain(|at| clear[index(*at)] > UNSEEN);
            self.rings(light, rim);
        }
        let mut by_glow = BTreeMap::<u8, Vec<IVec2>>::new();
        for at in cells_in(area).filter(|at| clear[index(*at)] < 1.0) {
            by_glow.entry((255.0 * (1.0 - clear[index(at)])) as u8).or_default().push(at);
        }
        for (glow, cells) in by_glow {
            self.fill_cells(cells.into_iter(), &flat(GOLD, f32::from(glow) / 255.0));
        }
        for light in lights.iter().filter(|light| floor.lights.contains(light)) {
            let (mut flame, middle) = (PathBuilder::new(), light.at.as_vec2() + 0.5);
            flame.push_circle(middle.x, middle.y, 0.01);
            self.stroke(flame.clone(), INK, 0.34, skia::LineCap::Round);
            self.stroke(flame, GOLD, 0.24, skia::LineCap::Round);
        }
    }

    fn rings(&mut self, light: &Light, cells: Vec<IVec2>) {
        let (middle, reach, stops) =
            (light.at.as_vec2() + 0.5, light.reach() as f32 + 0.5, glows(light));
        let stops =
            stops.map(|(at, opacity)| skia::GradientStop::new(at, colour(GOLD, opacity))).into();
        let centre = skia::Point::from_xy(middle.x, middle.y);
        if let Some(shader) = skia::RadialGradient::new(
            centre,
            0.0,
            centre,
            reach,
            stops,
            SpreadMode::Pad,
            Transform::identity(),
        ) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.fill_cells(cells.into_iter(), &paint);
        }
    }

    fn grid(&mut self, area: IRect) {
        if self.pixels_a_cell >= 8.0 {
            let (size, pitch) = (
                Vec2::new(self.pixmap.width() as f32, self.pixmap.height() as f32),
                self.pixels_a_cell,
            );
            let width = (pitch / 40.0).round().max(1.0);
            let standing = (0..=area.width())
                .map(|x| skia::Rect::from_xywh(x as f32 * pitch, 0.0, width, size.y));
            let lying = (0..=area.height())
                .map(|y| skia::Rect::from_xywh(0.0, y as f32 * pitch, size.x, width));
            for line in standing.chain(lying).flatten() {
                self.pixmap.fill_rect(line, &flat(INK, 0.14), Transform::identity(), None);
            }
        }
    }

    fn fog(&mut self, floor: &Floor, area: IRect, style: Style) {
        let under = |fog| cells_in(area).filter(move |at| floor.cells.get(*at).fog == fog);
        // Stripes as wide as the gaps between them, or a quarter of that for what is remembered.
        let pitch = ((self.pixels_a_cell / 4.0) as u32).max(4);
        let stripes = |share: u32| {
            let on = |x: u32, y: u32| (x + y) % pitch < (pitch / share).max(1);
            RgbaImage::from_fn(pitch, pitch, |x, y| {
                image::Rgba(if on(x, y) { [22, 32, 54, 128] } else { [0; 4] })
            })
        };
        let unscale = self.to_pixels.invert().unwrap_or_default();
        let (hidden, remembered) = (stripes(3), stripes(8));
        let hatch = |stripes| {
            let pattern = PixmapRef::from_bytes(stripes, pitch, pitch)?;
            let shader = skia::Pattern::new(
                pattern,
                SpreadMode::Repeat,
                FilterQuality::Nearest,
                1.0,
                unscale,
            );
            Some(Paint { shader, anti_alias: false, ..Paint::default() })
        };
        if style == Style::Player {
            self.fill_cells(under(Fog::Hidden), &flat(INDIGO, 1.0));
            self.fill_cells(under(Fog::Remembered), &flat(INDIGO, 0.45));
        } else if let Some(paint) = hatch(&remembered) {
            self.fill_cells(under(Fog::Remembered), &paint);
        }
        if let Some(paint) = hatch(&hidden) {
            self.fill_cells(under(Fog::Hidden), &paint);
        }
    }

    fn edges(&mut self, floor: &Floor, area: IRect, style: Style) {
        let [mut walls, mut dots, mut frames, mut doors, mut locks, mut secrets] =
            std::array::from_fn(|_| PathBuilder::new());
        for (at, edge) in floor.cells.edges_in(area) {
            let (start, along) = (at.cell.as_vec2(), at.along().as_vec2());
            let line = |path: &mut PathBuilder, from: f32, to: f32, swing: f32| {
                let (from, to) = (start + along * from, start + along * to + along.perp() * swing);
                path.move_to(from.x, from.y);
                path.line_to(to.x, to.y);
            };
            match (edge, style) {
                (Edge::Wall, _) => line(&mut walls, 0.0, 1.0, 0.0),
                (_, Style::Ground) | (Edge::Nothing, _) => {}
                (Edge::Dotted, _) => [0.125, 0.375, 0.625, 0.875]
                    .into_iter()
                    .for_each(|at| line(&mut dots, at, at + 0.001, 0.0)),
                (Edge::SecretDoor, _) => {
                    line(&mut walls, 0.0, 1.0, 0.0);
                    [0.2, 0.45, 0.7]
                        .into_iter()
                        .for_each(|at| line(&mut secrets, at, at + 0.12, 0.0));
                }
                (Edge::Door | Edge::OpenDoor | Edge::LockedDoor(_), _) => {
                    let (to, swing) =
                        if edge == Edge::OpenDoor { (0.36, 0.5) } else { (0.76, 0.0) };
                    line(&mut walls, 0.0, 0.1, 0.0);
                    line(&mut walls, 0.9, 1.0, 0.0);
                    line(&mut frames, 0.24, to, swing);
                    line(
                        if matches!(edge, Edge::LockedDoor(_)) { &mut locks } else { &mut doors },
                        0.24,
                        to,
                        swing,
                    );
                }
            }
        }
        let (square, round) = (skia::LineCap::Square, skia::LineCap::Round);
        self.stroke(walls, INK, 0.13_f32.max(1.5 / self.pixels_a_cell), square);
        self.stroke(dots, INK, 0.13, round);
        self.stroke(secrets, GOLD, 0.07, square);
        self.stroke(frames, INK, 0.3, square);
        self.stroke(doors, GOLD, 0.19, square);
        self.stroke(locks, VERMILION, 0.19, square);
    }

    fn stroke(&mut self, path: PathBuilder, rgb: Rgb, width: f32, line_cap: skia::LineCap) {
        if let Some(path) = path.finish().and_then(|path| path.transform(self.to_pixels)) {
            let pen = skia::Stroke {
                width: width * self.pixels_a_cell,
                line_cap,
                ..skia::Stroke::default()
            };
            self.pixmap.stroke_path(
                &path,
                &Paint { anti_alias: true, ..flat(rgb, 1.0) },
                &pen,
                Transform::identity(),
                None,
            );
        }
    }

    /// Fills cells that come row by row, joining neighbours into runs.
    fn fill_cells(&mut self, cells: impl Iterator<Item = IVec2>, paint: &Paint) {
        let (cells, mut path) = (cells.collect::<Vec<_>>(), PathBuilder::new());
        for run in cells.chunk_by(|a, b| *a + IVec2::X == *b) {
            skia::Rect::from_xywh(run[0].x as f32, run[0].y as f32, run.len() as f32, 1.0)
                .into_iter()
                .for_each(|rect| path.push_rect(rect));
        }
        if let Some(path) = path.finish() {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, self.to_pixels, None);
        }
    }

    fn picture(&mut self, pixels: &[u8], width: u32, over: Rect, opacity: f32) {
        self.stretch(pixels, width, over, opacity, FilterQuality::Bilinear);
    }

    fn stretch(
        &mut self,
        pixels: &[u8],
        width: u32,
        over: Rect,
        opacity: f32,
        quality: FilterQuality,
    ) {
        let height = pixels.len() as u32 / 4 / width.max(1);
        let fit = Transform::from_scale(over.width() / width as f32, over.height() / height as f32)
            .post_translate(over.min.x, over.min.y);
        let rect = skia::Rect::from_ltrb(over.min.x, over.min.y, over.max.x, over.max.y);
        if let (Some(pixels), Some(rect)) = (PixmapRef::from_bytes(pixels, width, height), rect) {
            let shader = skia::Pattern::new(pixels, SpreadMode::Pad, quality, opacity, fit);
            self.pixmap.fill_rect(
                rect,
                &Paint { shader, anti_alias: false, ..Paint::default() },
                self.to_pixels,
                None,
            );
        }
    }
}
