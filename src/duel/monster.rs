//! The monster file.

use serde::Deserialize;

use crate::content::{Kind, Picture, Place};

#[derive(Deserialize)]
#[serde(rename = "Monster", deny_unknown_fields)]
pub struct MonsterFile {
    name: String,
    picture: String,
    #[serde(default)]
    say: String,
}

pub struct Monster {
    pub name: String,
    pub picture: Picture,
    /// Said as a duel opens.
    pub say: String,
}

impl Kind for Monster {
    const FOLDER: &str = "monsters";
    const NAME: &str = "Monster";
    type File = MonsterFile;

    fn check(file: MonsterFile, at: &Place) -> Option<Self> {
        Some(Self {
            name: at.field("name").text(&file.name, 40),
            say: at.field("say").optional_text(&file.say, 160),
            picture: at.field("picture").picture(&file.picture)?,
        })
    }
}
