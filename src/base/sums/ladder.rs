//! Ladders: opponents in order, and the hearts that must last through them.

use std::{collections::BTreeSet, sync::Arc};

use content::{Content, Edition, Kind, Place};
use serde::Deserialize;

use crate::opponent::Opponent;

const MAIN: &str = "main";
/// Leads the id of a ladder made for one opponent. No file name has a slash in it.
const LONE: &str = "guest/";

#[derive(Deserialize)]
#[serde(rename = "Ladder", deny_unknown_fields)]
pub struct LadderFile {
    name: String,
    opponents: Vec<String>,
    hearts: Option<u32>,
    hearts_back: Option<u32>,
}

pub struct Ladder {
    pub id: String,
    /// Top scores are kept by this and the id.
    pub edition: Edition,
    pub name: String,
    /// Never empty.
    pub opponents: Vec<Arc<Opponent>>,
    pub hearts: u32,
    /// Given back for beating an opponent.
    pub hearts_back: u32,
}

impl Ladder {
    pub const HEARTS: u32 = 10;
    pub const HEARTS_BACK: u32 = 2;
    pub const MOST_RUNGS: usize = 100;

    /// Every ladder, the main one first.
    pub fn all(content: &Content) -> Vec<Arc<Self>> {
        let mut ladders: Vec<_> = content.all::<Self>().cloned().collect();
        ladders.sort_by_key(|ladder| ladder.id != MAIN);
        ladders
    }

    /// A ladder of one for each opponent who is on no ladder.
    pub fn guests(content: &Content) -> Vec<Arc<Self>> {
        let listed: BTreeSet<_> =
            content.all::<Self>().flat_map(|ladder| &ladder.opponents).map(|o| &o.id).collect();
        content.all::<Opponent>().filter(|o| !listed.contains(&o.id)).map(Self::of_one).collect()
    }

    /// Every opponent once, in the order of the ladders, and then the guests.
    pub fn everyone(content: &Content) -> Vec<Arc<Opponent>> {
        let (ladders, mut seen) =
            ([Self::all(content), Self::guests(content)].concat(), BTreeSet::new());
        let opponents = ladders.iter().flat_map(|ladder| &ladder.opponents);
        opponents.filter(|opponent| seen.insert(&opponent.id)).cloned().collect()
    }

    /// The ladder with this id, or else a bout with the opponent who has it.
    pub fn find(content: &Content, id: &str) -> Result<Arc<Self>, String> {
        content.find(id).or_else(|_| content.find(id).map(|opponent| Self::of_one(&opponent)))
    }

    /// This ladder as `content` now has it. One made for a lone opponent keeps its hearts.
    pub fn renewed(&self, content: &Content) -> Option<Arc<Self>> {
        match self.id.strip_prefix(LONE) {
            Some(id) => Some(Self::lone(&content.find(id).ok()?, self.hearts)),
            None => content.find(&self.id).ok(),
        }
    }

    pub fn of_one(opponent: &Arc<Opponent>) -> Arc<Self> {
        Self::lone(opponent, Self::HEARTS)
    }

    pub fn lone(opponent: &Arc<Opponent>, hearts: u32) -> Arc<Self> {
        Arc::new(Self {
            id: format!("{LONE}{}", opponent.id),
            edition: opponent.edition,
            name: opponent.name.clone(),
            opponents: vec![opponent.clone()],
            hearts,
            hearts_back: 0,
        })
    }
}

impl Kind for Ladder {
    const FOLDER: &str = "ladders";
    const NAME: &str = "Ladder";
    type File = LadderFile;

    fn check(file: LadderFile, at: &Place) -> Option<Self> {
        Some(Self {
            id: at.id(),
            name: at.field("name").text(&file.name, 60),
            hearts: at.field("hearts").within(file.hearts.unwrap_or(Self::HEARTS), 1..=20),
            hearts_back: at
                .field("hearts_back")
                .within(file.hearts_back.unwrap_or(Self::HEARTS_BACK), 0..=20),
            opponents: at.field("opponents").each(
                file.opponents,
                1..=Self::MOST_RUNGS,
                |id, at| at.reference(&id),
            )?,
            edition: at.edition(),
        })
    }
}
