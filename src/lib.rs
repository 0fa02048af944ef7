//! Dire Dojo: an arena, a mental-arithmetic dojo, dice duels, dungeon maps and medieval battles,
//! and a journey through them all.
//!
//! The game is played, and modded, through its binary. `docs/architecture.md` is a map of the code.

mod built_in;
mod cast;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "view")]
mod game;
#[cfg(feature = "dev")]
mod hot_reload;
#[cfg(feature = "view")]
mod menu;
mod registry;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(target_family = "wasm")]
pub use web::run;
