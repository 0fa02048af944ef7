//! What the arena keeps: the player's choices, best scores, and the last and best replays.

use std::collections::BTreeMap;

use bevy::prelude::*;
use content::Problem;
use saves::{Profiles, Saved, Store};
use serde::{Deserialize, Serialize};

use crate::{Level, Replay};

pub const LAST_REPLAY: &str = "replay-last.ron";

#[derive(Resource, Serialize, Deserialize, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Records {
    pub arena: String,
    pub creature: String,
    /// Empty if the player goes by the name of their form.
    pub name: String,
    best: BTreeMap<String, u32>,
}

impl Default for Records {
    fn default() -> Self {
        Self {
            arena: "meadow".into(),
            creature: "fox".into(),
            name: String::new(),
            best: default(),
        }
    }
}

impl Saved for Records {
    const FILE: &str = "arena.ron";
    const VERSION: u32 = 1;
}

impl Records {
    pub fn best(&self, level: &Level) -> Option<u32> {
        level.edition.find(&level.id, &self.best).copied()
    }

    /// Keeps a run as the last, and as its arena's best if none scored more. A replay file that
    /// cannot be read is moved aside first, and its problem returned.
    pub fn keep(
        &mut self,
        replay: &Replay,
        level: &Level,
        profiles: &Profiles,
        store: &mut Store,
    ) -> Option<Problem> {
        let score = replay.result.score;
        let mut files = vec![(LAST_REPLAY.to_owned(), false)];
        if self.best(level) <= Some(score) {
            self.best.insert(level.edition.key(&level.id), score);
            files.push((best_replay(level), true));
        }
        let mut unreadable = None;
        for (file, is_best) in files {
            let file = profiles.file(&file);
            let there = read_replay(store, &file);
            // These records may have been lost, and the replay not.
            let is_beaten = is_best && matches!(&there, Ok(Some(it)) if it.result.score > score);
            let (writable, problem) = store.make_way(&file, there);
            if writable && !is_beaten {
                store.write(&file, replay.to_ron());
            }
            unreadable = unreadable.or(problem);
        }
        unreadable
    }
}

pub fn best_replay(level: &Level) -> String {
    format!("replay-best-{}.ron", level.edition.key(&level.id))
}

pub fn read_replay(store: &Store, file: &str) -> Result<Option<Replay>, Problem> {
    store.read(file)?.as_ref().map(Replay::parse).transpose()
}

pub fn plugin(app: &mut App) {
    app.add_plugins(saves::keep::<Records>);
}
