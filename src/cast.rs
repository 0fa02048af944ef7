//! Who appears in the modes that borrow from others.

use arena::CreatureLine;
use bevy::prelude::*;
use content::Content;
use duel::Monster;
use map::Token;
use table::ReadyToken;

/// The hero of duels and crawls is whichever creature the player last chose in the arena.
#[cfg(feature = "view")]
pub fn hero(content: &Content, records: &arena::Records) -> Result<mode::Likeness> {
    let line = CreatureLine::or_first(content, &records.creature).ok_or("there is no creature")?;
    let name = Some(records.name.trim()).filter(|name| !name.is_empty());
    Ok(mode::Likeness {
        name: name.unwrap_or(&line.emblem().name).into(),
        picture: line.emblem().picture.clone(),
    })
}

/// The table's ready-made tokens: a hero for each creature line, then every monster.
pub fn ready_tokens(content: &Content) -> Vec<ReadyToken> {
    let heroes = content.all::<CreatureLine>().map(|line| ReadyToken {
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
        ReadyToken { token, picture: monster.picture.clone() }
    });
    heroes.chain(monsters).collect()
}

/// A generated dungeon with the game's monsters in it.
#[cfg(not(target_family = "wasm"))]
pub fn stocked(recipe: map::Recipe, content: &Content) -> map::Map {
    table::stocked(recipe, &ready_tokens(content))
}
