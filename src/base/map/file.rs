//! The map file.

use std::{collections::BTreeMap, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::{
    color::{ColorToPacked, Srgba},
    math::{IVec2, Rect, Vec2},
};
use content::{Content, Kind, Picture, Place, Problem, Text};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use crate::{
    Backdrop, Floor, Light, Loot, MAX_FLOORS, MAX_ITEMS, MAX_SIDE, Map, Thing, ThingKind, Token,
    drawing, items::is_default, uvtt,
};

/// The largest map's drawings come to 25 MB, and the rest is for pictures.
pub const MAX_BYTES: usize = 96 << 20;
/// Those of the files that [`Map::open`] reads.
pub const EXTENSIONS: [&str; 4] = {
    let [a, b, c] = uvtt::EXTENSIONS;
    ["ron", a, b, c]
};
/// Version 2 has scrolls. A map without any is written as version 1, which more releases open.
const VERSION: u32 = 2;
const DEFAULT_PICTURE: &str = "creatures/fox-egg.svg";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    #[serde(default)]
    version: u32,
    name: String,
    width: i32,
    height: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    auto_fog: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    clock: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    round: u32,
    floors: Vec<FloorFile>,
    /// In base64. They come last, out of a reader's way.
    #[serde(default, skip_serializing_if = "is_default")]
    pictures: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(rename = "Floor", default, deny_unknown_fields)]
struct FloorFile {
    #[serde(skip_serializing_if = "is_default")]
    dark: bool,
    #[serde(skip_serializing_if = "is_default")]
    paints: BTreeMap<String, String>,
    plan: String,
    #[serde(skip_serializing_if = "is_default")]
    lights: Vec<Light>,
    #[serde(skip_serializing_if = "is_default")]
    tokens: Vec<Token>,
    #[serde(skip_serializing_if = "is_default")]
    things: Vec<Thing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backdrop: Option<BackdropFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Backdrop", deny_unknown_fields)]
struct BackdropFile {
    picture: String,
    from: Vec2,
    to: Vec2,
}

impl Map {
    /// Opens a map's file, or a Universal VTT one.
    #[cfg(not(target_family = "wasm"))]
    pub fn read(path: &std::path::Path, content: &Content) -> Result<Self, Vec<Problem>> {
        Self::open(&path.to_string_lossy(), &content::read_file(path, MAX_BYTES)?, content)
    }

    /// Reads a map's own file or, going by the name's extension, a Universal VTT one.
    pub fn open(name: &str, bytes: &[u8], content: &Content) -> Result<Self, Vec<Problem>> {
        let text = Text::decode(name, bytes).map_err(|problem| vec![problem])?;
        if uvtt::is_named_like_one(name) {
            uvtt::import(&text).map_err(|problem| vec![problem])
        } else {
            content.open(&text)
        }
    }

    /// Like [`Self::open`], for a file picked in a dialog, where there is room to tell of one problem.
    pub fn open_picked(name: &str, bytes: &[u8], content: &Content) -> Result<Self, Problem> {
        Self::open(name, bytes, content).map_err(|mut problems| problems.swap_remove(0))
    }

    pub fn to_ron(&self) -> String {
        let mut pictures = BTreeMap::new();
        let floors = self.floors.iter().map(|floor| {
            let used =
                floor.tokens.iter().filter_map(|token| self.pictures.get_key_value(&token.picture));
            for (name, picture) in
                used.filter(|(name, picture)| picture.built_in_path() != Some(name))
            {
                pictures
                    .entry(name.clone())
                    .or_insert_with(|| BASE64_STANDARD.encode(picture.bytes()));
            }
            let backdrop = floor.backdrop.as_ref().map(|Backdrop { picture, area, .. }| {
                let name = format!("backdrop-{:016x}", picture.key());
                pictures
                    .entry(name.clone())
                    .or_insert_with(|| BASE64_STANDARD.encode(picture.bytes()));
                BackdropFile { picture: name, from: area.min, to: area.max }
            });
            let palette = drawing::palette(&floor.cells);
            FloorFile {
                dark: floor.dark,
                paints: palette
                    .iter()
                    .map(|([r, g, b], letter)| {
                        (letter.to_string(), format!("#{r:02x}{g:02x}{b:02x}"))
                    })
                    .collect(),
                plan: drawing::draw(&floor.cells, |at| {
                    floor.cells.get(at).paint.map_or(' ', |colour| palette[&colour])
                }),
                lights: floor.lights.clone(),
                tokens: floor.tokens.clone(),
                things: floor.things.clone(),
                backdrop,
            }
        });
        let (floors, IVec2 { x: width, y: height }) = (floors.collect(), self.size());
        let Self { auto_fog, clock, round, .. } = *self;
        let mut things = self.floors.iter().flat_map(|floor| &floor.things);
        let holds_scroll = |thing: &Thing| matches!(thing.kind, ThingKind::Chest(Loot::Scroll(_)));
        let file = MapFile {
            version: if things.any(holds_scroll) { VERSION } else { 1 },
            name: self.name.clone(),
            width,
            height,
            auto_fog,
            clock,
            round,
            floors,
            pictures,
        };
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let write = |escaped| {
            let style = PrettyConfig::new().depth_limit(4).escape_strings(escaped).new_line("\n");
            // Nothing in a map is beyond RON.
            format!("Map{}\n", options.to_string_pretty(&file, style).unwrap_or_default())
        };
        // Plans are easier to read unescaped, but these two would not be read back as they are.
        Some(write(false))
            .filter(|text| !text.contains('\0') && !text.contains('\r'))
            .unwrap_or_else(|| write(true))
    }

