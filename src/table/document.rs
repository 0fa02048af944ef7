//! The open map, with its history.

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::Resource;

use crate::map::Map;

const MAX_UNDO: usize = 1000;

#[derive(Resource)]
pub struct Document {
    map: Map,
    undo: VecDeque<Map>,
    redo: Vec<Map>,
    /// Edits with this mark join the last undo step, as the parts of one stroke do.
    mark: Option<u64>,
    /// The map as it is in its file or, for a new one, as it began.
    saved: Option<Map>,
    /// Where saving puts it without asking.
    pub path: Option<PathBuf>,
}

impl Document {
    pub fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self {
            saved: Some(map.clone()),
            map,
            undo: VecDeque::new(),
            redo: Vec::new(),
            mark: None,
            path,
        }
    }

    /// A map that is in no file of the user's.
    pub fn unsaved(map: Map) -> Self {
        Self { saved: None, ..Self::new(map, None) }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Changes the map, as one undo step. Says whether anything changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Map)) -> bool {
        self.apply(None, change)
    }

    /// Like [`Self::edit`], but in one undo step with the edits just before it that had this mark.
    pub fn edit_more(&mut self, mark: u64, change: impl FnOnce(&mut Map)) -> bool {
        self.apply(Some(mark), change)
    }

    fn apply(&mut self, mark: Option<u64>, change: impl FnOnce(&mut Map)) -> bool {
        let mut changed = self.map.clone();
        change(&mut changed);
        changed.settle_fog(&self.map);
        if changed == self.map {
            return false;
        }
        let before = std::mem::replace(&mut self.map, changed);
        if mark.is_none() || mark != self.mark {
            self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO - 1));
            self.undo.push_back(before);
        }
        self.mark = mark;
        self.redo.clear();
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.mark = None;
        self.redo
            .extend(self.undo.pop_back().map(|earlier| std::mem::replace(&mut self.map, earlier)));
    }

    pub fn redo(&mut self) {
        self.mark = None;
        self.undo.extend(self.redo.pop().map(|later| std::mem::replace(&mut self.map, later)));
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.saved.as_ref() != Some(&self.map)
    }

    pub fn mark_saved(&mut self, as_saved: Map, path: Option<PathBuf>) {
        (self.saved, self.path) = (Some(as_saved), path);
    }
}
