//! One battle, round by round. The work depends on the kinds of troop, never on their numbers.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    files::Rules,
    muster::Muster,
    terms::{Fates, Phase, Side},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// This side lost heart.
    Rout(Side),
    /// One side, or both, has nobody left standing.
    WipedOut,
    Nightfall,
}

pub struct Fight<'a> {
    muster: &'a Muster,
    rng: Xoshiro256PlusPlus,
    lines: [FieldArmy; 2],
    fought: usize,
    /// How much bloodier than usual a Last Stand has grown.
    fury: f64,
    ending: Option<Ending>,
}

/// An army on the field.
struct FieldArmy {
    ranks: Vec<Rank>,
    /// For each rank, how many would fall this round if the whole army were of its troop.
    threats: Vec<f64>,
    /// It routs at 0.
    heart: f64,
    /// Its luck for the day.
    fortune: f64,
}

/// A company on the field.
#[derive(Default)]
struct Rank {
    standing: u32,
    fallen: u32,
    captured: u32,
    fled: u32,
}

impl FieldArmy {
    fn standing(&self) -> u32 {
        self.ranks.iter().map(|rank| rank.standing).sum()
    }

    /// The size of each rank that still stands, and the threat to it.
    fn threatened(&self) -> impl Iterator<Item = (f64, f64)> {
        let ranks = self.ranks.iter().zip(&self.threats).filter(|(rank, _)| rank.standing > 0);
        ranks.map(|(rank, threat)| (f64::from(rank.standing), *threat))
    }
}

/// A multiplier within `spread` of 1, and most often near it.
fn luck(rng: &mut Xoshiro256PlusPlus, spread: f64) -> f64 {
    1.0 + spread * (rng.random::<f64>() - rng.random::<f64>())
}

/// A side's luck for the day. Now and then it is led far worse than ordinary luck allows.
fn fortune(rng: &mut Xoshiro256PlusPlus, rules: &Rules) -> f64 {
    let (blunder, draw) = (&rules.blunder, rng.random::<f64>());
    let kept = if draw < blunder.chance { draw / blunder.chance } else { 1.0 };
    luck(rng, rules.day_luck) * (blunder.worst + (1.0 - blunder.worst) * kept)
}

