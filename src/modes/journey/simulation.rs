//! Simulated players, who take the same legs as a person and play them through the real rules.

use std::{sync::Arc, time::Duration};

use arena::Temperament;
use content::{Kind, Place};
use crawl::explorer::Explorer;
use mode::{Likeness, Seeds};
use serde::Deserialize;
use sums::Solver;

use crate::{
    Journey,
    leg::{LegOutcome, LegSetup},
    progress::Progress,
    story::StoryLine,
};

/// A simulated player gives up after this many tries at one leg.
pub const MOST_TRIES: u32 = 20;
/// It walks away from a Wilds that has lasted this many seconds.
const PATIENCE: u32 = 600;
/// It stops planning a battle at this chance of winning.
const CONTENT_WITH: f64 = 0.9;

/// `levels/skills/average.ron` explains each.
#[derive(Deserialize)]
#[serde(rename = "Skill", deny_unknown_fields)]
pub struct SkillFile {
    creature: String,
    pilot: String,
    explorer: Explorer,
    solver: String,
    plans: u32,
    plan_seconds: f64,
    letters_a_second: f64,
    card_seconds: f64,
}

pub struct Skill {
    pilot: Arc<Temperament>,
    solver: Arc<Solver>,
    file: SkillFile,
}

impl Kind for Skill {
    const FOLDER: &str = "skills";
    const NAME: &str = "Skill";
    type File = SkillFile;

    fn check(mut file: SkillFile, at: &Place) -> Option<Self> {
        file.explorer.check(&at.field("explorer"));
        at.field("plans").within(file.plans, 0..=1000);
        at.field("plan_seconds").within(file.plan_seconds, 0.0..=600.0);
        at.field("letters_a_second").within(file.letters_a_second, 1.0..=1000.0);
        at.field("card_seconds").within(file.card_seconds, 0.0..=600.0);
        let pilot = at.field("pilot").reference(&file.pilot);
        let solver = at.field("solver").reference(&file.solver);
        file.creature =
            at.field("creature").reference::<arena::CreatureLine>(&file.creature)?.id.clone();
        Some(Self { pilot: pilot?, solver: solver?, file })
    }
}

/// How a simulated player fared at one leg.
pub struct Passage {
    pub tries: u32,
    pub won: bool,
    pub stars: usize,
    /// With the story, the cards and every try.
    pub time: Duration,
}

impl Skill {
    /// Plays from the first leg until the journey ends or the player gives up.
    pub fn travel(&self, journey: &Journey, seed: u64) -> Vec<Passage> {
        let mut seeds = Seeds::new(seed);
        let mut progress = Progress { creature: self.file.creature.clone(), ..Progress::default() };
        let hero = Likeness { name: "Simulated".into(), picture: journey.guide.portrait.clone() };
        let mut passages = Vec::new();
        for (index, leg) in journey.legs.iter().enumerate() {
            progress.train_evenly(journey);
            let (mut tries, mut time) = (0, self.reading(&leg.before));
            while progress.won.len() == index && tries < MOST_TRIES {
                let (outcome, taken) =
                    self.play(progress.setup(journey, index, &hero, seeds.draw()));
                progress.settle(journey, index, &outcome);
                time += taken + Duration::from_secs_f64(self.file.card_seconds);
                tries += 1;
            }
            let won = progress.won.len() > index;
            if won {
                time += self.reading(&leg.after);
            }
            if progress.is_finished(journey) {
                time += self.reading(&journey.ending);
            }
            let stars = progress.stars(index).into_iter().filter(|earned| *earned).count();
            passages.push(Passage { tries, won, stars, time });
            if !won {
                break;
            }
        }
        passages
    }

    fn reading(&self, lines: &[StoryLine]) -> Duration {
        let letters: usize = lines.iter().map(|line| line.said_to("").chars().count()).sum();
        Duration::from_secs_f64(letters as f64 / self.file.letters_a_second)
    }

    fn play(&self, setup: LegSetup) -> (LegOutcome, Duration) {
        match setup {
            LegSetup::Wilds(quest) => {
                let run = arena::simulation::attempt(&quest, &self.pilot, PATIENCE);
                let time = Duration::from_secs(run.seconds.into());
                (LegOutcome::Wilds(run), time)
            }
            LegSetup::Temple(quest) => {
                let (crawl, time) = self.file.explorer.attempt(&quest, &self.solver);
                (LegOutcome::Temple(crawl), time)
            }
            LegSetup::Master(trial) => {
                let (bout, time) = dojo::simulation::fight(&trial, &self.solver);
                (LegOutcome::Master(bout), time)
            }
            LegSetup::Field(quest) => {
                let (battle, rounds) = quest.fight(&quest.devise(self.file.plans, CONTENT_WITH).0);
                let watching = rounds as f64 * f64::from(battle::ROUND_SECONDS);
                (
                    LegOutcome::Field(battle),
                    Duration::from_secs_f64(self.file.plan_seconds + watching),
                )
            }
        }
    }
}
