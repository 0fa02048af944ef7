//! `dire-dojo crawl`

use clap::{Args, value_parser};
use crawl::{Rules, simulation::Player};
use serde::Serialize;

use super::{Failure, Options, Outcome};

#[derive(Args)]
pub struct Simulate {
    /// How many endless crawls, and how many gauntlets, each simulated player tries
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    runs: u32,
}

#[derive(Serialize)]
struct Report {
    runs: u32,
    careful: Means,
    blind: Means,
}

#[derive(Serialize)]
struct Means {
    depth: f64,
    fell_on_first_floor: f64,
    gauntlet_wins: f64,
}

impl Simulate {
    pub fn run(self, options: &Options) -> Outcome {
        let rules = Rules::of(&options.sound_content()?).map_err(Failure::Content)?;
        let (seed, runs) = (options.seed(), self.runs);
        let [careful, blind] = [true, false].map(|careful| {
            let (mut player, mut totals) = (Player::new(careful, seed), [0; 3]);
            for _ in 0..runs {
                let descent = player.descend(&rules);
                let results = [
                    descent.depth,
                    descent.fell_on_first_floor.into(),
                    player.run_gauntlet(&rules),
                ];
                totals.iter_mut().zip(results).for_each(|(total, result)| *total += result);
            }
            let [depth, fell_on_first_floor, gauntlet_wins] =
                totals.map(|total| f64::from(total) / f64::from(runs));
            Means { depth, fell_on_first_floor, gauntlet_wins }
        });
        options.print(&Report { runs, careful, blind }, |report| {
            let heading = "          depth  fell on first floor  gauntlet wins";
            let rows = report.careful.row("careful") + &report.blind.row("blind");
            format!("Means of {runs} simulated runs\n{heading}{rows}")
        })
    }
}

impl Means {
    fn row(&self, name: &str) -> String {
        let fell = self.fell_on_first_floor * 100.0;
        format!("\n{name:9}{:6.1}{fell:20.1}%{:15.1}", self.depth, self.gauntlet_wins)
    }
}
