//! What the table keeps by itself: the latest versions of maps, and the game master's own notes.

use bevy::prelude::Resource;
use content::{Content, Problem};
use map::Map;
use saves::{Saved, Store};
use serde::{Deserialize, Serialize};

use crate::{document::Document, notes::Note};

const VERSIONS: usize = 10;

#[derive(Serialize, Deserialize, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Version {
    slot: usize,
    /// It counts up, so that versions of one map can be told apart.
    pub number: u32,
    pub name: String,
    /// Whether it had changes that were in no file of the user's.
    pub unsaved: bool,
}

impl Version {
    fn file(&self) -> String {
        format!("autosave-{}.ron", self.slot)
    }

    pub fn open(&self, store: &Store, content: &Content) -> Result<Option<Document>, Problem> {
        let Some(text) = store.read(&self.file())? else { return Ok(None) };
        let map: Map = content.open(&text).map_err(|mut problems| problems.swap_remove(0))?;
        Ok(Some(if self.unsaved { Document::unsaved(map) } else { Document::new(map, None) }))
    }
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct Shelf {
    /// The newest first.
    pub versions: Vec<Version>,
    pub notes: Vec<Note>,
}

impl Saved for Shelf {
    const FILE: &str = "table.ron";
    const VERSION: u32 = 1;
    const SHARED: bool = true;
}

impl Shelf {
    /// Writes the document over the newest version or, if `afresh`, as a new one, and then lets the
    /// oldest go. Nothing is listed or lost unless that works.
    pub fn keep(
        &mut self,
        document: &Document,
        afresh: bool,
        store: &mut Store,
        content: &Content,
    ) -> Result<(), Unkept> {
        let text = document.map().to_file().map_err(Unkept::TooLarge)?;
        let newest = self.versions.first().filter(|_| !afresh);
        let mut version = newest.cloned().unwrap_or_else(|| self.unused(store));
        (version.name, version.unsaved) =
            (document.map().name.clone(), document.has_unsaved_work());
        if !store.try_write(&version.file(), &text) {
            return Err(Unkept::Unwritten);
        }
        self.versions.retain(|earlier| earlier.slot != version.slot);
        self.versions.insert(0, version);
        for oldest in self.versions.drain(VERSIONS.min(self.versions.len())..) {
            // One that cannot be read is set aside instead.
            let read = oldest.open(store, content);
            if store.make_way(&oldest.file(), read).0 {
                store.remove(&oldest.file());
            }
        }
        Ok(())
    }

    /// A file that is not listed is left alone: the list may be what was lost.
    fn unused(&self, store: &Store) -> Version {
        let number = self.versions.first().map_or(1, |newest| newest.number.saturating_add(1));
        let mut version = Version { slot: 0, number, name: String::new(), unsaved: false };
        while store.holds(&version.file()) || self.versions.iter().any(|it| it.slot == version.slot)
        {
            version.slot += 1;
        }
        version
    }
}

#[derive(Debug, PartialEq)]
pub enum Unkept {
    /// With what to tell the game master.
    TooLarge(String),
    /// The store has said why.
    Unwritten,
}
