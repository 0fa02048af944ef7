//! The mods in `examples/`, built in so that they can be tried where there are no files.

use include_dir::{Dir, DirEntry, include_dir};

use crate::content::{Mod, Problem};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

pub fn names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.dirs().filter_map(|folder| folder.path().to_str())
}

pub fn open(name: &str) -> Result<Mod, Problem> {
    let mut files = Vec::new();
    let mut pending: Vec<&DirEntry> = EXAMPLES.get_entry(name).into_iter().collect();
    while let Some(entry) = pending.pop() {
        pending.extend(entry.children());
        let path = entry.path().strip_prefix(name).ok().and_then(|path| path.to_str());
        files.extend(path.zip(entry.as_file().map(|file| file.contents())));
    }
    files.sort();
    Mod::of_files(name, files)
}
