//! The clock, and the list of the tokens on this floor.

use std::cmp::Reverse;

use bevy::prelude::Vec2;
use bevy_egui::egui::{self, Align2, Rect, Ui};
use kit::{
    Toast,
    ui::{Button, Widgets, clock, icons, paint, theme::*},
};
use map::{Map, SECONDS_A_ROUND, Status, Token};
use rand::RngExt;

use super::{Selection, players::portrait, screen::Editor};
use crate::turns;

pub const SMALL: f32 = 38.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    time(ui, editor);
    let mut order: Vec<_> = (0..editor.floor().tokens.len()).collect();
    order.sort_by_key(|index| Reverse(editor.floor().tokens[*index].initiative));
    if order.is_empty() {
        return ui.note("No tokens on this floor yet. Place some with the Token tool.");
    }
    for index in order {
        let token = &editor.floor().tokens[index];
        let button = Button::new("").height(76.0).selected(token.acting);
        if button
            .show(ui, |ui, face| {
                if ui.is_rect_visible(face) {
                    row(ui, face.shrink(8.0), editor.map(), token)
                }
            })
            .clicked()
        {
            let middle = token.at.as_vec2() + Vec2::splat(f32::from(token.size) / 2.0);
            if !editor.view.visible().contains(middle.as_ivec2()) {
                editor.view.look_at(middle);
            }
            editor.table_ui.selection = Some(Selection::Token(index));
        }
    }
    if Button::new("Roll initiative").icon(icons::DICE_SIX).centred().height(SMALL).pressed(ui) {
        let rolls: Vec<_> = (0..editor.floor().tokens.len())
            .map(|_| editor.table_ui.rng.random_range(1..=20))
            .collect();
        editor.edit(|map| _ = turns::rest(map, 0));
        editor.edit_floor(|floor| {
            floor
                .tokens
                .iter_mut()
                .zip(rolls)
                .for_each(|(token, roll)| token.initiative = Some(roll))
        });
    }
}

fn time(ui: &mut Ui, editor: &mut Editor) {
    let Map { clock: now, round, .. } = *editor.map();
    let heading = ui.strip(24.0);
    let time =
        if now < 3600 { clock(now) } else { format!("{} h {}", now / 3600, clock(now % 3600)) };
    paint::line(ui.painter(), heading, Align2::RIGHT_CENTER, &time, 20.0, INDIGO);
    paint::line(
        ui.painter(),
        heading,
        Align2::LEFT_CENTER,
        &if round > 0 { format!("Round {round}") } else { "Exploring".into() },
        20.0,
        INK,
    );
    let steps = [("Turn", 0), ("1 min", 60), ("10 min", 600), ("1 h", 3600)];
    ui.cells(steps.len(), steps.len(), |ui, index| {
        let (label, seconds) = steps[index];
        if Button::new(&format!("+{label}")).centred().height(SMALL).pressed(ui) {
            let mut ended = Vec::new();
            editor.edit(|map| {
                ended = if seconds == 0 { turns::next_turn(map) } else { turns::rest(map, seconds) }
            });
            if !ended.is_empty() {
                editor
                    .commands
                    .trigger(Toast(format!("Run out: {}", ended[..ended.len().min(8)].join("; "))));
            }
        }
    });
}

fn row(ui: &Ui, room: Rect, map: &Map, token: &Token) {
    let (painter, words) = (ui.painter(), portrait(ui.painter(), room, map, token));
    let initiative =
        token.initiative.map(|roll| format!("{} {roll}", icons::LIGHTNING)).unwrap_or_default();
    let taken = paint::line(painter, words, Align2::RIGHT_TOP, &initiative, 14.0, INDIGO);
    paint::line(
        painter,
        words.with_max_x(taken.min.x - 4.0).translate(egui::vec2(0.0, -3.0)),
        Align2::LEFT_TOP,
        &token.name,
        18.0,
        INK,
    );
    let health = paint::line(
        painter,
        words.translate(egui::vec2(0.0, 2.0)),
        Align2::RIGHT_CENTER,
        &format!("{}/{}", token.health, token.max_health),
        15.0,
        INK,
    );
    paint::bar(
        painter,
        Rect::from_x_y_ranges(words.min.x..=health.min.x - 8.0, health.y_range().shrink(3.0)),
        1.0 - token.damage(),
        VERMILION,
    );
    let statuses = token.statuses.iter().map(|status| describe(status, map.clock));
    let remarks: Vec<_> =
        token.hidden.then(|| "Hidden".into()).into_iter().chain(statuses).take(2).collect();
    paint::line(
        painter,
        words.translate(egui::vec2(0.0, 3.0)),
        Align2::LEFT_BOTTOM,
        &remarks.join(", "),
        13.0,
        INDIGO,
    );
}

/// Such as "Torch · 52 min".
pub fn describe(Status { name, until, .. }: &Status, now: u32) -> String {
    match until.map(|until| until.saturating_sub(now)) {
        None => name.clone(),
        Some(..=SECONDS_A_ROUND) => format!("{name} · 1 round"),
        Some(left @ ..=60) => format!("{name} · {} rounds", left.div_ceil(SECONDS_A_ROUND)),
        Some(left @ ..=7200) => format!("{name} · {} min", left.div_ceil(60)),
        Some(left) => format!("{name} · {} h", left.div_ceil(3600)),
    }
}
