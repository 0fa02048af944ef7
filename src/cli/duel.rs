//! `dire-dojo duel`

use clap::Args;
use duel::{
    fight::{Fight, Stats, Survivor, roll},
    odds::{Odds, Oracle},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Serialize;

use super::{Failure, Options, Outcome};

const MAX_STAT: i32 = 10_000;
/// The ways that a fight can go grow with about the fourth power of the fighters' Health.
const MAX_HEALTH_FOR_ODDS: i32 = 30;
const MAX_STAT_FOR_ODDS: i32 = 100;

#[derive(Args)]
pub struct Duel {
    /// Offense, Defense and Health; rolled if left out
    #[arg(long, value_name = "O,D,H", value_parser = stats, allow_hyphen_values = true)]
    hero: Option<Stats>,
    /// Offense, Defense and Health; rolled if left out
    #[arg(long, value_name = "O,D,H", value_parser = stats, allow_hyphen_values = true)]
    monster: Option<Stats>,
    /// The dice to use, four a turn: the hero's offense and defense, then the monster's
    #[arg(long, value_name = "1,4,4,3,…", value_delimiter = ',', value_parser = die)]
    rolls: Option<Vec<i32>>,
    /// Prints the exact chances instead of fighting
    #[arg(long, conflicts_with = "rolls")]
    odds: bool,
}

fn stats(text: &str) -> Result<Stats, String> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[offense @ 0..=MAX_STAT, defense @ 0..=MAX_STAT, health @ 1..=MAX_STAT]) => {
            Ok(Stats { offense, defense, health })
        }
        Ok([_, _, _]) => {
            Err(format!("Offense and Defense run from 0 to {MAX_STAT}, and Health from 1"))
        }
        _ => Err("write three whole numbers, as in 4,3,5".into()),
    }
}

fn die(text: &str) -> Result<i32, &'static str> {
    text.trim().parse().ok().filter(|face| (1..=6).contains(face)).ok_or("a die shows 1 to 6")
}

#[derive(Serialize)]
struct Chances {
    hero: Stats,
    monster: Stats,
    #[serde(flatten)]
    odds: Odds,
}

#[derive(Serialize)]
struct Story {
    hero: Stats,
    monster: Stats,
    turns: Vec<Turn>,
    outcome: Survivor,
}

#[derive(Serialize)]
struct Turn {
    dice: [i32; 4],
    hero: Stats,
    monster: Stats,
}

impl Duel {
    pub fn run(self, options: &Options) -> Outcome {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed());
        let [hero, monster] =
            [self.hero, self.monster].map(|given| given.unwrap_or_else(|| roll(&mut rng).into()));
        let fight = Fight::new(hero, monster);
        match &self.rolls {
            _ if self.odds => print_odds(fight, options),
            None => print_fight(fight, std::iter::repeat_with(|| roll(&mut rng)), options),
            Some(rolls) => match rolls.as_chunks() {
                (turns, []) => print_fight(fight, turns.iter().copied(), options),
                _ => Err(Failure::Usage(format!(
                    "--rolls takes four dice a turn, and this is {}",
                    rolls.len()
                ))),
            },
        }
    }
}

fn print_odds(fight @ Fight { hero, monster, .. }: Fight, options: &Options) -> Outcome {
    let too_much = |side: Stats| {
        side.health > MAX_HEALTH_FOR_ODDS || side.offense.max(side.defense) > MAX_STAT_FOR_ODDS
    };
    if too_much(hero) || too_much(monster) {
        return Err(Failure::Usage(format!(
            "--odds takes a Health of {MAX_HEALTH_FOR_ODDS} at most, and other stats up to {MAX_STAT_FOR_ODDS}"
        )));
    }
    options.print(&Chances { hero, monster, odds: Oracle::default().odds(fight) }, |Chances { odds, .. }| {
        let [win, lose, both] = [odds.hero_wins, odds.monster_wins, odds.both_dead].map(|chance| chance * 100.0);
        format!(
            "{}\nHero wins     {win:6.2}%\nMonster wins  {lose:6.2}%\nBoth fall     {both:6.2}%\nMean turns    {:6.2}",
            sides(hero, monster),
            odds.mean_turns
        )
    })
}

fn print_fight(
    mut fight: Fight,
    mut dice: impl Iterator<Item = [i32; 4]>,
    options: &Options,
) -> Outcome {
    let (Fight { hero, monster, .. }, mut turns) = (fight, Vec::new());
    let outcome = loop {
        if let Some(survivor) = fight.survivor() {
            break survivor;
        }
        let run_out = || {
            Failure::Usage(format!(
                "--rolls ran out before turn {}, with both still standing",
                fight.turn
            ))
        };
        let dice = dice.next().ok_or_else(run_out)?;
        fight = fight.after(dice);
        turns.push(Turn { dice, hero: fight.hero, monster: fight.monster });
    };
    options.print(&Story { hero, monster, turns, outcome }, |story| {
        let row = |(number, turn): (u32, &Turn)| {
            format!("Turn {number}, dice {:?}: {}\n", turn.dice, sides(turn.hero, turn.monster))
        };
        let ending = match story.outcome {
            Survivor::Hero => "The hero wins.",
            Survivor::Monster => "The monster wins.",
            Survivor::BothDead => "Both fall.",
        };
        format!(
            "{}\n{}{ending}",
            sides(hero, monster),
            (1..).zip(&story.turns).map(row).collect::<String>()
        )
    })
}

fn sides(hero: Stats, monster: Stats) -> String {
    let [hero, monster] = [hero, monster]
        .map(|stats| format!("{}/{}/{}", stats.offense, stats.defense, stats.health));
    format!("hero {hero}, monster {monster}")
}
