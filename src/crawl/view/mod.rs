//! The crawl and the gauntlet on screen, and the duels and sums that are laid over them.

mod choose;
mod gauntlet;
mod hud;
mod place;
mod walk;

use std::sync::Arc;

use bevy::prelude::*;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Outcome, Rules, Setup, delve::Delve, hero::Hero, saves::Runs};
use crate::{
    content::Content,
    dojo,
    duel::{self, Challenge, Likeness, Monster, fight::Fight, odds::Oracle},
    shell::{AddMusic, Tune, announce},
};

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
    seeds: Xoshiro256PlusPlus,
    /// Whether it was opened for one map, and closes with it.
    one_map: bool,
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
            seed: self.seeds.next_u64(),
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
            gauntlet::plugin,
            hud::plugin,
            place::plugin,
            walk::plugin,
        ))
        .add_observer(open)
        .add_observer(
            |_: On<duel::FocusWanted>, mut commands: Commands, mut visit: ResMut<Visit>| {
                commands.trigger(dojo::Single {
                    opponent: visit.rules.sums.clone(),
                    sums: dojo::Sums::Standard,
                    seed: visit.seeds.next_u64(),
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
    let (rules, seeds) = (Rules::of(&content)?, Xoshiro256PlusPlus::seed_from_u64(setup.seed));
    saves.turn_to(rules.edition);
    match &setup.map {
        Some((map, start)) => enter(&mut commands, Delve::new(rules.clone(), map.clone(), *start)),
        None => commands.set_state(Crawl::Choosing),
    }
    commands.insert_resource(Visit {
        hero: setup.hero.clone(),
        rules,
        oracle: Oracle::default(),
        seeds,
        one_map: setup.map.is_some(),
    });
    Ok(())
}

fn enter(commands: &mut Commands, delve: Delve) {
    commands.insert_resource(delve);
    commands.set_state(Crawl::Dungeon);
}

/// Goes back one screen.
fn leave(mut commands: Commands, visit: Res<Visit>, crawl: Res<State<Crawl>>) {
    if visit.one_map || *crawl == Crawl::Choosing {
        commands.set_state(Crawl::Closed);
        commands.trigger(Outcome);
    } else {
        commands.set_state(Crawl::Choosing);
    }
}
