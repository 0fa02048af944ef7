//! A run as a file: its seed, its inputs, and hashes to tell whether it still plays the same.

use bevy::prelude::*;
use content::{Content, Problem, Text};
use serde::{Deserialize, Serialize};

use crate::{
    Level,
    rules::{self, Ending, Input, Intent, MAX_TICKS, Run, Start, TICKS_A_SECOND},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    version: u32,
    /// The version of the rules, and a hash of the content, that it was played with.
    rules: u32,
    content: String,
    pub arena: String,
    pub creature: String,
    pub name: String,
    seed: u64,
    pub ticks: u32,
    /// Of the field after the last tick.
    pub hash: String,
    /// What can be shown even when the run cannot be played.
    pub result: Summary,
    inputs: Vec<Input>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    pub ending: Ending,
    pub score: u32,
    pub size: u32,
    pub wins: u32,
    pub upsets: u32,
    /// The player's radius at the start of each second.
    pub sizes: Vec<u16>,
}

pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

impl Replay {
    /// The text of what may be a replay's file.
    #[cfg(not(target_family = "wasm"))]
    pub fn read(path: &std::path::Path) -> Result<Text, Problem> {
        Text::decode(&path.to_string_lossy(), &content::read_file(path, Self::MAX_BYTES)?)
    }

    /// Six hours in which the input changes at every tick still fit in this.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The run in `world` so far. If it has not ended, the player is taken to have left.
    pub fn capture(world: &mut World, start: &Start, name: &str) -> Self {
        let hash = hex(rules::hash(world));
        let run = world.resource::<Run>();
        let line = start.player.map(|line| &start.level.lines[line]);
        let egg = start.level.tuning.egg_radius;
        Self {
            version: VERSION,
            rules: rules::VERSION,
            content: hex(start.level.fingerprint()),
            arena: start.level.id.clone(),
            creature: line.map(|line| line.id.clone()).unwrap_or_default(),
            name: name.into(),
            seed: start.seed,
            ticks: run.tick,
            hash,
            result: Summary {
                ending: run.ending.clone().unwrap_or(Ending::Left),
                score: run.score.max(egg) as u32,
                size: run.radius.max(egg) as u32,
                wins: run.wins,
                upsets: run.upsets,
                sizes: run.sizes.clone(),
            },
            inputs: run.inputs.clone(),
        }
    }

    pub fn parse(text: &Text) -> Result<Self, Problem> {
        let too_long = || {
            Err(text.problem_in("ticks", format!("a replay may last {MAX_TICKS} ticks at most")))
        };
        // Such a file is large, and slow to parse.
        if text.glimpse("ticks").and_then(|ticks| ticks.parse().ok()) > Some(u64::from(MAX_TICKS)) {
            return too_long();
        }
        let replay: Self = text.parse_versioned(VERSION)?;
        let held: u64 = replay.inputs.iter().map(|input| u64::from(input.0)).sum();
        if replay.ticks > MAX_TICKS {
            too_long()
        } else if held != u64::from(replay.ticks) {
            Err(text.problem_in(
                "ticks",
                format!("this says {} ticks, but the inputs cover {held}", replay.ticks),
            ))
        } else {
            Ok(replay)
        }
    }

    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(1).compact_arrays(true);
        // Nothing in a replay is beyond RON.
        ron::ser::to_string_pretty(self, style).unwrap_or_default() + "\n"
    }

    pub fn seconds(&self) -> u32 {
        self.ticks / TICKS_A_SECOND
    }

    /// How to play it again, or why that cannot be done.
    pub fn start(&self, content: &Content) -> Result<Start, String> {
        let refusal = |cause: &str| format!("This replay cannot be played: {cause}.");
        if self.rules != rules::VERSION {
            return Err(refusal("it was made with other rules, in another release"));
        }
        let level = content.find::<Level>(&self.arena).map_err(|missing| refusal(&missing))?;
        match level.lines.iter().position(|line| line.id == self.creature) {
            Some(line) if hex(level.fingerprint()) == self.content => {
                Ok(Start { level, seed: self.seed, player: Some(line) })
            }
            _ => Err(refusal("it was made with other content, such as a mod")),
        }
    }

    /// The player's intent in each tick.
    pub fn intents(&self) -> impl Iterator<Item = Intent> + Send + Sync + use<> {
        self.inputs
            .clone()
            .into_iter()
            .flat_map(|input| std::iter::repeat_n(input.intent(), input.0 as usize))
    }

    /// Whether playing it again came out as it says.
    pub fn agrees_with(&self, again: &Self) -> bool {
        let facts = |Self { ticks, result, .. }: &Self| {
            (*ticks, result.score, result.size, result.wins, result.upsets)
        };
        self.hash.eq_ignore_ascii_case(&again.hash) && facts(self) == facts(again)
    }
}
