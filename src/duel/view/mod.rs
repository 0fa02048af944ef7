//! The duel on screen: its states, and the fight as far as the player has seen it.

mod cards;
mod dice;
mod fighters;
mod layout;

use std::sync::Arc;

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Monster, Outcome, Setup,
    fight::{Blow, Fight, roll},
    odds::Odds,
};
use crate::shell::{Frame, Leave, Pausable, announce};

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Duel {
    #[default]
    Closed,
    /// Setting this again starts a new duel.
    Open,
}

#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Duel = Duel::Open)]
enum Turn {
    #[default]
    Ready,
    /// The dice are in the air.
    Rolling,
    Over,
}

/// Does the next thing: rolls, hurries the dice, or starts a new duel.
#[derive(Message)]
struct Proceed;

/// The blows of a turn have landed.
#[derive(Event)]
struct Landed;

/// One visit to the duel screen.
#[derive(Resource)]
struct Visit {
    setup: Setup,
    rng: Xoshiro256PlusPlus,
    fought: usize,
    won: usize,
}

#[derive(Resource)]
struct Bout {
    monster: Arc<Monster>,
    start: Fight,
    now: Fight,
    odds: Odds,
    /// The dice last thrown, and the fight as it stood before them.
    thrown: Option<([i32; 4], Fight)>,
}

impl Bout {
    /// The hero's blow and the monster's, in the turn last thrown.
    fn blows(&self) -> Option<[Blow; 2]> {
        self.thrown.map(|(dice, before)| before.blows(dice))
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Duel>()
        .add_sub_state::<Turn>()
        .add_message::<Proceed>()
        .add_plugins((
            cards::plugin,
            dice::plugin,
            fighters::plugin,
            announce::<Duel>,
            announce::<Turn>,
        ))
        .add_observer(open)
        .add_systems(OnEnter(Duel::Open), allow_pause)
        .add_systems(OnEnter(Turn::Rolling), throw.before(dice::throw))
        .add_systems(
            Update,
            (
                proceed.run_if(on_message::<Proceed>),
                land.run_if(in_state(Turn::Rolling).and_then(dice::settled)),
                close.run_if(on_message::<Leave>),
            )
                .chain()
                .in_set(Frame::Rules)
                .distributive_run_if(in_state(Duel::Open)),
        );
}

fn open(setup: On<Setup>, mut commands: Commands) {
    let rng = Xoshiro256PlusPlus::seed_from_u64(setup.seed);
    let mut visit = Visit { setup: setup.clone(), rng, fought: 0, won: 0 };
    visit.setup.monsters.shuffle(&mut visit.rng);
    start_duel(&mut commands, &mut visit);
    commands.insert_resource(visit);
}

fn start_duel(commands: &mut Commands, visit: &mut Visit) {
    let monster = visit.setup.monsters[visit.fought % visit.setup.monsters.len()].clone();
    let start = Fight::new(roll(&mut visit.rng).into(), roll(&mut visit.rng).into());
    commands.insert_resource(Bout {
        monster,
        start,
        now: start,
        odds: Odds::of(start),
        thrown: None,
    });
    commands.set_state(Duel::Open);
    commands.set_state(Turn::Ready);
}

fn allow_pause(mut commands: Commands) {
    let help = "Offense and a die beat Defense and a die by the damage done. \
                Whoever has less Health than the turn’s number tires.";
    commands.spawn((Pausable { timed: false, help }, DespawnOnExit(Duel::Open)));
}

fn proceed(mut commands: Commands, turn: Res<State<Turn>>, mut visit: ResMut<Visit>) {
    match **turn {
        Turn::Ready => commands.set_state(Turn::Rolling),
        Turn::Rolling => commands.run_system_cached(dice::hurry),
        Turn::Over => start_duel(&mut commands, &mut visit),
    }
}

fn throw(mut bout: ResMut<Bout>, mut visit: ResMut<Visit>) {
    bout.thrown = Some((roll(&mut visit.rng), bout.now));
}

fn land(mut commands: Commands, mut bout: ResMut<Bout>, mut visit: ResMut<Visit>) {
    let Some((dice, before)) = bout.thrown else { return };
    bout.now = before.after(dice);
    bout.odds = Odds::of(bout.now);
    let over = bout.now.survivor().is_some();
    visit.fought += usize::from(over);
    visit.won += usize::from(over && bout.now.hero.alive());
    commands.set_state(if over { Turn::Over } else { Turn::Ready });
    commands.trigger(Landed);
}

fn close(mut commands: Commands) {
    commands.set_state(Duel::Closed);
    commands.trigger(Outcome);
}
