//! The painted road, which scrolls, and the hero who walks along it.

use bevy::prelude::*;
use bevy_egui::egui;
use content::Picture;
use kit::{Canvas, Drawing, Figure, Frame, Jolt, PlaySound, Settings, Sound, shadow};
use mode::Scoped;

use super::{HeroLooks, Trek, Visit};
use crate::file::PANEL;

/// In the panels' units: the hero's size, how far above a stop it stands, and its speed.
const HERO: f32 = 150.0;
const PERCH: f32 = 38.0;
const WALKING_SPEED: f32 = 520.0;
/// A panel is drawn no wider than this many pixels, and stretched from there.
const MOST_PIXELS: f32 = 2560.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outdoors;

impl ComputedStates for Outdoors {
    type SourceStates = Trek;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(trek: Trek) -> Option<Self> {
        (!matches!(trek, Trek::Closed | Trek::Playing | Trek::Credits)).then_some(Self)
    }
}

/// Where the hero is, and the x that is in the middle of the screen, in the panels' units.
#[derive(Resource)]
pub struct Panorama {
    hero: Vec2,
    middle: f32,
}

#[derive(Component)]
struct Panel {
    chapter: usize,
    road: Picture,
}

#[derive(Component)]
struct Walker(Picture);

/// Points to a unit of the panels, which fill the height of the screen.
pub fn scale(canvas: &Canvas) -> f32 {
    canvas.size.y / PANEL.y
}

impl Panorama {
    pub fn on_screen(&self, canvas: &Canvas, at: Vec2) -> egui::Pos2 {
        canvas.rect().center()
            + egui::vec2(at.x - self.middle, at.y - PANEL.y / 2.0) * scale(canvas)
    }
}

/// The whole of a chapter if the screen has room for it, and otherwise the part round the hero.
fn middle_for(hero: f32, visit: &Visit, canvas: &Canvas) -> f32 {
    let half = canvas.size.x / scale(canvas) / 2.0;
    let within = |x: f32, from: f32, width: f32| {
        let slack = (width / 2.0 - half).max(0.0);
        x.clamp(from + width / 2.0 - slack, from + width / 2.0 + slack)
    };
    let in_chapter = within(hero, (hero / PANEL.x).floor() * PANEL.x, PANEL.x);
    within(in_chapter, 0.0, PANEL.x * visit.journey.chapters.len() as f32)
}

pub fn plugin(app: &mut App) {
    app.add_computed_state::<Outdoors>().add_systems(OnEnter(Outdoors), look).add_systems(
        Update,
        (dress_hero, walk, hang_panels).chain().in_set(Frame::View).run_if(in_state(Outdoors)),
    );
}

fn look(mut commands: Commands, visit: Res<Visit>, canvas: Res<Canvas>) {
    let hero = visit.leg().at;
    commands
        .insert_until(Trek::Closed, Panorama { hero, middle: middle_for(hero.x, &visit, &canvas) });
}

fn walk(
    mut commands: Commands,
    mut panorama: ResMut<Panorama>,
    mut hero: Query<(&mut Figure, &mut Jolt), With<Walker>>,
    (visit, canvas, settings, time): (Res<Visit>, Res<Canvas>, Res<Settings>, Res<Time>),
    mut stride: Local<f32>,
) {
    let (stop, before) = (visit.leg().at, panorama.hero);
    let speed = WALKING_SPEED.max(3.0 * before.distance(stop) - PANEL.x);
    let step = if settings.reduced_motion { f32::MAX } else { speed * time.delta_secs() };
    panorama.hero = before.move_towards(stop, step);
    let middle = middle_for(panorama.hero.x, &visit, &canvas);
    if settings.reduced_motion || canvas.is_changed() {
        panorama.middle = middle;
    }
    panorama.middle.smooth_nudge(&middle, 5.0, time.delta_secs());

    *stride = if panorama.hero == before { 0.0 } else { *stride - time.delta_secs() };
    for (mut figure, mut jolt) in &mut hero {
        figure.at = canvas.world(panorama.on_screen(&canvas, panorama.hero - Vec2::Y * PERCH));
        figure.scale = scale(&canvas);
        if *stride < 0.0 {
            (*stride, *jolt) = (0.28, Jolt::towards(Vec2::Y * 26.0));
            commands.play_as(Sound::Clack, 0.5, 0.3);
        }
    }
}

fn dress_hero(
    mut commands: Commands,
    visit: Res<Visit>,
    looks: HeroLooks,
    hero: Query<(Entity, &Walker)>,
) -> Result {
    let picture = looks.hero(&visit.progress)?.picture;
    if hero.iter().all(|(_, walker)| walker.0 != picture) {
        hero.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
        commands.spawn((
            Walker(picture.clone()),
            Drawing::new(picture, HERO),
            Figure::standing(0.8, 0.6),
            DespawnOnExit(Outdoors),
            children![shadow(HERO * 0.5)],
        ));
    }
    Ok(())
}

/// Only the panels that are on screen exist, since each is a large texture.
fn hang_panels(
    mut commands: Commands,
    (visit, canvas, panorama): (Res<Visit>, Res<Canvas>, Res<Panorama>),
    mut panels: Query<(Entity, &Panel, &mut Drawing, &mut Transform)>,
) {
    let (scale, chapters) = (scale(&canvas), &visit.journey.chapters);
    let points = (PANEL.x * scale).min(MOST_PIXELS / canvas.pixels_per_point);
    let centre = |chapter: usize| (chapter as f32 + 0.5) * PANEL.x - panorama.middle;
    let seen =
        |chapter: usize| centre(chapter).abs() < (PANEL.x + canvas.size.x / scale) / 2.0 - 0.5;
    // Neighbours overlap by a point, so that no seam shows.
    let place = |chapter: usize| {
        Transform::from_xyz(centre(chapter) * scale, 0.0, chapter as f32 - 200.0)
            .with_scale(Vec3::splat((PANEL.x * scale + 1.0) / points))
    };
    let mut missing: Vec<_> = (0..chapters.len()).filter(|chapter| seen(*chapter)).collect();
    for (entity, &Panel { chapter, ref road }, mut drawing, mut transform) in &mut panels {
        if missing.contains(&chapter) && chapters[chapter].road == *road {
            missing.retain(|other| *other != chapter);
            (drawing.points, *transform) = (points, place(chapter));
        } else {
            commands.entity(entity).despawn();
        }
    }
    for chapter in missing {
        let road = &chapters[chapter].road;
        commands.spawn((
            Panel { chapter, road: road.clone() },
            Drawing::new(road.clone(), points),
            place(chapter),
            DespawnOnExit(Outdoors),
        ));
    }
}
