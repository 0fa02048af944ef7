//! Embeds `assets/`, `examples/` and `levels/`. No other crate does, so no other is rebuilt for them.

#[cfg(not(feature = "dev"))]
pub fn install() {
    use include_dir::{Dir, DirEntry, include_dir};

    static FOLDERS: [(&str, Dir); 3] = [
        ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
        ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
        ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ];
    let mut files = Vec::new();
    for (name, folder) in &FOLDERS {
        let mut pending: Vec<&DirEntry> = folder.entries().iter().collect();
        while let Some(entry) = pending.pop() {
            pending.extend(entry.children());
            let path = format!("{name}/{}", entry.path().display());
            files.extend(entry.as_file().map(|file| (path, file.contents().into())));
        }
    }
    content::built_in::install(files);
}

/// With `dev`, they come from the source tree instead.
#[cfg(feature = "dev")]
pub fn install() {
    content::built_in::install(content::built_in::checkout::files());
}
