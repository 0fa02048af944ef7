//! The story, a line at a time.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};
use kit::{
    Action, Layer, Narrate, PlaySound, Settings, Sound,
    ui::{Button, Pages, Widgets, paint, theme},
};

use super::{HeroLooks, Step, Trek, Visit, go_on};
use crate::file::PANEL;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Trek::Story), speak).add_systems(
        EguiPrimaryContextPass,
        card.in_set(Layer::Page).run_if(in_state(Trek::Story)),
    );
}

pub fn skip(mut commands: Commands, mut visit: ResMut<Visit>) {
    while visit.agenda.pop_front_if(|step| matches!(step, Step::Tell(_))).is_some() {}
    commands.run_system_cached(go_on);
}

fn speak(mut commands: Commands, visit: Res<Visit>, looks: HeroLooks) -> Result {
    let line = visit.line.as_ref().ok_or("nobody is speaking")?;
    let words = line.said_to(&looks.hero(&visit.progress)?.name);
    commands.trigger(Narrate(format!("{}: {words}", line.speaker.name)));
    // Each speaker has a pitch of their own.
    commands.play_as(Sound::Pop, 0.7 + (line.speaker.portrait.key() % 9) as f32 * 0.1, 0.6);
    Ok(())
}

fn card(
    mut commands: Commands,
    mut pages: Pages,
    visit: Res<Visit>,
    looks: HeroLooks,
    settings: Res<Settings>,
    time: Res<Time>,
    mut entrance: Local<(String, f32)>,
) -> Result {
    let line = visit.line.as_ref().ok_or("nobody is speaking")?;
    let (mut ui, canvas) = (pages.open("story")?, *pages.canvas);
    let screen = canvas.rect().shrink(10.0);
    let size = vec2(screen.width().min(1000.0), canvas.pick(170.0, 150.0, 282.0));
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(size, screen);

    // A new speaker pops up from behind the card, on the side away from the hero.
    if entrance.0 != line.speaker.name {
        *entrance = (line.speaker.name.clone(), time.elapsed_secs());
    }
    let risen = EaseFunction::BackOut.sample_clamped((time.elapsed_secs() - entrance.1) / 0.3);
    let side = canvas.pick(330.0, 250.0, 250.0);
    let on_the_right = visit.leg().at.x % PANEL.x < 0.55 * PANEL.x;
    let (align, foot) = match on_the_right {
        true => (Align2::RIGHT_BOTTOM, card.right_top()),
        false => (Align2::LEFT_BOTTOM, card.left_top()),
    };
    let sunk = side * (0.1 + 0.3 * (1.0 - risen) * settings.motion());
    let portrait = align.anchor_size(foot + vec2(0.0, sunk), egui::Vec2::splat(side));
    paint::picture(ui.painter(), portrait, &line.speaker.portrait, None);

    let room = ui.card(card).shrink(4.0);
    let (words, next, skip) = if canvas.tall {
        let (words, buttons) = room.split_top_bottom_at_y(room.max.y - 56.0);
        let (skip, next) = buttons.split_left_right_at_fraction(0.36);
        (words.with_max_y(words.max.y - 12.0), next.with_min_x(next.min.x + 12.0), skip)
    } else {
        let (words, buttons) = room.split_left_right_at_x(room.max.x - 204.0);
        let (next, skip) = buttons.split_top_bottom_at_y(buttons.max.y - 48.0);
        (words.with_max_x(words.max.x - 20.0), next.with_max_y(next.max.y - 10.0), skip)
    };
    let (name, text) = words.split_top_bottom_at_y(words.min.y + 30.0);
    paint::line(
        ui.painter(),
        name,
        Align2::LEFT_CENTER,
        &line.speaker.name,
        21.0,
        theme::VERMILION,
    );
    let said = line.said_to(&looks.hero(&visit.progress)?.name);
    paint::paragraph(ui.painter(), text, Align2::LEFT_CENTER, &said, 25.0, theme::INK);
    if Button::new("Next").primary().silent().at(next).pressed(&mut ui) {
        commands.run_system_cached(go_on);
    }
    if Button::new("Skip").shortcut(Action::Back).at(skip).pressed(&mut ui) {
        commands.run_system_cached(self::skip);
    }
    Ok(())
}
