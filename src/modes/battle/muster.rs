//! Everything about a battle that luck does not touch, worked out once for any number of fights.

use std::{iter::repeat_n, sync::Arc};

use crate::{
    files::{Aspect, Battle, Company, Condition, Rules},
    frontage::{Engaged, Frontage},
    terms::{Morale, Phase, Side},
};

/// However narrow the ground. At a half or less, a thousand could hold off any number.
const LEAST_SUPPORT: f64 = 0.58;

/// Something that a battle can be fought without, to see what it weighs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Condition(Aspect),
    Morale,
    /// Without it, both armies are the size of their mean.
    Numbers,
    Counters,
    LastStand,
}

impl Factor {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Morale, Self::Numbers, Self::Counters, Self::LastStand];
        Aspect::ALL.map(Self::Condition).into_iter().chain(others)
    }

    pub fn name(self, battle: &Battle) -> &str {
        match self {
            Self::Condition(aspect) => &battle.conditions[aspect as usize].name,
            Self::Morale => "Morale",
            Self::Numbers => "Numbers",
            Self::Counters => "Troop counters",
            Self::LastStand => "Last Stand",
        }
    }
}

pub struct Muster {
    pub rules: Arc<Rules>,
    pub last_stand: bool,
    /// The rounds before the melee.
    pub opening: Vec<Phase>,
    pub hosts: [Host; 2],
    /// For each side and phase.
    pub engaged: [[Engaged; 5]; 2],
}

/// An army with its weights applied.
#[derive(PartialEq)]
pub struct Host {
    pub units: Vec<Unit>,
    pub nerve: f64,
    pub strength: f64,
}

/// A company with its weights applied.
#[derive(PartialEq)]
pub struct Unit {
    pub men: u32,
    /// One soldier's blows in each phase.
    pub power: [f64; 5],
    /// For each enemy unit, how many of it a blow fells.
    pub bite: Vec<f64>,
    pub ransom: f64,
}

impl Muster {
    pub fn new(battle: &Battle, without: Option<Factor>) -> Self {
        let view = Without { battle, factor: without };
        let rules = battle.rules.clone();
        let rounds = |usual: u8, change: fn(&Condition) -> i8| {
            usize::from(usual.saturating_add_signed(view.conditions().map(change).sum()))
        };
        let hosts = Side::BOTH.map(|side| view.host(side));
        let anyone_fights_in = |phase: &Phase| {
            hosts.iter().flat_map(|host| &host.units).any(|unit| unit.power[*phase as usize] > 0.0)
        };
        let opening = repeat_n(Phase::Bombard, rounds(rules.bombardments, |c| c.bombardments))
            .chain(repeat_n(Phase::Volley, rounds(rules.volleys, |c| c.volleys)))
            .chain([Phase::Charge])
            .filter(anyone_fights_in)
            .collect();
        let last_stand = battle.last_stand && view.has(Factor::LastStand);
        let room: f64 = view.conditions().map(|c| c.frontage).product();
        let frontage = Frontage {
            front: f64::from(rules.front),
            support: (rules.support * room).max(LEAST_SUPPORT),
        };
        let engaged = Side::BOTH.map(|side| {
            let (ours, theirs) = (&hosts[side].units, &hosts[side.enemy()].units);
            Phase::ALL.map(|phase| frontage.engaged(ours, theirs, phase))
        });
        Self { rules, last_stand, opening, hosts, engaged }
    }

    /// Whether the same luck would give both the same result, under the same rules.
    pub fn fights_like(&self, other: &Self) -> bool {
        self.last_stand == other.last_stand
            && self.opening == other.opening
            && self.hosts == other.hosts
            && self.engaged == other.engaged
    }
}

/// A battle with one factor, or none, left out.
struct Without<'a> {
    battle: &'a Battle,
    factor: Option<Factor>,
}

impl Without<'_> {
    fn has(&self, factor: Factor) -> bool {
        self.factor != Some(factor)
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let aspects = Aspect::ALL.into_iter().filter(|&aspect| self.has(Factor::Condition(aspect)));
        aspects.map(|aspect| &*self.battle.conditions[aspect as usize])
    }

    fn morale(&self, side: Side) -> Morale {
        if self.has(Factor::Morale) { self.battle.armies[side].morale } else { Morale::Average }
    }

    fn men(&self, side: Side) -> f64 {
        let men = self.battle.armies.each_ref().map(|army| f64::from(army.men()));
        if self.has(Factor::Numbers) { men[side] } else { men[0].midpoint(men[1]) }
    }

    /// The weights for terrain, weather, scenario, morale and size, all multiplied.
    fn weight(&self, side: Side, company: &Company) -> f64 {
        let rules = &self.battle.rules;
        let lead = (1.0 - self.men(side.enemy()) / self.men(side)).max(0.0);
        let conditions: f64 = self.conditions().map(|c| c.weight(side, &company.troop)).product();
        conditions * rules.spirit(self.morale(side)).weight * (1.0 + rules.size_bonus * lead)
    }

    /// A weight multiplies both what a soldier deals and what he withstands, as numbers would.
    fn host(&self, side: Side) -> Host {
        let (army, enemy) = (&self.battle.armies[side], &self.battle.armies[side.enemy()]);
        let scale = self.men(side) / f64::from(army.men());
        let men = |company: &Company| (f64::from(company.count) * scale).round();
        let unit = |company: &Company| {
            let (troop, weight) = (&company.troop, self.weight(side, company));
            let bite = enemy.companies.iter().map(|target| {
                let counter =
                    if self.has(Factor::Counters) { troop.counter(&target.troop) } else { 1.0 };
                counter / (target.troop.armour * self.weight(side.enemy(), target))
            });
            Unit {
                men: men(company) as u32,
                power: Phase::ALL.map(|phase| troop.power[phase] * weight),
                bite: bite.collect(),
                ransom: troop.ransom,
            }
        };
        let strength = |one: &Company| men(one) * one.troop.worth() * self.weight(side, one);
        Host {
            units: army.companies.iter().map(unit).collect(),
            nerve: self.battle.rules.spirit(self.morale(side)).nerve,
            strength: army.companies.iter().map(strength).sum(),
        }
    }
}
