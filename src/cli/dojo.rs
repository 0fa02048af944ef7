//! `dire-dojo dojo`

use std::collections::BTreeSet;

use clap::Args;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Serialize;

use super::{Failure, Options, Outcome};
use crate::{
    content::Content,
    dojo::{Ladder, Opponent},
};

#[derive(Args)]
pub struct Dojo {
    /// The opponent to draw questions from
    id: Option<String>,
    /// How many questions to draw, evenly from the stages
    #[arg(long, value_name = "N", default_value_t = 10, requires = "id", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
}

#[derive(Serialize)]
struct Opponents<'a> {
    opponents: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    name: &'a str,
    health: u32,
    points: u32,
}

#[derive(Serialize)]
struct Questions {
    questions: Vec<Drawn>,
}

#[derive(Serialize)]
struct Drawn {
    text: String,
    answer: i64,
    seconds: f64,
}

impl Dojo {
    pub fn run(self, options: &Options) -> Outcome {
        let content = options.sound_content()?;
        match &self.id {
            Some(id) => {
                draw(&*content.find(id).map_err(Failure::Usage)?, self.count as usize, options)
            }
            None => list(&content, options),
        }
    }
}

fn list(content: &Content, options: &Options) -> Outcome {
    let ladders = [Ladder::all(content), Ladder::guests(content)].concat();
    let mut seen = BTreeSet::new();
    let opponents = ladders
        .iter()
        .flat_map(|ladder| &ladder.opponents)
        .filter(|opponent| seen.insert(&opponent.id));
    let opponents =
        opponents.map(|o| Listed { id: &o.id, name: &o.name, health: o.health, points: o.points });
    options.print(&Opponents { opponents: opponents.collect() }, |list| {
        let row = |o: &Listed| format!("\n{:24}{:26}{:>6}{:>8}", o.id, o.name, o.health, o.points);
        format!("{:24}{:26}health  points", "id", "name")
            + &list.opponents.iter().map(row).collect::<String>()
    })
}

fn draw(opponent: &Opponent, count: usize, options: &Options) -> Outcome {
    let (mut rng, mut last) = (Xoshiro256PlusPlus::seed_from_u64(options.seed()), None);
    let questions = (0..count).map(|index| {
        let stage = &opponent.stages[index * opponent.stages.len() / count];
        let question = stage.draw(last.as_ref(), &mut rng);
        let question = last.insert(question);
        Drawn {
            text: question.text.clone(),
            answer: question.answer,
            seconds: stage.time.as_secs_f64(),
        }
    });
    options.print(&Questions { questions: questions.collect() }, |list| {
        let rows = list
            .questions
            .iter()
            .map(|q| format!("{:28}{:>8}{:>8} s", q.text, q.answer, q.seconds));
        rows.collect::<Vec<_>>().join("\n")
    })
}
