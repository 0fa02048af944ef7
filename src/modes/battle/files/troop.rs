//! Troop types, and the traits by which weights and counters find them.

use std::sync::Arc;

use content::{Kind, Picture, Place};
use serde::Deserialize;

use super::{MAX_ABOUT, WEIGHTS, entries::Entries, rules::ByPhase};
use crate::terms::Phase;

#[derive(Deserialize)]
#[serde(rename = "Trait", deny_unknown_fields)]
pub struct TraitFile {
    name: String,
}

/// Something that troops have in common, such as being on horseback.
pub struct Trait {
    pub id: String,
    pub name: String,
}

impl Kind for Trait {
    const FOLDER: &str = "traits";
    const NAME: &str = "Trait";
    type File = TraitFile;

    fn check(file: TraitFile, at: &Place) -> Option<Self> {
        Some(Self { id: at.id(), name: at.field("name").text(&file.name, 30) })
    }
}

/// What is seen to fly when a troop shoots.
#[derive(Deserialize, Default, Clone, Copy, PartialEq)]
pub enum Missile {
    #[default]
    Arrow,
    Stone,
    Shot,
}

#[derive(Deserialize)]
#[serde(rename = "Troop", deny_unknown_fields)]
pub struct TroopFile {
    name: String,
    #[serde(default)]
    about: String,
    picture: Option<String>,
    #[serde(default)]
    missile: Missile,
    order: Option<u32>,
    #[serde(default)]
    traits: Vec<String>,
    power: ByPhase,
    armour: Option<f64>,
    ransom: Option<f64>,
    #[serde(default)]
    counters: Entries<f64>,
}

pub struct Troop {
    pub id: String,
    pub name: String,
    pub about: String,
    pub picture: Picture,
    pub missile: Missile,
    /// Its place in the troop table, and in the line from front to rear.
    pub order: u32,
    pub traits: Vec<Arc<Trait>>,
    pub power: ByPhase,
    pub armour: f64,
    /// The share of those caught in a pursuit who are taken alive.
    pub ransom: f64,
    counters: Vec<(Arc<Trait>, f64)>,
}

impl Troop {
    /// Whether this is the id of the troop, or of one of its traits.
    pub fn is(&self, id: &str) -> bool {
        self.id == id || self.traits.iter().any(|own| own.id == id)
    }

    /// What its blows are multiplied by when they fall on `target`.
    pub fn counter(&self, target: &Self) -> f64 {
        let counters = self.counters.iter().filter(|(against, _)| target.is(&against.id));
        counters.map(|(_, weight)| weight).product()
    }

    /// Roughly how many plain foot soldiers one of these is a match for.
    pub fn worth(&self) -> f64 {
        let opening = [Phase::Bombard, Phase::Volley, Phase::Charge].map(|phase| self.power[phase]);
        (self.armour * (self.power[Phase::Melee] + opening.iter().sum::<f64>() / 3.0)).sqrt()
    }
}

impl Kind for Troop {
    const FOLDER: &str = "troops";
    const NAME: &str = "Troop";
    type File = TroopFile;

    fn check(file: TroopFile, at: &Place) -> Option<Self> {
        file.power.check(&at.field("power"), 0.0..=100.0);
        let traits = at.field("traits").each(file.traits, 0..=8, |id, at| at.reference(&id));
        let counters = file.counters.check(&at.field("counters"), |id, weight, at| {
            Some((at.reference(id)?, at.within(weight, WEIGHTS)))
        });
        let picture = file.picture.as_deref().unwrap_or("battle/troops/infantry.svg");
        Some(Self {
            id: at.id(),
            name: at.field("name").text(&file.name, 30),
            about: at.field("about").optional_text(&file.about, MAX_ABOUT),
            missile: file.missile,
            order: file.order.unwrap_or(65),
            power: file.power,
            armour: at.field("armour").within(file.armour.unwrap_or(1.0), WEIGHTS),
            ransom: at.field("ransom").within(file.ransom.unwrap_or(0.3), 0.0..=1.0),
            picture: at.field("picture").picture(picture)?,
            traits: traits?,
            counters: counters?,
        })
    }
}
