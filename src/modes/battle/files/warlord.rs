//! A warlord who bars a journey's road, and the grounds and weathers in which to meet them.

use std::sync::Arc;

use content::{Kind, Place};
use serde::Deserialize;

use super::{
    Army, Company, Condition, MAX_NAME, Rules, Scenario, Terrain, Weather, army::ArmyFile,
};

#[derive(Deserialize)]
#[serde(rename = "Warlord", deny_unknown_fields)]
pub struct WarlordFile {
    place: String,
    army: ArmyFile,
    grounds: Vec<String>,
    weathers: Vec<String>,
    scenario: Option<String>,
    reinforcements: Option<u32>,
}

pub struct Warlord {
    pub place: String,
    pub army: Army,
    /// The player chooses one. Neither this nor the weathers is empty.
    pub grounds: Vec<Arc<Condition>>,
    /// Today's, and then that of each day which the player may wait for.
    pub weathers: Vec<Arc<Condition>>,
    pub scenario: Arc<Condition>,
    /// The percentage by which the army grows on each day of waiting.
    pub reinforcements: u32,
    pub rules: Arc<Rules>,
}

impl Warlord {
    pub fn army_after(&self, days: usize) -> Army {
        let mut army = self.army.clone();
        for Company { troop, count } in &self.army.companies {
            army.set_count(troop, count * (100 + self.reinforcements * days as u32) / 100);
        }
        army
    }
}

impl Kind for Warlord {
    const FOLDER: &str = "warlords";
    const NAME: &str = "Warlord";
    type File = WarlordFile;

    fn check(file: WarlordFile, at: &Place) -> Option<Self> {
        let grounds = at
            .field("grounds")
            .each(file.grounds, 1..=4, |id, at| Some(at.reference::<Terrain>(&id)?.0.clone()));
        let weathers = at
            .field("weathers")
            .each(file.weathers, 1..=4, |id, at| Some(at.reference::<Weather>(&id)?.0.clone()));
        let scenario: Option<Arc<Scenario>> =
            at.field("scenario").reference(file.scenario.as_deref().unwrap_or("pitched"));
        let reinforcements = file.reinforcements.unwrap_or(5);
        Some(Self {
            place: at.field("place").text(&file.place, MAX_NAME),
            reinforcements: at.field("reinforcements").within(reinforcements, 0..=100),
            army: Army::check(file.army, &at.field("army"))?,
            grounds: grounds?,
            weathers: weathers?,
            scenario: scenario?.0.clone(),
            rules: at.reference(Rules::STANDARD)?,
        })
    }
}
