//! The title screen, which starts each mode and is where each one returns.

mod cast;
mod credits;
mod players;
mod problems;
mod scene;
mod title;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    arena, battle,
    content::{Content, Seeds},
    crawl, dojo, duel, journey,
    map::{Map, reach::Spot},
    mods, practice,
    shell::{AddMusic, Frame, Tune, announce},
    table,
};
pub use cast::stocked;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Menu {
    /// A mode has the screen, or the game is starting.
    #[default]
    Away,
    Title,
    Problems,
    Players,
    /// Asking whether to remove a player.
    Removing,
    Credits,
}

/// Opens a mode.
#[derive(Event, Clone)]
pub enum Launch {
    Journey(Option<Arc<journey::Journey>>),
    Arena(arena::Opening),
    Dojo(Option<Arc<dojo::Ladder>>),
    Practice,
    /// Against this monster, or against all of them in turn.
    Duel(Option<Arc<duel::Monster>>),
    Table(table::Opening),
    /// On this map, from this spot, or else by choice.
    Crawl(Option<(Map, Spot)>),
    Battle(Option<Arc<battle::Battle>>),
    Mods,
}

/// How the game opens.
#[derive(Resource)]
pub struct Opening {
    /// A mode to go straight to, once any problems have been shown.
    launch: Option<Launch>,
    seeds: Seeds,
}

impl Opening {
    pub fn new(launch: Option<Launch>, seed: u64) -> Self {
        Self { launch, seeds: Seeds::new(seed) }
    }
}

/// Needs an [`Opening`].
pub fn plugin(app: &mut App) {
    app.init_state::<Menu>()
        .add_plugins((
            credits::plugin,
            players::plugin,
            problems::plugin,
            scene::plugin,
            title::plugin,
            announce::<Menu>,
        ))
        .add_systems(
            Startup,
            (go_on.run_if(not(problems::any)), problems::show.run_if(problems::any)),
        )
        .add_music(Tune::Title, not(in_state(Menu::Away)))
        .add_systems(
            Update,
            (|mut commands: Commands| commands.trigger(Launch::Mods))
                .in_set(Frame::Input)
                .run_if(in_state(Menu::Title).and_then(resource_exists::<mods::Calling>)),
        )
        .add_observer(launch)
        .add_observer(leave_mods)
        .add_observer(come_back::<journey::Outcome>)
        .add_observer(come_back::<arena::Outcome>)
        .add_observer(come_back::<dojo::Outcome>)
        .add_observer(come_back::<practice::Outcome>)
        .add_observer(come_back::<duel::Outcome>)
        .add_observer(leave_table)
        .add_observer(leave_crawl)
        .add_observer(come_back::<battle::Outcome>);
}

fn go_on(mut commands: Commands, mut opening: ResMut<Opening>) {
    match opening.launch.take() {
        Some(launch) => commands.trigger(launch),
        None => commands.set_state(Menu::Title),
    }
}

fn come_back<E: Event>(_: On<E>, mut commands: Commands) {
    commands.set_state(Menu::Title);
}

fn leave_mods(outcome: On<mods::Outcome>, mut commands: Commands) {
    match outcome.event() {
        mods::Outcome::Left => commands.set_state(Menu::Title),
        mods::Outcome::Play(ladder) => commands.trigger(Launch::Dojo(Some(ladder.clone()))),
    }
}

/// The table waits underneath while its map is tried out.
#[derive(Resource)]
struct TableWaits;

fn leave_table(outcome: On<table::Outcome>, mut commands: Commands) {
    match outcome.event() {
        table::Outcome::Left => commands.set_state(Menu::Title),
        table::Outcome::Play(map, spot) => {
            commands.insert_resource(TableWaits);
            commands.trigger(Launch::Crawl(Some((map.clone(), *spot))));
        }
    }
}

fn leave_crawl(_: On<crawl::Outcome>, mut commands: Commands, table: Option<Res<TableWaits>>) {
    commands.remove_resource::<TableWaits>();
    match table {
        Some(_) => commands.trigger(Launch::Table(table::Opening::Resume)),
        None => commands.set_state(Menu::Title),
    }
}

fn launch(
    launch: On<Launch>,
    mut commands: Commands,
    mut opening: ResMut<Opening>,
    content: Res<Content>,
    records: Res<arena::Records>,
) -> Result {
    let (seed, hero) = (opening.seeds.draw(), cast::hero(&content, &records)?);
    commands.set_state(Menu::Away);
    match launch.event().clone() {
        Launch::Journey(journey) => commands.trigger(journey::Setup { journey, seed }),
        Launch::Arena(opening) => commands.trigger(arena::Setup { opening, seed }),
        Launch::Dojo(ladder) => commands.trigger(dojo::Setup { ladder, seed }),
        Launch::Practice => commands.trigger(practice::Setup { seed }),
        Launch::Duel(monster) => {
            let monsters = monster.map_or_else(|| duel::Monster::common(&content), |one| vec![one]);
            commands.trigger(duel::Setup { hero, monsters, seed });
        }
        Launch::Table(opening) => {
            commands.trigger(table::Setup { opening, figures: cast::figures(&content), seed })
        }
        Launch::Crawl(map) => commands.trigger(crawl::Setup { hero, map, seed }),
        Launch::Battle(battle) => commands.trigger(battle::Setup { battle, seed }),
        Launch::Mods => commands.trigger(mods::Setup { seed }),
    }
    Ok(())
}
