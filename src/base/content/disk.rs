//! Reads a mod from a folder, a zip or a lone file.

use std::{fs, io::Read, path::Path, sync::Arc};

use walkdir::WalkDir;

use crate::{Intake, Mod, Problem, intake::is_hidden, kinds::MAX_FILE_BYTES, source::Files};

/// Reads a whole file, unless it holds more than `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let name = path.to_string_lossy();
    let unreadable = |error| Problem::in_file(&name, format!("this cannot be read: {error}"));
    let about = fs::metadata(path).map_err(unreadable)?;
    // Opening a pipe or a device could wait for ever.
    if !about.is_file() {
        return Err(Problem::in_file(&name, "this is not a file".into()));
    }
    let mut bytes = Vec::new();
    if about.len() <= limit as u64 {
        bytes.reserve(about.len() as usize + 1);
        fs::File::open(path)
            .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
            .map_err(unreadable)?;
    }
    if about.len().max(bytes.len() as u64) > limit as u64 {
        return Err(Problem::too_large(&name, limit));
    }
    Ok(bytes)
}

impl Mod {
    /// Reads the folder, zip or lone RON file at `path`. Whatever goes wrong is reported on loading.
    pub fn read(path: &Path) -> Self {
        let shown = path.to_string_lossy();
        let read = if path.is_dir() {
            read_folder(path)
        } else {
            read_file(path, Self::max_bytes(&shown)).and_then(|bytes| Self::of_file(&shown, bytes))
        };
        let files = read.unwrap_or_else(|problem| Self::refused(&shown, problem)).0;
        let name = path.file_name().map_or(shown.clone(), |name| name.to_string_lossy()).into();
        Files { name, location: Some(path.into()), ..Arc::unwrap_or_clone(files) }.into()
    }
}

fn read_folder(root: &Path) -> Result<Mod, Problem> {
    let mut intake = Intake::new(&root.to_string_lossy());
    let inner =
        |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let mut wanted = Vec::new();
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let visible = entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    for (count, entry) in (1..).zip(visible) {
        intake.check_count(count)?;
        match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
            Ok((about, path)) if about.is_symlink() => intake.leave_out_link(&inner(&path)),
            Ok((about, path)) if !about.is_dir() && intake.admit(&inner(&path), about.len())? => {
                wanted.push(path);
            }
            Ok(_) => {}
            Err(error) => intake.put(&inner(error.path().unwrap_or(root)), Err(error.to_string())),
        }
    }
    wanted.sort();
    for path in wanted {
        let read = read_file(&path, MAX_FILE_BYTES);
        intake.put(&inner(&path), read.map_err(|problem| problem.message));
    }
    intake.finish()
}
