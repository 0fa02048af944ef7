//! Only so many can fight at once. An army stands in lines, its best first, each as large as all
//! those before it, and a soldier counts for less the farther back he is.
//!
//! The lines do not depend on the enemy's size, and nobody displaces a better soldier, so a
//! reinforcement always adds something.

use crate::{muster::Unit, terms::Phase};

pub struct Frontage {
    /// How many stand in the first line.
    pub front: f64,
    /// What a soldier counts for, beside one in the line ahead.
    pub support: f64,
}

/// How much of an army comes to bear in one phase.
#[derive(Clone, Copy, PartialEq)]
pub struct Engaged {
    pub blows: f64,
    pub staying_power: f64,
}

impl Engaged {
    pub const FULLY: Self = Self { blows: 1.0, staying_power: 1.0 };
}

impl Frontage {
    /// Shares are measured against the smaller army's, so that great battles are as bloody as
    /// small ones.
    pub fn engaged(&self, ours: &[Unit], theirs: &[Unit], phase: Phase) -> Engaged {
        if matches!(phase, Phase::Bombard | Phase::Pursuit) {
            return Engaged::FULLY;
        }
        let men = |unit: &Unit| f64::from(unit.men);
        let power = |unit: &Unit| unit.power[phase as usize];
        let blows = ours.iter().map(|unit| {
            let bite: f64 = unit.bite.iter().zip(theirs).map(|(bite, foe)| bite * men(foe)).sum();
            (men(unit), power(unit) * bite)
        });
        let staying_power = ours.iter().enumerate().map(|(n, unit)| {
            let threat: f64 = theirs.iter().map(|foe| men(foe) * power(foe) * foe.bite[n]).sum();
            (men(unit), if threat > 0.0 { threat.recip() } else { 0.0 })
        });
        let size = |units: &[Unit]| units.iter().map(men).sum::<f64>();
        let usual = self.share([(size(ours).min(size(theirs)), 1.0)]);
        Engaged {
            blows: self.share(blows) / usual,
            staying_power: self.share(staying_power) / usual,
        }
    }

    /// The share of their whole worth that counts, given each company's size and one soldier's worth.
    fn share(&self, companies: impl IntoIterator<Item = (f64, f64)>) -> f64 {
        let mut companies: Vec<_> = companies.into_iter().collect();
        companies.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut ahead, mut counted, mut whole) = (0.0, 0.0, 0.0);
        for (men, worth) in companies {
            counted += worth * (self.count(ahead + men) - self.count(ahead));
            whole += worth * men;
            ahead += men;
        }
        if whole > 0.0 { counted / whole } else { 1.0 }
    }

    /// What the foremost `men` count for.
    fn count(&self, men: f64) -> f64 {
        let (mut placed, mut each) = (self.front, 1.0);
        let mut count = men.min(placed);
        while placed < men {
            each *= self.support;
            count += each * placed.min(men - placed);
            placed *= 2.0;
        }
        count
    }
}
