//! The card that asks and judges, and the number pad under it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, Rect, Stroke, StrokeKind, Ui},
};

use super::{
    super::{
        bout::{Bout, Verdict},
        staging::Phase,
    },
    answer::{Draft, Key},
    layout::Layout,
};
use crate::{
    content::Picture,
    shell::{
        Layer,
        ui::{Button, Pages, Widgets, grouped, icons, paint, theme::*},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, board.in_set(Layer::Page).run_if(under_way));
}

/// Whether a bout is open and not on one of its closing screens.
pub fn under_way(phase: Option<Res<State<Phase>>>) -> bool {
    phase.is_some_and(|phase| !matches!(**phase, Phase::Defeat | Phase::Champion))
}

fn board(
    mut pages: Pages,
    bout: Res<Bout>,
    phase: Res<State<Phase>>,
    draft: Res<Draft>,
    time: Res<Time>,
    mut keys: MessageWriter<Key>,
) -> Result {
    let layout = Layout::of(&pages.stage);
    let mut ui = pages.open("board")?;
    let lines = Lines { room: ui.card(layout.board), painter: ui.painter().clone() };
    let go = match **phase {
        Phase::Asking if pages.covered() => "Strike",
        Phase::Asking => {
            lines.question(&bout, &draft.text(), time.elapsed_secs().fract() < 0.6);
            "Strike"
        }
        Phase::Greeting => {
            lines.introduction(&bout);
            "Bow"
        }
        _ => {
            lines.verdict(&bout);
            "Go on"
        }
    };
    streak_badge(&lines.painter, layout.board.right_top() + egui::vec2(-36.0, 6.0), bout.streak);
    keys.write_batch(number_pad(&mut ui, layout.pad, *phase == Phase::Asking));
    if Button::new(go).primary().key("Enter").silent().at(layout.go).pressed(&mut ui) {
        keys.write(Key::Enter);
    }
    Ok(())
}

/// The inside of the card, in bands that are measured as fractions of its height.
struct Lines {
    painter: Painter,
    room: Rect,
}

impl Lines {
    fn band(&self, from: f32, to: f32) -> Rect {
        let y = |fraction| egui::lerp(self.room.y_range(), fraction);
        Rect::from_x_y_ranges(self.room.x_range(), y(from)..=y(to))
    }

    fn write(&self, from: f32, to: f32, text: &str, colour: Color32) {
        // The top band keeps clear of the streak's badge.
        let room =
            self.band(from, to).shrink2(egui::vec2(if from < 0.2 { 44.0 } else { 0.0 }, 0.0));
        paint::line(&self.painter, room, Align2::CENTER_CENTER, text, room.height() * 0.8, colour);
    }

    fn introduction(&self, bout: &Bout) {
        let opponent = bout.opponent();
        self.write(0.08, 0.34, &opponent.name, INK);
        self.write(0.36, 0.49, &opponent.title, INDIGO);
        self.write(0.58, 0.74, &opponent.teaches, VERMILION);
        self.write(0.8, 0.91, &format!("Right answers to win: {}", opponent.health), INK);
    }

    fn question(&self, bout: &Bout, draft: &str, caret: bool) {
        self.write(0.04, 0.42, bout.question.as_ref().map_or("", |question| &question.text), INK);
        let slot = self.band(0.46, 0.77);
        let slot = Rect::from_center_size(slot.center(), egui::vec2(230.0, slot.height()));
        self.painter.rect(slot, 10.0, BRIGHT, Stroke::new(4.0, INDIGO), StrokeKind::Inside);
        let text = paint::line(
            &self.painter,
            slot.shrink(14.0),
            Align2::CENTER_CENTER,
            draft,
            46.0,
            INDIGO,
        );
        if caret {
            self.painter.vline(
                text.max.x + 4.0,
                slot.y_range().shrink(15.0),
                Stroke::new(3.0, INDIGO),
            );
        }
        match bout.clock {
            Some(clock) => {
                let left = clock.left.div_duration_f32(clock.allowed);
                let bar = self.band(0.86, 0.95).shrink2(egui::vec2(20.0, 0.0));
                paint::bar(&self.painter, bar, left, if left < 0.25 { VERMILION } else { GOLD });
            }
            None => self.write(0.86, 0.96, "Take your time", INDIGO),
        }
    }

    fn verdict(&self, bout: &Bout) {
        let (Some(question), Some(verdict)) = (&bout.question, bout.verdict) else { return };
        let (answer, colour, headline, detail) = match verdict {
            Verdict::Right { answer, points } => {
                let (headline, detail) = match bout.health {
                    0 if bout.on_last_rung() => ("Beaten!", String::new()),
                    0 => ("Beaten!", format!(", and {} hearts to go on with", bout.hearts)),
                    _ => ("Right!", String::new()),
                };
                let detail = format!("{} points{detail}", grouped(points));
                (answer, MOSS, format!("{} {headline}", icons::CHECK), detail)
            }
            Verdict::Wrong { answer } => {
                let said = format!("You said {answer}").replace('-', "−");
                (question.answer, VERMILION, format!("{} Not quite", icons::X), said)
            }
            Verdict::Late => {
                let headline = format!("{} Out of time", icons::HOURGLASS);
                (question.answer, VERMILION, headline, "The clock has stopped".into())
            }
        };
        self.write(0.04, 0.42, &question.solved(answer), INK);
        self.write(0.5, 0.72, &headline, colour);
        self.write(0.79, 0.91, &detail, INDIGO);
    }
}

fn streak_badge(painter: &Painter, centre: egui::Pos2, streak: u32) {
    if streak >= 2 {
        let star = Rect::from_center_size(centre, egui::Vec2::splat(112.0));
        paint::picture(painter, star, &Picture::built_in("effects/burst.svg"), None);
        let count = star.shrink(24.0).translate(egui::vec2(0.0, -8.0));
        paint::line(painter, count, Align2::CENTER_CENTER, &format!("×{streak}"), 32.0, INK);
        painter.text(
            centre + egui::vec2(0.0, 18.0),
            Align2::CENTER_CENTER,
            "streak",
            font(14.0),
            INK,
        );
    }
}

pub fn number_pad(ui: &mut Ui, rect: Rect, enabled: bool) -> Option<Key> {
    let labels = ["1", "2", "3", "4", "5", icons::BACKSPACE, "6", "7", "8", "9", "0", "−"];
    let mut pressed = None;
    ui.within(rect, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(6.0);
        ui.cells(labels.len(), 6, |ui, index| {
            let button = Button::new(labels[index]).centred().focusable(false).silent();
            if button.enabled(enabled).height(rect.height() / 2.0 - 3.0).pressed(ui) {
                pressed = match labels[index] {
                    icons::BACKSPACE => Some(Key::Erase),
                    "−" => Some(Key::Numeral('-')),
                    digit => digit.chars().next().map(Key::Numeral),
                };
            }
        });
    });
    pressed
}
