//! The whole game, stepped with no window.

use std::collections::BTreeSet;

use bevy::prelude::*;
use devtools::FramePlayer;
use kit::Particle;
use saves::Store;

use super::tour::stops;
use crate::{
    game::{self, Loaded},
    registry::MODES,
};

/// Those of our own crates. Bevy adds some of its own as it goes.
fn resources(world: &World) -> BTreeSet<String> {
    let names = world.iter_resources().map(|(info, _)| info.name().to_string());
    names.filter(|name| name.starts_with("dire_")).collect()
}

#[test]
fn no_mode_leaves_its_sparks_or_its_resources_behind() {
    crate::built_in::install();
    let folder = tempfile::tempdir().unwrap();
    let loaded = Loaded::new(Store::open(Some(folder.path().into())), Vec::new());
    let stops = stops(&loaded.content).unwrap();
    assert_eq!(stops.len(), MODES.len(), "a new mode needs a stop on the tour");
    let mut player = FramePlayer::new(game::app_on(kit::headless, loaded, None, 1)).unwrap();
    let at_title = resources(player.app.world());
    for stop in &stops {
        player.enter(stop, true).unwrap();
        assert!(resources(player.app.world()).difference(&at_title).count() > 1, "{}", stop.name);
        let lasting = Particle { seconds: 600.0, ..Particle::default() };
        let spark = player.app.world_mut().spawn(lasting).id();
        player.leave(stop).unwrap();
        assert!(player.app.world().get_entity(spark).is_err(), "{}", stop.name);
        assert_eq!(resources(player.app.world()), at_title, "{}", stop.name);
    }
}
