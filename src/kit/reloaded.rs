//! Taking up a file of the game's own that has been saved while it runs.

use std::sync::Arc;

use bevy::prelude::*;
use content::{Content, Kind};

/// Files in `levels/` or `assets/` have been saved, and the [`Content`] resource is new. Only the
/// `dev` feature triggers this. Whatever holds on to content observes it.
#[derive(Event)]
pub struct Reloaded {
    /// From the root of the source tree.
    pub paths: Vec<String>,
    pub before: Content,
}

impl Reloaded {
    /// Whether a path that begins like this is among them.
    pub fn touches(&self, start: &str) -> bool {
        self.paths.iter().any(|path| path.starts_with(start))
    }

    /// Replaces an entry with its new version, and says whether it has one.
    pub fn renew<T: Kind>(&self, content: &Content, entry: &mut Arc<T>) -> bool {
        let mut changed = content.changed_since::<T>(&self.before);
        let new = changed.find(|(old, _)| Arc::ptr_eq(old, entry));
        new.map(|(_, new)| *entry = new.clone()).is_some()
    }
}
