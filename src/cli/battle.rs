//! `dire-dojo battle`

use std::{
    collections::BTreeMap,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use battle::{Battle, Fate, Forecast, Report, Side};
use clap::Args;
use content::{Content, read_file};
use serde::Serialize;

use super::{Failure, Options, Outcome};

/// How many battles are fought between looks at the clock.
const BATCH: usize = 20_000;
const PROGRESS_EVERY: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Simulate {
    /// A battle file, or the id of a battle such as `agincourt`
    #[arg(value_name = "FILE")]
    battle: String,
    /// How many times to fight it; a single battle is told in full
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    runs: u32,
}

#[derive(Serialize)]
struct Summary<'a> {
    runs: u32,
    attacker_wins: u32,
    defender_wins: u32,
    indecisive: u32,
    attacker: BTreeMap<String, f64>,
    defender: BTreeMap<String, f64>,
    factors: Vec<Weighed<'a>>,
    /// The time spent fighting, without that of starting up.
    milliseconds: f64,
}

#[derive(Serialize)]
struct Weighed<'a> {
    name: &'a str,
    favours: String,
    points: f64,
}

impl Simulate {
    pub fn run(self, options: &Options) -> Outcome {
        let (battle, seed) = (find(&options.sound_content()?, &self.battle)?, options.seed());
        let started = Instant::now();
        let forecast = fight(&battle, self.runs, seed);
        let milliseconds = started.elapsed().as_secs_f64() * 1000.0;
        let [attacker, defender] = Side::BOTH.map(|side| {
            Fate::ALL.map(|fate| (fate.name().to_lowercase(), forecast.mean(side, fate))).into()
        });
        let factors = forecast.influences().into_iter().map(|influence| Weighed {
            name: influence.factor.name(&battle),
            favours: influence.favours.name().to_lowercase(),
            points: influence.points,
        });
        let summary = Summary {
            runs: forecast.runs,
            attacker_wins: forecast.victories.attacker_wins,
            defender_wins: forecast.victories.defender_wins,
            indecisive: forecast.victories.indecisive,
            attacker,
            defender,
            factors: factors.collect(),
            milliseconds,
        };
        options.print(&summary, |_| match self.runs {
            1 => Report::of(&battle, seed).to_text(),
            _ => describe(&battle, &forecast),
        })
    }
}

/// A name is a path if there is such a file, or if it looks like one. Otherwise it is an id.
fn find(content: &Content, name: &str) -> Result<Arc<Battle>, Failure> {
    let path = Path::new(name);
    if path.is_file() || name.contains(['.', '/', '\\']) {
        let bytes = read_file(path, Battle::MAX_BYTES)?;
        Ok(Arc::new(content.check_lone(name, &bytes)?))
    } else {
        content.find(name).map_err(Failure::Usage)
    }
}

fn fight(battle: &Battle, runs: u32, seed: u64) -> Forecast {
    let (mut forecast, mut shown) = (Forecast::new(battle, runs, seed), Instant::now());
    while !forecast.is_done() {
        if shown.elapsed() >= PROGRESS_EVERY {
            let percent = u64::from(forecast.runs) * 100 / u64::from(runs);
            super::tell(&format!("{percent:3}%  {} of {runs} battles fought", forecast.runs));
            shown = Instant::now();
        }
        forecast.advance(BATCH);
    }
    forecast
}

fn describe(battle: &Battle, forecast: &Forecast) -> String {
    let [attacker, nobody, defender] = forecast.victories.shares().map(|share| share * 100.0);
    let headings = Fate::ALL.map(|fate| format!("{:>11}", fate.name())).concat();
    let mut lines = vec![
        format!("{}, fought {} times\n", battle.title(), forecast.runs),
        format!("{:30}{:>7}{headings}", "", "Wins"),
    ];
    lines.extend(Side::BOTH.map(|side| {
        let means = Fate::ALL.map(|fate| format!("{:11.0}", forecast.mean(side, fate))).concat();
        format!("{:30}{:6.1}%{means}", battle.army_name(side), [attacker, defender][side])
    }));
    lines.push(format!("{:30}{nobody:6.1}%\n", "Indecisive"));
    lines.extend(forecast.influences().iter().map(|influence| influence.sentence(battle)));
    lines.push(format!("\n{}", battle.note));
    lines.join("\n").trim_end().into()
}
