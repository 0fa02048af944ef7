//! Starts the game in a browser. `?seed=N` in the page's address does what `--seed N` does.

use std::process::ExitCode;

use bevy::app::App;

use crate::{
    game,
    profile::{self, Store},
    shell, table,
};

/// Starts the game once the browser has handed over what was saved.
pub fn run() -> ExitCode {
    wasm_bindgen_futures::spawn_local(async {
        let seed =
            parameter("seed").and_then(|seed| seed.parse().ok()).unwrap_or_else(game::fresh_seed);
        if parameter("view").as_deref() == Some("players") {
            player_view().run();
        } else {
            game::app(game::Loaded::new(Store::open().await, Vec::new()), None, seed).run();
        }
    });
    ExitCode::SUCCESS
}

/// The table's second tab. Its store is connected to nothing.
fn player_view() -> App {
    let mut app = App::new();
    app.add_plugins(shell::engine).insert_resource(Store::default()).add_plugins((
        profile::plugin,
        shell::plugin,
        table::player_tab,
    ));
    app
}

fn parameter(name: &str) -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    web_sys::UrlSearchParams::new_with_str(&query).ok()?.get(name)
}
