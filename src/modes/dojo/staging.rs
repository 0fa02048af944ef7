//! Walks a bout through its states. Enter and the clock are the only triggers.

use std::sync::Arc;

use bevy::prelude::*;
use content::Content;
use mode::{Ask, Scoped, Seeds};
use sums::{Answer, Attempt, Ladder, Occasion, Scroll, Sums};

use crate::{
    Outcome, Trial,
    bout::{Bout, Pace, Verdict},
};

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dojo {
    #[default]
    Closed,
    Choosing,
    Fighting,
}

/// Which opponent on the ladder is being fought.
#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Dojo = Dojo::Fighting)]
pub struct Rung(pub usize);

/// Which of the opponent's stages is in force.
#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Dojo = Dojo::Fighting)]
pub struct StageNumber(pub usize);

#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Dojo = Dojo::Fighting)]
pub enum Phase {
    #[default]
    Greeting,
    /// The only phase in which the clock runs.
    Asking,
    Hit,
    /// The right answer stays on screen.
    Missed,
    Beaten,
    /// The player has no hearts left.
    Defeat,
    /// The last opponent is beaten.
    Champion,
}

#[derive(Message, Clone, Copy, Debug)]
pub enum Intent {
    /// Goes on from any phase but [`Phase::Asking`].
    Proceed,
    Answer(Answer),
    Spend(Scroll),
}

/// A question is open, be it the next one or one in place of another.
#[derive(Event)]
pub struct Asked;

/// A question has been answered, or its time has run out.
#[derive(Event)]
pub struct Judged(pub Attempt);

#[derive(Event)]
pub struct Spent(pub Scroll);

/// The opponent's file has been read again.
#[derive(Event)]
pub struct Renewed;

/// Ends the bout: a trial with its outcome, and a climb at the choice of ladders.
#[derive(Event)]
pub struct End;

/// Starts a climb from the foot of a ladder.
#[derive(Event)]
pub struct Begin(pub Arc<Ladder>, pub Pace, pub Sums);

#[derive(Event)]
pub struct Close;

/// Where each bout's seed comes from.
#[derive(Resource)]
pub struct BoutSeeds(pub Seeds);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Staging;

/// Needs the [`Dojo`] state.
pub fn plugin(app: &mut App) {
    let speak = |occasion| move |mut bout: ResMut<Bout>| bout.speak(occasion);
    app.add_sub_state::<Rung>()
        .add_sub_state::<StageNumber>()
        .add_sub_state::<Phase>()
        .add_message::<Intent>()
        .add_observer(begin)
        .add_observer(begin_trial)
        .add_observer(end)
        .add_observer(close)
        .add_systems(OnEnter(Phase::Greeting), speak(Occasion::Greeting).in_set(Staging))
        .add_systems(OnEnter(Phase::Asking), ask.in_set(Staging))
        .add_systems(OnEnter(Phase::Hit), react_to_hit.in_set(Staging))
        .add_systems(OnEnter(Phase::Missed), react_to_miss.in_set(Staging))
        .add_systems(OnEnter(Phase::Beaten), speak(Occasion::Beaten).in_set(Staging))
        .add_systems(OnEnter(Phase::Defeat), speak(Occasion::Victory).in_set(Staging))
        .add_systems(
            Update,
            (renew.run_if(resource_exists_and_changed::<Content>), advance, follow_bout)
                .chain()
                .in_set(Staging)
                .run_if(in_state(Dojo::Fighting)),
        );
}

fn begin(begin: On<Begin>, mut commands: Commands, mut seeds: ResMut<BoutSeeds>) {
    let Begin(ladder, pace, sums) = begin.event();
    commands
        .insert_during(Dojo::Fighting, Bout::new(ladder.clone(), 0, *pace, *sums, seeds.0.draw()));
    commands.set_state(Dojo::Fighting);
}

fn begin_trial(trial: On<Trial>, mut commands: Commands) {
    commands.insert_until(Dojo::Closed, BoutSeeds(Seeds::new(trial.seed)));
    commands.insert_during(Dojo::Fighting, Bout::of_trial(&trial));
    commands.set_state(Dojo::Fighting);
}

fn end(_: On<End>, mut commands: Commands, bout: Res<Bout>) {
    if bout.trial {
        commands.set_state(Dojo::Closed);
        commands.reply(bout.outcome());
    } else {
        commands.set_state(Dojo::Choosing);
    }
}

