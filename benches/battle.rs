//! Times 10,000 battles on one core, for armies of very different sizes: `cargo bench --bench battle`.

use std::{fs, path::Path, process::Command};

const RUNS: &str = "10000";
const REPEATS: usize = 9;
const BUDGET_MS: f64 = 100.0;

/// The median time that the binary says it spent on the battles and on weighing the factors.
fn milliseconds(battle: &str) -> f64 {
    let time = |_| {
        let output = Command::new(env!("CARGO_BIN_EXE_dire-dojo"))
            .args(["battle", battle, "--runs", RUNS, "--seed", "1", "--json"])
            .output()
            .unwrap();
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        summary["milliseconds"].as_f64().unwrap()
    };
    let mut times: Vec<_> = (0..REPEATS).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[REPEATS / 2]
}

/// The most work that the built-in content allows: every troop on both sides, through a siege.
fn every_troop(folder: &Path, count: u32, last_stand: bool) -> String {
    let files = fs::read_dir("levels/troops").unwrap().map(|file| file.unwrap().path());
    let troops: Vec<_> =
        files.map(|path| format!("\"{}\": {count}", path.file_stem().unwrap().display())).collect();
    let army = format!("(troops: {{{}}})", troops.join(", "));
    let path = folder.join(format!("{count}-{last_stand}.ron"));
    let fields = format!("last_stand: {last_stand}, attacker: {army}, defender: {army}");
    fs::write(&path, format!("Battle(scenario: \"siege\", weather: \"mud\", {fields})")).unwrap();
    path.to_str().unwrap().into()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut cases = vec![("Agincourt".to_owned(), "agincourt".to_owned())];
    for (count, last_stand) in [(10, false), (1_000_000, false), (10, true), (1_000_000, true)] {
        let name =
            format!("{count} of every troop{}", if last_stand { ", Last Stand" } else { "" });
        cases.push((name, every_troop(folder.path(), count, last_stand)));
    }
    println!("{RUNS} battles, against a budget of {BUDGET_MS} ms");
    for (name, battle) in cases {
        let time = milliseconds(&battle);
        println!("{name:40}{time:7.1} ms{}", if time < BUDGET_MS { "" } else { "  over budget" });
    }
}
