//! The files in `assets/music`, and their notation. `docs/music.md` describes it.

use std::collections::HashMap;

use bevy::prelude::*;
use content::built_in;
use serde::Deserialize;

use super::voice::Instrument;
use crate::sound::synth::SAMPLES_A_SECOND;

/// A piece as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    /// Beats a minute.
    tempo: f32,
    /// To a bar.
    beats: usize,
    steps_a_beat: usize,
    gain: f32,
    /// The seven notes that the piece may use.
    scale: String,
    /// The notes of each chord, from the bass up.
    chords: HashMap<String, String>,
    /// A chord for each bar.
    harmony: String,
    parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: String,
    gain: f32,
    /// From −1, left, to 1.
    #[serde(default)]
    pan: f32,
    /// Whether its notes are free of the harmony.
    #[serde(default)]
    drums: bool,
    /// How many times to play each run of bars. The whole list repeats to fill the piece.
    bars: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
pub struct Note {
    /// When it begins, in samples from the top of the piece.
    pub start: usize,
    pub length: usize,
    /// As in MIDI: 69 is the A of 440 Hz.
    pub pitch: u8,
    pub gain: f32,
    pub pan: f32,
    /// An index into the score's instruments.
    pub part: usize,
}

/// A piece that is ready to play.
pub struct Score {
    pub instruments: Vec<Instrument>,
    /// In order of time.
    pub notes: Vec<Note>,
    /// In samples.
    pub length: usize,
}

impl Score {
    pub fn read(text: &str) -> Result<Self> {
        let band: HashMap<String, Instrument> =
            ron::from_str(built_in::text("assets/music/instruments.ron"))?;
        let piece: Piece = ron::from_str(text)?;
        let harmony = piece.harmony()?;
        let (mut instruments, mut notes) = (Vec::new(), Vec::new());
        for (index, part) in piece.parts.iter().enumerate() {
            let name = &part.instrument;
            instruments.push(band.get(name).ok_or(format!("there is no {name}"))?.clone());
            notes.extend(piece.notes(index, &harmony).map_err(|why| format!("{name}: {why}"))?);
        }
        notes.sort_by_key(|note| note.start);
        Ok(Self { instruments, notes, length: harmony.len() * piece.steps() * piece.step() })
    }
}

impl Piece {
    fn steps(&self) -> usize {
        self.beats * self.steps_a_beat
    }

    /// In samples.
    fn step(&self) -> usize {
        (SAMPLES_A_SECOND * 60.0 / self.tempo) as usize / self.steps_a_beat
    }

    /// The pitches of each bar's chord.
    fn harmony(&self) -> Result<Vec<Vec<u8>>, String> {
        let chord = |name| {
            let notes = self.chords.get(name).ok_or(format!("there is no chord {name}"))?;
            notes.split_whitespace().map(|note| self.pitch(note)).collect()
        };
        self.harmony.split_whitespace().map(chord).collect()
    }

    /// Reads a name such as `f#4`.
    fn pitch(&self, name: &str) -> Result<u8, String> {
        const NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
        let letter = name.trim_end_matches(char::is_numeric);
        let in_scale = self.scale.split_whitespace().any(|allowed| allowed == letter);
        match (NAMES.iter().position(|known| *known == letter), name[letter.len()..].parse::<u8>())
        {
            (Some(class), Ok(octave @ ..8)) if in_scale => Ok(12 * (octave + 1) + class as u8),
            _ => Err(format!("{name} is not a note of the scale")),
        }
    }

    fn notes(&self, index: usize, harmony: &[Vec<u8>]) -> Result<Vec<Note>, String> {
        let Part { gain, pan, drums, bars, .. } = &self.parts[index];
        let runs = bars.iter().flat_map(|(times, run)| std::iter::repeat_n(run, *times));
        let bars: Vec<_> = runs.flat_map(|run| run.split('|')).collect();
        if !harmony.len().is_multiple_of(bars.len()) {
            return Err(format!("{} bars do not fill {}", bars.len(), harmony.len()));
        }
        let mut notes = Vec::<Note>::new();
        // The notes from here on are still sounding.
        let mut held = 0;
        for (number, (bar, chord)) in bars.iter().cycle().zip(harmony).enumerate() {
            let fault = |why: String| format!("bar {}: {why}", number + 1);
            if bar.split_whitespace().count() != self.steps() {
                return Err(fault(format!("it must have {} steps", self.steps())));
            }
            for (step, word) in bar.split_whitespace().enumerate() {
                if word == "-" {
                    notes[held..].iter_mut().for_each(|note| note.length += self.step());
                    continue;
                }
                held = notes.len();
                for name in word.split('+').filter(|name| *name != ".") {
                    let of_chord =
                        name.parse::<usize>().ok().and_then(|n| chord.get(n.checked_sub(1)?));
                    let pitch = of_chord.map_or_else(|| self.pitch(name), |pitch| Ok(*pitch));
                    let pitch = pitch.map_err(fault)?;
                    if step == 0 && !chord.iter().any(|tone| tone % 12 == pitch % 12) && !drums {
                        return Err(fault(format!(
                            "{name} is on the first beat, and not in the chord"
                        )));
                    }
                    notes.push(Note {
                        start: (number * self.steps() + step) * self.step(),
                        length: self.step(),
                        pitch,
                        gain: self.gain * gain * self.accent(step),
                        pan: *pan,
                        part: index,
                    });
                }
            }
        }
        Ok(notes)
    }

    /// A player leans on the first beat, and passes lightly between beats.
    fn accent(&self, step: usize) -> f32 {
        match step {
            0 => 1.0,
            _ if step.is_multiple_of(self.steps_a_beat) => 0.88,
            _ => 0.76,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bars: &str) -> Result<Score> {
        Score::read(&format!(
            r#"(tempo: 60, beats: 3, steps_a_beat: 1, gain: 1, scale: "a b c d e f g",
            chords: {{"Am": "a2 c4 e4", "C": "c3 e4 g4"}}, harmony: "Am C",
            parts: [(instrument: "harp", gain: 1, bars: [(1, "{bars}")])])"#
        ))
    }

    #[test]
    fn numbers_follow_the_chords_and_dashes_hold() {
        let notes = read("1+3 - b4").unwrap().notes;
        let seconds = |samples| samples / SAMPLES_A_SECOND as usize;
        let heard =
            notes.iter().map(|note| (seconds(note.start), seconds(note.length), note.pitch));
        let expected = [(0, 2, 45), (0, 2, 64), (2, 1, 71), (3, 2, 48), (3, 2, 67), (5, 1, 71)];
        assert_eq!(heard.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_slip_of_the_pen_is_refused_with_its_bar() {
        for (bars, fault) in [
            ("1 . . | 1 .", "bar 2: it must have 3 steps"),
            ("1 f#4 .", "bar 1: f#4 is not a note"),
            ("1 4 .", "bar 1: 4 is not a note"),
            ("a4 . .", "bar 2: a4 is on the first beat"),
            ("1 . . | 1 . . | 1 . .", "3 bars do not fill 2"),
        ] {
            let error = read(bars).err().unwrap().to_string();
            assert!(error.contains(fault), "{error}");
        }
    }
}
