//! The player's settings and their screen.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use bevy_egui::EguiPrimaryContextPass;
use serde::{Deserialize, Serialize};

use super::{
    Layer, Overlay, Pausable,
    overlay::under_settings,
    ui::{Button, Pages, Widgets},
};
use crate::profile::{self, Saved};

#[derive(Resource, Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Of sound effects, in percent.
    pub volume: u8,
    pub reduced_motion: bool,
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 70, reduced_motion: false, full_screen: false }
    }
}

impl Saved for Settings {
    const FILE: &str = "settings.ron";
    const VERSION: u32 = 1;
}

impl Settings {
    /// What to multiply any merely decorative movement by.
    pub fn motion(&self) -> f32 {
        if self.reduced_motion { 0.0 } else { 1.0 }
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(profile::keep::<Settings>)
        .add_systems(Update, apply_window_mode.run_if(resource_changed::<Settings>))
        .add_systems(
            EguiPrimaryContextPass,
            settings_screen.in_set(Layer::Overlay).run_if(in_state(Overlay::Settings)),
        );
}

fn apply_window_mode(
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    // A browser allows full screen only in answer to a gesture, so not at start-up.
    let allowed = !(cfg!(target_family = "wasm") && settings.is_added());
    window.mode = if settings.full_screen && allowed {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

fn settings_screen(
    mut commands: Commands,
    mut pages: Pages,
    settings: Res<Settings>,
    pausable: Query<&Pausable>,
    mut next: ResMut<NextState<Overlay>>,
) -> Result {
    let mut edited = settings.clone();
    pages.overlay("settings")?.dialog(480.0, |ui| {
        ui.title("Settings");
        ui.note(format!("Sound effects: {}%", edited.volume));
        ui.percent_slider(&mut edited.volume);
        ui.note("Motion");
        ui.choice(&mut edited.reduced_motion, [(false, "Full"), (true, "Reduced")]);
        ui.note("Screen");
        ui.choice(&mut edited.full_screen, [(false, "Window"), (true, "Full screen")]);
        ui.add_space(8.0);
        if Button::new("Done").primary().pressed(ui) {
            next.set(under_settings(&pausable));
        }
    });
    if edited != *settings {
        commands.insert_resource(edited);
    }
    Ok(())
}
