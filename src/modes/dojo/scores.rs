//! All-time top scores, for each ladder, level of sums and pace.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;
use saves::Saved;
use serde::{Deserialize, Serialize};
use sums::{Ladder, Sums};

use crate::{
    bout::{Bout, Pace},
    staging::Phase,
};

pub const PLACES: usize = 5;

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub score: u64,
    /// The name of the opponent at whom the climb ended.
    pub reached: String,
    pub champion: bool,
}

#[derive(Resource, Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    /// The pace and the sums last chosen.
    pub pace: Pace,
    #[serde(default)]
    pub sums: Sums,
    top: BTreeMap<String, BTreeMap<Pace, Vec<Score>>>,
    /// The entry of the climb in hand. It is rewritten after every right answer, so that closing
    /// the window loses nothing.
    #[serde(skip)]
    pub running: Option<Score>,
}

impl Saved for Scores {
    const FILE: &str = "dojo.ron";
    const VERSION: u32 = 2;
}

impl Scores {
    /// From the highest down.
    pub fn top(&self, ladder: &Ladder, sums: Sums, pace: Pace) -> &[Score] {
        let paces = ladder.edition.find(&table_name(ladder, sums), &self.top);
        paces.and_then(|paces| paces.get(&pace)).map_or(&[], Vec::as_slice)
    }

    pub fn best(&self, ladder: &Ladder, sums: Sums, pace: Pace) -> u64 {
        self.top(ladder, sums, pace).first().map_or(0, |top| top.score)
    }

    fn record(&mut self, bout: &Bout) {
        let (id, edition) = (&table_name(&bout.ladder, bout.sums), bout.ladder.edition);
        let paces = edition.find(id, &self.top).cloned().unwrap_or_default();
        let table = self.top.entry(edition.key(id)).or_insert(paces).entry(bout.pace).or_default();
        let earlier = self.running.take().filter(|_| bout.right > 1);
        if let Some(place) = table.iter().rposition(|entry| Some(entry) == earlier.as_ref()) {
            table.remove(place);
        }
        let champion = bout.on_last_rung() && bout.health == 0;
        let entry = Score { score: bout.score, reached: bout.opponent().name.clone(), champion };
        table.push(entry.clone());
        table.sort_by_key(|entry| Reverse(entry.score));
        let placed =
            table.iter().rposition(|other| *other == entry).is_some_and(|place| place < PLACES);
        table.truncate(PLACES);
        self.running = placed.then_some(entry);
    }
}

/// No id has a capital letter, so these cannot clash.
fn table_name(ladder: &Ladder, sums: Sums) -> String {
    match sums {
        Sums::Standard => ladder.id.clone(),
        Sums::Young | Sums::Expert => format!("{sums:?}/{}", ladder.id),
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(saves::keep::<Scores>);
    for phase in [Phase::Hit, Phase::Beaten] {
        let record = |bout: Res<Bout>, mut scores: ResMut<Scores>| scores.record(&bout);
        app.add_systems(OnEnter(phase), record.run_if(|bout: Res<Bout>| !bout.trial));
    }
}
