//! What the hero carries from one duel to the next: wounds, but never fatigue.

use duel::fight::{Fight, Stats};
use map::{Loot, Scroll};
use serde::{Deserialize, Serialize};

use crate::rules::Numbers;

const CHEST_COINS: u32 = 25;

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub stats: Stats,
    pub max_health: i32,
    pub focus: u32,
    pub coins: u32,
}

impl Hero {
    pub fn new(numbers: &Numbers) -> Self {
        let Numbers { offense, defense, health, focus, .. } = *numbers;
        Self { stats: Stats { offense, defense, health }, max_health: health, focus, coins: 0 }
    }

    /// Whether these could be a hero's, as a save that was edited by hand might not be.
    pub fn is_possible(&self) -> bool {
        let Stats { offense, defense, health } = self.stats;
        (0..=Stats::MOST.offense).contains(&offense)
            && (0..=Stats::MOST.defense).contains(&defense)
            && (1..=self.max_health).contains(&health)
            && self.max_health <= Stats::MOST.health
    }

    pub fn against(&self, monster: Stats) -> Fight {
        Fight::new(self.stats, monster)
    }

    pub fn restore(&mut self, numbers: &Numbers) {
        (self.stats.health, self.focus) = (self.max_health, self.focus.max(numbers.focus));
    }

    /// Takes some loot, and says what it did.
    pub fn take(&mut self, loot: Loot, numbers: &Numbers) -> String {
        match loot {
            Loot::Coins => self.coins = self.coins.saturating_add(CHEST_COINS),
            Loot::Potion => {
                self.max_health = (self.max_health + 1).min(Stats::MOST.health);
                self.stats.health = (self.stats.health + numbers.potion).min(self.max_health);
            }
            Loot::Scroll(_) => {}
            Loot::Focus => self.focus = self.focus.saturating_add(2),
            Loot::Sword => self.stats.offense = (self.stats.offense + 1).min(Stats::MOST.offense),
            Loot::Shield => self.stats.defense = (self.stats.defense + 1).min(Stats::MOST.defense),
        }
        describe(loot, numbers)
    }
}

pub fn describe(loot: Loot, numbers: &Numbers) -> String {
    match loot {
        Loot::Coins => format!("{CHEST_COINS} coins"),
        Loot::Potion => format!("A potion: heals {}, +1 most Health", numbers.potion),
        Loot::Focus => "Incense: +2 Focus".into(),
        Loot::Sword => "A sword: +1 Offense".into(),
        Loot::Shield => "A shield: +1 Defense".into(),
        Loot::Scroll(Scroll::Time) => "A Time scroll: more time for one of a master’s sums".into(),
        Loot::Scroll(Scroll::Heart) => "A Heart scroll: a spare heart against a master".into(),
        Loot::Scroll(Scroll::Swap) => "A Swap scroll: change a master’s sum for another".into(),
    }
}

pub fn picture(loot: Loot) -> &'static str {
    match loot {
        Loot::Coins => "dungeon/coins.svg",
        Loot::Potion => "dungeon/potion.svg",
        Loot::Focus => "dungeon/focus.svg",
        Loot::Sword => "dungeon/sword.svg",
        Loot::Shield => "dungeon/shield.svg",
        Loot::Scroll(Scroll::Time) => "journey/scroll-time.svg",
        Loot::Scroll(Scroll::Heart) => "journey/scroll-heart.svg",
        Loot::Scroll(Scroll::Swap) => "journey/scroll-swap.svg",
    }
}
