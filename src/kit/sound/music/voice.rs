//! One note as it sounds. Each partial is a point that spirals inwards, so that a sample costs a few
//! multiplications and no sine.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::math::Vec2;
use serde::Deserialize;

use super::score::Note;
use crate::sound::synth::SAMPLES_A_SECOND;

/// Pitch is worked out once for this many samples.
pub const BLOCK: usize = 128;
/// Left and right.
pub type Block = [Vec2; BLOCK];

const MOST_PARTIALS: usize = 5;
const INAUDIBLE: f32 = 2e-5;
const VIBRATO_HERTZ: f32 = 5.0;

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Instrument {
    /// A multiple of the pitch, its loudness, and the seconds in which it fades to a third.
    partials: Vec<(f32, f32, f32)>,
    attack: f32,
    release: f32,
    /// How far the pitch wavers once a note has settled, as a share of it.
    #[serde(default)]
    vibrato: f32,
    /// How far above its pitch a note begins, as a share of it.
    #[serde(default)]
    drop: f32,
    /// The loudness of noise, and the seconds in which it fades to a third.
    #[serde(default)]
    breath: (f32, f32),
}

pub struct Voice {
    note: Note,
    /// In samples. It is negative until the note begins, within its first block.
    age: isize,
    partials: [Vec2; MOST_PARTIALS],
    swell: f32,
    breath: f32,
    noise: (u32, f32),
}

/// What to multiply by each sample, to fade to a third in `seconds`.
fn fading(seconds: f32) -> f32 {
    (-1.0 / (seconds * SAMPLES_A_SECOND)).exp()
}

impl Voice {
    pub fn new(note: Note, instrument: &Instrument, wait: usize) -> Self {
        let mut partials = [Vec2::ZERO; MOST_PARTIALS];
        for (point, (_, loudness, _)) in partials.iter_mut().zip(&instrument.partials) {
            point.x = loudness * note.gain;
        }
        let (breath, noise) = (instrument.breath.0 * note.gain, (note.start as u32, 0.0));
        Self { note, age: -(wait as isize), partials, swell: 0.0, breath, noise }
    }

    pub fn part(&self) -> usize {
        self.note.part
    }

    /// Adds the next block of the note, and says whether there is more to hear.
    pub fn add_to(&mut self, block: &mut Block, instrument: &Instrument) -> bool {
        let seconds = self.age.max(0) as f32 / SAMPLES_A_SECOND;
        let waver = instrument.vibrato * seconds.min(1.0) * (TAU * VIBRATO_HERTZ * seconds).sin();
        let bend = 1.0 + waver + instrument.drop * (-seconds / 0.03).exp();
        let hertz = 440.0 * ((f32::from(self.note.pitch) - 69.0) / 12.0).exp2() * bend;

        let mut wave = [0.0; BLOCK];
        let sounding = &mut wave[(-self.age).max(0) as usize..];
        for (point, &(multiple, _, fade)) in self.partials.iter_mut().zip(&instrument.partials) {
            if point.length() > INAUDIBLE {
                let turn =
                    Vec2::from_angle(TAU * hertz * multiple / SAMPLES_A_SECOND) * fading(fade);
                for sample in sounding.iter_mut() {
                    *point = turn.rotate(*point);
                    *sample += point.y;
                }
            }
        }
        if self.breath > INAUDIBLE {
            self.breathe(sounding, fading(instrument.breath.1));
        }

        let held = self.age < self.note.length as isize;
        let (goal, time) = if held { (1.0, instrument.attack) } else { (0.0, instrument.release) };
        let lag = fading(time);
        for sample in sounding {
            self.swell = goal + (self.swell - goal) * lag;
            *sample *= self.swell;
        }
        let sides = Vec2::from_angle((self.note.pan + 1.0) * FRAC_PI_4);
        block.iter_mut().zip(wave).for_each(|(frame, sample)| *frame += sides * sample);
        self.age += BLOCK as isize;
        held || self.partials[0].length() * self.swell > INAUDIBLE
    }

    fn breathe(&mut self, samples: &mut [f32], fade: f32) {
        let (seed, filtered) = &mut self.noise;
        for sample in samples {
            *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            *filtered += (*seed as i32 as f32 / i32::MAX as f32 - *filtered) * 0.3;
            self.breath *= fade;
            *sample += *filtered * self.breath;
        }
    }
}
