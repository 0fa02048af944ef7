//! The kinds of content, and the pass that sorts files by kind and loads them.

use std::{any::TypeId, collections::BTreeMap, sync::Arc};

use serde::de::DeserializeOwned;

use super::{
    Content, Mod, Place, Problem, Table, Text,
    origin::{Origin, Uses},
    place::Check,
    source::{File, fold},
    suggestion,
};

/// The most that a file of any kind may hold.
pub(super) const MAX_FILE_BYTES: usize = 96 << 20;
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
struct Registration {
    folder: &'static str,
    name: &'static str,
    load: fn(&mut Content, Vec<Source>),
}

struct Source<'a> {
    home: &'a Mod,
    file: &'a File,
    /// The last version of this file that passed its checks.
    last_good: Option<&'a Arc<Origin>>,
}

/// The kinds that the game knows. A kind may refer only to those registered before it.
#[derive(Default, Clone)]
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
        Content { kinds: self.clone(), ..Content::default() }.reload(mods)
    }

    pub(super) fn name_of(&self, file: &File) -> Option<&'static str> {
        Some(self.all[self.kind_of(file).ok()?].name)
    }

    fn kind_of(&self, file: &File) -> Result<usize, Problem> {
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

impl Content {
    /// The built-in content under `mods`. A file that is sound in this content and is broken in
    /// `mods` is reported, and stays as it was.
    pub fn reload(&self, mods: &[Mod]) -> Self {
        let (kinds, built_in) = (&self.kinds, Mod::built_in());
        let origins = self.origins.values().flatten();
        let sound: BTreeMap<_, _> = origins.map(|origin| (&origin.file.name, origin)).collect();
        let mut content =
            Self { kinds: kinds.clone(), plain: self.plain.clone(), ..Self::default() };
        let mut sorted: Vec<Vec<Source>> = kinds.all.iter().map(|_| Vec::new()).collect();
        for home in std::iter::once(&built_in).chain(mods) {
            content.problems.extend_from_slice(&home.0.problems);
            for file in &home.0.ron {
                let last_good = sound.get(&file.name).copied();
                match kinds.kind_of(file) {
                    Ok(kind) => sorted[kind].push(Source { home, file, last_good }),
                    Err(problem) => {
                        content.problems.push(problem);
                        if let Some(Origin { home, file, .. }) = last_good.map(Arc::as_ref)
                            && let Ok(kind) = kinds.kind_of(file)
                        {
                            sorted[kind].push(Source { home, file, last_good });
                        }
                    }
                }
            }
        }
        for (kind, sources) in kinds.all.iter().zip(sorted) {
            (kind.load)(&mut content, sources);
        }
        content
    }

    /// Checks one file against this content, without adding it.
    pub fn check_lone<T: Kind>(&self, name: &str, bytes: &[u8]) -> Result<T, Vec<Problem>> {
        self.open(&Text::decode(name, bytes).map_err(|problem| vec![problem])?)
    }

    /// Like [`Self::check_lone`], for a file that has been decoded.
    pub fn open<T: Kind>(&self, text: &Text) -> Result<T, Vec<Problem>> {
        self.open_in(&Mod::default(), text)
    }

    /// Like [`Self::open`], for a file that may name the pictures of `home`.
    pub fn open_in<T: Kind>(&self, home: &Mod, text: &Text) -> Result<T, Vec<Problem>> {
        let file = File::new(text.name().into(), text.name(), Vec::new());
        Ok(self.check(home, &file, text)?.0)
    }

    fn read<T: Kind>(&self, home: &Mod, file: &File) -> Result<Arc<Origin>, Vec<Problem>> {
        // UTF-16 takes twice the room.
        let text = match file.bytes.len() > 2 * T::MAX_BYTES {
            true => Err(Problem::too_large(&file.name, T::MAX_BYTES)),
            false => Text::decode(&file.name, &file.bytes),
        };
        let (value, uses) = self.check(home, file, &text.map_err(|problem| vec![problem])?)?;
        let (key, value) = ((T::NAME, file.id()), Arc::<T>::new(value));
        Ok(Origin { key, home: home.clone(), file: file.clone(), uses, value }.into())
    }

    /// A built-in file as it is with no mods. A sound mod must not cost the player the journey, say,
    /// by weakening a master until a star is out of reach.
    fn without_mods<T: Kind>(&self, home: &Mod, file: &File) -> Option<Arc<Origin>> {
        let is_modded = || self.origins.values().flatten().any(|origin| !origin.home.is_built_in());
        if !(home.is_built_in() && is_modded()) {
            return None;
        }
        self.plain.get_or_init(|| self.kinds.load(&[])).origin::<T>(&file.id()).cloned()
    }

    fn check<T: Kind>(
        &self,
        home: &Mod,
        file: &File,
        text: &Text,
    ) -> Result<(T, Uses), Vec<Problem>> {
        let parsed = match T::VERSION {
            _ if text.as_str().len() > T::MAX_BYTES => {
                Err(Problem::too_large(text.name(), T::MAX_BYTES))
            }
            Some(newest) => text.parse_versioned(newest),
            None => text.parse(),
        };
        let parsed = parsed.map_err(|problem| vec![problem])?;
        let check = Check::new(self, (T::NAME, file.id()), home, file, text);
        let value = T::check(parsed, &check.place());
        check.finish(value)
    }
}

fn load<T: Kind>(content: &mut Content, sources: Vec<Source>) {
    let mut table = Table::<T>::new();
    for Source { home, file, last_good } in sources {
        let unchanged = last_good.filter(|earlier| earlier.stands_for(home, file, content));
        let read = unchanged.cloned().map_or_else(|| content.read::<T>(home, file), Ok);
        let read = read.or_else(|problems| content.without_mods::<T>(home, file).ok_or(problems));
        let read = read.map_err(|problems| content.problems.extend(problems)).ok();
        let earlier = || {
            let Origin { home, file, .. } = &**last_good?;
            let standing = last_good.filter(|earlier| earlier.stands_for(home, file, content));
            standing.cloned().or_else(|| content.read::<T>(home, file).ok())
        };
        let Some(origin) = read.or_else(earlier) else {
            content.left_out.insert((T::NAME, file.id()));
            continue;
        };
        table.extend(origin.value.clone().downcast().map(|value| (file.id(), value)));
        let versions = content.origins.entry(origin.key.clone()).or_default();
        if let Some(twin) = versions.last().filter(|twin| Arc::ptr_eq(&twin.home.0, &home.0)) {
            let message =
                format!("this file has the same id as {}, and replaces it", twin.file.name);
            content.problems.push(Problem::in_file(&file.name, message).into_warning());
        }
        versions.push(origin);
    }
    content.tables.insert(TypeId::of::<T>(), Box::new(table));
}
