//! Puts the whole game together.

use bevy::prelude::*;

use crate::{
    arena, battle,
    content::{Content, Kinds, Mod},
    crawl, dojo, duel,
    menu::{self, Launch, Opening},
    profile::{self, Store},
    shell, table,
};

/// The built-in content of every mode, with `mods` layered over it.
pub fn load_content(mods: &[Mod]) -> Content {
    let mut kinds = Kinds::default();
    for register in [
        arena::register,
        dojo::register,
        duel::register,
        battle::register,
        table::register,
        crawl::register,
    ] {
        register(&mut kinds);
    }
    kinds.load(mods)
}

pub fn app(content: Content, store: Store, launch: Option<Launch>, seed: u64) -> App {
    app_on(shell::engine, content, store, launch, seed)
}

pub fn app_on(
    engine: fn(&mut App),
    content: Content,
    store: Store,
    launch: Option<Launch>,
    seed: u64,
) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .insert_resource(content)
        .insert_resource(store)
        .insert_resource(Opening::new(launch, seed))
        .add_plugins((
            profile::plugin,
            shell::plugin,
            arena::plugin,
            dojo::plugin,
            duel::plugin,
            battle::plugin,
            table::plugin,
            crawl::plugin,
            menu::plugin,
        ));
    app
}

/// A seed for when the player gives none.
pub fn fresh_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::profile::{Saved, Unreadable};

    /// Loads the fixture and saves it again, which must give the same file.
    fn survives<T: Saved>() {
        let fixture = fs::read_to_string(format!("tests/fixtures/profile-1/{}", T::FILE)).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(T::FILE);
        fs::write(&path, &fixture).unwrap();
        let mut app = App::new();
        app.insert_resource(Store::open(Some(folder.path().into())))
            .add_plugins((profile::plugin, profile::keep::<T>));
        app.update();
        assert!(app.world().resource::<Unreadable>().0.is_empty());
        fs::remove_file(&path).unwrap();
        app.world_mut().resource_mut::<Unreadable>().set_changed();
        app.update();
        assert_eq!(fs::read_to_string(&path).unwrap(), fixture.trim_end());
    }

    #[test]
    fn a_profile_of_format_1_opens_whole() {
        survives::<arena::Records>();
        survives::<dojo::Scores>();
        survives::<table::Shelf>();
        survives::<crawl::Saves>();
    }
}
