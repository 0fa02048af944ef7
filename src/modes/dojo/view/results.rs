//! The end of a climb, and the table of top scores.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};
use kit::{
    Layer,
    asking::{KeepCard, Reading, ShowCard, beside_portrait, card_button, headline},
    ui::{Button, Pages, Widgets, grouped, icons, paint, theme::*},
};
use mode::Ask;

use crate::{
    bout::Bout,
    card,
    scores::{PLACES, Score, Scores},
    staging::{Dojo, Intent, Phase},
};

pub fn plugin(app: &mut App) {
    let ended = in_state(Phase::Defeat)
        .or_else(in_state(Phase::Champion))
        .and_then(in_state(Reading::Closed));
    app.add_systems(EguiPrimaryContextPass, results.in_set(Layer::Page).run_if(ended));
    for phase in [Phase::Beaten, Phase::Missed] {
        app.add_systems(OnEnter(phase), keep_bout);
    }
    let climbed = |bout: Res<Bout>| bout.rung > bout.first_rung;
    let keep_climb = |mut commands: Commands, bout: Res<Bout>| {
        commands.trigger(KeepCard(card::of_climb(&bout)));
    };
    app.add_systems(OnEnter(Phase::Champion), keep_climb.run_if(climbed));
}

/// As soon as the last answer is given, since the player may close the game on reading its verdict.
fn keep_bout(mut commands: Commands, bout: Res<Bout>) {
    if bout.health == 0 || bout.hearts == 0 {
        commands.trigger(KeepCard(card::of_bout(&bout)));
        commands.so_far(bout.outcome());
    }
}

fn results(
    mut commands: Commands,
    mut pages: Pages,
    bout: Res<Bout>,
    scores: Res<Scores>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let (champion, low) = (bout.hearts > 0, pages.canvas.low);
    beside_portrait(&mut pages, "results", |ui| {
        ui.spacing_mut().item_spacing.y = if low { 6.0 } else { GAP };
        ui.title(if champion { "Champion!" } else { "Out of hearts" });
        ui.body(format!("“{}”", bout.speech()));
        let (right, asked) = (bout.right, bout.attempts.len());
        let tally = format!("{right} of {asked} right\nBest streak {}", bout.best_streak);
        headline(ui, &grouped(bout.score), &tally);
        if !bout.trial {
            let ours = scores.running.as_ref().filter(|_| bout.right > 0);
            top_scores(ui, scores.top(&bout.ladder, bout.sums, bout.pace), ours);
        }
        let go = match (champion, bout.trial) {
            (true, _) => "Take a bow",
            (_, true) => "Go on",
            _ => "Continue, from 0 points",
        };
        if Button::new(go).primary().pressed(ui) {
            intents.write(Intent::Proceed);
        }
        let buttons = if champion || bout.trial { 1 } else { 2 };
        ui.cells(buttons, buttons, |ui, button| match button {
            0 if card_button().pressed(ui) => {
                let card = if champion { card::of_climb } else { card::of_bout };
                commands.trigger(ShowCard(card(&bout)));
            }
            1 if Button::new("Leave").pressed(ui) => commands.set_state(Dojo::Choosing),
            _ => {}
        });
    })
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
            "No scores yet with these choices",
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
