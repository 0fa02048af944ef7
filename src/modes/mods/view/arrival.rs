//! What comes in from outside: by a dialog, a drop or a link.

use bevy::prelude::*;
use content::{Mod, PictureError, Problem, fold};
use kit::{FileType, Files, Toast};

use super::platform;
use crate::{
    library::{Home, ModManager},
    own_file::{self, NotAMod, OwnFile},
};

const MOD_FILE: FileType =
    FileType { name: "Mods", extensions: &["ron", "zip", "txt"], max_bytes: 96 << 20 };

/// A mod to keep, or the reason why there is none.
#[derive(Event)]
pub struct Arrived(pub Result<Mod, Problem>);

/// A picture has been dropped on the game, or chosen for the workshop.
#[derive(Event)]
pub struct PictureArrived {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Something has arrived that the Mods screen should show, as soon as no mode is in the way.
#[derive(Resource)]
pub enum PendingArrival {
    Added(Home),
    /// Nothing of it is kept yet.
    Link(Result<Mod, Problem>),
    Own(OwnFile),
}

pub fn plugin(app: &mut App) {
    app.add_observer(keep).add_systems(Update, remind);
}

/// Nothing may cut into a bout, but whoever opened a link is waiting for something to happen.
fn remind(
    mut commands: Commands,
    pending: Option<Res<PendingArrival>>,
    mut frames_waited: Local<u32>,
) {
    let is_waiting = pending.is_some_and(|pending| !matches!(*pending, PendingArrival::Added(_)));
    *frames_waited = if is_waiting { frames_waited.saturating_add(1) } else { 0 };
    if *frames_waited == 8 {
        commands.trigger(Toast("That will open when you go back to the title screen.".into()));
    }
}

/// Asks for a zip or a lone file.
pub fn choose_file(files: &Files) {
    files.open(MOD_FILE, |world, file| {
        world.trigger(Arrived(platform::opened(file)));
        Ok(())
    });
}

/// Anything can be dropped, and a file that is plainly no mod should not be kept as a broken one.
pub fn check_name(name: &str) -> Result<(), Problem> {
    let folded = fold(name);
    let ending = folded.rsplit('.').next().unwrap_or_default();
    match ending {
        _ if MOD_FILE.extensions.contains(&ending) => Ok(()),
        "rtf" | "doc" | "docx" | "odt" | "pages" => Err("save this as plain text, named NAME.ron"),
        _ if let Some(error) = PictureError::of_name(name) => {
            return Err(Problem::in_file(name, error.to_string()));
        }
        _ => Err("a mod is a folder, a .zip or a .ron file"),
    }
    .map_err(|advice| Problem::in_file(name, advice.into()))
}

fn keep(arrived: On<Arrived>, mut commands: Commands, mut manager: ModManager) {
    let new = match &arrived.0 {
        Ok(new) => new.refusal().map_or(Ok(new), Err),
        Err(problem) => Err(problem),
    };
    let new = match new {
        Ok(new) => new,
        Err(problem) => return commands.trigger(Toast(format!("Not added. {problem}"))),
    };
    match own_file::recognise(new) {
        Some(NotAMod::Link(linked)) => {
            return commands.insert_resource(PendingArrival::Link(linked));
        }
        Some(NotAMod::Own(file)) => return commands.insert_resource(PendingArrival::Own(file)),
        Some(NotAMod::Refused(problem)) => {
            return commands.trigger(Toast(format!("Not added. {problem}")));
        }
        None => {}
    }
    if let Some(problem) = manager.objection_to(new) {
        return commands
            .trigger(Toast(format!("Not updated, so the last good version stays. {problem}")));
    }
    let (home, known) = manager.add(new.clone());
    manager.apply();
    let broken = manager.content.first_error_in(new).is_some();
    commands.trigger(Toast(format!(
        "{} {}{}",
        if known { "Updated" } else { "Added" },
        new.name(),
        if broken { ", but some of it has errors" } else { "" }
    )));
    commands.insert_resource(PendingArrival::Added(home));
}
