//! The end of a climb, and the table of top scores.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};

use super::super::{
    bout::Bout,
    scores::{PLACES, Score, Scores},
    staging::{Dojo, Intent, Phase},
};
use crate::shell::{
    Layer,
    ui::{Button, Pages, Widgets, grouped, icons, paint, theme::*},
};

pub fn plugin(app: &mut App) {
    let ended = in_state(Phase::Defeat).or_else(in_state(Phase::Champion));
    app.add_systems(EguiPrimaryContextPass, results.in_set(Layer::Page).run_if(ended));
}

fn results(
    mut commands: Commands,
    mut pages: Pages,
    bout: Res<Bout>,
    scores: Res<Scores>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let mut ui = pages.open("results")?;
    // Beside the opponent, where there is room for both.
    let beside = if pages.stage.tall {
        ui.max_rect()
    } else {
        ui.max_rect().with_min_x(pages.stage.point(pages.stage.pick(560.0, 380.0, 0.0), 0.0).x)
    };
    ui.within(beside, |ui| {
        ui.dialog(560.0, |ui| {
            let champion = bout.hearts > 0;
            ui.title(if champion { "Champion!" } else { "Out of hearts" });
            ui.body(format!("“{}”", bout.speech()));
            let score = ui.strip(56.0);
            paint::line(
                ui.painter(),
                score,
                Align2::LEFT_CENTER,
                &grouped(bout.score),
                52.0,
                VERMILION,
            );
            let tally = format!(
                "{} of {} right\nBest streak {}",
                bout.right,
                bout.attempts.len(),
                bout.best_streak
            );
            paint::paragraph(ui.painter(), score, Align2::RIGHT_CENTER, &tally, 18.0, INDIGO);
            let ours = scores.running.as_ref().filter(|_| bout.right > 0);
            if !bout.trial {
                top_scores(ui, scores.top(&bout.ladder, bout.pace), ours);
            }
            let go = match (champion, bout.trial) {
                (true, _) => "Take a bow",
                (_, true) => "Go on",
                _ => "Continue, from 0 points",
            };
            if Button::new(go).primary().pressed(ui) {
                intents.write(Intent::Proceed);
            }
            if !champion && !bout.trial && Button::new("Leave").pressed(ui) {
                commands.set_state(Dojo::Choosing);
            }
        });
    });
    Ok(())
}

pub fn top_scores(ui: &mut Ui, scores: &[Score], ours: Option<&Score>) {
    const ROW: f32 = 26.0;
    let table = ui.strip(ROW * PLACES as f32 + 16.0);
    let painter = ui.painter();
    painter.rect_filled(table, 10.0, SHADE);
    if scores.is_empty() {
        painter.text(
            table.center(),
            Align2::CENTER_CENTER,
            "No scores yet at this pace",
            font(18.0),
            INDIGO,
        );
    }
    let our_place = scores.iter().rposition(|entry| Some(entry) == ours);
    for (place, entry) in scores.iter().take(PLACES).enumerate() {
        let corner = table.min + egui::vec2(16.0, 8.0 + ROW * place as f32);
        let row = egui::Rect::from_min_size(corner, egui::vec2(table.width() - 32.0, ROW));
        if our_place == Some(place) {
            painter.rect_filled(row.expand2(egui::vec2(8.0, 0.0)), 6.0, GOLD);
        }
        let crown = if entry.champion { icons::CROWN } else { "" };
        let (left, right) = row.split_left_right_at_fraction(0.7);
        paint::line(
            painter,
            left,
            Align2::LEFT_CENTER,
            &format!("{}   {} {crown}", place + 1, entry.reached),
            18.0,
            INK,
        );
        paint::line(painter, right, Align2::RIGHT_CENTER, &grouped(entry.score), 18.0, INK);
    }
}
