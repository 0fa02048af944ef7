use std::fs;

use serde_json::Value;

use crate::{Scratch, json, refused, run};

const SAMPLE: &str = "tests/fixtures/muddy-field.ron";
const FATES: [&str; 5] = ["remaining", "killed", "wounded", "captured", "fled"];

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_sample_loads_and_its_means_add_up() {
    assert_eq!(run(&["check", SAMPLE]).code, 0);
    let summary = json(&["battle", SAMPLE, "--runs", "200"]);
    let results = ["attacker_wins", "defender_wins", "indecisive"].map(|key| number(&summary[key]));
    assert_eq!((number(&summary["runs"]), results.iter().sum()), (200.0, 200.0));
    for (side, men) in [("attacker", 8600.0), ("defender", 5500.0)] {
        let total: f64 = FATES.iter().map(|fate| number(&summary[side][fate])).sum();
        assert!((total - men).abs() < 1e-6, "{side}: {total}");
    }
}

#[test]
#[cfg(feature = "view")]
fn play_takes_the_sample_as_far_as_the_window() {
    refused(&["play", "battle", SAMPLE], 2, "no display");
    refused(&["play", "battle", "agincort"], 2, "did you mean `agincourt`?");
}

#[test]
fn a_seed_gives_one_battle_whether_told_or_counted() {
    let told = |seed| run(&["battle", SAMPLE, "--seed", seed]).out;
    assert_eq!(told("4"), told("4"));
    assert_ne!(told("4"), told("5"));
    let counted = &json(&["battle", SAMPLE, "--seed", "4"])["attacker"];
    let row = told("4").lines().find(|line| line.starts_with("All")).unwrap().replace(',', "");
    let row: Vec<f64> = row.split_whitespace().skip(1).map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(row, FATES.map(|fate| number(&counted[fate])));
}

#[test]
fn a_bad_army_is_refused_with_its_line() {
    let (scratch, sample) = (Scratch::new(), fs::read_to_string(SAMPLE).unwrap());
    for (troops, cause) in [
        ("", "this army is empty"),
        (r#""archers": 0"#, "this army is empty"),
        (r#""archer": 10"#, "did you mean `archers`?"),
        (r#""archers": 15"#, "must be a multiple of 10, not 15"),
        (r#""archers": 1000010"#, "must be from 0 to 1,000,000"),
        (r#""archers": -10"#, "must be from 0 to 1,000,000"),
        (r#""archers": 10, "Archers": 20"#, "listed twice"),
    ] {
        let text = sample.replace(r#""pikemen": 1500, "archers": 4000"#, troops);
        let path = scratch.write("bad.ron", text);
        refused(&["battle", &path], 1, cause);
        let problem = &run(&["check", &path, "--json"]).json()["problems"][0];
        assert_eq!(problem["line"], 8, "{problem}");
    }
    refused(&["battle", "missing.ron"], 1, "cannot be read");
    refused(&["battle", SAMPLE, "--runs", "0"], 2, "--runs");
}

#[test]
fn names_match_in_any_letter_case() {
    let (scratch, sample) = (Scratch::new(), fs::read_to_string(SAMPLE).unwrap());
    let text = sample.replace("\"mud\"", "\"MUD\"").replace("archers", "Archers");
    let path = scratch.write("loud.ron", text.replace("High", "high"));
    let told = |path| run(&["battle", path, "--seed", "1"]).out;
    assert_eq!(told(&path), told(SAMPLE));
}

#[test]
fn the_manual_s_examples_make_a_mod_with_a_new_troop() {
    let (scratch, manual) = (Scratch::new(), fs::read_to_string("docs/battle.md").unwrap());
    for example in manual.replace('\r', "").split("```ron\n// ").skip(1) {
        let (path, text) = example.split("```").next().unwrap().split_once('\n').unwrap();
        scratch.write(path, text);
    }
    let ran = run(&["--mod", &scratch.path(""), "battle", "elephants-on-ice"]);
    assert!(ran.code == 0 && ran.out.contains("War elephants"), "{}{}", ran.out, ran.err);
}
