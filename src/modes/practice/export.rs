//! A player's records as a spreadsheet.

use crate::records::{Records, Tally};

/// Without this, Excel reads × and ÷ in some other encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn csv(records: &Records, player: &str) -> csv::Result<Vec<u8>> {
    // A spreadsheet would run a name that looks like a formula.
    let formula = player.trim_start().starts_with(['=', '+', '-', '@']);
    let player = format!("{}{player}", if formula { "'" } else { "" });
    let mut file = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(["player", "record", "name", "asked", "right", "percent_right", "seconds"])?;
    let mut row = |record: &str, name: String, tally: &Tally| {
        let figure =
            |value: Option<f64>| value.map_or(String::new(), |value| format!("{value:.1}"));
        let (percent, seconds) =
            (tally.accuracy().map(|share| share * 100.0), tally.mean_seconds());
        file.serialize((
            &player,
            record,
            name,
            tally.asked,
            tally.right,
            figure(percent),
            figure(seconds),
        ))
    };
    for (topic, tally) in &records.topics {
        row("kind", topic.name().into(), tally)?;
    }
    for (fact, tally) in &records.facts {
        row("fact", fact.to_string(), tally)?;
    }
    for stretch in &records.stretches {
        row("stretch", stretch.date.to_string(), &stretch.tally)?;
    }
    file.into_inner().map_err(|error| error.into_error().into())
}
