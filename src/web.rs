//! Starts the game in a browser. `?seed=N` in the page's address does what `--seed N` does.

use std::process::ExitCode;

use crate::{game, profile::Store};

/// Starts the game once the browser has handed over what was saved.
pub fn run() -> ExitCode {
    wasm_bindgen_futures::spawn_local(async {
        let seed =
            parameter("seed").and_then(|seed| seed.parse().ok()).unwrap_or_else(game::fresh_seed);
        game::app(game::load_content(&[]), Store::open().await, None, seed).run();
    });
    ExitCode::SUCCESS
}

fn parameter(name: &str) -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    web_sys::UrlSearchParams::new_with_str(&query).ok()?.get(name)
}
