//! `dire-dojo replay`

use std::path::PathBuf;

use arena::{
    Replay,
    simulation::{Ending, Simulation},
};
use clap::Args;
use serde::Serialize;

use super::{Failure, Options, Outcome};

#[derive(Args)]
pub struct Check {
    file: PathBuf,
}

#[derive(Serialize)]
struct Verdict<'a> {
    ticks: u32,
    /// As played now or, if it cannot be played, as recorded.
    hash: &'a str,
    matches: bool,
    playable: bool,
    reason: Option<&'a str>,
    score: u32,
    size: u32,
}

impl Check {
    pub fn run(self, options: &Options) -> Outcome {
        let replay = Replay::parse(&Replay::read(&self.file)?)?;
        let again =
            replay.start(&options.sound_content()?).map(|start| Simulation::replay(start, &replay));
        let played = again.as_ref().unwrap_or(&replay);
        let verdict = Verdict {
            ticks: played.ticks,
            hash: &played.hash,
            matches: again.as_ref().is_ok_and(|again| replay.agrees_with(again)),
            playable: again.is_ok(),
            reason: again.as_ref().err().map(String::as_str),
            score: replay.result.score,
            size: replay.result.size,
        };
        options.print(&verdict, |verdict| {
            let ending = match &replay.result.ending {
                Ending::Defeated { by, .. } => format!("defeated by {by}"),
                Ending::Won => "goal reached".into(),
                Ending::Asleep => "fell asleep".into(),
                Ending::Left => "left unfinished".into(),
                Ending::TooLate => "out of time".into(),
            };
            let check = match verdict.reason {
                Some(reason) => reason.into(),
                None if verdict.matches => {
                    format!("It plays exactly as recorded, to hash {}.", verdict.hash)
                }
                None => format!(
                    "It does not play as recorded: hash {} against {}, score {}.",
                    verdict.hash, replay.hash, played.result.score
                ),
            };
            format!(
                "{}: score {}, size {}, {} ticks, {ending}.\n{check}",
                replay.arena, verdict.score, verdict.size, replay.ticks
            )
        })?;
        if verdict.matches { Ok(()) } else { Err(Failure::Reported) }
    }
}