fn renew(
    mut commands: Commands,
    mut bout: ResMut<Bout>,
    content: Res<Content>,
    phase: Res<State<Phase>>,
) {
    if bout.renew(&content) {
        commands.trigger(Renewed);
        match **phase {
            Phase::Greeting => bout.speak(Occasion::Greeting),
            Phase::Asking => {
                bout.ask();
                commands.trigger(Asked);
            }
            _ => {}
        }
    }
}

fn close(_: On<Close>, mut commands: Commands) {
    commands.set_state(Dojo::Closed);
    commands.reply(Outcome);
}

fn ask(mut commands: Commands, mut bout: ResMut<Bout>) {
    // A later stage's line is said as it begins. The first stage's has had to wait for the greeting.
    let is_first = bout.health == bout.opponent().health && bout.verdict.is_none();
    if is_first && let Some(line) = bout.stage().say.clone() {
        bout.say(line);
    }
    bout.ask();
    commands.trigger(Asked);
}

fn react_to_hit(mut bout: ResMut<Bout>) {
    match bout.stage().say.clone().filter(|_| bout.health == bout.stage().at_health) {
        Some(opening) => bout.say(opening),
        None => bout.speak(Occasion::Hurt),
    }
}

fn react_to_miss(mut bout: ResMut<Bout>) {
    let late = bout.verdict == Some(Verdict::Late);
    bout.speak(if late { Occasion::Timeout } else { Occasion::Taunt });
}

fn advance(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut bout: ResMut<Bout>,
    mut seeds: ResMut<BoutSeeds>,
    phase: Res<State<Phase>>,
    time: Res<Time>,
) {
    let next = match (**phase, intents.read().last()) {
        (Phase::Asking, Some(&Intent::Answer(answer))) => {
            judge(&mut commands, &mut bout, Some(answer))
        }
        (Phase::Asking, Some(&Intent::Spend(scroll))) if bout.can_spend(scroll) => {
            bout.spend(scroll);
            commands.trigger(Spent(scroll));
            if scroll == Scroll::Swap {
                commands.trigger(Asked);
            }
            return;
        }
        (Phase::Asking, _) => {
            if !bout.wait(time.delta()) {
                return;
            }
            judge(&mut commands, &mut bout, None)
        }
        (_, None | Some(Intent::Answer(_) | Intent::Spend(_))) => return,
        (Phase::Missed, _) if bout.hearts == 0 => Phase::Defeat,
        (Phase::Greeting | Phase::Hit | Phase::Missed, _) => Phase::Asking,
        (Phase::Beaten | Phase::Defeat, _) if bout.trial => return commands.trigger(End),
        (Phase::Beaten, _) if bout.on_last_rung() => Phase::Champion,
        (Phase::Beaten, _) => {
            bout.climb();
            Phase::Greeting
        }
        (Phase::Defeat, _) => {
            let seed = seeds.0.draw();
            *bout = Bout::new(bout.ladder.clone(), bout.rung, bout.pace, bout.sums, seed);
            Phase::Greeting
        }
        (Phase::Champion, _) => return commands.trigger(End),
    };
    commands.set_state(next);
}

fn judge(commands: &mut Commands, bout: &mut Bout, answer: Option<Answer>) -> Phase {
    let verdict = bout.judge(answer);
    if let Some(attempt) = bout.attempts.last() {
        commands.trigger(Judged(attempt.clone()));
    }
    if bout.spared {
        commands.trigger(Spent(Scroll::Heart));
    }
    match verdict {
        Verdict::Right { .. } if bout.health == 0 => Phase::Beaten,
        Verdict::Right { .. } => Phase::Hit,
        Verdict::Wrong { .. } | Verdict::Late => Phase::Missed,
    }
}

/// Enters the opponent and the stage that the bout has reached.
fn follow_bout(
    mut commands: Commands,
    bout: Res<Bout>,
    rung: Res<State<Rung>>,
    stage: Res<State<StageNumber>>,
) {
    if rung.get().0 != bout.rung {
        commands.set_state(Rung(bout.rung));
    }
    if stage.get().0 != bout.stage_number() {
        commands.set_state(StageNumber(bout.stage_number()));
    }
}
