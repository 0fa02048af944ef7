//! An army as a battle file gives it, and the templates that one can be raised from.

use std::sync::Arc;

use content::{Kind, Place};
use serde::{Deserialize, Serialize};

use super::{
    MAX_ABOUT, MAX_NAME, Troop,
    entries::{Entries, MAX_ENTRIES},
};
use crate::terms::{Morale, Side};

/// The soldiers of one type in an army.
#[derive(Clone)]
pub struct Company {
    pub troop: Arc<Troop>,
    pub count: u32,
}

impl Company {
    pub const STEP: u32 = 10;
    pub const MAX: u32 = 1_000_000;

    fn check(id: &str, count: i64, at: &Place) -> Option<Self> {
        let troop = at.reference(id);
        let count = match u32::try_from(count) {
            Ok(count @ ..=Self::MAX) if count.is_multiple_of(Self::STEP) => Ok(count),
            Ok(..=Self::MAX) => Err(format!("`{id}` must be a multiple of 10, not {count}")),
            _ => Err(format!("`{id}` must be from 0 to 1,000,000, not {count}")),
        };
        Some(Self { count: at.accept(count)?, troop: troop? })
    }

    fn check_all(troops: Entries<i64>, at: &Place) -> Option<Vec<Self>> {
        let mut companies = troops.check(at, Self::check)?;
        if companies.iter().all(|company| company.count == 0) {
            at.fault("this army is empty; give it some troops, as in {\"infantry\": 100}");
        }
        tidy(&mut companies);
        Some(companies)
    }
}

/// So that the order in which troops were listed changes nothing.
fn tidy(companies: &mut Vec<Company>) {
    companies.retain(|company| company.count > 0);
    companies.sort_by_key(|company| (company.troop.order, company.troop.id.clone()));
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
pub struct ArmyFile {
    #[serde(default)]
    name: String,
    #[serde(default)]
    commander: String,
    #[serde(default)]
    notables: Vec<String>,
    #[serde(default)]
    morale: Morale,
    troops: Entries<i64>,
}

#[derive(Clone, Default)]
pub struct Army {
    pub name: String,
    pub commander: String,
    pub notables: Vec<String>,
    pub morale: Morale,
    /// From front to rear. None is empty.
    pub companies: Vec<Company>,
}

impl Army {
    pub const MAX_NOTABLES: usize = 8;

    pub fn men(&self) -> u32 {
        self.companies.iter().map(|company| company.count).sum()
    }

    pub fn count(&self, troop: &Troop) -> u32 {
        let company = self.companies.iter().find(|company| company.troop.id == troop.id);
        company.map_or(0, |company| company.count)
    }

    /// Sets a troop's count to the nearest that a file may hold.
    pub fn set_count(&mut self, troop: &Arc<Troop>, count: u32) {
        let count = (count.min(Company::MAX) + Company::STEP / 2) / Company::STEP * Company::STEP;
        self.companies.retain(|company| company.troop.id != troop.id);
        if self.companies.len() < MAX_ENTRIES {
            self.companies.push(Company { troop: troop.clone(), count });
        }
        tidy(&mut self.companies);
    }

    /// Its name, or its side's if it has none.
    pub fn title(&self, side: Side) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(side.name())
    }

    pub(super) fn fights_like(&self, other: &Self) -> bool {
        self.morale == other.morale
            && self.companies.len() == other.companies.len()
            && self.companies.iter().all(|company| other.count(&company.troop) == company.count)
    }

    pub(super) fn check(file: ArmyFile, at: &Place) -> Option<Self> {
        let notables =
            at.field("notables").each(file.notables, 0..=Self::MAX_NOTABLES, |name, at| {
                Some(at.text(&name, MAX_NAME))
            });
        Some(Self {
            name: at.field("name").optional_text(&file.name, MAX_NAME),
            commander: at.field("commander").optional_text(&file.commander, MAX_NAME),
            morale: file.morale,
            companies: Company::check_all(file.troops, &at.field("troops"))?,
            notables: notables?,
        })
    }

    pub(super) fn to_file(&self) -> ArmyFile {
        let troops = self.companies.iter().map(|one| (one.troop.id.clone(), one.count.into()));
        ArmyFile {
            name: self.name.trim().into(),
            commander: self.commander.trim().into(),
            notables: self.notables.clone(),
            morale: self.morale,
            troops: Entries(troops.collect()),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Template", deny_unknown_fields)]
pub struct TemplateFile {
    name: String,
    #[serde(default)]
    about: String,
    troops: Entries<i64>,
}

pub struct Template {
    pub name: String,
    pub about: String,
    pub companies: Vec<Company>,
}

impl Kind for Template {
    const FOLDER: &str = "armies";
    const NAME: &str = "Template";
    type File = TemplateFile;

    fn check(file: TemplateFile, at: &Place) -> Option<Self> {
        Some(Self {
            name: at.field("name").text(&file.name, 30),
            about: at.field("about").optional_text(&file.about, MAX_ABOUT),
            companies: Company::check_all(file.troops, &at.field("troops"))?,
        })
    }
}
