//! The lists that random names are put together from.

use content::{Kind, Place};
use rand::{Rng, seq::IndexedRandom};
use serde::Deserialize;

/// Each name is a first part and a last part, joined by a space.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub battles: Parts,
    pub places: Parts,
    pub armies: Parts,
    pub people: Parts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    first: Vec<String>,
    last: Vec<String>,
}

impl Parts {
    pub fn draw(&self, rng: &mut impl Rng) -> String {
        let parts = [&self.first, &self.last].map(|list| list.choose(rng).map(String::as_str));
        parts.map(Option::unwrap_or_default).join(" ")
    }

    fn check(self, at: &Place) -> Option<Self> {
        let [first, last] = [("first", self.first), ("last", self.last)].map(|(field, list)| {
            at.field(field).each(list, 1..=500, |part, at| Some(at.text(&part, 25)))
        });
        Some(Self { first: first?, last: last? })
    }
}

impl Kind for Names {
    const FOLDER: &str = "names";
    const NAME: &str = "Names";
    type File = Self;

    fn check(file: Self, at: &Place) -> Option<Self> {
        let battles = file.battles.check(&at.field("battles"));
        let places = file.places.check(&at.field("places"));
        let armies = file.armies.check(&at.field("armies"));
        let people = file.people.check(&at.field("people"));
        Some(Self { battles: battles?, places: places?, armies: armies?, people: people? })
    }
}
