//! The battle on screen: its states, and the battle that the player is drawing up.

mod council;
mod hud;
mod layout;
mod missiles;
mod odds;
mod playback;
mod report;
mod scene;
mod setup;
mod soldiers;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Battle, Outcome, Setup, chronicle::Entry};
use crate::{
    content::Content,
    shell::{AddMusic, Frame, Leave, Pausable, Tune, announce, clear_effects, ui::theme},
};

pub use council::MOMENTS;
pub use playback::ROUND_SECONDS;

/// Each side's colour.
const COLOURS: [Color32; 2] = [theme::VERMILION, theme::INDIGO];

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Battlefield {
    #[default]
    Closed,
    Open,
}

#[derive(SubStates, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[source(Battlefield = Battlefield::Open)]
enum Day {
    #[default]
    SettingUp,
    /// A quest's narrower set-up.
    Council,
    Fighting,
    Report,
}

/// The battle on the set-up screen. It is kept from one visit to the next.
#[derive(Resource)]
struct Draft {
    battle: Battle,
    rng: Xoshiro256PlusPlus,
}

/// The draft has changed in more than its names.
#[derive(Event)]
struct Redrawn;

impl Entry {
    fn colour(&self) -> Color32 {
        self.side.map_or(theme::INK, |side| COLOURS[side])
    }
}

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Battle, in_state(Battlefield::Open));
    app.init_state::<Battlefield>()
        .add_sub_state::<Day>()
        .add_plugins((announce::<Battlefield>, announce::<Day>))
        .add_plugins((setup::plugin, odds::plugin, playback::plugin, hud::plugin, report::plugin))
        .add_plugins((council::plugin, scene::plugin, soldiers::plugin, missiles::plugin))
        .add_observer(open)
        .add_systems(OnEnter(Battlefield::Open), allow_pause)
        .add_systems(OnExit(Battlefield::Open), clear_effects)
        .add_systems(
            Update,
            (notice_edits, close.run_if(on_message::<Leave>))
                .chain()
                .in_set(Frame::Rules)
                .distributive_run_if(in_state(Battlefield::Open)),
        );
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    content: Res<Content>,
    earlier: Option<Res<Draft>>,
) -> Result {
    let (earlier, first) = (earlier.as_ref().map(|draft| &draft.battle), content.all().next());
    let battle = setup.battle.as_deref().or(earlier).or(first.map(AsRef::as_ref));
    commands.insert_resource(Draft {
        battle: battle.ok_or("there is no battle")?.clone(),
        rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
    });
    commands.set_state(Battlefield::Open);
    Ok(())
}

fn allow_pause(mut commands: Commands) {
    let help = "Draw up two armies, and see what ground, weather and morale do to the odds. \
                In a Last Stand nobody runs and night never falls. \
                The arrows and Tab move between fields; Enter presses.";
    commands.spawn((Pausable { timed: false, help }, DespawnOnExit(Battlefield::Open)));
}

fn notice_edits(
    mut commands: Commands,
    draft: Res<Draft>,
    state: Res<State<Battlefield>>,
    mut seen: Local<Option<Battle>>,
) {
    if state.is_changed() || !seen.as_ref().is_some_and(|seen| seen.fights_like(&draft.battle)) {
        *seen = Some(draft.battle.clone());
        commands.trigger(Redrawn);
    }
}

fn close(mut commands: Commands, council: Option<Res<council::Council>>) {
    commands.set_state(Battlefield::Closed);
    match council {
        Some(_) => commands.run_system_cached(council::report_back),
        None => commands.trigger(Outcome),
    }
}
