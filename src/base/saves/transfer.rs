//! A player's profile as one file, to carry to another device.

use std::collections::BTreeMap;

use bevy::prelude::*;
use content::{Problem, Text};
use serde::{Deserialize, Serialize};

use crate::{Belongings, Change, Profiles, Store};

const VERSION: u32 = 1;
/// A profile with every mode played through is under 1 MB.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Profile", deny_unknown_fields)]
struct Parcel {
    version: u32,
    name: String,
    /// The text of each saved file, which has a version of its own.
    files: BTreeMap<String, String>,
}

/// The profile in hand. One with a file that cannot be read would not import, so it is refused.
pub fn export(world: &World) -> Result<String, Problem> {
    let (profiles, store) = (world.resource::<Profiles>(), world.resource::<Store>());
    let mut files = BTreeMap::new();
    for belonging in &world.resource::<Belongings>().0 {
        if let Some(text) = store.read(&profiles.file(belonging.file))? {
            (belonging.check)(&text)?;
            files.insert(belonging.file.into(), text.as_str().into());
        }
    }
    let parcel = Parcel { version: VERSION, name: profiles.given_name().into(), files };
    let style = ron::ser::PrettyConfig::new().struct_names(true).escape_strings(false);
    // Nothing in a parcel is beyond RON.
    Ok(ron::ser::to_string_pretty(&parcel, style).unwrap_or_default() + "\n")
}

/// Adds an exported profile as a new player, if all of it can be read. It replaces nobody.
pub fn import(world: &mut World, name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let text = Text::decode(name, bytes)?;
    if text.leading_name() != Some("Profile") {
        return Err(Problem::in_file(name, "this is not an exported profile".into()));
    }
    let parcel: Parcel = text.parse_versioned(VERSION)?;
    for (file, saved) in &parcel.files {
        let belonging = world.resource::<Belongings>().0.iter().find(|known| known.file == file);
        let unknown = format!("this holds `{file}`, which a newer Dire Dojo must have written");
        let belonging = belonging.ok_or_else(|| text.problem_in("files", unknown))?;
        (belonging.check)(&Text::decode(&format!("{file} in {name}"), saved.as_bytes())?)?;
    }
    let player = parcel.name.chars().take(Profiles::MAX_NAME).collect();
    world.write_message(Change::Add(player, parcel.files));
    Ok(())
}
