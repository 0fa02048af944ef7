//! The battle on screen: its states, and the battle that the player is drawing up.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a view holds no rules")]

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
use content::Content;
use kit::{
    AddMusic, Frame, Launch, Leave, ModeView, Pausable, Reloaded, Tile, Toast, Tune, announce,
    ui::{icons, theme},
};
use mode::{Ask, Scoped};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Battle, BattleMode, Outcome, Setup, chronicle::Entry, victories};

/// Each side's colour.
const COLOURS: [Color32; 2] = [theme::VERMILION, theme::INDIGO];

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Battlefield {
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

/// The player's own battle, which is kept from one visit to the next.
#[derive(Resource, Default)]
struct LastBattle(Option<Battle>);

/// The battle on the screen.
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

impl ModeView for BattleMode {
    type Screen = Battlefield;

    const TILE: Tile = Tile { label: "Battle", icon: icons::SWORD, place: 6 };

    fn plugin(app: &mut App) {
        app.add_plugins(victories::plugin);
        app.add_music(Tune::Battle, in_state(Battlefield::Open));
        app.add_sub_state::<Day>()
            .add_plugins(announce::<Day>)
            .add_plugins((
                setup::plugin,
                odds::plugin,
                playback::plugin,
                hud::plugin,
                report::plugin,
            ))
            .add_plugins((council::plugin, scene::plugin, soldiers::plugin, missiles::plugin))
            .init_resource::<LastBattle>()
            .add_observer(open)
            .add_observer(renew)
            .add_systems(
                OnExit(Battlefield::Open),
                remember.run_if(not(resource_exists::<council::Council>)),
            )
            .add_systems(OnEnter(Battlefield::Open), allow_pause)
            .add_systems(
                Update,
                (notice_edits, close.run_if(on_message::<Leave>))
                    .chain()
                    .in_set(Frame::Rules)
                    .distributive_run_if(in_state(Battlefield::Open)),
            );
    }

    fn launch(content: &Content, id: Option<&str>) -> Result<Launch, String> {
        let battle = id.map(|id| content.find(id)).transpose()?;
        Ok(Launch::new(move |visitor| Setup { battle: battle.clone(), seed: visitor.seed }))
    }
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    content: Res<Content>,
    last: Res<LastBattle>,
) -> Result {
    let (earlier, first) = (last.0.as_ref(), content.all().next());
    let battle = setup.battle.as_deref().or(earlier).or(first.map(AsRef::as_ref));
    let mut battle = battle.ok_or("there is no battle")?.clone();
    if let gone @ [_, ..] = &battle.take_up(&content)[..] {
        commands.trigger(Toast(format!("Left out, since their mod is off: {}.", gone.join(", "))));
    }
    let rng = Xoshiro256PlusPlus::seed_from_u64(setup.seed);
    commands.insert_during(Battlefield::Open, Draft { battle, rng });
    commands.set_state(Battlefield::Open);
    Ok(())
}

fn remember(draft: Res<Draft>, mut last: ResMut<LastBattle>) {
    last.0 = Some(draft.battle.clone());
}

/// A battle whose own file has been saved is replaced. Any other takes up the new troops and rules.
fn renew(
    reloaded: On<Reloaded>,
    mut commands: Commands,
    mut draft: If<ResMut<Draft>>,
    council: Option<ResMut<council::Council>>,
    content: Res<Content>,
) {
    let battle = &mut draft.battle;
    let saved = content
        .changed_since::<Battle>(&reloaded.before)
        .find(|(old, _)| old.name == battle.name && old.fights_like(battle));
    match (council, saved) {
        (Some(mut council), _) => *battle = council.renew(&reloaded, &content),
        (None, Some((_, new))) => *battle = Battle::clone(new),
        (None, None) => _ = battle.take_up(&content),
    }
    commands.trigger(Redrawn);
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
        None => commands.reply(Outcome),
    }
}
