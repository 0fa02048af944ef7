//! Which of a mod's files are read, and the limits on them, wherever they come from.

use crate::{
    Mod, Picture, PictureError, Problem, archive,
    kinds::MAX_FILE_BYTES,
    picture,
    source::{File, Files, fold, inside},
};

pub(crate) const MAX_ENTRIES: usize = 10_000;
const MAX_TOTAL_BYTES: u64 = 128 << 20;

/// A mod that is being read. [`Self::admit`] each entry by its size, so that one past a limit is
/// refused before anything is read, and then [`Self::put`] those that were wanted.
pub struct Intake {
    /// How messages name the mod.
    root: String,
    files: Files,
    entries: usize,
    bytes: u64,
    max_bytes: u64,
}

impl Intake {
    pub fn new(root: &str) -> Self {
        let root = root.trim_end_matches(['/', '\\']);
        let name = root.rsplit(['/', '\\']).next().unwrap_or_default().into();
        let files = Files { name, ..Files::default() };
        Self { root: root.into(), files, entries: 0, bytes: 0, max_bytes: MAX_TOTAL_BYTES }
    }

    pub(crate) fn up_to(self, max_bytes: usize) -> Self {
        Self { max_bytes: max_bytes as u64, ..self }
    }

    /// Whether the entry at `path` is to be read. An error refuses the whole mod.
    pub fn admit(&mut self, path: &str, size: u64) -> Result<bool, Problem> {
        self.entries += 1;
        self.check_count(self.entries)?;
        let Some(path) = inside(path) else {
            self.warn(path, "this is left out: its path leads outside the mod");
            return Ok(false);
        };
        let folded = fold(&path);
        let limit = if folded.split('/').any(is_hidden) {
            return Ok(false);
        } else if is_ron(&folded) {
            MAX_FILE_BYTES
        } else if is_picture(&folded) {
            Picture::MAX_BYTES
        } else {
            if folded.ends_with(".ron.rtf") {
                self.warn(&path, "this is left out: it is rich text; save it as plain text");
            }
            return Ok(false);
        };
        if size > limit as u64 {
            self.files.problems.push(Problem::too_large(&self.name_of(&path), limit));
            return Ok(false);
        }
        self.bytes += size;
        if self.bytes > self.max_bytes {
            let limit = self.max_bytes >> 20;
            return Err(self.refusal(format!("the files in this are over the limit of {limit} MB")));
        }
        Ok(true)
    }

    pub(crate) fn check_count(&self, entries: usize) -> Result<(), Problem> {
        let refusal = || self.refusal(format!("a mod may hold {MAX_ENTRIES} files at most"));
        if entries > MAX_ENTRIES { Err(refusal()) } else { Ok(()) }
    }

    /// Takes in a file that was admitted, or the reason why it could not be read.
    pub fn put(&mut self, path: &str, read: Result<Vec<u8>, String>) {
        let (name, path) = (self.name_of(path), fold(&inside(path).unwrap_or_default()));
        match read {
            Ok(bytes) if is_ron(&path) => self.files.ron.push(File::new(name, &path, bytes)),
            Ok(bytes) => _ = self.files.pictures.insert(path, bytes.into()),
            Err(cause) => self.files.problems.push(Problem::in_file(&name, cause)),
        }
    }

    pub(crate) fn leave_out_link(&mut self, path: &str) {
        self.warn(path, "this is a link, and is left out: a mod reads nothing outside itself");
    }

    pub fn finish(self) -> Result<Mod, Problem> {
        if self.files.ron.is_empty() && self.files.problems.is_empty() {
            return Err(self.refusal("there are no .ron files in this".into()));
        }
        Ok(self.files.into())
    }

    pub(crate) fn refusal(&self, message: String) -> Problem {
        Problem::in_file(&self.root, message)
    }

    fn warn(&mut self, path: &str, message: &str) {
        let problem = Problem::in_file(&self.name_of(path), message.into());
        self.files.problems.push(problem.into_warning());
    }

    fn name_of(&self, path: &str) -> String {
        // The game's copy of a lone file is a mod of the same name.
        if fold(&self.root) == path { self.root.clone() } else { format!("{}/{path}", self.root) }
    }
}

impl Mod {
    /// The most that a file called `name` may hold, if it is a mod by itself.
    pub fn max_bytes(name: &str) -> usize {
        if is_zip(name) { archive::MAX_BYTES } else { MAX_FILE_BYTES }
    }

    /// A zip, or a lone RON file.
    pub fn of_file(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        let mut lone = Intake::new(name);
        if bytes.len() > Self::max_bytes(name) {
            return Err(Problem::too_large(name, Self::max_bytes(name)));
        } else if is_zip(name) {
            return archive::unzip(lone, &bytes);
        } else if is_picture(name) || PictureError::of_name(name).is_some() {
            let advice = "a picture is not a mod; put it in a folder with the file that names it";
            return Err(lone.refusal(advice.into()));
        }
        // Whatever it was called, it is RON, and must pass for that when it is packed or zipped.
        let path = format!("{}.ron", super::id_of(name).trim_start_matches('.'));
        lone.files.ron.push(File::new(name.into(), &path, bytes));
        lone.finish()
    }

    /// A mod of files that are in memory already.
    pub fn of_files<'a>(
        name: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Self, Problem> {
        let mut intake = Intake::new(name);
        for (path, bytes) in files {
            if intake.admit(path, bytes.len() as u64)? {
                intake.put(path, Ok(bytes.into()));
            }
        }
        intake.finish()
    }
}

/// Such as `.git`, and the twins of each file that macOS leaves in a folder or a zip.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("__macosx")
}

fn is_ron(path: &str) -> bool {
    path.ends_with(".ron") || path.ends_with(".ron.txt")
}

pub fn is_picture(name: &str) -> bool {
    fold(name).rsplit_once('.').is_some_and(|(_, ending)| picture::EXTENSIONS.contains(&ending))
}

pub fn is_zip(name: &str) -> bool {
    fold(name).ends_with(".zip")
}
