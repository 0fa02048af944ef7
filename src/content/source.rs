//! A mod held in memory: its files, by their paths inside it.

use std::{collections::BTreeMap, sync::Arc};

use include_dir::{Dir, DirEntry, include_dir};
use unicode_normalization::UnicodeNormalization;

use super::Problem;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The form in which ids and paths are compared, whatever the file system did to their letter
/// case, accents and slashes.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('\\', "/").nfc().collect()
}

pub(super) struct File {
    /// The path that messages show.
    pub name: String,
    /// The folded path from the mod's root.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

impl File {
    /// The file's name without its folder and extension.
    pub fn id(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The folders around the file, from the inside out.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.path.rsplit('/').skip(1)
    }
}

/// A layer of content. It is read whole before it is used, so nothing in it can reach outside it.
#[derive(Default)]
pub struct Mod {
    ron: Vec<File>,
    pictures: BTreeMap<String, Arc<[u8]>>,
    /// What went wrong in reading it.
    pub(super) problems: Vec<Problem>,
}

impl Mod {
    pub(super) fn built_in() -> Self {
        let mut levels = Self::default();
        let mut pending: Vec<&DirEntry> = LEVELS.entries().iter().collect();
        while let Some(entry) = pending.pop() {
            pending.extend(entry.children());
            if let Some(file) = entry.as_file() {
                let path = file.path().to_string_lossy();
                levels.add_ron(format!("levels/{path}"), &path, file.contents());
            }
        }
        levels
    }

    pub(super) fn add_ron(&mut self, name: String, path: &str, bytes: &[u8]) {
        self.ron.push(File { name, path: fold(path), bytes: bytes.into() });
    }

    pub(super) fn add_picture(&mut self, path: &str, bytes: &[u8]) {
        self.pictures.insert(fold(path), bytes.into());
    }

    pub(super) fn ron_files(&self) -> impl Iterator<Item = &File> {
        self.ron.iter()
    }

    /// The picture at `path`, counted from the folder of `beside` or else from the mod's root.
    pub(super) fn picture(&self, beside: &File, path: &str) -> Option<&Arc<[u8]>> {
        let path = fold(path);
        let path = path.trim_start_matches("./");
        let folder = beside.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.pictures.get(&format!("{folder}/{path}")).or_else(|| self.pictures.get(path))
    }

    pub(super) fn picture_paths(&self) -> impl Iterator<Item = &str> {
        self.pictures.keys().map(String::as_str)
    }
}
