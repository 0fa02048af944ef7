use serde_json::json;

use crate::{Scratch, json, refused};

#[test]
fn a_new_mod_is_sound_and_playable_and_never_replaces_anything() {
    let scratch = Scratch::new();
    let folder = scratch.path("Tante Zoë (7b)");
    let made = json(&["new", "mod", &folder]);
    assert_eq!(made["opponent"], "tante-zoë-7b");
    assert_eq!(json(&["check", &folder]), json!({"problems": []}));
    let drawn = json(&["dojo", "tante-zoë-7b", "--count", "4", "--mod", &folder]);
    assert_eq!(drawn["questions"].as_array().unwrap().len(), 4);
    refused(&["new", "mod", &folder], 2, "is there already");
}
