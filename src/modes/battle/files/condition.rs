//! Terrains, weathers and scenarios. All three are written alike, and act alike.

use std::sync::Arc;

use content::{Content, Kind, Picture, Place, fold, suggestion};
use serde::Deserialize;

use super::{MAX_ABOUT, Trait, Troop, WEIGHTS, entries::Entries};
use crate::terms::Side;

/// The key of a weight that applies to every troop.
const ALL: &str = "all";

/// The three conditions that every battle has, in the order in which they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Terrain,
    Weather,
    Scenario,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Terrain, Self::Weather, Self::Scenario];

    pub fn name(self) -> &'static str {
        [Terrain::NAME, Weather::NAME, Scenario::NAME][self as usize]
    }

    pub fn choices(self, content: &Content) -> Vec<Arc<Condition>> {
        match self {
            Self::Terrain => content.all::<Terrain>().map(|one| one.0.clone()).collect(),
            Self::Weather => content.all::<Weather>().map(|one| one.0.clone()).collect(),
            Self::Scenario => content.all::<Scenario>().map(|one| one.0.clone()).collect(),
        }
    }
}

pub struct Condition {
    pub id: String,
    pub name: String,
    pub about: String,
    /// A 16:9 layer of the scene.
    pub picture: Option<Picture>,
    /// What blows across the scene, and how fast it falls.
    pub falling: Option<(Picture, f32)>,
    /// Rounds more, or fewer, than the rules give.
    pub bombardments: i8,
    pub volleys: i8,
    /// Multiplies what the rear lines count for.
    pub frontage: f64,
    weights: [Vec<(String, f64)>; 2],
}

impl Condition {
    /// The product of every weight that names this troop or one of its traits.
    pub fn weight(&self, side: Side, troop: &Troop) -> f64 {
        let weights = self.weights[side].iter().filter(|(id, _)| id == ALL || troop.is(id));
        weights.map(|(_, weight)| weight).product()
    }
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Effects {
    both: Entries<f64>,
    attacker: Entries<f64>,
    defender: Entries<f64>,
    bombardments: i8,
    volleys: i8,
    frontage: Option<f64>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Look {
    picture: Option<String>,
    falling: Option<(String, f32)>,
}

fn check(name: &str, about: &str, effects: Effects, look: Look, at: &Place) -> Option<Condition> {
    let (in_effects, in_look) = (at.field("effects"), at.field("look"));
    let [both, attacker, defender] =
        [("both", effects.both), ("attacker", effects.attacker), ("defender", effects.defender)]
            .map(|(field, weights)| weights.check(&in_effects.field(field), check_weight));
    let falling = look.falling.and_then(|(path, speed)| {
        let at = in_look.field("falling");
        Some((at.picture(&path)?, at.within(speed, 10.0..=2000.0)))
    });
    Some(Condition {
        id: at.id(),
        name: at.field("name").text(name, 30),
        about: at.field("about").optional_text(about, MAX_ABOUT),
        picture: look.picture.and_then(|path| in_look.field("picture").picture(&path)),
        falling,
        bombardments: in_effects.field("bombardments").within(effects.bombardments, -6..=6),
        volleys: in_effects.field("volleys").within(effects.volleys, -6..=6),
        frontage: in_effects.field("frontage").within(effects.frontage.unwrap_or(1.0), 0.5..=1.0),
        weights: [[both.clone()?, attacker?].concat(), [both?, defender?].concat()],
    })
}

fn check_weight(key: &str, weight: f64, at: &Place) -> Option<(String, f64)> {
    let traits = at.content().all::<Trait>().map(|one| one.id.as_str());
    let troops = at.content().all::<Troop>().map(|one| one.id.as_str());
    let known: Vec<_> = traits.chain(troops).chain([ALL]).collect();
    if !known.contains(&fold(key).as_str()) {
        at.fault(format!("there is no trait or troop called `{key}`{}", suggestion(key, known)));
    }
    Some((fold(key), at.within(weight, WEIGHTS)))
}

/// RON compares a file's leading name with its type's, so each kind needs a type of its own.
macro_rules! kind_of_condition {
    ($kind:ident, $file:ident, $name:literal, $folder:literal) => {
        pub struct $kind(pub Arc<Condition>);

        #[derive(Deserialize)]
        #[serde(rename = $name, deny_unknown_fields)]
        pub struct $file {
            name: String,
            #[serde(default)]
            about: String,
            #[serde(default)]
            effects: Effects,
            #[serde(default)]
            look: Look,
        }

        impl Kind for $kind {
            const FOLDER: &str = $folder;
            const NAME: &str = $name;
            type File = $file;

            fn check(file: $file, at: &Place) -> Option<Self> {
                check(&file.name, &file.about, file.effects, file.look, at).map(Arc::new).map(Self)
            }
        }
    };
}

kind_of_condition!(Terrain, TerrainFile, "Terrain", "terrains");
kind_of_condition!(Weather, WeatherFile, "Weather", "weathers");
kind_of_condition!(Scenario, ScenarioFile, "Scenario", "scenarios");
