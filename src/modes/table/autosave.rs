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
    /// Writes the document over the newest version or, if `afresh`, as a new one in place of the
    /// oldest. A file there that cannot be read is moved aside first, and its problem returned.
    pub fn keep(
        &mut self,
        document: &Document,
        afresh: bool,
        store: &mut Store,
        content: &Content,
    ) -> Option<Problem> {
        let mut unreadable = None;
        if afresh || self.versions.is_empty() {
            let number = self.versions.first().map_or(1, |newest| newest.number.saturating_add(1));
            self.versions.truncate(VERSIONS - 1);
            let slot = (0..)
                .find(|slot| self.versions.iter().all(|version| version.slot != *slot))
                .unwrap_or(0);
            let version = Version { slot, number, name: String::new(), unsaved: false };
            let writable;
            (writable, unreadable) = store.make_way(&version.file(), version.open(store, content));
            if !writable {
                return unreadable;
            }
            self.versions.insert(0, version);
        }
        let newest = &mut self.versions[0];
        (newest.name, newest.unsaved) = (document.map().name.clone(), document.has_unsaved_work());
        store.write(&newest.file(), document.map().to_ron());
        unreadable
    }
}
