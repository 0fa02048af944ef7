//! The game's own files: `levels/`, `assets/` and `examples/`.
//!
//! The program [`install`]s them as it starts, so that no other crate is rebuilt when one changes.
//! With the `checkout` feature, they are otherwise read from the source tree.

use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock},
};

use crate::{
    Mod, Picture, fold,
    source::{File, Files},
};

/// The folders that hold them, from the root of the source tree.
pub const FOLDERS: [&str; 3] = ["assets", "examples", "levels"];

static CURRENT: RwLock<Option<&'static BuiltIn>> = RwLock::new(None);

#[derive(Default)]
pub(crate) struct BuiltIn {
    /// By path from the root of the source tree.
    files: BTreeMap<String, Arc<Vec<u8>>>,
    pub levels: Mod,
    /// By folded path from `assets/`.
    pub pictures: BTreeMap<String, Picture>,
    /// The path of each picture that has since been saved over, by its key.
    pub outdated: BTreeMap<u64, String>,
}

impl BuiltIn {
    /// A file that is as it was `before` keeps its identity, so that it is not checked again.
    fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>, before: &Self) -> Self {
        let mut new = Self { outdated: before.outdated.clone(), ..Self::default() };
        let mut levels = Files { built_in: true, ..Files::default() };
        for (name, bytes) in files.into_iter().collect::<BTreeMap<_, _>>() {
            let same = before.files.get(&name).filter(|old| ***old == bytes);
            let bytes = same.cloned().unwrap_or_else(|| bytes.into());
            if let Some(path) = name.strip_prefix("levels/") {
                let (name, path, bytes) = (name.clone(), fold(path), bytes.clone());
                levels.ron.push(File { name, path, bytes });
            } else if let Some(path) = name.strip_prefix("assets/").map(fold)
                && path.ends_with(".svg")
            {
                let old = before.pictures.get(&path);
                let kept = old.filter(|_| same.is_some()).cloned();
                let picture = kept.unwrap_or_else(|| Picture::new(bytes.as_slice().into()));
                let replaced = old.filter(|old| **old != picture);
                new.outdated.extend(replaced.map(|old| (old.key(), path.clone())));
                new.outdated.remove(&picture.key());
                new.pictures.insert(path, picture);
            }
            new.files.insert(name, bytes);
        }
        Self { levels: levels.into(), ..new }
    }
}

/// Takes each file's bytes by its path from the root of the source tree, with `/` between folders.
///
/// Returns the paths that were added, changed or removed. Files that are replaced are never freed.
pub fn install(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<String> {
    let (mut current, none) =
        (CURRENT.write().unwrap_or_else(PoisonError::into_inner), BuiltIn::default());
    let before = current.unwrap_or(&none);
    let new = current.insert(Box::leak(Box::new(BuiltIn::new(files, before))));
    let added = new.files.keys().filter(|path| !before.files.contains_key(*path));
    let altered = before.files.iter().filter(|(path, old)| new.files.get(*path) != Some(old));
    added.chain(altered.map(|(path, _)| path)).cloned().collect()
}

pub(crate) fn current() -> &'static BuiltIn {
    let installed = || *CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    #[cfg(any(test, feature = "checkout"))]
    if installed().is_none() {
        install(checkout::files());
    }
    installed().expect("the built-in files are installed as the program starts")
}

/// A text file, such as `assets/sounds.ron`. It is empty if it is missing or is not UTF-8.
pub fn text(path: &str) -> &'static str {
    current().files.get(path).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

/// The files in and below `folder`, in order, by their paths from it.
pub fn files_under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    current().files.iter().filter_map(move |(path, bytes)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes.as_slice()))
    })
}

/// The source tree that this was built from.
#[cfg(any(test, feature = "checkout"))]
pub mod checkout {
    use std::{
        fs,
        path::{Path, PathBuf},
    };

    use walkdir::WalkDir;

    /// Where a path from its root leads. `DIRE_DOJO_CHECKOUT` names another root, such as a copy.
    pub fn path(inside: &str) -> PathBuf {
        let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let own = crate_folder.ancestors().nth(3).unwrap_or(crate_folder);
        std::env::var_os("DIRE_DOJO_CHECKOUT")
            .map_or_else(|| own.into(), PathBuf::from)
            .join(inside)
    }

    /// What to [`install`](super::install). The spare copies that editors make are left out.
    pub fn files() -> impl Iterator<Item = (String, Vec<u8>)> {
        let entries = super::FOLDERS.into_iter().flat_map(|folder| WalkDir::new(path(folder)));
        entries.filter_map(|entry| {
            let entry = entry.ok()?;
            let name = entry.file_name().to_str()?;
            if name.starts_with(['.', '#']) || name.ends_with('~') {
                return None;
            }
            let inside = entry.path().strip_prefix(path("")).ok()?.to_str()?.replace('\\', "/");
            Some((inside, fs::read(entry.path()).ok()?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_picture_outdates_the_old_one_and_unchanged_levels_keep_their_identity() {
        let after = |before: &BuiltIn, svg: &str| {
            let files = [("levels/a.ron", "()"), ("assets/A.svg", svg)];
            BuiltIn::new(files.map(|(path, text)| (path.into(), text.into())), before)
        };
        let first = after(&BuiltIn::default(), "one");
        let second = after(&first, "two");
        let undone = after(&second, "one");
        let key = |files: &BuiltIn| files.pictures["a.svg"].key();
        assert_eq!(second.outdated, [(key(&first), "a.svg".into())].into());
        assert_eq!(undone.outdated, [(key(&second), "a.svg".into())].into());
        assert!(Arc::ptr_eq(&first.levels.0.ron[0].bytes, &undone.levels.0.ron[0].bytes));
    }
}
