//! The kinds of content, and which of them a file is.

use serde::de::DeserializeOwned;

use crate::{
    Content, Mod, Place, Problem, Text,
    load::{Source, load},
    source::{File, fold},
    suggestion,
};

/// The most that a file of any kind may hold.
pub(crate) const MAX_FILE_BYTES: usize = 96 << 20;
/// How much of a file is searched for its leading name.
const HEAD_BYTES: usize = 1 << 20;

/// A type that is read from its own folder of RON files.
pub trait Kind: Sized + Send + Sync + 'static {
    /// The folder that holds this kind, in `levels/` and in a mod.
    const FOLDER: &str;
    /// The name that may lead a file, as in `Opponent(`.
    const NAME: &str;
    /// The most that one file may hold. Most built-in ones are under 10 kB.
    const MAX_BYTES: usize = 1 << 20;
    /// For a kind that the game itself writes: the newest `version` that it can read.
    const VERSION: Option<u32> = None;
    /// The file as it is written.
    type File: DeserializeOwned;

    /// Reports each fault to `at` and resolves references. The result is dropped after any fault.
    fn check(file: Self::File, at: &Place) -> Option<Self>;
}

#[derive(Clone)]
pub(crate) struct Registration {
    folder: &'static str,
    name: &'static str,
    pub load: fn(&mut Content, Vec<Source>),
}

/// The kinds that the game knows. A kind may refer only to those registered before it.
#[derive(Default, Clone)]
pub struct Kinds {
    pub(crate) all: Vec<Registration>,
    unnamed: Option<usize>,
}

impl Kinds {
    /// Adds a kind, unless it is there already.
    pub fn add<T: Kind>(&mut self) -> &mut Self {
        if self.position::<T>().is_none() {
            self.all.push(Registration { folder: T::FOLDER, name: T::NAME, load: load::<T> });
        }
        self
    }

    /// Adds the kind of a file that has neither a known folder nor a leading name.
    pub fn add_as_default<T: Kind>(&mut self) -> &mut Self {
        self.unnamed = self.add::<T>().position::<T>();
        self
    }

    fn position<T: Kind>(&self) -> Option<usize> {
        self.all.iter().position(|kind| kind.name == T::NAME)
    }

    /// Loads the built-in content with `mods` layered over it, in order.
    pub fn load(&self, mods: &[Mod]) -> Content {
        Content { kinds: self.clone(), ..Content::default() }.reload(mods)
    }

    pub(crate) fn name_of(&self, file: &File) -> Option<&'static str> {
        Some(self.all[self.kind_of(file).ok()?].name)
    }

    /// An index into [`Self::all`].
    pub(crate) fn kind_of(&self, file: &File) -> Result<usize, Problem> {
        if let Some(kind) = file.folders().find_map(|f| self.all.iter().position(|k| k.folder == f))
        {
            return Ok(kind);
        }
        // The whole is decoded only once it is known to be within its kind's limit.
        let text = Text::lossy(&file.name, &file.bytes[..file.bytes.len().min(HEAD_BYTES)]);
        let name = text.leading_name();
        let by_name = match name {
            Some(name) => self.all.iter().position(|kind| fold(kind.name) == fold(name)),
            None => self.unnamed,
        };
        by_name.ok_or_else(|| {
            let name = name.unwrap_or(text.as_str());
            let hint = suggestion(name, self.all.iter().map(|kind| kind.name));
            text.problem_at(name, format!("`{name}` is not a kind of content{hint}"))
        })
    }
}
