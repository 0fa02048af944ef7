//! The best runs, and the ones in hand.

use std::sync::Arc;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    delve::{Delve, Progress},
    gauntlet::Gauntlet,
    rules::Rules,
};
use crate::{content::Content, profile::Saved};

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct Saves {
    pub best_depth: u32,
    pub best_gauntlet: u32,
    pub(super) endless: Option<Expedition>,
    pub(super) gauntlet: Option<Gauntlet>,
}

/// An endless crawl's floor is kept whole, so that a later generator need not make it again.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expedition {
    pub progress: Progress,
    map: String,
}

impl Saved for Saves {
    const FILE: &str = "crawl.ron";
    const VERSION: u32 = 1;
}

impl Saves {
    /// Keeps an endless crawl, or forgets it if it is over.
    pub(super) fn keep(&mut self, delve: &Delve) {
        if let Some(run) = delve.endless {
            self.best_depth = self.best_depth.max(run.depth);
            let going = delve.lives_left() != Some(0);
            self.endless = going
                .then(|| Expedition { progress: delve.progress.clone(), map: delve.map.to_ron() });
        }
    }

    pub(super) fn resume(&self, rules: Arc<Rules>, content: &Content) -> Option<Delve> {
        let Expedition { progress, map } = self.endless.as_ref()?;
        Delve::resume(rules, content.check_lone(Self::FILE, map.as_bytes()).ok()?, progress.clone())
    }
}
