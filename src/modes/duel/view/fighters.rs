//! The hero and the monster, and how each takes a turn's blows.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use content::Picture;
use kit::{
    Backdrop, Burst, Canvas, Drawing, Figure, Frame, Jolt, Particle, PlaySound, Popup, Shake,
    Sound, shadow, ui::theme,
};

use super::{Bout, Duel, Landed, Visit, layout::Layout};
use crate::{
    fight::{Fight, Stats, Survivor},
    focus::Throw,
};

/// The hero is 0 and the monster 1.
#[derive(Component)]
struct Fighter(usize);

impl Fighter {
    fn stats(&self, fight: &Fight) -> Stats {
        [fight.hero, fight.monster][self.0]
    }

    /// Which way along x the other one is.
    fn forwards(&self) -> f32 {
        [1.0, -1.0][self.0]
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Duel::Open), enter)
        .add_systems(Update, stand.in_set(Frame::View).run_if(in_state(Duel::Open)))
        .add_observer(react);
}

fn enter(mut commands: Commands, visit: Res<Visit>, bout: Res<Bout>) {
    commands.spawn((
        Backdrop::of(Picture::built_in("scenes/duel.svg"), None),
        DespawnOnExit(Duel::Open),
    ));
    commands.play_as(Sound::Gong, 0.85, 0.8);
    for (side, picture, feet) in [(0, &visit.hero.picture, 0.81), (1, &bout.monster.picture, 0.85)]
    {
        commands.spawn((
            Fighter(side),
            Drawing::new(picture.clone(), 350.0),
            Figure::standing(feet, 0.5 + 0.13 * side as f32),
            DespawnOnExit(Duel::Open),
            children![shadow(230.0)],
        ));
    }
}

fn stand(
    mut fighters: Query<(&Fighter, &mut Figure, &mut Sprite)>,
    bout: Res<Bout>,
    canvas: Res<Canvas>,
) {
    let layout = Layout::of(&canvas);
    for (fighter, mut figure, mut sprite) in &mut fighters {
        let alive = fighter.stats(&bout.now).alive();
        figure.at = canvas.world(layout.feet[fighter.0]);
        figure.scale = layout.fighter_scale;
        figure.lean = if alive { 0.0 } else { 0.45 * fighter.forwards() };
        sprite.flip_x = fighter.0 == 1;
        sprite.color = if alive { Color::WHITE } else { Color::srgb(0.55, 0.55, 0.65) };
    }
}

fn react(
    _: On<Landed>,
    mut commands: Commands,
    mut fighters: Query<(&Fighter, &Figure, &mut Jolt)>,
    bout: Res<Bout>,
) {
    let (Some(blows), Some(Throw { before, .. })) = (bout.blows(), bout.thrown) else { return };
    for (fighter, figure, mut jolt) in &mut fighters {
        let chest = figure.at + Vec2::new(fighter.forwards() * 50.0, 170.0) * figure.scale;
        let taken = blows[1 - fighter.0].damage();
        if taken > 0 {
            *jolt = Jolt::struck(-40.0 * fighter.forwards());
            commands.trigger(Burst {
                at: chest,
                size: 150.0 + 12.0 * taken.min(8) as f32,
                sparks: theme::GOLD,
            });
            commands.trigger(Shake(2.0 + taken.min(8) as f32));
            commands.spawn(Popup::at(chest, format!("−{taken}"), 64.0, theme::BRIGHT));
            commands.play_as(Sound::Hit, 1.1 - 0.25 * fighter.0 as f32, 0.8);
        } else {
            *jolt = Jolt::towards(Vec2::new(70.0 * fighter.forwards(), 24.0));
            commands.spawn(Popup::at(chest + Vec2::Y * 50.0, "blocked".into(), 26.0, theme::PAPER));
            commands.play_as(Sound::Miss, 1.1 - 0.2 * fighter.0 as f32, 0.6);
        }
        let (was, is) = (fighter.stats(&before), fighter.stats(&bout.now));
        if (was.offense, was.defense) != (is.offense, is.defense) {
            let velocity = Vec2::new(-90.0 * fighter.forwards(), 60.0);
            let brow = chest + Vec2::new(-150.0 * fighter.forwards(), 30.0) * figure.scale;
            let drops = Particle { velocity, seconds: 1.3, ..default() };
            commands.spawn(drops.of("effects/sweat.svg", brow, 70.0, Color32::WHITE));
            commands.play_as(Sound::Sigh, 1.0, 0.6);
        }
    }
    if let Some(survivor) = bout.now.survivor() {
        commands.play(if survivor == Survivor::Hero { Sound::Win } else { Sound::Lose });
    }
}
