use crate::{Scratch, json, refused, run};

const REPLAY: &str = "tests/fixtures/replay-1.ron";

#[test]
fn the_hash_depends_on_the_seed_and_not_on_the_threads() {
    let hash = |seed, threads| {
        let census = json(&[
            "arena",
            "--creatures",
            "6000",
            "--ticks",
            "120",
            "--seed",
            seed,
            "--threads",
            threads,
        ]);
        assert!(
            census["creatures"] == 6000 && census["defeats"].as_u64().unwrap() > 100,
            "{census}"
        );
        census["hash"].clone()
    };
    assert_eq!(hash("1", "1"), hash("1", "2"));
    assert_eq!(hash("1", "1"), hash("1", "5"));
    assert_ne!(hash("1", "1"), hash("2", "1"));
}

#[test]
fn the_number_of_creatures_has_limits() {
    refused(&["arena", "--creatures", "1000001"], 2, "1 to 1,000,000 creatures");
    refused(&["arena", "--creatures", "0"], 2, "1 to 1,000,000 creatures");
    for few in [1, 2, 7] {
        assert_eq!(
            json(&["arena", "--creatures", &few.to_string(), "--ticks", "5", "--seed", "1"])["creatures"],
            few
        );
    }
}

#[test]
fn the_field_is_still_alive_after_half_an_hour() {
    let radius = &json(&["arena", "--ticks", "108000", "--seed", "1"])["radius"];
    let [median, max] = ["median", "max"].map(|key| radius[key].as_f64().unwrap());
    assert!(median <= 22.0 && max > 60.0, "{radius}");
}

#[test]
fn timing_a_dire_hit_beats_pressing_it_blindly() {
    let felled = |player| {
        let args = ["arena", "--player", player, "--runs", "36", "--ticks", "14400", "--seed", "1"];
        let trials = json(&args);
        trials["upsets"].as_f64().unwrap() / trials["strikes"].as_f64().unwrap()
    };
    assert!(felled("simulated-player") > 5.0 * felled("simulated-masher"));
}

#[test]
fn a_recorded_run_replays_exactly() {
    let scratch = Scratch::new();
    let file = scratch.path("run.ron");
    json(&[
        "arena",
        "--arena",
        "snow",
        "--player",
        "simulated-player",
        "--seed",
        "3",
        "--record",
        &file,
    ]);
    let verdict = json(&["replay", &file]);
    assert!(verdict["matches"] == true && verdict["ticks"].as_u64().unwrap() > 240, "{verdict}");
}

/// If this fails, the rules or the meadow have changed. For the rules, raise `rules::VERSION`.
/// Then record a new run for this test, and keep the old file as one that must still open.
#[test]
fn a_run_from_this_version_of_the_rules_still_replays() {
    assert_eq!(json(&["replay", REPLAY])["matches"], true);
}

#[test]
fn a_replay_that_was_tampered_with_does_not_match() {
    let (scratch, text) = (Scratch::new(), std::fs::read_to_string(REPLAY).unwrap());
    for (from, to) in [("seed: ", "seed: 1"), ("score: ", "score: 9")] {
        let ran = run(&["replay", &scratch.write("run.ron", text.replace(from, to)), "--json"]);
        assert_eq!((ran.code, &ran.json()["matches"]), (1, &false.into()));
    }
    refused(&["replay", &scratch.write("cut.ron", &text[..text.len() / 2])], 1, "cut.ron:");
    refused(
        &["replay", &scratch.write("long.ron", text.replace("ticks: ", "ticks: 1"))],
        1,
        "the inputs cover",
    );
    refused(
        &["replay", &scratch.write("new.ron", text.replace("version: 1", "version: 2"))],
        1,
        "newer Dire Dojo",
    );
}

#[test]
fn a_replay_from_other_content_or_rules_shows_its_result_but_is_not_played() {
    let (scratch, text) = (Scratch::new(), std::fs::read_to_string(REPLAY).unwrap());
    let result = format!("score {}", json(&["replay", REPLAY])["score"]);
    let changed = scratch.write("grazer.ron", "Temperament(name: \"Grazer\")");
    let old = scratch.write("old.ron", text.replace("rules: 1", "rules: 0"));
    for (args, cause) in [
        (&["replay", REPLAY, "--mod", &changed][..], "other content"),
        (&["replay", &old], "other rules"),
    ] {
        refused(args, 1, cause);
        refused(args, 1, &result);
    }
    assert_eq!(json(&["replay", REPLAY, "--mod", "tests/fixtures/mods/aunt"])["matches"], true);
}
