//! The cards around a battle as it is fought.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Id, Rect, Ui, vec2},
};
use kit::{
    Canvas, Layer, Overlay,
    ui::{Button, Pages, Widgets, grouped, icons, paint, theme},
};

use super::{COLOURS, Day, layout::split, odds::Odds, playback::Playback};
use crate::terms::Side;

/// The least height of an entry in the chronicle.
const ENTRY_HEIGHT: f32 = 37.0;

struct Layout {
    armies: [Rect; 2],
    round: Rect,
    buttons: Rect,
    odds: Rect,
    chronicle: Rect,
}

impl Layout {
    fn of(canvas: &Canvas) -> Self {
        if canvas.tall {
            Self {
                armies: [8.0, 266.0].map(|x| canvas.place(x, 8.0, 246.0, 92.0)),
                round: canvas.place(8.0, 111.0, 504.0, 50.0),
                buttons: canvas.place(8.0, 898.0, 504.0, 56.0),
                odds: canvas.place(8.0, 172.0, 504.0, 156.0),
                chronicle: canvas.place(8.0, 726.0, 504.0, 162.0),
            }
        } else if canvas.low {
            Self {
                armies: [8.0, 652.0].map(|x| canvas.place(x, 6.0, 300.0, 84.0)),
                round: canvas.place(318.0, 6.0, 324.0, 50.0),
                buttons: canvas.place(712.0, 102.0, 240.0, 52.0),
                odds: canvas.place(8.0, 404.0, 420.0, 110.0),
                chronicle: canvas.place(438.0, 404.0, 514.0, 110.0),
            }
        } else {
            Self {
                armies: [30.0, 870.0].map(|x| canvas.place(x, 20.0, 380.0, 96.0)),
                round: canvas.place(450.0, 20.0, 380.0, 56.0),
                buttons: canvas.place(1010.0, 132.0, 240.0, 50.0),
                odds: canvas.place(30.0, 530.0, 500.0, 172.0),
                chronicle: canvas.place(550.0, 530.0, 700.0, 172.0),
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        hud.in_set(Layer::Page).run_if(in_state(Day::Fighting)),
    );
}

fn hud(
    mut commands: Commands,
    mut pages: Pages,
    playback: Res<Playback>,
    odds: Res<Odds>,
) -> Result {
    let (layout, battle) = (Layout::of(&pages.canvas), &playback.report.battle);
    let mut ui = pages.open("fight")?;
    for side in Side::BOTH {
        army_card(&mut ui, layout.armies[side], &playback, side);
    }
    let [terrain, weather, scenario] = battle.conditions.each_ref().map(|one| &one.name);
    let round = playback.round().map_or(scenario.clone(), |round| round.name());
    let (room, title) = (ui.card(layout.round), format!("{terrain} · {weather} · {round}"));
    paint::line(ui.painter(), room, Align2::CENTER_CENTER, &title, 21.0, theme::INK);
    odds.card(&mut ui, layout.odds, battle);
    chronicle_card(&mut ui, layout.chronicle, &playback);

    let [skip, pause] = split(layout.buttons, [0.0, 56.0]);
    if Button::new("Skip").icon(icons::SKIP_FORWARD).default_focus(true).at(skip).pressed(&mut ui) {
        commands.set_state(Day::Report);
    }
    if ui.pause_button(pause) {
        commands.set_state(Overlay::Pause);
    }
    Ok(())
}

fn army_card(ui: &mut Ui, card: Rect, playback: &Playback, side: Side) {
    let battle = &playback.report.battle;
    let start = battle.armies[side].men();
    let men = playback.rounds_landed().last().map_or(start, |round| round.men_after(side));
    let (name, below) = ui.card(card).split_top_bottom_at_fraction(0.5);
    let [bar, count] = split(below, [0.0, 76.0]);
    let share =
        ui.ctx().animate_value_with_time(Id::new(side.name()), men as f32 / start as f32, 0.4);
    let painter = ui.painter();
    paint::line(painter, name, Align2::LEFT_CENTER, battle.army_name(side), 24.0, COLOURS[side]);
    paint::bar(painter, bar.shrink2(vec2(0.0, 8.0)), share, COLOURS[side]);
    paint::line(painter, count, Align2::RIGHT_CENTER, &grouped(men), 21.0, theme::INK);
}

fn chronicle_card(ui: &mut Ui, card: Rect, playback: &Playback) {
    let room = ui.card(card);
    paint::line(ui.painter(), room, Align2::LEFT_TOP, "Chronicle", 19.0, theme::INK);
    let entries = playback.report.chronicle(playback.landed());
    let lines = ((room.height() - 26.0) / ENTRY_HEIGHT) as usize;
    let latest = &entries[entries.len().saturating_sub(lines)..];
    let size = vec2(room.width(), (room.height() - 26.0) / lines as f32);
    for (index, entry) in latest.iter().enumerate() {
        let row = Rect::from_min_size(room.min + vec2(0.0, 26.0 + size.y * index as f32), size);
        paint::paragraph(ui.painter(), row, Align2::LEFT_CENTER, &entry.text, 18.0, entry.colour());
    }
}
