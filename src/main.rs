// Naming it is what links Bevy dynamically.
#[cfg(feature = "dev")]
use bevy_dylib as _;

fn main() -> std::process::ExitCode {
    dire_dojo::run()
}
