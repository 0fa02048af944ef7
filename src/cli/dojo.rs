//! `dire-dojo dojo`

use std::{collections::BTreeSet, time::Duration};

use clap::{Args, ValueEnum, builder::PossibleValue};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Serialize;
use serde_json::Value;

use super::{Failure, Options, Outcome};
use crate::{
    content::Content,
    dojo::{Form, Ladder, Opponent, Question, Sums},
};

#[derive(Args)]
pub struct Dojo {
    /// The opponent to draw questions from
    id: Option<String>,
    /// How many questions to draw, evenly from the stages
    #[arg(long, value_name = "N", default_value_t = 10, requires = "id", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// How hard the sums are
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "id")]
    sums: Sums,
}

impl ValueEnum for Sums {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Young => "young",
            Self::Standard => "standard",
            Self::Expert => "expert",
        }))
    }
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
    /// An integer if it is whole. With a remainder, it is the quotient.
    answer: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    remainder: Option<i64>,
    /// The answer as the game shows it.
    written: String,
    seconds: f64,
}

impl Drawn {
    fn of((question, time): (Question, Duration)) -> Self {
        let (answer, number) = (question.answer, question.answer.number);
        let decimal = || (number.units as f64 / number.scale() as f64).into();
        Self {
            answer: number.whole().map_or_else(decimal, Value::from),
            remainder: (question.form == Form::Remainder).then_some(answer.remainder),
            written: answer.to_string(),
            seconds: time.as_secs_f64(),
            text: question.text,
        }
    }
}

impl Dojo {
    pub fn run(self, options: &Options) -> Outcome {
        let content = options.sound_content()?;
        match &self.id {
            Some(id) => {
                let opponent = content.find(id).map_err(Failure::Usage)?;
                draw(&opponent, self.sums, self.count as usize, options)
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

fn draw(opponent: &Opponent, sums: Sums, count: usize, options: &Options) -> Outcome {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed());
    let questions = opponent.draw(sums, count, &mut rng).map(Drawn::of);
    options.print(&Questions { questions: questions.collect() }, |list| {
        let rows = list
            .questions
            .iter()
            .map(|q| format!("{:28}{:>8}{:>8} s", q.text, q.written, q.seconds));
        rows.collect::<Vec<_>>().join("\n")
    })
}
