//! Reads a mod from a folder or a lone file.

use std::{fs, io::Read, path::Path};

use walkdir::{DirEntry, WalkDir};

use super::{Mod, Problem, kinds::MAX_FILE_BYTES, picture};

const MAX_ENTRIES: usize = 10_000;
const MAX_TOTAL_BYTES: usize = 128 << 20;

/// Reads a whole file, unless it holds more than `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let problem = |message: String| Problem::in_file(&path.to_string_lossy(), message);
    let unreadable = |error| problem(format!("this cannot be read: {error}"));
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(problem("this is not a file".into()));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() > limit {
        return Err(Problem::too_large(&path.to_string_lossy(), limit));
    }
    Ok(bytes)
}

impl Mod {
    /// Reads the folder or lone RON file at `path`. Whatever goes wrong is reported on loading.
    pub fn read(path: &Path) -> Self {
        let read = if path.is_dir() { Self::read_folder(path) } else { Self::read_lone(path) };
        read.unwrap_or_else(|problem| {
            let mut empty = Self::default();
            empty.problems.push(problem);
            empty
        })
    }

    fn read_lone(path: &Path) -> Result<Self, Problem> {
        let mut lone = Self::default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        lone.add_ron(path.to_string_lossy().into(), &name, &read_file(path, MAX_FILE_BYTES)?);
        Ok(lone)
    }

    fn read_folder(root: &Path) -> Result<Self, Problem> {
        let refusal = |message: String| Problem::in_file(&root.to_string_lossy(), message);
        let mut folder = Self::default();
        let mut total = 0;
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for (count, entry) in entries.filter_entry(|entry| !is_hidden(entry)).enumerate() {
            if count == MAX_ENTRIES {
                return Err(refusal(format!("a mod may hold {MAX_ENTRIES} files at most")));
            }
            let read = entry.map_err(|error| refusal(error.to_string()));
            match read.and_then(|entry| folder.read_entry(root, &entry)) {
                Ok(bytes) => total += bytes,
                Err(problem) => folder.problems.push(problem),
            }
            if total > MAX_TOTAL_BYTES {
                let limit = MAX_TOTAL_BYTES >> 20;
                return Err(refusal(format!("a mod may hold {limit} MB at most")));
            }
        }
        if folder.ron_files().next().is_none() && folder.problems.is_empty() {
            return Err(refusal("there are no .ron files in this folder".into()));
        }
        Ok(folder)
    }

    /// Takes in one file if it is of use, and returns its size.
    fn read_entry(&mut self, root: &Path, entry: &DirEntry) -> Result<usize, Problem> {
        let name = entry.path().to_string_lossy();
        let path = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
        let ends_with = |ending: &str| path.to_lowercase().ends_with(ending);
        let warning = |message: &str| Err(Problem::in_file(&name, message.into()).into_warning());
        if entry.path_is_symlink() {
            warning("this is a link, and is left out: a mod reads nothing outside itself")
        } else if entry.file_type().is_dir() {
            Ok(0)
        } else if ends_with(".ron") {
            let bytes = read_file(entry.path(), MAX_FILE_BYTES)?;
            self.add_ron(name.to_string(), &path, &bytes);
            Ok(bytes.len())
        } else if picture::EXTENSIONS.into_iter().any(ends_with) {
            let bytes = read_file(entry.path(), picture::MAX_BYTES)?;
            self.add_picture(&path, &bytes);
            Ok(bytes.len())
        } else if ends_with(".ron.txt") || ends_with(".ron.rtf") {
            warning("this is left out: save it as plain text, with a name that ends in .ron")
        } else {
            Ok(0)
        }
    }
}

/// Such as `.git`, and the `._` twin that macOS leaves beside each file.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}
