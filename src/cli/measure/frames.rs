//! `dire-dojo measure frames`.

use std::{env, fs, mem::take, process};

use bevy::prelude::*;
use clap::Args;
use devtools::{FramePlayer, Stop};
use saves::Store;
use serde::Serialize;

use super::tour;
use crate::{
    cli::{Failure, Options, Outcome, quantile},
    game,
    menu::Opening,
};

#[derive(Args)]
pub struct Frames {
    /// How many frames to time in each mode
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: usize,
    /// How many times to enter and leave each mode after that
    #[arg(long, value_name = "N", default_value_t = 100)]
    visits: usize,
    /// Only this mode
    #[arg(long)]
    mode: Option<String>,
}

#[derive(Serialize)]
struct Report {
    modes: Vec<Mode>,
}

#[derive(Serialize)]
struct Mode {
    name: &'static str,
    median_ms: f64,
    p99_ms: f64,
    /// The slowest frame of the first visit's way in and its first second.
    opening_ms: f64,
    /// At the title screen, after the first visit and after the last.
    held: [Held; 2],
}

#[derive(Serialize)]
struct Held {
    entities: u32,
    textures: usize,
    /// Resident memory, where `/proc` gives it.
    megabytes: Option<u64>,
}

impl Frames {
    pub fn run(self, options: &Options) -> Outcome {
        let content = options.sound_content()?;
        let mut stops = tour::stops(&content).map_err(Failure::Usage)?;
        stops.retain(|stop| self.mode.as_ref().is_none_or(|mode| mode == stop.name));
        if stops.is_empty() {
            return Err(Failure::Usage("there is no such mode".into()));
        }
        // The tour loses duels and leaves runs, so it must not touch anybody's saves.
        let scratch = env::temp_dir().join(format!("dire-dojo-measure-{}", process::id()));
        let store = Store::open(Some(scratch.clone()));
        let seed = options.seed();
        let loaded = game::Loaded { content, store, stack: Default::default() };
        let app = game::app_on(kit::headless, loaded, None, seed);
        let modes = FramePlayer::new(app).and_then(|mut player| {
            stops.iter().map(|stop| self.measure(&mut player, stop, seed)).collect()
        });
        _ = fs::remove_dir_all(scratch);
        let modes = modes.map_err(|fault| Failure::Content(format!("error: {fault}")))?;
        options.print(&Report { modes }, table)
    }

    fn measure(&self, player: &mut FramePlayer, stop: &Stop, seed: u64) -> Result<Mode, String> {
        // The same luck each time, so that no visit needs a picture that the first did not.
        let enter = |player: &mut FramePlayer, first| {
            player.app.insert_resource(Opening::new(None, seed));
            player.enter(stop, first)
        };
        player.frames.clear();
        enter(player, true)?;
        player.wait(self.frames.min(60));
        let opening_ms = player.frames.drain(..).fold(0.0, f64::max);
        player.wait(self.frames);
        let mut frames = take(&mut player.frames);
        frames.sort_by(f64::total_cmp);
        player.leave(stop)?;
        let first = Held::by(player);
        for _ in 0..self.visits {
            enter(player, false)?;
            player.leave(stop)?;
        }
        let [median_ms, p99_ms] = [0.5, 0.99].map(|share| quantile(&frames, share));
        Ok(Mode { name: stop.name, median_ms, p99_ms, opening_ms, held: [first, Held::by(player)] })
    }
}

impl Held {
    fn by(player: &mut FramePlayer) -> Self {
        player.settle();
        let world = player.app.world();
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmRSS:").nth(1);
        Self {
            entities: world.entities().count_spawned(),
            textures: world.resource::<Assets<Image>>().len(),
            megabytes: kilobytes.and_then(|number| Some(number.parse::<u64>().ok()? / 1024)),
        }
    }
}

/// In Markdown, as the manual has it.
fn table(report: &Report) -> String {
    let head = "| Mode | Median frame | 99th percentile | Slowest on first opening | Entities | Textures | Memory |\n\
                |---|---|---|---|---|---|---|";
    let rows = report.modes.iter().map(|Mode { name, median_ms, p99_ms, opening_ms, held: [a, b] }| {
        let memory = a.megabytes.zip(b.megabytes).map(|(a, b)| format!("{a} → {b} MB"));
        format!(
            "\n| {name} | {median_ms:.2} ms | {p99_ms:.2} ms | {opening_ms:.0} ms | {} → {} | {} → {} | {} |",
            a.entities, b.entities, a.textures, b.textures, memory.unwrap_or_default()
        )
    });
    head.to_owned() + &rows.collect::<String>()
}
