//! The mods in `examples/`, built in so that they can be tried where there are no files.

use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

use crate::content::{Mod, Picture, Problem};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub picture: Option<Picture>,
}

pub static ALL: LazyLock<[Example; 2]> = LazyLock::new(|| {
    let snail =
        open("snails").ok().and_then(|snails| snails.picture_named("pictures/", "toll-snail.svg"));
    [
        Example {
            name: "times-tables",
            about: "Five opponents on a ladder, for a class. Change it, and share it as a link.",
            picture: Picture::find("monsters/gate-toad.svg"),
        },
        Example {
            name: "snails",
            about: "A creature, an arena, a monster and a troop. None is in a hurry.",
            picture: snail,
        },
    ]
});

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
