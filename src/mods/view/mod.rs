//! The Mods screen and the screens that open from it.

mod invitation;
mod ladder;
mod list;
mod report;
mod share;
mod sheet;
mod workshop;

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::{Calling, Outcome, Setup};
use crate::{
    content::{Picture, Seeds},
    shell::{Action, AddMusic, Backdrop, Frame, Tune, allow_rest, announce, pressed},
};
pub use report::{Faults, describe};
pub use workshop::PICTURE;

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mods {
    #[default]
    Closed,
    List,
    Workshop,
    /// The dojo has the screen, and the workshop waits.
    Fighting,
    Ladder,
    Share,
    Paste,
    Invitation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Showing;

impl ComputedStates for Showing {
    type SourceStates = Mods;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Mods) -> Option<Self> {
        (!matches!(screen, Mods::Closed | Mods::Fighting)).then_some(Self)
    }
}

#[derive(Resource)]
struct TrialSeeds(Seeds);

pub fn plugin(app: &mut App) {
    app.init_state::<Mods>()
        .add_computed_state::<Showing>()
        .add_plugins((
            announce::<Mods>,
            invitation::plugin,
            ladder::plugin,
            list::plugin,
            report::plugin,
            share::plugin,
            workshop::plugin,
        ))
        .add_observer(open)
        .add_music(Tune::Table, in_state(Showing))
        .add_systems(Update, allow_rest.run_if(in_state(Showing)))
        .add_systems(OnEnter(Showing), |mut commands: Commands| {
            let scene = Picture::built_in("scenes/tea-house.svg");
            commands.spawn((Backdrop::of(scene, None), DespawnOnExit(Showing)));
        })
        .add_systems(
            Update,
            (
                back.run_if(in_state(Showing).and_then(pressed(Action::Back))),
                answer_call.run_if(|screen: Res<State<Mods>>| {
                    matches!(**screen, Mods::List | Mods::Paste | Mods::Invitation)
                }),
            )
                .in_set(Frame::Input),
        );
}

fn open(setup: On<Setup>, mut commands: Commands) {
    commands.insert_resource(TrialSeeds(Seeds::new(setup.seed)));
    commands.set_state(Mods::List);
    commands.run_system_cached(answer_call);
}

fn close(commands: &mut Commands, outcome: Outcome) {
    commands.set_state(Mods::Closed);
    commands.trigger(outcome);
}

fn answer_call(mut commands: Commands, calling: Option<Res<Calling>>) {
    match calling.as_deref() {
        None => return,
        Some(Calling::Added(home)) => commands.insert_resource(list::Chosen::kept(home.clone())),
        Some(Calling::Link(offered)) => commands.trigger(invitation::Invite(offered.clone())),
    }
    commands.remove_resource::<Calling>();
}

/// Out of a text field first, and then out of the screen.
fn back(mut commands: Commands, mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    if ctx.text_edit_focused() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    } else {
        commands.run_system_cached(leave);
    }
    Ok(())
}

fn leave(mut commands: Commands, screen: Res<State<Mods>>, sharing: Option<Res<share::Sharing>>) {
    match (**screen, sharing) {
        (Mods::List | Mods::Invitation, _) => close(&mut commands, Outcome::Left),
        (Mods::Share, Some(sharing)) => commands.set_state(sharing.from),
        _ => commands.set_state(Mods::List),
    }
}
