//! The way into each mode's busiest screen.

use crate::{arena, content::Content, crawl::Dungeon, map::Map, menu::Launch, table};

pub struct Stop {
    pub name: &'static str,
    pub launch: Launch,
    /// Keys to press on the first visit only, and states to wait for.
    pub first: &'static str,
    /// The same, for every visit.
    pub way_in: &'static str,
    /// Keys that begin the way out, where backing out is not enough.
    pub way_out: &'static str,
}

pub fn stops(content: &Content) -> Result<Vec<Stop>, String> {
    let temple: Map = content.find::<Dungeon>("first-temple")?.0.clone();
    let stop = |name, launch, way_in| Stop { name, launch, first: "", way_in, way_out: "" };
    Ok(vec![
        Stop {
            first: "Trek::Hatching Enter Trek::Story Escape Arena::Field Escape Overlay::Pause Leave",
            ..stop("journey", Launch::Journey(None), "Trek::Road")
        },
        stop(
            "arena",
            Launch::Arena(arena::Opening::Choice),
            "Arena::Start Enter Arena::Select Enter Arena::Field",
        ),
        stop(
            "dojo",
            Launch::Dojo(None),
            "Dojo::Choosing Enter Phase::Greeting Enter Phase::Asking",
        ),
        stop("practice", Launch::Practice, "Practice::Hall Enter Beat::Asking"),
        stop("duel", Launch::Duel(None), "Turn::Ready Enter Turn::Rolling"),
        stop(
            "crawl",
            Launch::Crawl(Some((temple.clone(), temple.start()))),
            "Doing::Walking Right",
        ),
        Stop {
            way_out: "Escape Up Right Enter",
            ..stop("table", Launch::Table(table::Opening::Map(temple, None)), "Table::Open")
        },
        stop("battle", Launch::Battle(None), "Day::SettingUp Enter Day::Fighting"),
        stop("mods", Launch::Mods, "Mods::List"),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cli::measure::player::Player,
        game::{self, Loaded},
        profile::Store,
        shell::{self, Particle},
    };

    #[test]
    fn no_mode_leaves_its_sparks_over_the_title() {
        let folder = tempfile::tempdir().unwrap();
        let loaded = Loaded::new(Store::open(Some(folder.path().into())), Vec::new());
        let mut stops = stops(&loaded.content).unwrap();
        stops.retain(|stop| !["journey", "table", "mods"].contains(&stop.name));
        let mut player = Player::new(game::app_on(shell::headless, loaded, None, 1), 1).unwrap();
        for stop in &stops {
            player.enter(stop, true).unwrap();
            let lasting = Particle { seconds: 600.0, ..Particle::default() };
            let spark = player.app.world_mut().spawn(lasting).id();
            player.leave(stop).unwrap();
            assert!(player.app.world().get_entity(spark).is_err(), "{}", stop.name);
        }
    }
}
