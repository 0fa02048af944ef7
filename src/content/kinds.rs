//! The kinds of content, and the pass that sorts files by kind and loads them.

use std::{any::TypeId, sync::Arc};

use serde::de::DeserializeOwned;

use super::{
    Content, Mod, Place, Problem, Table, Text,
    place::Check,
    source::{File, fold},
    suggestion,
};

/// The most that a file of any kind may hold.
pub(super) const MAX_FILE_BYTES: usize = 96 << 20;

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

struct Registration {
    folder: &'static str,
    name: &'static str,
    load: fn(&mut Content, Vec<Source>),
}

struct Source<'a> {
    home: &'a Mod,
    file: &'a File,
    text: Text,
}

/// The kinds that the game knows. A kind may refer only to those registered before it.
#[derive(Default)]
pub struct Kinds {
    all: Vec<Registration>,
    unnamed: Option<usize>,
}

impl Kinds {
    pub fn add<T: Kind>(&mut self) -> &mut Self {
        self.all.push(Registration { folder: T::FOLDER, name: T::NAME, load: load::<T> });
        self
    }

    /// Adds the kind of a file that has neither a known folder nor a leading name.
    pub fn add_as_default<T: Kind>(&mut self) -> &mut Self {
        self.unnamed = Some(self.all.len());
        self.add::<T>()
    }

    /// Loads the built-in content with `mods` layered over it, in order.
    pub fn load(&self, mods: &[Mod]) -> Content {
        let built_in = Mod::built_in();
        let mut content = Content::default();
        let mut sorted: Vec<Vec<Source>> = self.all.iter().map(|_| Vec::new()).collect();
        for home in std::iter::once(&built_in).chain(mods) {
            content.problems.extend_from_slice(&home.problems);
            for file in home.ron_files() {
                let source = Text::decode(&file.name, &file.bytes)
                    .and_then(|text| Ok((self.kind_of(file, &text)?, Source { home, file, text })));
                match source {
                    Ok((kind, source)) => sorted[kind].push(source),
                    Err(problem) => content.problems.push(problem),
                }
            }
        }
        for (kind, sources) in self.all.iter().zip(sorted) {
            (kind.load)(&mut content, sources);
        }
        content
    }

    fn kind_of(&self, file: &File, text: &Text) -> Result<usize, Problem> {
        let by_folder = file.folders().find_map(|f| self.all.iter().position(|k| k.folder == f));
        let name = text.leading_name();
        let by_name = match name {
            Some(name) => self.all.iter().position(|kind| fold(kind.name) == fold(name)),
            None => self.unnamed,
        };
        by_folder.or(by_name).ok_or_else(|| {
            let name = name.unwrap_or(text.as_str());
            let hint = suggestion(name, self.all.iter().map(|kind| kind.name));
            text.problem_at(name, format!("`{name}` is not a kind of content{hint}"))
        })
    }
}

impl Content {
    /// Checks one file against this content, without adding it.
    pub fn check_lone<T: Kind>(&self, name: &str, bytes: &[u8]) -> Result<T, Vec<Problem>> {
        self.open(&Text::decode(name, bytes).map_err(|problem| vec![problem])?)
    }

    /// Like [`Self::check_lone`], for a file that has been decoded.
    pub fn open<T: Kind>(&self, text: &Text) -> Result<T, Vec<Problem>> {
        let file =
            File { name: text.name().into(), path: fold(text.name()), bytes: Arc::default() };
        self.check(&Mod::default(), &file, text)
    }

    fn check<T: Kind>(&self, home: &Mod, file: &File, text: &Text) -> Result<T, Vec<Problem>> {
        let parsed = match T::VERSION {
            _ if text.as_str().len() > T::MAX_BYTES => {
                Err(Problem::too_large(text.name(), T::MAX_BYTES))
            }
            Some(newest) => text.parse_versioned(newest),
            None => text.parse(),
        };
        let parsed = parsed.map_err(|problem| vec![problem])?;
        let check = Check::new(self, home, file);
        let value = T::check(parsed, &check.place());
        check.finish(text, value)
    }
}

fn load<T: Kind>(content: &mut Content, sources: Vec<Source>) {
    let mut table = Table::<T>::new();
    let mut origins = std::collections::BTreeMap::new();
    for Source { home, file, text } in &sources {
        match content.check::<T>(home, file, text) {
            Ok(value) => {
                let earlier = origins.insert(file.id(), (*home, &file.name));
                if let Some((_, twin)) = earlier.filter(|(from, _)| std::ptr::eq(*from, *home)) {
                    let message = format!("this file has the same id as {twin}, and replaces it");
                    content.problems.push(Problem::in_file(&file.name, message).into_warning());
                }
                table.insert(file.id().to_owned(), Arc::new(value));
            }
            Err(problems) => content.problems.extend(problems),
        }
    }
    content.tables.insert(TypeId::of::<T>(), Box::new(table));
}
