//! `dire-dojo practice`

use clap::{Args, value_parser};
use practice::{
    Sensei,
    simulation::{Figures, Learner},
};
use serde::Serialize;

use super::{Failure, Options, Outcome};

#[derive(Args)]
pub struct Simulate {
    /// How many learners of each kind
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..=1000))]
    runs: u16,
    /// How many lessons each of them sits
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u16).range(Learner::FEWEST_LESSONS as i64..=1000))]
    lessons: u16,
}

#[derive(Serialize)]
struct Report {
    runs: u16,
    lessons: u16,
    learners: [Figures; 4],
}

impl Simulate {
    pub fn run(self, options: &Options) -> Outcome {
        let (Self { runs, lessons }, seed) = (self, options.seed());
        let sensei = Sensei::of(&options.sound_content()?).map_err(Failure::Usage)?;
        let learners =
            Learner::ALL.map(|one| one.study(&sensei, runs.into(), lessons.into(), seed));
        options.print(&Report { runs, lessons, learners }, |report| {
            let heading =
                "learner     right      range  effort  gaps found  asks: gap  other  gaps in top 5";
            let rows: String = report.learners.iter().map(row).collect();
            format!(
                "{runs} simulated learners of each kind, {lessons} lessons each\n{heading}{rows}"
            )
        })
    }
}

fn row(figures: &Figures) -> String {
    let percent = |share: f64| format!("{:.0}%", share * 100.0);
    format!(
        "\n{:10}{:>7}{:>11}{:>8.1}{:>12}{:>11.1}{:>7.1}{:>15}",
        figures.learner,
        percent(figures.right),
        format!("{}-{}", percent(figures.least_right), percent(figures.most_right)),
        figures.effort,
        percent(figures.gaps_found),
        figures.asks_of_a_gap,
        figures.asks_of_another,
        percent(figures.gaps_among_most_asked),
    )
}
