//! The live forecast and its card.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id, Rect, Ui, vec2};
use kit::{
    Frame,
    ui::{Widgets, grouped, paint, percent, theme},
};
use mode::InitScoped;

use super::{Battlefield, COLOURS, Draft, Redrawn, council::Council};
use crate::{Battle, forecast::Forecast, quest::OURS, terms::Side};

const RUNS: u32 = 10_000;
/// Few enough to go unnoticed in a browser on a phone.
const BATTLES_A_FRAME: usize = 250;
/// The same luck for every forecast, so that the odds move only when the battle does.
const SEED: u64 = 0;

#[derive(Resource, Default)]
pub struct Odds {
    /// There is none while an army is empty.
    forecast: Option<Forecast>,
    /// Whether the player leads one of the armies.
    partisan: bool,
}

pub fn plugin(app: &mut App) {
    app.init_until::<Odds>(Battlefield::Closed)
        .add_observer(start_again)
        .add_systems(Update, refine.in_set(Frame::View).run_if(in_state(Battlefield::Open)));
}

fn start_again(
    _: On<Redrawn>,
    draft: Res<Draft>,
    council: Option<Res<Council>>,
    mut odds: ResMut<Odds>,
) {
    odds.partisan = council.is_some();
    odds.forecast = draft.battle.is_manned().then(|| Forecast::new(&draft.battle, RUNS, SEED));
}

fn refine(mut odds: ResMut<Odds>) {
    if let Some(forecast) = &mut odds.forecast {
        forecast.advance(BATTLES_A_FRAME);
    }
}

impl Odds {
    pub fn card(&self, ui: &mut Ui, card: Rect, battle: &Battle) {
        let room = ui.card(card);
        let (painter, left) = (ui.painter(), Align2::LEFT_CENTER);
        let Some(forecast) = &self.forecast else {
            let plea = "Each army needs some troops.";
            paint::paragraph(painter, room, Align2::CENTER_CENTER, plea, 20.0, theme::VERMILION);
            return;
        };
        let row = |top, height| {
            Rect::from_min_size(room.min + vec2(0.0, top), vec2(room.width(), height))
        };
        let [attacker, nobody, defender] = forecast.victories.shares();
        let (heading, aside) = row(0.0, 24.0).split_left_right_at_fraction(0.65);
        let nickname = |side| self.partisan.then_some(if side == OURS { "You" } else { "Enemy" });
        let title = match self.partisan {
            true => format!("Forecast: you win {}", percent([attacker, defender][OURS])),
            false => format!("Forecast, {} battles", grouped(forecast.runs)),
        };
        paint::line(painter, heading, left, &title, 19.0, theme::INK);
        let drawn = format!("{} indecisive", percent(nobody));
        paint::line(painter, aside, Align2::RIGHT_CENTER, &drawn, 15.0, theme::FADED);
        let parts =
            [(attacker, Some(Side::Attacker)), (nobody, None), (defender, Some(Side::Defender))];
        let shares = parts.map(|(share, side)| {
            let colour = side.map_or(theme::SHADE, |side| COLOURS[side]);
            let eased = ui.ctx().animate_value_with_time(Id::new(colour), share as f32, 0.25);
            // The favourite is named, so that the bar can be read without its colours.
            let name = side.filter(|_| share >= 0.45);
            let name = name.map_or("", |side| nickname(side).unwrap_or(side.name()));
            (eased, colour, format!("{name} {}", percent(share)).trim().into())
        });
        paint::shares(painter, row(29.0, 30.0), &shares);

        let lines = ((room.height() - 63.0) / 22.0).floor().clamp(1.0, 3.0);
        let (influences, pitch) = (forecast.influences(), (room.height() - 63.0) / lines);
        for (index, influence) in influences.iter().take(lines as usize).enumerate() {
            let room = row(63.0 + pitch * index as f32, pitch);
            let text = match nickname(influence.favours) {
                Some(army) => influence.sentence_naming(army, battle),
                None => influence.sentence(battle),
            };
            paint::line(painter, room, left, &text, 17.0, COLOURS[influence.favours]);
        }
        if influences.is_empty() {
            let text = "No one factor tips the balance.";
            paint::line(painter, row(63.0, pitch), left, text, 17.0, theme::FADED);
        }
    }
}
