//! The mods on this device, in order, and the content that they add up to.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use content::{Content, Mod, Problem, is_zip};
use saves::{Saved, Store};
use serde::{Deserialize, Serialize};

/// A copy was within the limits on mods when it was made.
const MAX_COPY_BYTES: usize = 160 << 20;

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct Library {
    /// Later ones win.
    pub mods: Vec<Entry>,
    /// The address of the web game, for share links made on a desktop.
    pub page: String,
}

impl Saved for Library {
    const FILE: &str = "mods.ron";
    const VERSION: u32 = 1;
    const SHARED: bool = true;
}

#[derive(Serialize, Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub home: Home,
    pub on: bool,
}

/// Where a mod is kept.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    /// A folder or file of the player's, which is read where it lies.
    Disk(String),
    /// The game's numbered copy of a zip, a link, or anything given to a browser.
    Copy(u32),
    /// Like a copy, but made in the workshop. Nothing that is added can take its place.
    Workshop(u32),
}

fn copy_file(number: u32) -> String {
    format!("mods/{number}.txt")
}

impl Entry {
    fn read(&self, store: &Store) -> Mod {
        let number = match &self.home {
            #[cfg(not(target_family = "wasm"))]
            Home::Disk(path) => return Mod::read(path.as_ref()),
            #[cfg(target_family = "wasm")]
            Home::Disk(_) => {
                let problem = Problem::in_file(&self.name, "a browser has no folders".into());
                return Mod::refused(&self.name, problem);
            }
            Home::Copy(number) | Home::Workshop(number) => *number,
        };
        let file = copy_file(number);
        let missing = || Problem::in_file(&file, format!("the copy of {} is gone", self.name));
        let text = store.read(&file).and_then(|text| text.ok_or_else(missing));
        text.and_then(|text| Mod::unpack(text.name(), text.as_str().trim(), MAX_COPY_BYTES))
            .unwrap_or_else(|problem| Mod::refused(&self.name, problem))
    }
}

/// The files of every mod, in memory.
#[derive(Resource, Default)]
pub struct Stack {
    pub(crate) kept: BTreeMap<Home, Mod>,
    /// Mods for this run only, from the command line or a link. They win over those that are kept.
    pub(crate) passing: Vec<Mod>,
}

impl Stack {
    /// Reads the mods that `store` lists. Returns them, and those in force, `passing` included.
    pub fn open(store: &Store, passing: Vec<Mod>) -> (Self, Vec<Mod>) {
        let library = saves::peek::<Library>(store).unwrap_or_default();
        let kept = library.mods.iter().map(|entry| (entry.home.clone(), entry.read(store)));
        let stack = Self { kept: kept.collect(), passing };
        let in_force = stack.in_force(&library);
        (stack, in_force)
    }

    fn in_force(&self, library: &Library) -> Vec<Mod> {
        let on = library.mods.iter().filter(|entry| entry.on);
        on.filter_map(|entry| self.kept.get(&entry.home)).chain(&self.passing).cloned().collect()
    }
}

/// All that changes with the mods. Changes reach the game on [`Self::apply`].
#[derive(SystemParam)]
pub struct ModManager<'w> {
    pub library: ResMut<'w, Library>,
    pub stack: ResMut<'w, Stack>,
    pub content: ResMut<'w, Content>,
    store: ResMut<'w, Store>,
}

impl ModManager<'_> {
    /// Returns the content as it was.
    pub fn apply(&mut self) -> Content {
        let mods = self.stack.in_force(&self.library);
        let new = self.content.reload(&mods);
        info!("{} mods in force, with {} problems", mods.len(), new.problems.len());
        std::mem::replace(&mut self.content, new)
    }

    /// The content as it would be with one more mod.
    pub fn content_with(&self, extra: &Mod) -> Content {
        let mut mods = self.stack.in_force(&self.library);
        mods.push(extra.clone());
        self.content.reload(&mods)
    }

    /// The copy that a new mod called `name` would take the place of.
    pub fn namesake(&self, name: &str) -> Option<&Entry> {
        let mods = &self.library.mods;
        mods.iter().find(|entry| entry.name == name && matches!(entry.home, Home::Copy(_)))
    }

    /// Keeps a mod and switches it on. Says where, and whether it took the place of an earlier one.
    pub fn add(&mut self, new: Mod) -> (Home, bool) {
        // Nobody edits a zip, and one that was downloaded is soon tidied away.
        let path = new.location().filter(|_| !is_zip(new.name()));
        let home =
            match (path.and_then(|path| std::path::absolute(path).ok()), self.namesake(new.name()))
            {
                (Some(path), _) => Home::Disk(path.to_string_lossy().into()),
                (None, Some(earlier)) => earlier.home.clone(),
                (None, None) => Home::Copy(self.spare_number()),
            };
        let known = self.stack.kept.contains_key(&home);
        self.put(home.clone(), new, true);
        (home, known)
    }

    /// Keeps a mod at `home`, in the place in the order that `home` has, or else last.
    pub fn put(&mut self, home: Home, new: Mod, on: bool) {
        if let Home::Copy(number) | Home::Workshop(number) = home {
            self.store.write(&copy_file(number), new.pack());
        }
        let entry = Entry { name: new.name().into(), home: home.clone(), on };
        match self.library.mods.iter().position(|entry| entry.home == home) {
            Some(place) => self.library.mods[place] = entry,
            None => self.library.mods.push(entry),
        }
        self.stack.kept.insert(home, new);
    }

    /// Forgets a mod. The player's own files are left alone.
    pub fn remove(&mut self, home: &Home) {
        if let Home::Copy(number) | Home::Workshop(number) = *home {
            self.store.remove(&copy_file(number));
        }
        self.library.mods.retain(|entry| entry.home != *home);
        self.stack.kept.remove(home);
    }

    /// A file that no entry names may still be someone's work, if the list itself was damaged.
    pub fn spare_number(&self) -> u32 {
        let is_listed = |n| {
            [Home::Copy(n), Home::Workshop(n)].iter().any(|home| self.stack.kept.contains_key(home))
        };
        (1..).find(|&n| !is_listed(n) && !self.store.holds(&copy_file(n))).unwrap_or_default()
    }
}
