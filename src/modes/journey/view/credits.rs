//! The ending: the masters at the feast, and the credits rolling past.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Rect, vec2},
};
use content::Picture;
use kit::{
    Backdrop, Canvas, Drawing, Figure, Frame, Jolt, Layer, PlaySound, Settings, Sound, shadow,
    ui::{Button, Pages, Widgets, paint, theme},
};
use mode::Scoped;

use super::{HeroLooks, Trek, Visit, go_on};
use crate::task::Task;

const SECONDS_A_CREDIT: f32 = 1.8;
const CREDIT_HEIGHT: f32 = 72.0;
const GUEST: f32 = 190.0;
/// The hero, and the last of the masters.
const MOST_GUESTS: usize = 9;

/// Where a guest stands, from −1 at the left to 1 at the right.
#[derive(Component)]
struct Guest {
    across: f32,
    hop: Timer,
}

/// When the credits began.
#[derive(Resource)]
struct Began(f32);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Trek::Credits), gather)
        .add_systems(Update, dance.in_set(Frame::View).run_if(in_state(Trek::Credits)))
        .add_systems(
            EguiPrimaryContextPass,
            roll.in_set(Layer::Page).run_if(in_state(Trek::Credits)),
        );
}

fn gather(mut commands: Commands, visit: Res<Visit>, looks: HeroLooks, time: Res<Time>) -> Result {
    commands.insert_during(Trek::Credits, Began(time.elapsed_secs()));
    commands.play(Sound::Win);
    let scene = Backdrop::of(Picture::built_in("scenes/ending.svg"), None);
    commands.spawn((scene, DespawnOnExit(Trek::Credits)));
    let masters = visit.journey.legs.iter().rev().filter_map(|leg| match &leg.task {
        Task::Master { opponent, .. } => Some(opponent.portrait.clone()),
        _ => None,
    });
    let mut guests: Vec<_> = masters.take(MOST_GUESTS - 2).collect();
    guests.push(visit.journey.guide.portrait.clone());
    guests.insert(guests.len() / 2, looks.hero(&visit.progress)?.picture);
    let middle = (guests.len() - 1) as f32 / 2.0;
    for (index, picture) in guests.into_iter().enumerate() {
        let hop = Timer::from_seconds(1.3 + 0.37 * (index * 5 % 7) as f32, TimerMode::Repeating);
        commands.spawn((
            Guest { across: (index as f32 - middle) / middle, hop },
            Drawing::new(picture, GUEST),
            Figure::standing(0.9, 0.5 + 0.07 * index as f32),
            Transform::from_xyz(0.0, 0.0, -(index as f32 - middle).abs()),
            DespawnOnExit(Trek::Credits),
            children![shadow(GUEST * 0.6)],
        ));
    }
    Ok(())
}

fn dance(
    mut guests: Query<(&mut Guest, &mut Figure, &mut Jolt)>,
    canvas: Res<Canvas>,
    time: Res<Time>,
) {
    for (mut guest, mut figure, mut jolt) in &mut guests {
        figure.scale = canvas.pick(1.0, 0.7, 0.6);
        let reach = canvas.size.x / 2.0 - GUEST * figure.scale / 2.0;
        figure.at = Vec2::new(guest.across * reach, 30.0 - canvas.size.y / 2.0);
        if guest.hop.tick(time.delta()).just_finished() {
            *jolt = Jolt::towards(Vec2::Y * 28.0);
        }
    }
}

fn roll(
    mut commands: Commands,
    mut pages: Pages,
    (visit, looks): (Res<Visit>, HeroLooks),
    (began, time, settings): (Res<Began>, Res<Time>, Res<Settings>),
) -> Result {
    let (mut ui, screen) = (pages.open("credits")?, pages.canvas.rect());
    let hero = looks.hero(&visit.progress)?.name;
    let size = vec2(500.0, (screen.height() - 250.0).min(470.0));
    let room = ui.card(Align2::CENTER_TOP.align_size_within_rect(size, screen.shrink(20.0)));
    let (title, rest) = room.split_top_bottom_at_y(room.min.y + 48.0);
    let (window, button) = rest.split_top_bottom_at_y(rest.max.y - 60.0);
    paint::line(ui.painter(), title, Align2::CENTER_CENTER, "The End", 40.0, theme::VERMILION);

    let stars =
        ("Stars".to_owned(), format!("{}, all won by {{hero}}", visit.progress.all_stars()));
    let credits: Vec<_> = visit.journey.credits.iter().chain([&stars]).collect();
    let rolled = (time.elapsed_secs() - began.0) / SECONDS_A_CREDIT;
    // With reduced motion they come a page at a time.
    let page = (window.height() / CREDIT_HEIGHT).floor().max(1.0);
    let rolled = if settings.reduced_motion { (rolled / page).floor() * page } else { rolled };
    let painter = ui.painter_at(window.shrink2(vec2(0.0, 4.0)));
    for place in 0..=page as usize + 1 {
        let (role, name) = credits[(rolled as usize + place) % credits.len()];
        let top = window.min + vec2(0.0, (place as f32 - rolled.fract()) * CREDIT_HEIGHT);
        let row = Rect::from_min_size(top, vec2(window.width(), CREDIT_HEIGHT - 12.0));
        let (above, below) = row.split_top_bottom_at_fraction(0.45);
        paint::line(&painter, above, Align2::CENTER_BOTTOM, role, 17.0, theme::INDIGO);
        paint::line(
            &painter,
            below,
            Align2::CENTER_TOP,
            &name.replace("{hero}", &hero),
            24.0,
            theme::INK,
        );
    }
    let button = button.shrink2(vec2(90.0, 3.0));
    if Button::new("Back to the road").primary().centred().at(button).pressed(&mut ui) {
        commands.run_system_cached(go_on);
    }
    Ok(())
}
