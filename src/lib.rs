//! Dire Dojo: an arena, a mental-arithmetic dojo and dice duels.
//!
//! The game is played, and modded, through its binary. `docs/architecture.md` is a map of the code.

mod arena;
mod battle;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod dojo;
mod duel;
mod game;
mod menu;
mod profile;
mod shell;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(target_family = "wasm")]
pub use web::run;