    /// Like [`Self::to_ron`], unless that would be too large to open. Then it says so.
    pub fn to_file(&self) -> Result<String, String> {
        Some(self.to_ron()).filter(|text| text.len() <= MAX_BYTES).ok_or_else(|| {
            let limit = MAX_BYTES >> 20;
            format!(
                "This map is over {limit} MB, and could not be opened again. Take out a backdrop."
            )
        })
    }
}

impl Kind for Map {
    const FOLDER: &str = "maps";
    const NAME: &str = "Map";
    const MAX_BYTES: usize = MAX_BYTES;
    const VERSION: Option<u32> = Some(VERSION);
    type File = MapFile;

    fn check(file: MapFile, at: &Place) -> Option<Self> {
        let sides = [("width", file.width), ("height", file.height)]
            .map(|(field, n)| at.field(field).within(n, 1..=MAX_SIDE));
        let size = Some(IVec2::from(sides))
            .filter(|size| *size == size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE)))?;
        let (pictures, backdrops) = Default::default();
        let mut reader = Reader { size, embedded: &file.pictures, root: at, pictures, backdrops };
        let floors = at
            .field("floors")
            .each(file.floors, 1..=MAX_FLOORS, |floor, at| reader.floor(floor, at).map(Arc::new));
        Some(Self {
            name: kept_text(file.name, 80, &at.field("name")),
            floors: floors?,
            auto_fog: file.auto_fog,
            clock: file.clock,
            round: file.round,
            pictures: Arc::new(
                reader.pictures.into_iter().filter_map(|(name, it)| Some((name, it?))).collect(),
            ),
        })
    }
}

/// Text that is kept as it was typed, so that a map comes back exactly as it was saved.
fn kept_text(text: String, most: usize, at: &Place) -> String {
    if text.chars().count() > most {
        at.fault(format!("this may have {most} characters at most"));
    }
    text
}

struct Reader<'a> {
    size: IVec2,
    embedded: &'a BTreeMap<String, String>,
    root: &'a Place<'a>,
    /// Each that has been named so far, if it opened.
    pictures: BTreeMap<String, Option<Picture>>,
    backdrops: BTreeMap<String, Option<Backdrop>>,
}

