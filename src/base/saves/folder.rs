//! The native store: files in one folder, each replaced in one step.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;
use content::{Problem, Text, read_file};

use crate::spare_name;

const MAX_BYTES: usize = 96 << 20;
const LOCK: &str = "lock";
const IN_USE: &str = "another copy of Dire Dojo was running when this one started";

/// Leaves either the old file or the whole new one, whenever the power fails.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = AtomicWriteFile::open(path)?;
    draft.write_all(bytes)?;
    draft.commit()
}

#[derive(Resource)]
pub struct Store {
    folder: PathBuf,
    failures: Vec<String>,
    /// Held until the program ends, however it ends.
    lock: Option<fs::File>,
    /// Whether another copy of the game holds the lock instead.
    guest: bool,
}

impl Store {
    /// A store in `folder`, or in the platform's folder for user data.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", "dire-dojo")?.data_dir().into());
        let folder = folder.or_else(usual).unwrap_or_else(|| "dire-dojo-data".into());
        Self { folder, failures: Vec::new(), lock: None, guest: false }
    }

    /// Keeps other copies of the game from saving here. Each reads its saves only once, so two would
    /// write over each other's. If one was here first, this store changes nothing, and says so.
    pub fn claimed(mut self) -> Self {
        // Where there can be no lock, saving either fails with its own reason or is best let be.
        let file = fs::create_dir_all(&self.folder).and_then(|()| {
            fs::File::options().append(true).read(true).create(true).open(self.folder.join(LOCK))
        });
        self.lock = file.ok();
        let locked = self.lock.as_ref().map(fs::File::try_lock);
        self.guest = matches!(locked, Some(Err(fs::TryLockError::WouldBlock)));
        if self.guest {
            self.failures.push(format!("Nothing will be saved: {IN_USE}."));
        }
        self
    }

    pub fn read(&self, file: &str) -> Result<Option<Text>, Problem> {
        let path = self.folder.join(file);
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        Text::decode(&path.to_string_lossy(), &read_file(&path, MAX_BYTES)?).map(Some)
    }

    pub fn holds(&self, file: &str) -> bool {
        self.folder.join(file).exists()
    }

    pub fn write(&mut self, file: &str, text: String) {
        let written = self.change(file, |path| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            write_atomically(path, text.as_bytes())
        });
        if written {
            info!("saved {file}");
        }
    }

    pub fn remove(&mut self, file: &str) {
        if self.holds(file) {
            self.change(file, |path| fs::remove_file(path));
        }
    }

    /// Gives `file` a spare name, and says whether that worked.
    pub fn set_aside(&mut self, file: &str) -> bool {
        let spare = self.folder.join(spare_name(file, |name| self.holds(name)));
        self.change(file, |path| fs::rename(path, spare))
    }

    /// What has gone wrong since the last call, in words for the player.
    pub fn take_failures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.failures)
    }

    fn change(&mut self, file: &str, change: impl FnOnce(&Path) -> io::Result<()>) -> bool {
        let path = self.folder.join(file);
        let result = if self.guest { Err(io::Error::other(IN_USE)) } else { change(&path) };
        if let Err(error) = &result {
            self.failures.push(format!("{} could not be saved: {error}", path.display()));
        }
        result.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_copy_says_that_it_saves_nothing_and_leaves_the_files_alone() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(Some(folder.path().into())).claimed();
        let (mut first, mut second) = (open(), open());
        first.write("a.ron", "first".into());
        assert!(first.take_failures().is_empty());
        assert!(second.take_failures()[0].starts_with("Nothing will be saved"));

        second.write("a.ron", "second".into());
        second.remove("a.ron");
        assert!(!second.set_aside("a.ron"));
        assert_eq!(second.take_failures().len(), 3);
        assert_eq!(fs::read_to_string(folder.path().join("a.ron")).unwrap(), "first");

        drop(first);
        assert!(open().take_failures().is_empty());
    }
}
