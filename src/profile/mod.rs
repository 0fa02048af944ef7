//! What is kept between runs: settings, scores and replays.
//!
//! A [`Saved`] resource is read from its own versioned file at start-up, and written whenever it
//! changes. A file that cannot be read is reported and is never written over.

#[cfg(target_family = "wasm")]
#[path = "browser.rs"]
mod store;
#[cfg(not(target_family = "wasm"))]
#[path = "folder.rs"]
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::content::Problem;
pub use store::Store;
#[cfg(not(target_family = "wasm"))]
pub use store::write_atomically;

/// A resource that outlives the run.
pub trait Saved: Resource + Default + Serialize + DeserializeOwned {
    const FILE: &str;
    /// Goes up with any change that an earlier release could not read.
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    version: u32,
    data: T,
}

/// The saved files that could not be read. Nothing is saved under their names.
#[derive(Resource, Default)]
pub struct Unreadable(pub BTreeMap<&'static str, Problem>);

/// Moves each unreadable file to a name of its own, so that saving can start again.
#[derive(Event)]
pub struct SetAside;

/// Needs a [`Store`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Unreadable>().add_observer(set_aside);
}

/// The plugin that loads `T` and saves it when it changes.
pub fn keep<T: Saved>(app: &mut App) {
    let loaded = app.world().resource::<Store>().read(T::FILE).and_then(|file| {
        file.map(|text| text.parse_versioned::<Envelope<T>>(T::VERSION)).transpose()
    });
    let value = loaded.unwrap_or_else(|problem| {
        warn!("{problem}");
        app.world_mut().resource_mut::<Unreadable>().0.insert(T::FILE, problem);
        None
    });
    app.insert_resource(value.map_or_else(T::default, |envelope| envelope.data));
    app.add_systems(Last, save::<T>);
}

fn save<T: Saved>(
    value: Res<T>,
    unreadable: Res<Unreadable>,
    mut store: ResMut<Store>,
    mut started: Local<bool>,
) -> Result {
    // To a system's first run, everything looks changed.
    let due =
        std::mem::replace(&mut *started, true) && (value.is_changed() || unreadable.is_changed());
    if due && !unreadable.0.contains_key(T::FILE) {
        let envelope = Envelope { version: T::VERSION, data: &*value };
        let text = ron::ser::to_string_pretty(&envelope, default())?;
        store.write(T::FILE, text);
    }
    Ok(())
}

fn set_aside(_: On<SetAside>, mut unreadable: ResMut<Unreadable>, mut store: ResMut<Store>) {
    unreadable.0.retain(|file, _| !store.set_aside(file));
}

/// The first of `file.kept-1`, `file.kept-2`… that is not taken.
fn spare_name(file: &str, taken: impl Fn(&str) -> bool) -> String {
    (1..).map(|n| format!("{file}.kept-{n}")).find(|name| !taken(name)).unwrap_or_default()
}
