//! Content for tests.

use std::path::PathBuf;

use crate::{
    Content, Kinds, Mod,
    built_in::checkout,
    source::{File, Files},
};

/// The built-in content of the kinds that `register` adds, under a mod of `(path, text)` files.
pub fn load(register: fn(&mut Kinds), files: &[(&str, &str)]) -> Content {
    let file =
        |(path, text): &(&str, &str)| File::new(path.to_string(), path, text.as_bytes().into());
    let layer = Files { ron: files.iter().map(file).collect(), ..Files::default() };
    load_mods(register, &[layer.into()])
}

/// Like [`load`], under whole mods.
pub fn load_mods(register: fn(&mut Kinds), mods: &[Mod]) -> Content {
    let mut kinds = Kinds::default();
    register(&mut kinds);
    let mut content = kinds.load(mods);
    // The other modes' files are of unknown kinds here.
    content.problems.retain(|problem| !problem.message.contains("is not a kind of content"));
    content
}

/// Where a file or folder of `tests/fixtures/` is.
pub fn fixture(name: &str) -> PathBuf {
    checkout::path("tests/fixtures").join(name)
}

/// Settings for a quick property test that tries the same cases every time.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}
