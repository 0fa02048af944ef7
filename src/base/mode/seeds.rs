//! One seed, stretched into many.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Gives each run, bout or leg of a visit a seed of its own. The visit's seed decides them all.
pub struct Seeds(Xoshiro256PlusPlus);

impl Seeds {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn draw(&mut self) -> u64 {
        self.0.next_u64()
    }
}
