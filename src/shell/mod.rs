//! What every mode stands on: the window, input, art, sound, widgets, and the pause and settings
//! screens. It knows no mode.

mod art;
mod bindings;
mod coach;
mod device;
mod effects;
mod figure;
mod files;
mod input;
mod narration;
mod navigation;
mod overlay;
mod pacing;
mod settings;
mod sound;
mod stage;
mod synth;
mod toast;
pub mod ui;

use bevy::{asset::AssetEventSystems, log::LogPlugin, prelude::*};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

pub use art::{Art, Drawing};
#[allow(unused_imports)]
pub use coach::Moment;
#[allow(unused_imports)]
pub use device::{Controls, Device};
pub use effects::{Burst, Particle, Popup};
pub use figure::{Backdrop, Figure, Jolt, shadow};
pub use files::{FileType, Files, OpenedFile, Unsaved};
pub use input::{Action, Actions, Typed, pressed};
#[allow(unused_imports)]
pub use narration::Narrate;
pub use overlay::{Leave, Overlay, Pausable};
pub use settings::Settings;
pub use sound::{PlaySound, Sound};
pub use stage::{Lens, Shake, Stage, Viewpoint};
pub use toast::Toast;

/// The order of a frame's work in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Turns actions into intents. It does not run under the pause or settings screen.
    Input,
    Rules,
    /// Turns what the rules did into sprites, effects and sounds.
    View,
    Animate,
}

/// The order in which egui paints, from the bottom up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// Labels that belong to things in the world.
    World,
    Page,
    Overlay,
    Toast,
}

/// Bevy's own plugins, set up for this game.
pub fn engine(app: &mut App) {
    let window = Window {
        title: "Dire Dojo".into(),
        name: Some("dire-dojo".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 320.0,
            ..default()
        },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    app.add_plugins((
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: false,
                ..default()
            })
            .set(LogPlugin { filter: "warn,wgpu=error,dire_dojo=info".into(), ..default() }),
        EguiPlugin::default(),
    ));
    // Otherwise new glyphs may reach the GPU a frame after the text that uses them.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (input::plugin, device::plugin, pacing::plugin, navigation::plugin, narration::plugin),
        (stage::plugin, art::plugin, figure::plugin, effects::plugin, ui::plugin),
        (sound::plugin, files::plugin, overlay::plugin, settings::plugin, toast::plugin),
    ));
    let input = Frame::Input.run_if(in_state(Overlay::None));
    app.configure_sets(Update, (input, Frame::Rules, Frame::View, Frame::Animate).chain());
    let layers = (Layer::World, Layer::Page, Layer::Overlay, Layer::Toast);
    app.configure_sets(EguiPrimaryContextPass, layers.chain());
}

/// The plugin that logs each entry into a value of `S`. The end-to-end tests wait for these lines.
pub fn announce<S: States>(app: &mut App) {
    app.add_systems(Last, |mut transitions: MessageReader<StateTransitionEvent<S>>| {
        for entered in transitions.read().filter_map(|transition| transition.entered.as_ref()) {
            info!("entered {}::{entered:?}", ShortName::of::<S>());
        }
    });
}
