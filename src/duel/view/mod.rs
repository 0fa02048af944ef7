//! The duel on screen: its states, and the fight as far as the player has seen it.

mod cards;
mod dice;
mod fighters;
mod focus;
mod layout;
mod moments;

use std::sync::Arc;

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Challenge, Likeness, Monster, Outcome, Parting, Setup, Verdict,
    fight::{Blow, Fight, Stats, roll},
    odds::{Odds, Oracle},
};
use crate::shell::{AddMusic, Frame, Leave, Pausable, Tune, announce, clear_effects};

pub use moments::MOMENTS;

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
    /// The dice have landed, and the hero has Focus to spend.
    Deciding,
    /// A sum is being asked.
    Focusing,
    Over,
}

/// Does the next thing: rolls, hurries the dice, lets them stand, or goes on from the end.
#[derive(Message)]
struct Proceed;

/// The blows of a turn have landed.
#[derive(Event)]
struct Landed;

/// One visit to the duel screen.
#[derive(Resource)]
struct Visit {
    hero: Likeness,
    /// Who is met in quick duels. In a challenge, nobody.
    monsters: Vec<Arc<Monster>>,
    focus: u32,
    flight: Option<String>,
    rng: Xoshiro256PlusPlus,
    fought: usize,
    won: usize,
}

impl Visit {
    fn new(hero: &Likeness, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            hero: hero.clone(),
            monsters: Vec::new(),
            focus: 0,
            flight: None,
            rng,
            fought: 0,
            won: 0,
        }
    }

    fn is_quick(&self) -> bool {
        !self.monsters.is_empty()
    }
}

#[derive(Resource)]
struct Bout {
    monster: Arc<Monster>,
    /// Both fighters at their best.
    start: Fight,
    now: Fight,
    oracle: Oracle,
    odds: Odds,
    /// The dice last thrown, and the fight as it stood before them.
    thrown: Option<([i32; 4], Fight)>,
    /// The chance of winning if those dice stand, and if the hero's first or second is rolled again.
    choices: [f64; 3],
    /// Whether the hero has had their say about those dice.
    decided: bool,
}

impl Bout {
    fn begin(commands: &mut Commands, monster: Arc<Monster>, start: Fight, now: Fight) {
        let mut oracle = Oracle::default();
        let odds = oracle.odds(now);
        commands.insert_resource(Self {
            monster,
            start,
            now,
            oracle,
            odds,
            thrown: None,
            choices: [0.0; 3],
            decided: false,
        });
        commands.set_state(Duel::Open);
        commands.set_state(Turn::Ready);
    }

    /// The hero's blow and the monster's, in the turn last thrown.
    fn blows(&self) -> Option<[Blow; 2]> {
        self.thrown.map(|(dice, before)| before.blows(dice))
    }
}

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Duel, in_state(Duel::Open));
    app.init_state::<Duel>()
        .add_sub_state::<Turn>()
        .add_message::<Proceed>()
        .add_plugins((
            cards::plugin,
            dice::plugin,
            fighters::plugin,
            focus::plugin,
            moments::plugin,
            announce::<Duel>,
            announce::<Turn>,
        ))
        .add_observer(open)
        .add_observer(accept)
        .add_systems(OnEnter(Duel::Open), (allow_pause, clear_effects))
        .add_systems(OnExit(Duel::Open), clear_effects)
        .add_systems(
            Update,
            (
                land.run_if(in_state(Turn::Rolling).and_then(dice::settled)),
                proceed.run_if(on_message::<Proceed>),
                (|mut commands: Commands| commands.run_system_cached_with(close, Parting::Left))
                    .run_if(on_message::<Leave>),
            )
                .chain()
                .in_set(Frame::Rules)
                .distributive_run_if(in_state(Duel::Open)),
        );
}

fn open(setup: On<Setup>, mut commands: Commands) {
    let mut visit =
        Visit { monsters: setup.monsters.clone(), ..Visit::new(&setup.hero, setup.seed) };
    visit.monsters.shuffle(&mut visit.rng);
    start_quick_duel(&mut commands, &mut visit);
    commands.insert_resource(visit);
}

fn start_quick_duel(commands: &mut Commands, visit: &mut Visit) {
    let fight = Fight::new(roll(&mut visit.rng).into(), roll(&mut visit.rng).into());
    Bout::begin(
        commands,
        visit.monsters[visit.fought % visit.monsters.len()].clone(),
        fight,
        fight,
    );
}

fn accept(challenge: On<Challenge>, mut commands: Commands) {
    let Challenge { hero, monster, fight, max_health, focus, flight, seed } = challenge.event();
    let unhurt = Fight { hero: Stats { health: *max_health, ..fight.hero }, ..*fight };
    Bout::begin(&mut commands, monster.clone(), unhurt, *fight);
    commands.insert_resource(Visit {
        focus: *focus,
        flight: flight.clone(),
        ..Visit::new(hero, *seed)
    });
}

fn allow_pause(mut commands: Commands) {
    let help = "Offense and a die beat Defense and a die by the damage done. \
                Whoever has less Health than the turn’s number tires.";
    commands.spawn((Pausable { timed: false, help }, DespawnOnExit(Duel::Open)));
}

fn proceed(
    mut commands: Commands,
    turn: Res<State<Turn>>,
    mut bout: ResMut<Bout>,
    mut visit: ResMut<Visit>,
) {
    match (**turn, bout.now.survivor()) {
        (Turn::Ready, _) => {
            (bout.thrown, bout.decided) =
                (Some((roll(&mut visit.rng), bout.now)), visit.focus == 0);
            commands.run_system_cached_with(dice::throw, None);
            commands.set_state(Turn::Rolling);
        }
        (Turn::Rolling, _) => commands.run_system_cached(dice::hurry),
        (Turn::Deciding, _) => {
            bout.decided = true;
            commands.set_state(Turn::Rolling);
        }
        (Turn::Over, _) if visit.is_quick() => start_quick_duel(&mut commands, &mut visit),
        (Turn::Over, Some(survivor)) => {
            commands.run_system_cached_with(close, Parting::Fought(survivor))
        }
        (Turn::Focusing | Turn::Over, _) => {}
    }
}

fn land(mut commands: Commands, mut bout: ResMut<Bout>, mut visit: ResMut<Visit>) {
    let (Some((dice, before)), bout) = (bout.thrown, &mut *bout) else { return };
    if !bout.decided {
        bout.choices =
            [None, Some(0), Some(1)].map(|die| bout.oracle.chance_after(before, dice, die));
        // With no wound to ward off and next to nothing to gain, there is nothing to decide.
        let wound = before.blows(dice)[1].damage() > 0 && dice[1] < 6;
        if wound || bout.choices[1].max(bout.choices[2]) > bout.choices[0] + 0.005 {
            return commands.set_state(Turn::Deciding);
        }
    }
    bout.now = before.after(dice);
    bout.odds = bout.oracle.odds(bout.now);
    let over = bout.now.survivor().is_some();
    visit.fought += usize::from(over);
    visit.won += usize::from(over && bout.now.hero.alive());
    commands.set_state(if over { Turn::Over } else { Turn::Ready });
    commands.trigger(Landed);
}

fn close(In(parting): In<Parting>, mut commands: Commands, bout: Res<Bout>, visit: Res<Visit>) {
    commands.set_state(Duel::Closed);
    if visit.is_quick() {
        commands.trigger(Outcome);
    } else {
        // Leaving does not undo a duel that has been decided.
        let parting = bout.now.survivor().map_or(parting, Parting::Fought);
        commands.trigger(Verdict { parting, health: bout.now.hero.health, focus: visit.focus });
    }
}
