//! Asks before something is given up that cannot be had back.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use mode::Scoped;

use super::{Button, Pages, Widgets, double_click};
use crate::{Layer, Narrate, Overlay};

/// Shows a question over the screen, with [`Self::ask`].
#[derive(Resource)]
pub struct Confirm {
    pub title: String,
    pub body: String,
    /// The labels of the button that changes nothing, and of the one that goes ahead.
    pub answers: [&'static str; 2],
}

#[derive(Resource)]
struct Pending {
    then: Option<Box<dyn FnOnce(&mut World) + Send + Sync>>,
    /// Whether the click that brought the question was on the right of the screen.
    from_right: Option<bool>,
}

impl Confirm {
    pub fn ask(
        self,
        commands: &mut Commands,
        then: impl FnOnce(&mut World) + Send + Sync + 'static,
    ) {
        commands.trigger(Narrate(format!("{} {}", self.title, self.body)));
        commands.insert_during(Overlay::Confirm, self);
        commands.insert_during(
            Overlay::Confirm,
            Pending { then: Some(Box::new(then)), from_right: None },
        );
        commands.set_state(Overlay::Confirm);
    }
}

pub fn plugin(app: &mut App) {
    let screen = screen.in_set(Layer::Overlay).run_if(in_state(Overlay::Confirm));
    app.add_systems(EguiPrimaryContextPass, screen);
}

fn screen(
    mut commands: Commands,
    mut pages: Pages,
    question: Res<Confirm>,
    mut pending: ResMut<Pending>,
) -> Result {
    let mut ui = pages.overlay("confirm")?;
    let middle = ui.max_rect().center().x;
    let on_right = || double_click::last(ui.ctx()).is_some_and(|click| click.x > middle);
    // The button that goes ahead is never where that click landed.
    let ahead = usize::from(!*pending.from_right.get_or_insert_with(on_right));
    ui.dialog(500.0, |ui| {
        ui.title(&question.title);
        ui.body(&question.body);
        ui.cells(2, 2, |ui, index| {
            let [stay, go] = question.answers.map(|label| Button::new(label).centred());
            if (if index == ahead { go } else { stay.primary() }).pressed(ui) {
                commands.set_state(Overlay::None);
                pending
                    .then
                    .take_if(|_| index == ahead)
                    .into_iter()
                    .for_each(|then| commands.queue(then));
            }
        });
    });
    Ok(())
}
