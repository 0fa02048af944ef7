//! A map as content: one that has been checked to be playable.

use content::{Kind, Place};

use crate::{Map, ThingKind, reach::Reach};

pub struct Dungeon(pub Map);

impl Kind for Dungeon {
    const FOLDER: &str = Map::FOLDER;
    const NAME: &str = Map::NAME;
    const MAX_BYTES: usize = Map::MAX_BYTES;
    const VERSION: Option<u32> = Map::VERSION;
    type File = <Map as Kind>::File;

    fn check(file: Self::File, at: &Place) -> Option<Self> {
        let map = Map::check(file, at).filter(|_| at.is_sound())?;
        let reach = Reach::from(&map, map.start());
        for (index, floor) in map.floors.iter().enumerate() {
            let at = at.field("floors").item(index);
            for (item, thing) in floor.things.iter().enumerate() {
                let reached = reach.includes((index, thing.at));
                if thing.kind.rank() > 0 && floor.thing_at(thing.at) != Some(&thing.kind) {
                    let (x, y) = (thing.at.x, thing.at.y);
                    let message = format!("this does nothing: cell ({x}, {y}) holds another thing");
                    at.field("things").item(item).warn(message);
                }
                let fault = match thing.kind {
                    ThingKind::Goal if !reached => {
                        "this goal cannot be reached from the start".into()
                    }
                    ThingKind::Key(number) if !reached && reach.barred_by[usize::from(number)] => {
                        format!(
                            "this key cannot be reached without going through its own door, number {number}"
                        )
                    }
                    ThingKind::StairsUp | ThingKind::StairsDown
                        if map.stairs_lead_to(index, thing.at).is_none() =>
                    {
                        "these stairs lead nowhere: there is no such floor".into()
                    }
                    _ => continue,
                };
                at.field("things").item(item).fault(format!(
                    "floor {}, cell ({}, {}): {fault}",
                    index + 1,
                    thing.at.x,
                    thing.at.y
                ));
            }
            for (item, id) in floor
                .tokens
                .iter()
                .enumerate()
                .filter_map(|(item, token)| Some((item, token.monster.as_ref()?)))
            {
                at.field("tokens").item(item).field("monster").reference_by_name("Monster", id);
            }
        }
        Some(Self(map))
    }
}
