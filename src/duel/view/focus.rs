//! Focus: after the dice land, a right sum rolls one of the hero's again.

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Ui};

use super::{Bout, Proceed, Turn, Visit, dice};
use crate::{
    duel::{
        FocusSettled, FocusWanted,
        fight::{Blow, roll},
    },
    shell::ui::{Button, Widgets, percent},
};

/// Which die the sum is for.
#[derive(Resource)]
struct Staked(usize);

pub fn plugin(app: &mut App) {
    app.add_observer(settle);
}

/// The hero's choices, each with the chance of winning that it leaves.
pub fn choices(ui: &mut Ui, room: Rect, commands: &mut Commands, bout: &Bout, focus: u32) {
    let [dealt, taken] = bout.blows().map_or([0; 2], |blows| blows.map(Blow::damage));
    ui.within(room, |ui| {
        ui.spacing_mut().item_spacing = [8.0, 6.0].into();
        ui.note(format!(
            "You would deal {dealt} and take {taken}. Spend Focus (×{focus}) on a sum to roll a die again?"
        ));
        ui.cells(3, 3, |ui, index| {
            let label = format!("{}: win {}", ["Keep", "Offense", "Defense"][index],
                percent(bout.choices[index])
            );
            let best = index > 0
                && bout.choices.iter().all(|other| *other <= bout.choices[index])
                && bout.choices[index] > bout.choices[0] + 0.005;
            let button = Button::new(&label).centred().selected(best);
            if index == 0 {
                if button.primary().silent().pressed(ui) {
                    commands.write_message(Proceed);
                }
            } else if button.pressed(ui) {
                commands.insert_resource(Staked(index - 1));
                commands.set_state(Turn::Focusing);
                commands.trigger(FocusWanted);
            }
        });
    });
}

fn settle(
    answer: On<FocusSettled>,
    mut commands: Commands,
    staked: Res<Staked>,
    mut bout: ResMut<Bout>,
    mut visit: ResMut<Visit>,
) {
    visit.focus = visit.focus.saturating_sub(1);
    bout.decided = true;
    if let Some((faces, _)) = bout.thrown.as_mut().filter(|_| answer.right) {
        [faces[staked.0]] = roll(&mut visit.rng);
        commands.run_system_cached_with(dice::throw, Some(staked.0));
    }
    commands.set_state(Turn::Rolling);
}
