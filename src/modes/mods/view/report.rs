//! Problems as the game shows them, and the notice of a broken save, which lies over any screen.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Rect, Stroke, TextFormat, Ui, text::LayoutJob, vec2},
};
use content::{Content, Problem, Severity};
use kit::{
    Layer,
    ui::{Button, Pages, Widgets, icons, paint, requoted, theme},
};

use super::form::{group, slip};

/// How many characters of a line are shown on each side of the spot.
const CONTEXT: usize = 60;

/// What was wrong with the last save of a mod. It shows until it is mended or dismissed.
#[derive(Resource, Default)]
pub struct Faults(pub Vec<Problem>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Faults>()
        .add_systems(PostUpdate, forget_mended.run_if(resource_changed::<Content>))
        .add_systems(EguiPrimaryContextPass, notice.in_set(Layer::Toast));
}

/// The place, the line with its spot underlined, and the cause.
pub fn describe(ui: &mut Ui, problem: &Problem) {
    group(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let file = &problem.file;
        match problem.quoted_parts() {
            Some(parts) => {
                ui.note(format!("{file}, line {}, column {}", problem.line, problem.column));
                slip(ui, quotation(parts));
            }
            None => ui.note(file),
        }
        let kind = match problem.severity {
            Severity::Error => "Error",
            Severity::Warning => "Warning",
        };
        ui.body(requoted(&format!("{kind}: {}", problem.message)));
    });
}

fn quotation([before, spot, after]: [&str; 3]) -> LayoutJob {
    let before = before.trim_start();
    let before = &before[before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at)..];
    let start = |text: &str, length| text.chars().take(length).collect::<String>();
    let plain = TextFormat::simple(theme::font(17.0), theme::INK);
    let underline = Stroke::new(3.0, theme::VERMILION);
    let marked = TextFormat { color: theme::VERMILION, underline, ..plain.clone() };
    let mut job = LayoutJob::default();
    job.append(before, 0.0, plain.clone());
    job.append(&if spot.is_empty() { "  ".into() } else { start(spot, 2 * CONTEXT) }, 0.0, marked);
    job.append(&start(after, CONTEXT), 0.0, plain);
    job
}

fn forget_mended(mut faults: ResMut<Faults>, content: Res<Content>) {
    faults.0.retain(|fault| content.problems.contains(fault));
}

fn notice(mut pages: Pages, mut faults: ResMut<Faults>) -> Result {
    let Some(first) = faults.0.first() else { return Ok(()) };
    let (screen, mut dismissed) = (pages.canvas.rect().shrink(14.0), false);
    // The top left has nothing that a bout cannot go on without.
    let area = egui::Area::new("faults".into()).fixed_pos(screen.min + vec2(0.0, 90.0));
    area.show(pages.painter()?.ctx(), |ui| {
        let paper = ui.painter().add(egui::Shape::Noop);
        let card = egui::Frame::new().inner_margin(14.0).show(ui, |ui| {
            ui.set_width(screen.width().min(560.0) - 28.0);
            let head = ui.strip(40.0);
            let (words, close) = head.split_left_right_at_x(head.max.x - 46.0);
            let heading = format!("{}  That save has a problem", icons::WARNING);
            let left = egui::Align2::LEFT_CENTER;
            paint::line(ui.painter(), words, left, &heading, 22.0, theme::VERMILION);
            let close = Rect::from_center_size(close.center(), vec2(46.0, 46.0));
            dismissed = Button::new(icons::X).centred().focusable(false).at(close).pressed(ui);
            describe(ui, first);
            if let more @ 1.. = faults.0.len() - 1 {
                ui.note(format!("And {more} more."));
            }
            if faults.0.iter().any(|fault| fault.severity == Severity::Error) {
                ui.note("The last good version is still in play.");
            }
        });
        ui.painter().set(paper, paint::panel_shape(card.response.rect, theme::PAPER));
    });
    if dismissed {
        faults.0.clear();
    }
    Ok(())
}
