//! The journey's screens, and the agenda that leads from one to the next.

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

use super::{
    Journey, Outcome, Setup,
    errand::{Errand, Feat},
    file::Leg,
    progress::{Diary, Gain, Progress},
    story::Line,
};
use crate::{
    arena,
    content::{Content, Seeds},
    duel::Likeness,
    profile::Profiles,
    shell::{Action, AddMusic, Frame, Lesson, Tune, announce, pressed},
};

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Trek {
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
    Tell(Line),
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
    /// The leg that the hero stands at.
    at: usize,
    agenda: VecDeque<Step>,
    /// What is being said.
    line: Option<Line>,
    /// How the last leg went.
    result: Option<(Feat, Vec<Gain>)>,
    seeds: Seeds,
}

impl Visit {
    fn new(journey: Arc<Journey>, diary: &Diary, seed: u64) -> Self {
        let progress = diary.journeys.get(&journey.id).cloned().unwrap_or_default();
        let (at, seeds) = (progress.frontier(&journey), Seeds::new(seed));
        Self { journey, progress, at, agenda: default(), line: None, result: None, seeds }
    }

    fn leg(&self) -> &Leg {
        &self.journey.legs[self.at]
    }

    fn tell(&mut self, lines: impl Fn(&Journey) -> &[Line]) {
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
struct Mirror<'w> {
    content: Res<'w, Content>,
    profiles: Res<'w, Profiles>,
}

impl Mirror<'_> {
    fn line(&self, progress: &Progress) -> Result<Arc<arena::Line>> {
        Ok(arena::Line::or_first(&self.content, &progress.creature)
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

pub fn plugin(app: &mut App) {
    app.init_state::<Trek>()
        .add_plugins((announce::<Trek>, scene::plugin, hatch::plugin, road::plugin, camp::plugin))
        .add_plugins((story::plugin, spoils::plugin, credits::plugin))
        .add_music(Tune::Road, in_state(scene::Outdoors))
        .add_music(Tune::Title, in_state(Trek::Credits))
        .add_observer(open)
        .add_observer(come_back(Feat::Wilds))
        .add_observer(come_back(Feat::Temple))
        .add_observer(come_back(Feat::Master))
        .add_observer(come_back(Feat::Field))
        .add_systems(OnEnter(Trek::Playing), play)
        .add_systems(OnEnter(Trek::Closed), |mut commands: Commands| {
            commands.remove_resource::<Visit>()
        })
        .add_systems(Update, back.in_set(Frame::Input).run_if(pressed(Action::Back)))
        .add_systems(PostUpdate, write_diary.run_if(resource_exists::<Visit>));
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    content: Res<Content>,
    diary: Res<Diary>,
) -> Result {
    let all = Journey::all(&content);
    let journey = setup.journey.as_ref().or(all.first()).ok_or("there is no journey")?;
    commands.insert_resource(Visit::new(journey.clone(), &diary, setup.seed));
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
    commands.trigger(Outcome);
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
            let moves_on = visit.result.take().is_some_and(|(feat, _)| feat.won());
            if moves_on && visit.at + 1 == visit.progress.won.len() {
                visit.at = visit.progress.frontier(&visit.journey);
            }
            Trek::Road
        }
    };
    commands.set_state(next);
}

fn play(mut commands: Commands, mut visit: ResMut<Visit>, mirror: Mirror) -> Result {
    let (seed, hero) = (visit.seeds.draw(), mirror.hero(&visit.progress)?);
    let Visit { journey, progress, at, .. } = &*visit;
    if *at == progress.won.len() {
        commands.insert_resource(Lesson::new(journey.guide.portrait.clone(), &visit.leg().prompts));
    }
    info!("leg {} begins: {}", at + 1, visit.leg().name);
    match progress.errand(journey, *at, &hero, seed) {
        Errand::Wilds(quest) => commands.trigger(quest),
        Errand::Temple(quest) => commands.trigger(quest),
        Errand::Master(trial) => commands.trigger(trial),
        Errand::Field(quest) => commands.trigger(quest),
    }
    Ok(())
}

/// The observer of a mode's outcome. Others start modes too, so it heeds only its own.
fn come_back<E: Event + Clone>(feat: fn(E) -> Feat) -> impl Fn(On<E>, Commands, Res<State<Trek>>) {
    move |outcome, mut commands, trek| {
        if *trek == Trek::Playing {
            commands.run_system_cached_with(settle, feat(outcome.event().clone()));
        }
    }
}

fn settle(In(feat): In<Feat>, mut commands: Commands, mut visit: ResMut<Visit>) {
    commands.remove_resource::<Lesson>();
    let (journey, at) = (visit.journey.clone(), visit.at);
    let first_win = feat.won() && at == visit.progress.won.len();
    let gains = visit.progress.settle(&journey, at, &feat);
    info!("leg {} {}: {feat:?}", at + 1, if feat.won() { "won" } else { "lost" });
    if gains.iter().any(|gain| matches!(gain, Gain::Points(_))) {
        visit.agenda.push_back(Step::Train);
    }
    if first_win {
        visit.tell(|journey| &journey.legs[at].after);
    }
    if first_win && visit.progress.is_finished(&journey) {
        visit.finale();
    }
    commands.set_state(if feat.left() { Trek::Road } else { Trek::Spoils });
    visit.result = Some((feat, gains));
}

/// A journey is in the diary from the moment that its egg is hatched.
fn write_diary(visit: Res<Visit>, trek: Res<State<Trek>>, mut diary: ResMut<Diary>) {
    let begun = !matches!(**trek, Trek::Closed | Trek::Choosing | Trek::Hatching);
    if begun && diary.journeys.get(&visit.journey.id) != Some(&visit.progress) {
        diary.journeys.insert(visit.journey.id.clone(), visit.progress.clone());
    }
}
