//! The table: a map editor and a game master's screen in one, with a view for the players.
//!
//! Trigger a [`Setup`] to open it; it triggers an [`Outcome`] as it closes. Every change goes
//! through the [`document::Document`], which is what makes all of them undoable.

mod autosave;
mod dice;
mod document;
mod notes;
#[cfg(test)]
mod tests;
mod tool;
mod turns;
mod view;
mod wire;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    content::{Kinds, Picture},
    map::{Map, Recipe, Token, reach::Spot},
};
#[cfg(test)]
pub use autosave::Shelf;
pub use document::Document;
#[cfg(target_family = "wasm")]
pub use view::player_tab;

#[derive(Event)]
pub struct Setup {
    pub opening: Opening,
    /// Ready-made tokens for the token tool. There is at least one.
    pub figures: Vec<Figure>,
    pub seed: u64,
}

#[derive(Clone)]
pub enum Opening {
    /// The map that was last worked on, or else a new one.
    Latest,
    /// A map, and the file of its own that it came from.
    Map(Map, Option<PathBuf>),
    /// Everything as it was when the table closed with [`Outcome::Play`].
    Resume,
}

#[derive(Clone)]
pub struct Figure {
    pub token: Token,
    pub picture: Picture,
}

#[derive(Event)]
pub enum Outcome {
    Left,
    /// The game master wants to try the map out, from this spot.
    Play(Map, Spot),
}

/// A generated dungeon, guarded by those of `figures` that are monsters.
pub fn stocked(mut recipe: Recipe, figures: &[Figure]) -> Map {
    let mut gallery = Map::new("", IVec2::ONE);
    for Figure { token, picture } in figures.iter().filter(|figure| figure.token.monster.is_some())
    {
        recipe
            .monsters
            .push(Token { picture: gallery.add_picture(picture.clone()), ..token.clone() });
    }
    Map { pictures: gallery.pictures, ..recipe.generate("Random dungeon") }
}

pub fn register(kinds: &mut Kinds) {
    kinds.add::<notes::Notes>();
}

pub fn plugin(app: &mut App) {
    app.add_plugins((crate::profile::keep::<autosave::Shelf>, view::plugin));
}
