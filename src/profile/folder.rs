//! The native store: files in one folder, each replaced in one step.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;

use super::spare_name;
use crate::content::{Problem, Text, read_file};

const MAX_BYTES: usize = 96 << 20;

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
}

impl Store {
    /// A store in `folder`, or in the platform's folder for user data.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", "dire-dojo")?.data_dir().into());
        let folder = folder.or_else(usual).unwrap_or_else(|| "dire-dojo-data".into());
        Self { folder, failures: Vec::new() }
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
        let path = self.folder.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(&self.folder))
            .and_then(|()| write_atomically(&path, text.as_bytes()));
        if self.note(file, written) {
            info!("saved {file}");
        }
    }

    #[allow(dead_code)]
    pub fn remove(&mut self, file: &str) {
        if self.holds(file) {
            self.note(file, fs::remove_file(self.folder.join(file)));
        }
    }

    /// Gives `file` a spare name, and says whether that worked.
    pub fn set_aside(&mut self, file: &str) -> bool {
        let spare = spare_name(file, |name| self.holds(name));
        let renamed = fs::rename(self.folder.join(file), self.folder.join(spare));
        self.note(file, renamed)
    }

    /// What has gone wrong since the last call, in words for the player.
    pub fn take_failures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.failures)
    }

    fn note(&mut self, file: &str, result: io::Result<()>) -> bool {
        if let Err(error) = &result {
            let path = self.folder.join(file);
            self.failures.push(format!("{} could not be saved: {error}", path.display()));
        }
        result.is_ok()
    }
}
