//! Who appears in the modes that borrow from others.

use bevy::prelude::*;

use crate::{
    arena::{Line, Records},
    content::Content,
    duel::{Likeness, Monster},
    map::{Map, Recipe, Token},
    table::Figure,
};

/// The hero of duels and crawls is whichever creature the player last chose in the arena.
pub fn hero(content: &Content, records: &Records) -> Result<Likeness> {
    let line = Line::or_first(content, &records.creature).ok_or("there is no creature")?;
    let name = Some(records.name.trim()).filter(|name| !name.is_empty());
    Ok(Likeness {
        name: name.unwrap_or(&line.emblem().name).into(),
        picture: line.emblem().picture.clone(),
    })
}

/// The table's ready-made tokens: a hero for each creature line, then every monster.
pub fn figures(content: &Content) -> Vec<Figure> {
    let heroes = content.all::<Line>().map(|line| Figure {
        token: Token { name: line.emblem().name.clone(), hero: true, ..default() },
        picture: line.emblem().picture.clone(),
    });
    let monsters = content.all::<Monster>().map(|monster| {
        let health = monster.stats.health as u32;
        let token = Token {
            name: monster.name.clone(),
            monster: Some(monster.id.clone()),
            health,
            max_health: health,
            ..default()
        };
        Figure { token, picture: monster.picture.clone() }
    });
    heroes.chain(monsters).collect()
}

/// A generated dungeon with the game's monsters in it.
pub fn stocked(recipe: Recipe, content: &Content) -> Map {
    crate::table::stocked(recipe, &figures(content))
}
