//! `dire-dojo measure`, which gives the figures in `docs/performance.md` and `docs/music.md`.
//! It is hidden and unstable: its options and its output may change in any release.

mod frames;
mod music;
#[cfg(test)]
mod tests;
mod tour;

use clap::Subcommand;

use super::{Options, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// Times the frames of each mode, and counts what visits to it leave behind
    Frames(frames::Frames),
    /// Writes each piece of music as a WAV file, and gives its levels
    Music(music::Music),
}

impl Command {
    pub fn run(self, options: &Options) -> Outcome {
        match self {
            Self::Frames(command) => command.run(options),
            Self::Music(command) => command.run(options),
        }
    }
}
