//! Puts the whole game together.

use bevy::prelude::*;

use crate::{
    arena, battle,
    content::{Content, Kinds, Mod},
    crawl, dojo, duel, journey,
    menu::{self, Launch, Opening},
    mods::{self, Stack},
    practice,
    profile::{self, Store},
    shell, table,
};

/// The built-in content of every mode, with `mods` layered over it.
pub fn load_content(mods: &[Mod]) -> Content {
    let mut kinds = Kinds::default();
    for register in [
        arena::register,
        dojo::register,
        practice::register,
        duel::register,
        battle::register,
        table::register,
        crawl::register,
        journey::register,
    ] {
        register(&mut kinds);
    }
    kinds.load(mods)
}

/// What the game starts from.
pub struct Loaded {
    pub content: Content,
    pub store: Store,
    pub stack: Stack,
}

impl Loaded {
    /// The built-in content, under the mods that `store` keeps, under those `passing` through.
    pub fn new(store: Store, passing: Vec<Mod>) -> Self {
        let (stack, mods) = Stack::open(&store, passing);
        Self { content: load_content(&mods), store, stack }
    }
}

pub fn app(loaded: Loaded, launch: Option<Launch>, seed: u64) -> App {
    app_on(shell::engine, loaded, launch, seed)
}

pub fn app_on(engine: fn(&mut App), loaded: Loaded, launch: Option<Launch>, seed: u64) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .insert_resource(loaded.content)
        .insert_resource(loaded.store)
        .insert_resource(loaded.stack)
        .insert_resource(Opening::new(launch, seed))
        .add_plugins((
            profile::plugin,
            shell::plugin,
            arena::plugin,
            dojo::plugin,
            practice::plugin,
            duel::plugin,
            battle::plugin,
            table::plugin,
            crawl::plugin,
            mods::plugin,
            journey::plugin,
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
        let fixture =
            fs::read_to_string(format!("tests/fixtures/profile-{}/{}", T::VERSION, T::FILE))
                .unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(T::FILE);
        fs::write(&path, &fixture).unwrap();
        let mut app = App::new();
        app.insert_resource(Store::open(Some(folder.path().into()))).add_plugins(profile::plugin);
        if !app.world().contains_resource::<T>() {
            app.add_plugins(profile::keep::<T>);
        }
        app.update();
        assert!(app.world().resource::<Unreadable>().0.is_empty());
        fs::remove_file(&path).unwrap();
        app.world_mut().resource_mut::<Unreadable>().set_changed();
        app.update();
        assert_eq!(fs::read_to_string(&path).unwrap(), fixture.trim_end());
    }

    #[test]
    fn an_exported_profile_of_format_1_imports_whole() {
        let fixture = fs::read_to_string("tests/fixtures/exported-profile-1.ron").unwrap();
        let (folder, mut app) = (tempfile::tempdir().unwrap(), App::new());
        app.insert_resource(Store::open(Some(folder.path().into())))
            .add_plugins((profile::plugin, profile::keep::<journey::Diary>));
        profile::transfer::import(app.world_mut(), "zoe.ron", fixture.as_bytes()).unwrap();
        app.update();
        assert_eq!(app.world().resource::<journey::Diary>().journeys["main"].won.len(), 2);
        assert_eq!(profile::transfer::export(app.world()).unwrap(), fixture);
    }

    #[test]
    fn a_profile_of_the_newest_formats_opens_whole() {
        survives::<arena::Records>();
        survives::<dojo::Scores>();
        survives::<practice::Records>();
        survives::<table::Shelf>();
        survives::<crawl::Saves>();
        survives::<crawl::ModdedSaves>();
        survives::<journey::Diary>();
        survives::<profile::Profiles>();
    }
}
