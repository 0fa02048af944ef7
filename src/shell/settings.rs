//! The player's settings and their screen.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use bevy_egui::EguiPrimaryContextPass;
use serde::{Deserialize, Serialize};

use super::{
    Layer, Overlay, Pausable,
    bindings::Bindings,
    overlay::under_settings,
    ui::{Button, Pages, Widgets},
};
use crate::profile::{self, Saved};

#[derive(Resource, Serialize, Deserialize, Clone, PartialEq, Debug)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Of sound effects, in percent.
    pub volume: u8,
    /// In percent.
    pub music: u8,
    /// In percent, of the size that suits the window.
    pub interface_size: u8,
    pub reduced_motion: bool,
    pub full_screen: bool,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            music: 50,
            interface_size: 100,
            reduced_motion: false,
            full_screen: false,
            bindings: default(),
        }
    }
}

impl Saved for Settings {
    const FILE: &str = "settings.ron";
    const VERSION: u32 = 2;
    const SHARED: bool = true;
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
        ui.note(format!("Music: {}%", edited.music));
        ui.percent_slider(&mut edited.music);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Store;

    fn opened(fixture: &str) -> Settings {
        let mut app = App::new();
        app.insert_resource(Store::open(Some(format!("tests/fixtures/{fixture}").into())))
            .add_plugins((profile::plugin, profile::keep::<Settings>));
        app.world().resource::<Settings>().clone()
    }

    #[test]
    fn settings_of_format_1_open_with_defaults_for_the_rest() {
        let kept = Settings { volume: 40, reduced_motion: true, full_screen: true, ..default() };
        assert_eq!(opened("profile-1"), kept);
    }
}
