//! The crawl and the gauntlet on screen, and the duels and sums that are laid over them.

mod choose;
mod dialogs;
mod gauntlet;
mod hud;
mod moments;
mod place;
mod walk;

use std::sync::Arc;

use bevy::prelude::*;

use super::{Outcome, Quest, QuestOutcome, Rules, Setup, delve::Delve, hero::Hero, saves::Runs};
use crate::{
    content::{Content, Seeds},
    dojo,
    duel::{self, Challenge, Likeness, Monster, fight::Fight, odds::Oracle},
    shell::{AddMusic, Tune, announce, clear_effects},
};

pub use moments::MOMENTS;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Crawl {
    #[default]
    Closed,
    Choosing,
    Dungeon,
    /// Between the gauntlet's duels.
    Gauntlet,
    GauntletDuel,
}

#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Crawl = Crawl::Dungeon)]
enum Doing {
    #[default]
    Walking,
    /// Looking at the odds against a prowler.
    Weighing(usize),
    /// The duel has the screen.
    Duelling(usize),
    Ended,
}

/// One visit to the crawl.
#[derive(Resource)]
struct Visit {
    hero: Likeness,
    rules: Arc<Rules>,
    oracle: Oracle,
    seeds: Seeds,
    /// Whether it was opened for one map, and closes with it.
    one_map: bool,
    quest: bool,
    /// Who sets the sums for Focus, and how hard.
    sums: (Arc<dojo::Opponent>, dojo::Sums),
}

impl Visit {
    fn challenge(
        &mut self,
        hero: &Hero,
        monster: &Arc<Monster>,
        fight: Fight,
        may_flee: bool,
    ) -> Challenge {
        Challenge {
            hero: self.hero.clone(),
            monster: monster.clone(),
            fight,
            max_health: hero.max_health,
            focus: hero.focus,
            flight: may_flee
                .then(|| format!("−{} Health, half your coins", self.rules.numbers.flight)),
            seed: self.seeds.draw(),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Crawl, not(in_state(Crawl::Closed)));
    app.init_state::<Crawl>()
        .add_sub_state::<Doing>()
        .add_plugins((
            announce::<Crawl>,
            announce::<Doing>,
            choose::plugin,
            dialogs::plugin,
            gauntlet::plugin,
            hud::plugin,
            moments::plugin,
            place::plugin,
            walk::plugin,
        ))
        .add_systems(OnEnter(Crawl::Closed), clear_effects)
        .add_observer(open)
        .add_observer(set_out)
        .add_observer(
            |_: On<duel::FocusWanted>, mut commands: Commands, mut visit: ResMut<Visit>| {
                commands.trigger(dojo::Single {
                    opponent: visit.sums.0.clone(),
                    sums: visit.sums.1,
                    seed: visit.seeds.draw(),
                });
            },
        )
        .add_observer(|sum: On<dojo::SingleOutcome>, mut commands: Commands| {
            commands.trigger(duel::FocusSettled { right: sum.right })
        });
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    content: Res<Content>,
    mut saves: Runs,
) -> Result {
    let (rules, seeds) = (Rules::of(&content)?, Seeds::new(setup.seed));
    saves.turn_to(rules.edition);
    match &setup.map {
        Some((map, start)) => enter(&mut commands, Delve::new(rules.clone(), map.clone(), *start)),
        None => commands.set_state(Crawl::Choosing),
    }
    commands.insert_resource(Visit {
        hero: setup.hero.clone(),
        sums: (rules.sums.clone(), default()),
        quest: false,
        rules,
        oracle: Oracle::default(),
        seeds,
        one_map: setup.map.is_some(),
    });
    Ok(())
}

fn set_out(quest: On<Quest>, mut commands: Commands) {
    enter(&mut commands, quest.begin());
    commands.insert_resource(Visit {
        hero: quest.hero.clone(),
        rules: quest.temple.rules.clone(),
        oracle: Oracle::default(),
        seeds: Seeds::new(quest.seed),
        one_map: true,
        quest: true,
        sums: quest.sums.clone(),
    });
}

fn enter(commands: &mut Commands, delve: Delve) {
    commands.insert_resource(delve);
    commands.set_state(Crawl::Dungeon);
}

/// Goes back one screen.
fn leave(
    mut commands: Commands,
    visit: Res<Visit>,
    crawl: Res<State<Crawl>>,
    delve: Option<Res<Delve>>,
) {
    if visit.one_map || *crawl == Crawl::Choosing {
        commands.set_state(Crawl::Closed);
        match delve.filter(|_| visit.quest) {
            Some(delve) => commands.trigger(QuestOutcome::of(&delve)),
            None => commands.trigger(Outcome),
        }
    } else {
        commands.set_state(Crawl::Choosing);
    }
}
