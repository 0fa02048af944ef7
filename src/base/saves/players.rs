//! The named players who share a device, and changing from one to another.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Belongings, Saved, Store, Unreadable};

/// Who has a profile here, each by a number that names their folder.
#[derive(Resource, Serialize, Deserialize, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Profiles {
    current: u32,
    names: BTreeMap<u32, String>,
}

impl Default for Profiles {
    fn default() -> Self {
        Self { current: 0, names: [(0, String::new())].into() }
    }
}

impl Saved for Profiles {
    const FILE: &str = "profiles.ron";
    const VERSION: u32 = 1;
    const SHARED: bool = true;
}

impl Profiles {
    pub const MAX_NAME: usize = 16;

    pub fn current(&self) -> u32 {
        self.current
    }

    /// What the player in hand has typed as their name, which may be nothing.
    pub fn given_name(&self) -> &str {
        self.names.get(&self.current).map_or("", String::as_str)
    }

    /// What to call the player in hand.
    pub fn name(&self) -> String {
        self.name_of(self.current)
    }

    pub fn name_of(&self, number: u32) -> String {
        let given = self.names.get(&number).map(|name| name.trim()).filter(|name| !name.is_empty());
        given.map_or_else(|| format!("Player {}", u64::from(number) + 1), String::from)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.names.keys().copied()
    }

    pub fn rename(&mut self, name: String) {
        self.names.insert(self.current, name);
    }

    /// Where the player in hand keeps `file`.
    pub fn file(&self, file: &str) -> String {
        path(self.current, file)
    }
}

/// The first player's files lie beside those that everybody shares.
pub(crate) fn path(number: u32, file: &str) -> String {
    if number == 0 { file.into() } else { format!("profile-{number}/{file}") }
}

/// It takes effect as the frame ends, once the player in hand has been saved.
#[derive(Message, Clone)]
pub enum Change {
    To(u32),
    /// Adds a player with this name and these files, and changes to them.
    Add(String, BTreeMap<String, String>),
    /// Takes the player in hand off the list, unless they are the only one. Their files stay.
    Remove,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Changing;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Change>()
        .add_systems(Last, change.in_set(Changing).run_if(on_message::<Change>));
}

fn change(world: &mut World) {
    let changes: Vec<_> = world.resource_mut::<Messages<Change>>().drain().collect();
    let belongings = world.resource::<Belongings>().clone();
    let mut profiles = world.resource::<Profiles>().clone();
    for belonging in &belongings.0 {
        world.resource_mut::<Unreadable>().0.remove(&profiles.file(belonging.file));
    }
    for change in changes {
        match change {
            Change::To(number) => profiles.current = number,
            Change::Add(name, files) => {
                let mut store = world.resource_mut::<Store>();
                profiles.current = unused_number(&profiles, &belongings, &store);
                profiles.rename(name);
                files.into_iter().for_each(|(file, text)| store.write(&profiles.file(&file), text));
            }
            Change::Remove => {
                let other = profiles.numbers().find(|number| *number != profiles.current);
                if let Some(other) = other {
                    profiles.names.remove(&profiles.current);
                    profiles.current = other;
                }
            }
        }
    }
    info!("playing as {}", profiles.name());
    world.insert_resource(profiles);
    belongings.0.iter().for_each(|belonging| (belonging.load)(world));
}

/// A number that is not on the list, and under which a removed player has left nothing.
fn unused_number(profiles: &Profiles, belongings: &Belongings, store: &Store) -> u32 {
    let has_files =
        |number| belongings.0.iter().any(|belonging| store.holds(&path(number, belonging.file)));
    (1..).find(|number| !profiles.names.contains_key(number) && !has_files(*number)).unwrap_or(0)
}