impl<'a> Fight<'a> {
    pub fn new(muster: &'a Muster, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let lines = muster.hosts.each_ref().map(|host| FieldArmy {
            ranks: host.units.iter().map(|u| Rank { standing: u.men, ..Rank::default() }).collect(),
            threats: vec![0.0; host.units.len()],
            heart: 1.0,
            fortune: fortune(&mut rng, &muster.rules),
        });
        Self { muster, rng, lines, fought: 0, fury: 1.0, ending: None }
    }

    /// Fights the next round and says what it was, until the battle is over.
    pub fn round(&mut self) -> Option<Phase> {
        match self.ending {
            None => Some(self.exchange()),
            Some(Ending::Rout(side)) if self.lines[side].standing() > 0 => {
                self.pursue(side);
                Some(Phase::Pursuit)
            }
            Some(_) => None,
        }
    }

    /// Fights whatever rounds are left.
    pub fn finish(&mut self) -> Ending {
        loop {
            if let (None, Some(ending)) = (self.round(), self.ending) {
                return ending;
            }
        }
    }

    /// How many of each company are still on the field.
    pub fn standing(&self, side: Side) -> impl Iterator<Item = u32> {
        self.lines[side].ranks.iter().map(|rank| rank.standing)
    }

    /// What has become of each company.
    pub fn fates(&self, side: Side) -> impl Iterator<Item = Fates> {
        let Muster { rules, last_stand, .. } = self.muster;
        let deadliness = if *last_stand { rules.last_stand.killed } else { rules.killed };
        self.lines[side].ranks.iter().map(move |rank| {
            let killed = (f64::from(rank.fallen) * deadliness + 0.5) as u32;
            Fates([rank.standing, killed, rank.fallen - killed, rank.captured, rank.fled])
        })
    }

    /// Both sides' blows land at once.
    fn exchange(&mut self) -> Phase {
        let muster = self.muster;
        let phase = muster.opening.get(self.fought).copied().unwrap_or(Phase::Melee);
        if muster.last_stand && phase == Phase::Melee {
            self.fury *= muster.rules.last_stand.fury;
        }
        let force = Side::BOTH.map(|side| self.threaten(side, phase));
        for side in Side::BOTH {
            let heart_lost = self.shock(side) * force[side] * muster.rules.dread[phase];
            let engaged = muster.engaged[side][phase as usize].staying_power;
            self.lines[side].heart -= heart_lost / (muster.hosts[side].nerve * engaged);
            self.fell(side, force[side], |_, _| 0);
        }
        self.fought += 1;
        self.ending = self.ending_reached();
        phase
    }

    /// Some of a routed army are caught, to be cut down or taken. The rest get away.
    fn pursue(&mut self, side: Side) {
        let units = &self.muster.hosts[side].units;
        let force = self.threaten(side, Phase::Pursuit);
        self.fell(side, force, |unit, caught| {
            (f64::from(caught) * units[unit].ransom + 0.5) as u32
        });
        for rank in &mut self.lines[side].ranks {
            rank.fled = std::mem::take(&mut rank.standing);
        }
    }

    /// Works out the threat to each of `side`'s companies, and returns what to multiply it by: the
    /// pace, the frontage and the luck, held to what the enemy's manpower can inflict.
    fn threaten(&mut self, side: Side, phase: Phase) -> f64 {
        let rules = &self.muster.rules;
        let [ours, theirs] = match (side, &mut self.lines) {
            (Side::Attacker, [ours, theirs]) | (Side::Defender, [theirs, ours]) => [ours, theirs],
        };
        ours.threats.fill(0.0);
        for (unit, enemy) in self.muster.hosts[side.enemy()].units.iter().zip(&theirs.ranks) {
            let blows = unit.power[phase as usize] * f64::from(enemy.standing);
            if blows > 0.0 {
                for (threat, bite) in ours.threats.iter_mut().zip(&unit.bite) {
                    *threat += blows * bite;
                }
            }
        }
        let luck = luck(&mut self.rng, rules.round_luck) * theirs.fortune / ours.fortune;
        let threat: f64 = ours.threatened().map(|(men, threat)| men * threat).sum();
        let limit = rules.reach * f64::from(theirs.standing()) * f64::from(ours.standing());
        let engaged = self.muster.engaged[side.enemy()][phase as usize].blows;
        (rules.pace[phase] * engaged * luck * self.fury).min(limit / threat)
    }

    /// The share of an army's staying power that is under threat. Every soldier adds to that power,
    /// so no reinforcement, however frail, makes an army quicker to rout.
    fn shock(&self, side: Side) -> f64 {
        self.lines[side].threatened().map(|(men, threat)| men / threat).sum::<f64>().recip()
    }

    /// Spreads the blows over the companies by their numbers. Fractions of a soldier are carried
    /// from one company to the next, starting from a random one, so rounding favours nobody.
    fn fell(&mut self, side: Side, force: f64, taken: impl Fn(usize, u32) -> u32) {
        let line = &mut self.lines[side];
        let each = force / f64::from(line.standing());
        let (mut due, mut dealt) = (self.rng.random::<f64>(), 0);
        for (unit, (rank, threat)) in line.ranks.iter_mut().zip(&line.threats).enumerate() {
            due += (threat * each).min(1.0) * f64::from(rank.standing);
            let hit = (due as u32 - dealt).min(rank.standing);
            let captured = taken(unit, hit);
            dealt = due as u32;
            rank.standing -= hit;
            rank.captured += captured;
            rank.fallen += hit - captured;
        }
    }

    /// If both armies lose heart in one round, the more shaken breaks and the other rallies.
    fn ending_reached(&self) -> Option<Ending> {
        let Muster { rules, last_stand, opening, .. } = self.muster;
        if self.lines.iter().any(|line| line.standing() == 0) {
            return Some(Ending::WipedOut);
        }
        let shaken = Side::with_more(self.lines.each_ref().map(|line| -line.heart));
        let rout = shaken.filter(|&side| self.lines[side].heart <= 0.0).map(Ending::Rout);
        let dark = self.fought >= opening.len() + usize::from(rules.melees);
        rout.or(dark.then_some(Ending::Nightfall)).filter(|_| !last_stand)
    }
}
