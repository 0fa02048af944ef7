//! The picture behind the title screen, with its clouds and creatures.

use bevy::prelude::*;
use content::Picture;
use kit::{Backdrop, Canvas, Drawing, Figure, Frame, Jolt, Settings, shadow};

use super::Menu;

/// Each creature's picture, its size, and where it stands in the scene.
const MASCOTS: [(&str, f32, Vec2); 4] = [
    ("creatures/toad-1.svg", 150.0, Vec2::new(700.0, 662.0)),
    ("creatures/fox-2.svg", 210.0, Vec2::new(900.0, 626.0)),
    ("creatures/owl-2.svg", 150.0, Vec2::new(1095.0, 664.0)),
    ("creatures/carp-egg.svg", 84.0, Vec2::new(585.0, 676.0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AtMenu;

impl ComputedStates for AtMenu {
    type SourceStates = Menu;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(menu: Menu) -> Option<Self> {
        (menu != Menu::Away).then_some(Self)
    }
}

#[derive(Component)]
struct Mascot {
    place: Vec2,
    hop: Timer,
}

#[derive(Component)]
struct Cloud(Vec2);

pub fn plugin(app: &mut App) {
    app.add_computed_state::<AtMenu>()
        .add_systems(OnEnter(AtMenu), set_scene)
        .add_systems(Update, (fidget, drift).in_set(Frame::View).run_if(in_state(AtMenu)));
}

fn set_scene(mut commands: Commands) {
    commands
        .spawn((Backdrop::of(Picture::built_in("scenes/title.svg"), None), DespawnOnExit(AtMenu)));
    for (index, (picture, size, place)) in MASCOTS.into_iter().enumerate() {
        commands.spawn((
            Mascot {
                place,
                hop: Timer::from_seconds(3.1 + 1.3 * index as f32, TimerMode::Repeating),
            },
            Drawing::built_in(picture, size),
            Figure::standing(0.8, 0.45 + 0.11 * index as f32),
            DespawnOnExit(AtMenu),
            children![shadow(size * 0.65)],
        ));
    }
    for (size, place) in [
        (220.0, Vec2::new(780.0, 290.0)),
        (170.0, Vec2::new(1120.0, 130.0)),
        (130.0, Vec2::new(250.0, 70.0)),
    ] {
        commands.spawn((
            Cloud(place),
            Drawing::built_in("ui/cloud.svg", size),
            DespawnOnExit(AtMenu),
        ));
    }
}

fn fidget(
    mut mascots: Query<(&mut Mascot, &mut Figure, &mut Jolt)>,
    canvas: Res<Canvas>,
    time: Res<Time>,
) {
    for (mut mascot, mut figure, mut jolt) in &mut mascots {
        // On a small screen they huddle: in the middle, or beside the buttons.
        let huddled = (mascot.place.x - 850.0) * 0.48;
        let x = canvas.pick(mascot.place.x, 1100.0 + huddled, 640.0 + huddled);
        figure.at = Backdrop::anchor(&canvas, x, mascot.place.y);
        if mascot.hop.tick(time.delta()).just_finished() {
            *jolt = Jolt::towards(Vec2::Y * 34.0);
        }
    }
}

fn drift(
    mut clouds: Query<(&mut Cloud, &mut Transform)>,
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    for (mut cloud, mut transform) in &mut clouds {
        let speed = (4.0 + cloud.0.y / 40.0) * settings.motion();
        cloud.0.x = (cloud.0.x + 120.0 + speed * time.delta_secs()).rem_euclid(1520.0) - 120.0;
        transform.translation = Backdrop::anchor(&canvas, cloud.0.x, cloud.0.y).extend(-50.0);
    }
}
