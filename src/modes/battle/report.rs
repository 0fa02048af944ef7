//! The record of one battle: each round, the losses, the verdict and what became of the named.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    fight::{Ending, Fight},
    files::Battle,
    muster::Muster,
    terms::{Fate, Fates, Phase, Side},
    verdict::{Qualifier, winner},
};

/// How long a round takes to watch.
pub const ROUND_SECONDS: f32 = 1.7;

pub struct Report {
    pub battle: Battle,
    pub rounds: Vec<Round>,
    pub ending: Ending,
    /// By side, then by company.
    pub fates: [Vec<Fates>; 2],
    pub victory: Option<(Side, Qualifier)>,
    pub people: Vec<Person>,
}

pub struct Round {
    pub phase: Phase,
    /// Which round of its phase this is, from 1.
    pub number: usize,
    /// By side, then by company: who is on the field as the round begins, and as it ends.
    pub before: [Vec<u32>; 2],
    pub after: [Vec<u32>; 2],
}

/// A commander or a notable.
pub struct Person {
    pub name: String,
    pub side: Side,
    pub commands: bool,
    pub fate: Fate,
}

impl Round {
    pub fn men_before(&self, side: Side) -> u32 {
        self.before[side].iter().sum()
    }

    pub fn men_after(&self, side: Side) -> u32 {
        self.after[side].iter().sum()
    }

    pub fn name(&self) -> String {
        match self.phase {
            Phase::Charge | Phase::Pursuit => self.phase.name().into(),
            phase => format!("{} {}", phase.name(), self.number),
        }
    }
}

impl Report {
    /// Fights the battle: the same one as the first run of a forecast with this seed.
    pub fn of(battle: &Battle, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let muster = Muster::new(battle, None);
        let mut fight = Fight::new(&muster, rng.next_u64());
        let standing = |fight: &Fight| Side::BOTH.map(|side| fight.standing(side).collect());
        let mut rounds: Vec<Round> = Vec::new();
        while let (before, Some(phase)) = (standing(&fight), fight.round()) {
            let number = rounds.iter().filter(|round| round.phase == phase).count() + 1;
            rounds.push(Round { phase, number, before, after: standing(&fight) });
        }
        let ending = fight.finish();
        let totals = Side::BOTH.map(|side| fight.fates(side).sum());
        let people = Side::BOTH.map(|side| people(battle, side, totals[side], &mut rng));
        Self {
            battle: battle.clone(),
            rounds,
            ending,
            fates: Side::BOTH.map(|side| fight.fates(side).collect()),
            victory: winner(ending, &totals)
                .map(|side| (side, Qualifier::of(side, &muster, &totals))),
            people: people.into_iter().flatten().collect(),
        }
    }

    pub fn winner(&self) -> Option<Side> {
        self.victory.map(|(side, _)| side)
    }

    pub fn total(&self, side: Side) -> Fates {
        self.fates[side].iter().copied().sum()
    }
}

/// The named take their chances with the rest: each shares the fate of a soldier drawn by lot.
fn people(battle: &Battle, side: Side, fates: Fates, rng: &mut impl Rng) -> Vec<Person> {
    let army = &battle.armies[side];
    let commander = Some(army.commander.trim()).filter(|name| !name.is_empty());
    let names = [commander.unwrap_or("The commander")].into_iter();
    let names = names.chain(army.notables.iter().map(String::as_str));
    let person = |(index, name): (usize, &str)| {
        let (lot, mut passed) = (rng.random_range(0..fates.total().max(1)), 0);
        let fate = Fate::ALL.into_iter().find(|&fate| {
            passed += fates[fate];
            lot < passed
        });
        let fate = match fate.unwrap_or(Fate::Fled) {
            Fate::Killed if battle.spares_the_named => Fate::Wounded,
            fate => fate,
        };
        Person { name: name.into(), side, commands: index == 0, fate }
    };
    names.enumerate().map(person).collect()
}
