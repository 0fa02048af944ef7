//! Dire Dojo: an arena, a mental-arithmetic dojo and dice duels.
//!
//! The game is played, and modded, through its binary. `docs/architecture.md` is a map of the code.

// The browser build has no command line. The native build is the judge of what is unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod arena;
mod battle;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod bench;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod crawl;
mod dojo;
mod duel;
mod game;
mod journey;
mod map;
mod menu;
mod mods;
mod practice;
mod profile;
mod shell;
mod table;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(target_family = "wasm")]
pub use web::run;
