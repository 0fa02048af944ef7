//! `dire-dojo measure music`.

use std::{fs, path::PathBuf, time::Instant};

use bevy::audio::{Decodable, Source};
use clap::Args;
use kit::{Jukebox, Tune};
use serde::Serialize;

use crate::cli::{Failure, Options, Outcome};

/// How much of the second time round is kept, so that the seam can be heard.
const OVERRUN_SECONDS: usize = 8;

#[derive(Args)]
pub struct Music {
    /// Where the files go
    folder: PathBuf,
}

#[derive(Serialize)]
struct Report {
    pieces: Vec<Levels>,
}

#[derive(Serialize)]
struct Levels {
    name: String,
    seconds: f32,
    peak_db: f32,
    rms_db: f32,
    /// The share of one core that playing it takes.
    load: f32,
}

impl Music {
    pub fn run(self, options: &Options) -> Outcome {
        let pieces = Tune::ALL.into_iter().map(|tune| self.record(tune)).collect::<Result<_, _>>();
        let pieces = pieces.map_err(|error| Failure::Content(format!("error: {error}")))?;
        options.print(&Report { pieces }, |report| {
            let rows = report.pieces.iter().map(|Levels { name, seconds, peak_db, rms_db, load }| {
                let load = load * 100.0;
                format!("{name:<8}{seconds:>4.0} s  peak {peak_db:.1} dB  RMS {rms_db:.1} dB  {load:.2}% of a core")
            });
            rows.collect::<Vec<_>>().join("\n")
        })
    }

    fn record(&self, tune: Tune) -> bevy::prelude::Result<Levels> {
        let jukebox = Jukebox::new()?;
        jukebox.play(tune, 1.0);
        let (stream, began) = (jukebox.decoder(), Instant::now());
        let rate = stream.sample_rate().get();
        let frames = jukebox.length(tune) + OVERRUN_SECONDS * rate as usize;
        let samples: Vec<_> = stream.take(2 * frames).collect();
        let load = began.elapsed().as_secs_f32() * rate as f32 / frames as f32;

        let name = format!("{tune:?}").to_lowercase();
        let path = self.folder.join(&name).with_extension("wav");
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&path, stereo_wav(&samples, rate)))
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let power = samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>();
        Ok(Levels {
            name,
            seconds: jukebox.length(tune) as f32 / rate as f32,
            peak_db: 20.0 * samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)).log10(),
            rms_db: 10.0 * (power / samples.len() as f64).log10() as f32,
            load,
        })
    }
}

/// Sixteen bits a sample.
fn stereo_wav(samples: &[f32], rate: u32) -> Vec<u8> {
    let bytes = 2 * samples.len() as u32;
    let [riff, wave, format, data] =
        [*b"RIFF", *b"WAVE", *b"fmt ", *b"data"].map(u32::from_le_bytes);
    let pair = |low: u32, high: u32| low | high << 16;
    let header =
        [riff, 36 + bytes, wave, format, 16, pair(1, 2), rate, 4 * rate, pair(4, 16), data, bytes];
    let body = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes());
    header.into_iter().flat_map(u32::to_le_bytes).chain(body).collect()
}
