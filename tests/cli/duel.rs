use serde_json::Value;

use crate::{json, refused};

fn cases(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn commas(numbers: &Value) -> String {
    numbers.to_string().replace(['[', ']'], "")
}

#[test]
fn every_reference_fight_is_reproduced() {
    for fight in cases(include_str!("../fixtures/duel/fights.jsonl")) {
        let dice: Value =
            fight["turns"].as_array().unwrap().iter().map(|turn| turn["dice"].clone()).collect();
        let [hero, monster, rolls] = [&fight["hero"], &fight["monster"], &dice].map(commas);
        assert_eq!(
            json(&["duel", "--hero", &hero, "--monster", &monster, "--rolls", &rolls]),
            fight
        );
    }
}

#[test]
fn the_odds_agree_with_the_reference() {
    for expected in cases(include_str!("../fixtures/duel/odds.jsonl")) {
        let [hero, monster] = [&expected["hero"], &expected["monster"]].map(commas);
        let odds = json(&["duel", "--hero", &hero, "--monster", &monster, "--odds"]);
        for (key, places) in
            [("hero_wins", 12), ("monster_wins", 12), ("both_dead", 12), ("mean_turns", 9)]
        {
            let error = (odds[key].as_f64().unwrap() - expected[key].as_f64().unwrap()).abs();
            assert!(error < 0.1_f64.powi(places), "{key} of {expected}: {odds}");
        }
    }
}

#[test]
fn a_seed_decides_a_fight() {
    assert_eq!(json(&["--seed", "4", "duel"]), json(&["duel", "--seed", "4"]));
    assert_ne!(json(&["--seed", "4", "duel"]), json(&["duel", "--seed", "5"]));
}

#[test]
fn impossible_stats_and_dice_are_refused() {
    refused(&["duel", "--hero", "4,3"], 2, "three whole numbers");
    refused(&["duel", "--hero", "4,3,0"], 2, "Health from 1");
    refused(&["duel", "--hero", "4,3,900", "--odds"], 2, "Health of 30 at most");
    refused(&["duel", "--rolls", "1,2,3,7"], 2, "1 to 6");
    refused(&["duel", "--rolls", "1,2,3"], 2, "four dice a turn");
    refused(
        &["duel", "--hero", "1,6,6", "--monster", "1,6,6", "--rolls", "1,1,1,1"],
        2,
        "before turn 2",
    );
}
