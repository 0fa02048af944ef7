//! The figures that stand for the armies: how they form up, advance, fall and run.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::prelude::*;
use kit::{Canvas, Drawing, Figure, Frame, Settings};

use super::{
    Battlefield, Day, Draft, Redrawn,
    layout::{Field, forwards},
    playback::Playback,
};
use crate::{
    fight::Ending,
    files::Troop,
    terms::{Phase, Side},
};

/// How many figures stand for the larger army. Every company has at least one.
const FIGURES: f32 = 36.0;
const RANKS: usize = 4;
const POSES: &[&str] = &["attacker", "defender"];
/// How far from the middle the front of each army starts, and how far its rear may be.
const FRONT: f32 = 0.24;
const REAR: f32 = 0.94;
const CONTACT: f32 = 0.05;
const OFF_THE_FIELD: f32 = 1.9;
/// Half-fields a second.
const WALK: f32 = 0.22;
const RUN: f32 = 0.6;

#[derive(Component)]
pub struct Soldier {
    pub side: Side,
    pub troop: Arc<Troop>,
    company: usize,
    /// It falls when its company is down to this many.
    falls_at: u32,
    /// Where it forms up and where it is, as [`Field::spot`] takes them.
    home: f32,
    out: f32,
    down: f32,
}

#[derive(Component)]
pub struct Fallen;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<Redrawn>, mut commands: Commands| commands.run_system_cached(form_up))
        .add_systems(OnExit(Day::Report), form_up.run_if(in_state(Battlefield::Open)))
        .add_systems(
            Update,
            (
                (fall, march)
                    .chain()
                    .run_if(in_state(Day::Fighting).or_else(in_state(Day::Report))),
                stand,
            )
                .chain()
                .in_set(Frame::View),
        );
}

fn form_up(mut commands: Commands, draft: Res<Draft>, earlier: Query<Entity, With<Soldier>>) {
    earlier.iter().for_each(|soldier| commands.entity(soldier).despawn());
    let armies = &draft.battle.armies;
    let men_to_a_figure = armies[0].men().max(armies[1].men()) as f32 / FIGURES;
    for side in Side::BOTH {
        let figures = armies[side].companies.iter().enumerate().flat_map(|(index, company)| {
            let count = (company.count as f32 / men_to_a_figure).round().max(1.0) as u32;
            (0..count)
                .rev()
                .map(move |n| (index, company, company.count * (2 * n + 1) / (2 * count)))
        });
        let figures: Vec<_> = figures.collect();
        let pitch = (REAR - FRONT) / (figures.len() as f32).max(FIGURES) * RANKS as f32;
        for (place, (company, of, falls_at)) in figures.into_iter().enumerate() {
            let (file, rank) = ((place / RANKS) as f32, [2.0, 1.0, 3.0, 0.0][place % RANKS]);
            let (home, down) = (FRONT + (file - rank * 0.3) * pitch, 394.0 + rank * 36.0);
            let mut drawing = Drawing::new(of.troop.picture.clone(), 88.0).with_poses(POSES);
            drawing.pose = side as usize;
            commands.spawn((
                Soldier { side, troop: of.troop.clone(), company, falls_at, home, out: home, down },
                Figure::standing(0.95, 0.5 + (place % 7) as f32 * 0.06),
                Transform::from_xyz(0.0, 0.0, rank * 10.0 - file * 0.1),
                Sprite { flip_x: side == Side::Defender, ..default() },
                drawing,
                DespawnOnExit(Battlefield::Open),
            ));
        }
    }
}

fn fall(
    mut commands: Commands,
    playback: Res<Playback>,
    mut soldiers: Query<
        (Entity, &Soldier, &mut Figure, &mut Sprite, &mut Transform),
        Without<Fallen>,
    >,
) {
    let fought = playback.rounds_landed().iter().rfind(|round| round.phase != Phase::Pursuit);
    let Some(round) = fought else { return };
    for (entity, soldier, mut figure, mut sprite, mut transform) in &mut soldiers {
        if round.after[soldier.side].get(soldier.company).is_some_and(|&n| n <= soldier.falls_at) {
            (figure.lean, figure.pace) = (FRAC_PI_2 * forwards(soldier.side), 0.0);
            sprite.color.set_alpha(0.45);
            transform.translation.z -= 50.0;
            commands.entity(entity).insert(Fallen);
        }
    }
}

impl Soldier {
    /// Where it is going, and how fast.
    fn orders(&self, playback: &Playback) -> (f32, f32) {
        let power = &self.troop.power;
        let charges = power[Phase::Charge] > power[Phase::Melee] + power[Phase::Volley];
        let closed_up = CONTACT + (self.home - FRONT + CONTACT) * 0.75;
        match (playback.round().map(|round| round.phase), playback.report.ending) {
            (_, Ending::Nightfall) if playback.is_over() => (OFF_THE_FIELD, WALK),
            (Some(Phase::Pursuit), Ending::Rout(side)) if side == self.side => (OFF_THE_FIELD, RUN),
            _ if power[Phase::Bombard] > power[Phase::Melee] => (self.home, WALK),
            (Some(Phase::Pursuit), _) => {
                (closed_up - 0.2 * power[Phase::Pursuit].min(3.0) as f32, RUN / 2.0)
            }
            (Some(Phase::Charge), _) if charges => (closed_up - CONTACT, RUN / 2.0),
            (Some(Phase::Charge | Phase::Melee), _) => (closed_up, WALK),
            _ => (self.home, WALK),
        }
    }
}

fn march(
    time: Res<Time>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    mut soldiers: Query<(&mut Soldier, &mut Figure, &mut Sprite), Without<Fallen>>,
) {
    for (mut soldier, mut figure, mut sprite) in &mut soldiers {
        let (goal, speed) = soldier.orders(&playback);
        let stride = speed * time.delta_secs();
        let step = (goal - soldier.out).clamp(-stride, stride);
        soldier.out += step;
        let sway = if step == 0.0 { 0.0 } else { (soldier.out * 70.0).sin() * 0.2 };
        figure.lean = sway * settings.motion();
        sprite.flip_x = (soldier.side == Side::Defender) != (goal == OFF_THE_FIELD);
    }
}

fn stand(canvas: Res<Canvas>, mut soldiers: Query<(&Soldier, &mut Figure)>) {
    let field = Field::of(&canvas);
    for (soldier, mut figure) in &mut soldiers {
        figure.at = field.spot(soldier.side, soldier.out, soldier.down);
        figure.scale = field.figure_scale;
    }
}
