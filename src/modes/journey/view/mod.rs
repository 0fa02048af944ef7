//! The journey's screens, and the agenda that leads from one to the next.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a view holds no rules")]

mod camp;
mod credits;
mod hatch;
mod road;
mod scene;
mod spoils;
mod story;
mod tokens;

use std::{collections::VecDeque, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use content::Content;
use kit::{
    Action, AddMusic, Frame, Launch, ModeView, Reloaded, Tile, Tune, Tutorial, pressed, ui::icons,
};
use mode::{Ask, Likeness, Request, Scoped, Seeds};
use saves::Profiles;

use crate::{
    Journey, JourneyMode, Outcome, Setup,
    file::Leg,
    leg::{LegOutcome, LegSetup},
    progress::{Diary, Gain, Progress},
    story::StoryLine,
};

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trek {
    #[default]
    Closed,
    /// Between journeys, where mods have brought more than one.
    Choosing,
    Hatching,
    Road,
    Camp,
    Story,
    /// Another mode has the screen.
    Playing,
    Spoils,
    Training,
    Credits,
}

/// Something that happens before the player is back on the road.
enum Step {
    Tell(StoryLine),
    Play,
    Train,
    Credits,
}

/// One visit to a journey.
#[derive(Resource)]
struct Visit {
    journey: Arc<Journey>,
    /// A copy of what the diary holds, which [`write_diary`] keeps up to date.
    progress: Progress,
    /// What that would be if the game were closed now, once the leg in hand is decided.
    decided: Option<Progress>,
    /// The leg that the hero stands at.
    at: usize,
    agenda: VecDeque<Step>,
    /// What is being said.
    line: Option<StoryLine>,
    /// How the last leg went.
    result: Option<(LegOutcome, Vec<Gain>)>,
    seeds: Seeds,
}

impl Visit {
    fn new(journey: Arc<Journey>, diary: &Diary, seed: u64) -> Self {
        let progress = diary.journeys.get(&journey.id).cloned().unwrap_or_default();
        let (at, seeds) = (progress.frontier(&journey), Seeds::new(seed));
        Self {
            journey,
            progress,
            decided: None,
            at,
            agenda: default(),
            line: None,
            result: None,
            seeds,
        }
    }

    fn leg(&self) -> &Leg {
        &self.journey.legs[self.at]
    }

    fn tell(&mut self, lines: impl Fn(&Journey) -> &[StoryLine]) {
        self.agenda.extend(lines(&self.journey).iter().cloned().map(Step::Tell));
    }

    /// Plans the leg in hand, with its story if it has not been tried before.
    fn set_out(&mut self) {
        let at = self.at;
        if at == self.progress.won.len() && self.progress.setbacks == 0 {
            self.tell(|journey| &journey.legs[at].before);
        }
        self.agenda.push_back(Step::Play);
    }

    fn finale(&mut self) {
        self.tell(|journey| &journey.ending);
        self.agenda.push_back(Step::Credits);
    }
}

/// What the hero is called and looks like.
#[derive(SystemParam)]
struct HeroLooks<'w> {
    content: Res<'w, Content>,
    profiles: Res<'w, Profiles>,
}

impl HeroLooks<'_> {
    fn line(&self, progress: &Progress) -> Result<Arc<arena::CreatureLine>> {
        Ok(arena::CreatureLine::or_first(&self.content, &progress.creature)
            .ok_or("there is no creature")?)
    }

    fn hero(&self, progress: &Progress) -> Result<Likeness> {
        let line = self.line(progress)?;
        let form = usize::from(progress.form).min(line.forms.len() - 1);
        let name = Some(self.profiles.given_name().trim()).filter(|name| !name.is_empty());
        let name = name.unwrap_or(&line.forms[form.max(1)].name).into();
        Ok(Likeness { name, picture: line.forms[form].picture.clone() })
    }
}

impl ModeView for JourneyMode {
    type Screen = Trek;

    const TILE: Tile = Tile { label: "Journey", icon: icons::MOUNTAINS, place: 0 };

    fn plugin(app: &mut App) {
        app.add_plugins(saves::keep::<Diary>);
        app.add_plugins((scene::plugin, hatch::plugin, road::plugin, camp::plugin))
            .add_plugins((story::plugin, spoils::plugin, credits::plugin))
            .add_music(Tune::Road, in_state(scene::Outdoors))
            .add_music(Tune::Title, in_state(Trek::Credits))
            .add_observer(open)
            .add_observer(renew)
            .add_systems(OnEnter(Trek::Playing), play)
            .add_systems(Update, back.in_set(Frame::Input).run_if(pressed(Action::Back)))
            .add_systems(PostUpdate, write_diary.run_if(resource_exists::<Visit>));
    }

    fn launch(content: &Content, id: Option<&str>) -> Result<Launch, String> {
        let journey = id.map(|id| content.find(id)).transpose()?;
        Ok(Launch::new(move |visitor| Setup { journey: journey.clone(), seed: visitor.seed }))
    }
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    content: Res<Content>,
    diary: Res<Diary>,
) -> Result {
    let all = Journey::all(&content);
    let journey = setup.journey.as_ref().or(all.first()).ok_or("there is no journey")?;
    commands.insert_until(Trek::Closed, Visit::new(journey.clone(), &diary, setup.seed));
    if setup.journey.is_none() && all.len() > 1 {
        commands.set_state(Trek::Choosing);
    } else {
        commands.run_system_cached(arrive);
    }
    Ok(())
}