impl Reader<'_> {
    fn floor(&mut self, file: FloorFile, at: &Place) -> Option<Floor> {
        let palette = file.paints.iter().filter_map(|(letter, colour)| {
            let entry = letter
                .parse()
                .ok()
                .zip(Srgba::hex(colour.trim()).ok().map(Srgba::to_u8_array_no_alpha));
            at.field("paints")
                .field(letter)
                .accept(entry.ok_or("a paint is one letter and a colour, as in \"a\": \"#b8cfa0\""))
        });
        let cells = drawing::read(&file.plan, self.size, &palette.collect())
            .map_err(|(line, column, message)| at.field("plan").spot(line, column).fault(message));
        let lights = at.field("lights").each(file.lights, 0..=MAX_ITEMS, |light, at| {
            self.cell(light.at, at);
            at.field("bright").within(light.bright, 0..=Light::MAX_RADIUS);
            at.field("dim").within(light.dim, 0..=Light::MAX_RADIUS);
            Some(light)
        });
        let tokens =
            at.field("tokens").each(file.tokens, 0..=MAX_ITEMS, |token, at| self.token(token, at));
        let things = at
            .field("things")
            .each(file.things, 0..=MAX_ITEMS, |thing, at| Some(self.thing(thing, at)));
        let backdrop =
            file.backdrop.and_then(|backdrop| self.backdrop(&backdrop, &at.field("backdrop")));
        Some(Floor {
            cells: cells.ok()?,
            dark: file.dark,
            lights: lights?,
            tokens: tokens?,
            things: things?,
            backdrop,
        })
    }

    fn cell(&self, IVec2 { x, y }: IVec2, at: &Place) {
        if !(0..self.size.x).contains(&x) || !(0..self.size.y).contains(&y) {
            at.field("at").fault(format!(
                "({x}, {y}) is outside the map, whose last cell is ({}, {})",
                self.size.x - 1,
                self.size.y - 1
            ));
        }
    }

    fn thing(&self, thing: Thing, at: &Place) -> Thing {
        self.cell(thing.at, at);
        let at = at.field("kind");
        let kind = match thing.kind {
            ThingKind::Key(number) => ThingKind::Key(at.within(number, 1..=9)),
            ThingKind::Note(text) => ThingKind::Note(kept_text(text, ThingKind::MAX_TEXT, &at)),
            ThingKind::Sign(text) => ThingKind::Sign(kept_text(text, ThingKind::MAX_TEXT, &at)),
            other => other,
        };
        Thing { kind, ..thing }
    }

    fn token(&mut self, mut token: Token, at: &Place) -> Option<Token> {
        self.cell(token.at, at);
        at.field("size").within(token.size, 1..=Token::MAX_SIZE);
        at.field("health").within(token.health, 0..=Token::MAX_HEALTH);
        at.field("max_health").within(token.max_health, 1..=Token::MAX_HEALTH);
        for (field, count) in [
            ("stats", token.stats.len()),
            ("counters", token.counters.len()),
            ("statuses", token.statuses.len()),
        ] {
            if count > Token::MAX_ROWS {
                at.field(field)
                    .fault(format!("a token may have {} {field} at most", Token::MAX_ROWS));
            }
        }
        for (index, (bright, dim)) in
            token.statuses.iter().enumerate().filter_map(|(i, status)| Some((i, status.light?)))
        {
            at.field("statuses")
                .item(index)
                .field("light")
                .within(bright.max(dim), 0..=Light::MAX_RADIUS);
        }
        token.name = kept_text(token.name, 80, &at.field("name"));
        if token.picture.is_empty() {
            // A monster written by its id alone gets a name too, and the built-in picture if there is one.
            let id = token.monster.as_deref().unwrap_or_default();
            token.picture = Some(format!("monsters/{id}.svg"))
                .filter(|path| Picture::find(path).is_some())
                .unwrap_or(DEFAULT_PICTURE.into());
            if token.name.is_empty() {
                token.name = id.replace('-', " ").chars().take(80).collect();
            }
        }
        if !self.pictures.contains_key(&token.picture) {
            self.pictures.insert(token.picture.clone(), self.picture(&token.picture, at, None));
        }
        self.pictures[&token.picture].is_some().then_some(token)
    }

    fn backdrop(&mut self, file: &BackdropFile, at: &Place) -> Option<Backdrop> {
        let area = Rect { min: file.from, max: file.to };
        let near = [file.from, file.to]
            .iter()
            .all(|corner| corner.abs().cmple(Vec2::splat(10_000.0)).all());
        at.accept(
            (near && area.size().min_element() >= 0.5)
                .then_some(())
                .ok_or("`to` must lie below and to the right of `from`, near the map"),
        )?;
        if !self.backdrops.contains_key(&file.picture) {
            let picture = self.picture(&file.picture, at, Some(Backdrop::MAX_SIDE));
            self.backdrops.insert(file.picture.clone(), picture.map(Backdrop::of));
        }
        Some(self.backdrops[&file.picture].as_ref()?.over(area))
    }

    /// A picture that is in this file, in its mod or built in.
    fn picture(&self, name: &str, at: &Place, most: Option<u32>) -> Option<Picture> {
        let Some(text) = self.embedded.get(name) else { return at.field("picture").picture(name) };
        let at = self.root.field("pictures").field(name);
        let bytes = at.accept(
            BASE64_STANDARD.decode(text).map_err(|error| format!("this is not base64: {error}")),
        )?;
        at.vet(name, &bytes.into(), most)
    }
}
