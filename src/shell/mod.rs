//! What every mode stands on: the window, input, art, sound, widgets, and the pause and settings
//! screens. It knows no mode.

mod art;
mod bindings;
mod coach;
mod device;
mod easel;
mod effects;
mod engine;
mod figure;
mod files;
mod idle;
mod input;
mod music;
mod narration;
mod navigation;
mod overlay;
mod pacing;
mod probe;
#[cfg(not(target_family = "wasm"))]
mod puppet;
mod rebinding;
mod settings;
mod sound;
mod speller;
mod stage;
mod studio;
mod synth;
mod thumbs;
mod toast;
pub mod ui;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use art::{Art, Drawing};
pub use coach::{Lesson, Moment, Prompt, prompts};
pub use device::{Controls, Device};
pub use effects::{Burst, Particle, Popup, clear_effects};
pub use engine::engine;
#[cfg(not(target_family = "wasm"))]
pub use engine::native::headless;
pub use figure::{Backdrop, Figure, Jolt, shadow};
#[cfg(target_family = "wasm")]
pub use files::Answer;
pub use files::{FileType, Files, OpenedFile, Unsaved, safe_name};
pub use idle::allow_rest;
pub use input::{Action, Actions, Typed, pressed};
pub use music::{AddMusic, Jukebox, Tune};
pub use narration::Narrate;
pub use overlay::{Leave, Overlay, Pausable};
pub use probe::Probe;
pub use settings::Settings;
pub use sound::{PlaySound, Sound};
pub use stage::{Lens, Roomy, Shake, Stage, Viewpoint};
pub use thumbs::Thumbs;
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

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (input::plugin, device::plugin, pacing::plugin, navigation::plugin, narration::plugin),
        (thumbs::plugin, speller::plugin, rebinding::plugin, probe::plugin),
        (stage::plugin, art::plugin, coach::plugin, figure::plugin, effects::plugin, ui::plugin),
        (sound::plugin, files::plugin, overlay::plugin, settings::plugin, toast::plugin),
        (music::plugin, idle::plugin),
    ));
    let input = Frame::Input.run_if(in_state(Overlay::None));
    app.configure_sets(Update, (input, Frame::Rules, Frame::View, Frame::Animate).chain());
    let layers = (Layer::World, Layer::Page, Layer::Overlay, Layer::Toast);
    app.configure_sets(EguiPrimaryContextPass, layers.chain());
}

/// The entry into a value of any state, named as in `Menu::Title`.
#[derive(Message)]
pub struct Entered(pub String);

/// The plugin that logs each entry into a value of `S`. The end-to-end tests wait for these lines.
pub fn announce<S: States>(app: &mut App) {
    let relay = |mut transitions: MessageReader<StateTransitionEvent<S>>,
                 mut entries: MessageWriter<Entered>| {
        for entered in transitions.read().filter_map(|transition| transition.entered.as_ref()) {
            let name = format!("{}::{entered:?}", ShortName::of::<S>());
            info!("entered {name}");
            entries.write(Entered(name));
        }
    };
    app.add_message::<Entered>().add_systems(Last, relay);
}
