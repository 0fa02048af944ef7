//! Reads `levels/` and `assets/` again whenever a file in them is saved.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use content::built_in::{self, FOLDERS, checkout};
use kit::{Frame, Reloaded};
use mods::{Faults, ModManager};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps. They are over once the disk has been quiet for this long.
const QUIET: Duration = Duration::from_millis(60);

#[derive(Resource)]
struct Watch {
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, watch).add_systems(Update, reload.before(Frame::Input));
}

fn watch(mut commands: Commands, alarm: If<Res<EventLoopProxyWrapper>>) -> Result {
    let last_change = Arc::new(Mutex::new(None));
    let (noted, alarm) = (last_change.clone(), (***alarm).clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Reading a file is an event too.
        if event.is_ok_and(|event| !event.kind.is_access())
            && let Ok(mut last_change) = noted.lock()
        {
            *last_change = Some(Instant::now());
            // A still screen has few frames.
            _ = alarm.send_event(WinitUserEvent::WakeUp);
        }
    })?;
    for folder in FOLDERS {
        watcher.watch(&checkout::path(folder), RecursiveMode::Recursive)?;
    }
    commands.insert_resource(Watch { last_change, _watcher: watcher });
    Ok(())
}

fn reload(
    mut commands: Commands,
    watch: If<Res<Watch>>,
    mut manager: ModManager,
    mut faults: ResMut<Faults>,
) {
    let is_due = watch.last_change.lock().is_ok_and(|mut last_change| {
        if last_change.is_some() {
            commands.write_message(RequestRedraw);
        }
        last_change.take_if(|last| last.elapsed() >= QUIET).is_some()
    });
    let paths = if is_due { built_in::install(checkout::files()) } else { return };
    if paths.is_empty() {
        return;
    }
    let before = manager.apply();
    let problems = manager.content.problems.iter();
    faults.0 = problems.filter(|problem| problem.file.starts_with("levels/")).cloned().collect();
    faults.0.iter().for_each(|problem| warn!("{problem}"));
    info!("reloaded {}", paths.join(", "));
    commands.trigger(Reloaded { paths, before });
}
