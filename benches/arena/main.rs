//! Times `dire-dojo arena` against the least work that a tick can do, one after the other.

mod floor;

use std::{error::Error, process::Command};

const TICKS: usize = 1800;
const ROUNDS: usize = 3;

fn median_tick(creatures: usize, more: &[&str]) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(env!("CARGO_BIN_EXE_dire-dojo"))
        .args(["arena", "--json", "--seed", "1"])
        .args(["--creatures", &creatures.to_string(), "--ticks", &TICKS.to_string()])
        .args(more)
        .output()?;
    let census: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(census["tick_ms"]["median"].as_f64().ok_or("no median tick")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Median tick of {TICKS}, in ms; the middle of {ROUNDS} rounds\n");
    println!("creatures    floor     ours   ratio   one thread");
    for creatures in [10_000, 100_000] {
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            times[0].push(floor::median_tick(creatures, TICKS));
            times[1].push(median_tick(creatures, &[])?);
            times[2].push(median_tick(creatures, &["--threads", "1"])?);
        }
        let [floor, ours, alone] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!("{creatures:9}{floor:9.3}{ours:9.3}{:7.2}×{alone:13.3}", ours / floor);
    }
    Ok(())
}
