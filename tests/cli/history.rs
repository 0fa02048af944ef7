//! The battle model against history, on the battles that it was tuned on and on those held out.

use std::fs;

use crate::json;

/// At this many runs, a share is off by half a point or less, two times in three.
const RUNS: f64 = 10_000.0;

/// The percentages of runs that history's winner wins and loses.
fn shares(battle: &str, attacker_won: bool) -> [f64; 2] {
    // The manual's figures are from seed 1, so these are a second sample.
    let summary = json(&["battle", battle, "--runs", &RUNS.to_string(), "--seed", "2"]);
    let [attacker, defender] =
        ["attacker_wins", "defender_wins"].map(|key| summary[key].as_f64().unwrap() * 100.0 / RUNS);
    if attacker_won { [attacker, defender] } else { [defender, attacker] }
}

/// Holds each battle to its row in the manual, and gives those whose winner is not the favourite.
fn misses(battles: impl IntoIterator<Item = (String, bool)>) -> Vec<String> {
    let manual = fs::read_to_string("docs/battle.md").unwrap();
    let mut misses = Vec::new();
    for (battle, attacker_won) in battles {
        let text = fs::read_to_string(&battle).unwrap();
        let name = text.split("name: \"").nth(1).unwrap().split('"').next().unwrap();
        let row = manual.lines().find(|row| row.starts_with(&format!("| {name}")));
        let cells = row.unwrap_or_else(|| panic!("the manual lacks {name}")).split('|');
        let stated = cells.filter_map(|cell| cell.trim().strip_suffix('%')?.parse::<f64>().ok());
        let (stated, found) = (stated.collect::<Vec<_>>(), shares(&battle, attacker_won));
        // Three standard errors of the difference of two samples, and the manual's rounding.
        let agree = [0, 1].iter().all(|&side| (stated[side] - found[side]).abs() < 2.7);
        assert!(agree, "{name}: the manual says {stated:?}, but it is {found:?}");
        misses.extend((found[0] <= found[1]).then(|| name.into()));
    }
    misses.sort();
    misses
}

/// Each file's first line says who won.
fn fixtures(folder: &str) -> Vec<(String, bool)> {
    let files = fs::read_dir(format!("tests/fixtures/battles/{folder}")).unwrap();
    let paths = files.map(|file| file.unwrap().path().to_str().unwrap().to_owned());
    let attacker_won = |path: &str| match fs::read_to_string(path).unwrap().split('.').next() {
        Some("// The attacker won") => true,
        Some("// The defender won") => false,
        _ => panic!("{path} does not say who won"),
    };
    paths.map(|path| (path.clone(), attacker_won(&path))).collect()
}

#[test]
fn the_winner_is_the_favourite_in_all_eight_built_in_battles() {
    let attackers = ["hastings", "hattin", "mohi", "grunwald"].map(|id| (id, true));
    let defenders = ["bannockburn", "crecy", "agincourt", "castillon"].map(|id| (id, false));
    let battles = attackers.into_iter().chain(defenders);
    assert_eq!(misses(battles.map(|(id, won)| (format!("levels/battles/{id}.ron"), won))), [""; 0]);
}

#[test]
fn the_winner_is_the_favourite_in_15_of_the_20_other_tuned_battles() {
    let battles = fixtures("tuned");
    assert_eq!(battles.len(), 20);
    let expected =
        ["Aljubarrota 1385", "Arsuf 1191", "Morgarten 1315", "Muret 1213", "Verneuil 1424"];
    assert_eq!(misses(battles), expected);
}

#[test]
fn the_winner_is_the_favourite_in_9_of_the_12_held_out_battles() {
    let battles = fixtures("held-out");
    assert_eq!(battles.len(), 12);
    assert_eq!(misses(battles), ["Las Navas de Tolosa 1212", "Lewes 1264", "Sempach 1386"]);
}
