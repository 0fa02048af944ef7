//! What the tool in hand would do, and other marks that only the game master sees.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Stroke, StrokeKind};
use content::Picture;
use kit::ui::{paint, theme::*};
use map::{Edge, EdgeAt, ThingKind, sight};

use super::{Selection, screen::Editor, viewport::Viewport};
use crate::tool::{Tool, cell, edge_under, run};

const FEET_A_CELL: f32 = 5.0;
/// A flood of more cells than this is shown by its first cell alone.
const MOST_FLOODED: usize = 3000;

/// `drag` is from where to where the pointer has been pulled, or twice where it hovers.
pub fn show(painter: &Painter, editor: &Editor, drag: Option<(Vec2, Vec2)>) {
    let (view, floor, toolbox) = (&**editor.view, editor.floor(), &editor.table_ui.toolbox);
    number_locks(painter, editor);
    match editor.table_ui.selection {
        Some(Selection::Token(index)) => floor
            .tokens
            .get(index)
            .into_iter()
            .for_each(|token| outline(painter, view, token.area(), GOLD)),
        Some(Selection::Cell(at)) => outline(painter, view, sight::around(at, 0), GOLD),
        None => {}
    }
    let Some((from, to)) = drag else { return };
    let (here, [r, g, b]) = (sight::around(cell(to), 0), toolbox.colour);
    let colour = Color32::from_rgb(r, g, b);
    let tint = |area: IRect, colour: Color32| {
        _ = painter.rect_filled(view.cells(area), 0.0, colour.gamma_multiply(0.65))
    };
    let ghost = |picture: &Picture| {
        let mut faint = painter.clone();
        faint.set_opacity(0.7);
        paint::picture(
            &faint,
            egui::Rect::from_center_size(
                view.cells(here).center(),
                egui::Vec2::splat(view.zoom().min(96.0)),
            ),
            picture,
            None,
        );
        outline(painter, view, here, VERMILION);
    };
    let caption = |text: String| {
        paint::outlined(
            painter,
            view.to_screen(to) - egui::vec2(0.0, 26.0),
            &text,
            18.0,
            INK,
            PAPER,
        )
    };
    match toolbox.tool {
        Tool::Wall | Tool::Door | Tool::Dotted => {
            run(from, to).into_iter().for_each(|at| edge(painter, view, at))
        }
        Tool::Room => {
            let area = IRect::from_corners(cell(from), cell(to));
            tint(area, colour);
            outline(painter, view, area, VERMILION);
            if area != here {
                caption(format!("{} × {}", area.width() + 1, area.height() + 1));
            }
        }
        Tool::Paint | Tool::Fog | Tool::Reveal => {
            let area = sight::around(cell(to), toolbox.brush);
            let shade = match toolbox.tool {
                Tool::Paint => colour,
                Tool::Fog => INDIGO,
                _ => BRIGHT,
            };
            tint(area, shade);
            outline(painter, view, area, VERMILION);
        }
        Tool::Fill | Tool::RevealRoom => {
            // Searching only so far keeps a hover over a vast open floor cheap.
            let budget = std::cell::Cell::new(4 * MOST_FLOODED);
            let spend = || budget.replace(budget.get().saturating_sub(1)) > 0;
            let flooded = toolbox.flood(&floor.cells, cell(to), spend);
            for at in flooded.into_iter().filter(|_| budget.get() > 0) {
                tint(
                    sight::around(at, 0),
                    if toolbox.tool == Tool::Fill { colour } else { BRIGHT },
                );
            }
            outline(painter, view, here, VERMILION);
        }
        Tool::Light => {
            for radius in [toolbox.light.0, toolbox.light.1] {
                painter.circle(
                    view.cells(here).center(),
                    (f32::from(radius) + 0.5) * view.zoom(),
                    GOLD.gamma_multiply(0.15),
                    (1.5, VERMILION),
                );
            }
            ghost(&Picture::built_in("dungeon/torch.svg"));
        }
        Tool::Stairs => ghost(&Picture::built_in(
            if toolbox.stairs_down { ThingKind::StairsDown } else { ThingKind::StairsUp }.picture(),
        )),
        Tool::Token => ghost(&toolbox.figure.picture),
        Tool::Note => ghost(&Picture::built_in("dungeon/note.svg")),
        Tool::Thing => ghost(&Picture::built_in(toolbox.thing.picture())),
        Tool::Play => ghost(&Picture::built_in("dungeon/start.svg")),
        Tool::Ruler => {
            let ends = [from, to].map(|point| view.to_screen(point.floor() + 0.5));
            painter.line_segment(ends, Stroke::new(4.0, VERMILION));
            ends.into_iter().for_each(|end| _ = painter.circle(end, 6.0, GOLD, (2.0, INK)));
            let span = (cell(to) - cell(from)).abs();
            caption(format!(
                "{:.0} ft · {} steps",
                span.as_vec2().length() * FEET_A_CELL,
                span.max_element()
            ));
        }
        Tool::Select | Tool::Eraser => match edge_under(&floor.cells, to) {
            Some(at) if toolbox.tool == Tool::Eraser || floor.cells.edge(at) != Edge::Wall => {
                edge(painter, view, at)
            }
            _ => outline(
                painter,
                view,
                here,
                if toolbox.tool == Tool::Eraser { VERMILION } else { INDIGO },
            ),
        },
    }
}

fn outline(painter: &Painter, view: &Viewport, area: IRect, colour: Color32) {
    painter.rect_stroke(view.cells(area), 3.0, (3.0, colour), StrokeKind::Middle);
}

fn edge(painter: &Painter, view: &Viewport, at: EdgeAt) {
    let ends = [at.cell, at.cell + at.along()].map(|corner| view.to_screen(corner.as_vec2()));
    painter.line_segment(ends, Stroke::new((view.zoom() * 0.16).max(4.0), VERMILION));
}

/// Which key goes with which door.
fn number_locks(painter: &Painter, editor: &Editor) {
    let (view, floor) = (&**editor.view, editor.floor());
    if view.zoom() < 16.0 {
        return;
    }
    let locks = floor.cells.edges_in(view.visible()).filter_map(|(at, edge)| match edge {
        Edge::LockedDoor(number) => Some((at.cell.as_vec2() + at.along().as_vec2() / 2.0, number)),
        _ => None,
    });
    let keys = floor.things.iter().filter_map(|thing| match thing.kind {
        ThingKind::Key(number) => Some((thing.at.as_vec2() + 0.85, number)),
        _ => None,
    });
    for (point, number) in locks.chain(keys) {
        painter.circle(view.to_screen(point), 8.0, VERMILION, (1.5, INK));
        painter.text(view.to_screen(point), Align2::CENTER_CENTER, number, font(12.0), PAPER);
    }
}
