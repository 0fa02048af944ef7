//! Rebuilds the game when a file is added to a folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // With `dev`, they are read from the disk.
    if std::env::var_os("CARGO_FEATURE_DEV").is_none() {
        for folder in ["assets", "examples", "levels"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
