//! Aids for tests and measurements, which no player needs. They are in the game only with its
//! `devtools` feature.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it holds no rules")]

#[cfg(not(target_family = "wasm"))]
mod frame_player;
mod probe;
#[cfg(not(target_family = "wasm"))]
mod scripted_input;

#[cfg(not(target_family = "wasm"))]
pub use frame_player::{FramePlayer, Stop};
pub use probe::{Probe, plugin};
