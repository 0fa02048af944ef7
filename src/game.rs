//! Puts the whole game together.

use bevy::prelude::*;

use crate::{
    arena, battle,
    content::{Content, Kinds, Mod},
    dojo, duel,
    menu::{self, Launch, Opening},
    profile::{self, Store},
    shell,
};

/// The built-in content of every mode, with `mods` layered over it.
pub fn load_content(mods: &[Mod]) -> Content {
    let mut kinds = Kinds::default();
    for register in [arena::register, dojo::register, duel::register, battle::register] {
        register(&mut kinds);
    }
    kinds.load(mods)
}

pub fn app(content: Content, store: Store, launch: Option<Launch>, seed: u64) -> App {
    let mut app = App::new();
    app.add_plugins(shell::engine)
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
            menu::plugin,
        ));
    app
}

/// A seed for when the player gives none.
pub fn fresh_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}
