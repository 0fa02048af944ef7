//! Random values for the set-up screen's fields.

use std::sync::Arc;

use content::Content;
use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    files::{Army, Aspect, Battle, Condition, Names, Parts, Template, Troop},
    terms::{Morale, Phase},
};

pub struct Chance<'a> {
    pub content: &'a Content,
    pub rng: &'a mut Xoshiro256PlusPlus,
}

impl Chance<'_> {
    pub fn name(&mut self, list: fn(&Names) -> &Parts) -> String {
        let names = self.content.all::<Names>().choose(self.rng);
        names.map(|names| list(names).draw(self.rng)).unwrap_or_default()
    }

    pub fn notables(&mut self) -> Vec<String> {
        (0..self.rng.random_range(1..=3)).map(|_| self.name(|names| &names.people)).collect()
    }

    pub fn morale(&mut self) -> Morale {
        Morale::ALL.choose(self.rng).copied().unwrap_or_default()
    }

    pub fn last_stand(&mut self) -> bool {
        self.rng.random_ratio(1, 5)
    }

    /// Thousands of soldiers, but only dozens of guns.
    pub fn count(&mut self, troop: &Troop) -> u32 {
        (self.rng.random_range(300.0..4000.0) / (1.0 + 3.0 * troop.power[Phase::Bombard])) as u32
    }

    pub fn change_condition(&mut self, aspect: Aspect, condition: &mut Arc<Condition>) {
        let others = aspect.choices(self.content).into_iter().filter(|one| one.id != condition.id);
        if let Some(other) = others.choose(self.rng) {
            *condition = other;
        }
    }

    /// An army that might have been: a template, with each company larger or smaller.
    pub fn change_troops(&mut self, army: &mut Army) {
        if let Some(template) = self.content.all::<Template>().choose(self.rng) {
            army.companies.clear();
            for company in &template.companies {
                let percent = self.rng.random_range(50..=170);
                army.set_count(&company.troop, company.count * percent / 100);
            }
        }
    }

    pub fn everything(&mut self, battle: &mut Battle) {
        battle.name = self.name(|names| &names.battles);
        battle.place = self.name(|names| &names.places);
        battle.note.clear();
        battle.last_stand = self.last_stand();
        for (aspect, condition) in Aspect::ALL.into_iter().zip(&mut battle.conditions) {
            self.change_condition(aspect, condition);
        }
        for army in &mut battle.armies {
            army.name = self.name(|names| &names.armies);
            army.commander = self.name(|names| &names.people);
            army.notables = self.notables();
            army.morale = self.morale();
            self.change_troops(army);
        }
    }
}
