//! `dire-dojo check`

use std::path::PathBuf;

use clap::Args;
use content::Problem;
use serde::Serialize;

use super::{Options, Outcome, verdict};

#[derive(Args)]
pub struct Check {
    /// Mod folders, zips or lone RON files, layered in order
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    problems: &'a [Problem],
}

impl Check {
    pub fn run(self, options: &Options) -> Outcome {
        let problems = &options.content_with(&self.paths).problems;
        options.print(&Report { problems }, |_| {
            let reports: String =
                problems.iter().map(|problem| problem.report() + "\n\n").collect();
            match problems.len() {
                0 => "No problems.".into(),
                1 => reports + "1 problem.",
                count => format!("{reports}{count} problems."),
            }
        })?;
        verdict(problems)
    }
}