fn arrive(mut commands: Commands, visit: Res<Visit>, diary: Res<Diary>) {
    let begun = diary.journeys.contains_key(&visit.journey.id);
    commands.set_state(if begun { Trek::Road } else { Trek::Hatching });
}

fn close(mut commands: Commands) {
    commands.set_state(Trek::Closed);
    commands.reply(Outcome);
}

fn back(mut commands: Commands, trek: Res<State<Trek>>) {
    match **trek {
        Trek::Choosing | Trek::Hatching | Trek::Road => commands.run_system_cached(close),
        Trek::Story => commands.run_system_cached(story::skip),
        Trek::Camp | Trek::Spoils | Trek::Training | Trek::Credits => {
            commands.run_system_cached(go_on);
        }
        Trek::Closed | Trek::Playing => {}
    }
}

/// Takes the agenda's next step, or goes back to the road.
fn go_on(mut commands: Commands, mut visit: ResMut<Visit>) {
    let next = match visit.agenda.pop_front() {
        Some(Step::Tell(line)) => {
            visit.line = Some(line);
            Trek::Story
        }
        Some(Step::Play) => Trek::Playing,
        Some(Step::Train) => Trek::Training,
        Some(Step::Credits) => Trek::Credits,
        None => {
            // A win moves the hero on, once all has been said.
            let moves_on = visit.result.take().is_some_and(|(outcome, _)| outcome.won());
            if moves_on && visit.at + 1 == visit.progress.won.len() {
                visit.at = visit.progress.frontier(&visit.journey);
            }
            Trek::Road
        }
    };
    commands.set_state(next);
}

fn play(mut commands: Commands, mut visit: ResMut<Visit>, looks: HeroLooks) -> Result {
    let (seed, hero) = (visit.seeds.draw(), looks.hero(&visit.progress)?);
    let Visit { journey, progress, at, .. } = &*visit;
    if *at == progress.won.len() {
        commands.insert_during(
            Trek::Playing,
            Tutorial::new(journey.guide.portrait.clone(), &visit.leg().prompts),
        );
    }
    info!("leg {} begins: {}", at + 1, visit.leg().name);
    match progress.setup(journey, *at, &hero, seed) {
        LegSetup::Wilds(quest) => set_off(&mut commands, quest, LegOutcome::Wilds),
        LegSetup::Temple(quest) => set_off(&mut commands, quest, LegOutcome::Temple),
        LegSetup::Master(trial) => set_off(&mut commands, trial, LegOutcome::Master),
        LegSetup::Field(quest) => set_off(&mut commands, quest, LegOutcome::Field),
    }
    Ok(())
}

fn set_off<R: Request>(commands: &mut Commands, request: R, of_leg: fn(R::Outcome) -> LegOutcome) {
    commands.ask_heeding(
        request,
        move |outcome, commands| commands.run_system_cached_with(foresee, of_leg(outcome)),
        move |outcome, commands| commands.run_system_cached_with(settle, of_leg(outcome)),
    );
}

fn foresee(In(outcome): In<LegOutcome>, mut visit: ResMut<Visit>) {
    let mut progress = visit.progress.clone();
    progress.settle(&visit.journey, visit.at, &outcome);
    visit.decided = Some(progress);
}

/// A journey that has lost legs is taken up on the next visit, since the hero may stand at one.
fn renew(
    reloaded: On<Reloaded>,
    mut commands: Commands,
    mut visit: If<ResMut<Visit>>,
    content: Res<Content>,
    trek: Res<State<Trek>>,
) {
    let mut new = visit.journey.clone();
    if !reloaded.renew(&content, &mut new) || new.legs.len() < visit.journey.legs.len() {
        return;
    }
    let old = std::mem::replace(&mut visit.journey, new.clone());
    let Visit { line, agenda, .. } = &mut **visit;
    let to_come = agenda.iter_mut().filter_map(|step| match step {
        Step::Tell(line) => Some(line),
        _ => None,
    });
    for line in line.iter_mut().chain(to_come) {
        let edited =
            old.story().zip(new.story()).find(|(old, _)| old.said_to("") == line.said_to(""));
        *line = edited.map_or(&*line, |(_, new)| new).clone();
    }
    if *trek == Trek::Story {
        commands.set_state(Trek::Story);
    }
}

fn settle(In(outcome): In<LegOutcome>, mut commands: Commands, mut visit: ResMut<Visit>) {
    let (journey, at) = (visit.journey.clone(), visit.at);
    visit.decided = None;
    let first_win = outcome.won() && at == visit.progress.won.len();
    let gains = visit.progress.settle(&journey, at, &outcome);
    info!("leg {} {}: {outcome:?}", at + 1, if outcome.won() { "won" } else { "lost" });
    if gains.iter().any(|gain| matches!(gain, Gain::Points(_))) {
        visit.agenda.push_back(Step::Train);
    }
    if first_win {
        visit.tell(|journey| &journey.legs[at].after);
    }
    if first_win && visit.progress.is_finished(&journey) {
        visit.finale();
    }
    commands.set_state(if outcome.left() { Trek::Road } else { Trek::Spoils });
    visit.result = Some((outcome, gains));
}

/// A journey is in the diary from the moment that its egg is hatched.
fn write_diary(visit: Res<Visit>, trek: Res<State<Trek>>, mut diary: ResMut<Diary>) {
    let begun = !matches!(**trek, Trek::Closed | Trek::Choosing | Trek::Hatching);
    let progress = visit.decided.as_ref().unwrap_or(&visit.progress);
    if begun && diary.journeys.get(&visit.journey.id) != Some(progress) {
        diary.journeys.insert(visit.journey.id.clone(), progress.clone());
    }
}
