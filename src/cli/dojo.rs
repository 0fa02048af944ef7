//! `dire-dojo dojo`

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use content::Content;
use practice::Worksheet;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use saves::write_atomically;
use serde::Serialize;
use serde_json::Value;
use sums::{Form, Ladder, Opponent, Question, Sums};

use super::{Failure, Options, Outcome};

#[derive(Args)]
pub struct Dojo {
    /// The opponent to draw questions from
    id: Option<String>,
    /// How many questions to draw, evenly from the stages: 10, or 30 for a worksheet
    #[arg(long, value_name = "N", requires = "id", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: Option<u32>,
    /// Writes a worksheet with an answer key, as a web page to print
    #[arg(long, value_name = "OUT.html", requires = "id")]
    sheet: Option<PathBuf>,
    /// How hard the sums are
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "id")]
    sums: Level,
}

/// [`Sums`], as the command line spells them.
#[derive(ValueEnum, Clone, Copy, Default)]
enum Level {
    Young,
    #[default]
    Standard,
    Expert,
}

impl From<Level> for Sums {
    fn from(level: Level) -> Self {
        match level {
            Level::Young => Self::Young,
            Level::Standard => Self::Standard,
            Level::Expert => Self::Expert,
        }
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
struct Written {
    file: String,
    questions: usize,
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
        let Some(id) = &self.id else { return list(&content, options) };
        let opponent = content.find(id).map_err(Failure::Usage)?;
        let count = |usual| self.count.map_or(usual, |count| count as usize);
        match &self.sheet {
            Some(path) => {
                write_sheet(&opponent, self.sums.into(), count(Worksheet::USUAL), path, options)
            }
            None => draw(&opponent, self.sums.into(), count(10), options),
        }
    }
}

fn write_sheet(
    opponent: &Opponent,
    sums: Sums,
    count: usize,
    path: &Path,
    options: &Options,
) -> Outcome {
    let file = path.display().to_string();
    if ![".html", ".htm"].iter().any(|ending| file.to_lowercase().ends_with(ending)) {
        return Err(Failure::Usage(format!(
            "a worksheet is a web page, so `{file}` must end in .html"
        )));
    }
    if !(1..=Worksheet::MOST).contains(&count) {
        return Err(Failure::Usage(format!(
            "a worksheet holds 1 to {} questions",
            Worksheet::MOST
        )));
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed());
    let page = Worksheet::of_opponent(opponent, sums, count, &mut rng).html();
    write_atomically(path, page.as_bytes()).map_err(|error| Failure::unwritten(path, error))?;
    options.print(&Written { file, questions: count }, |written| {
        format!("Wrote {}. Open it in a browser to print it.", written.file)
    })
}

fn list(content: &Content, options: &Options) -> Outcome {
    let everyone = Ladder::everyone(content);
    let opponents = everyone.iter().map(|o| Listed {
        id: &o.id,
        name: &o.name,
        health: o.health,
        points: o.points,
    });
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
