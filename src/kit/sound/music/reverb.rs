//! Reverberation: four echoes of unrelated lengths, each fed into all the others.

use bevy::math::{Vec2, Vec4};

/// In samples. They are primes, so that the echoes seldom coincide.
const DELAYS: [usize; 4] = [1153, 1499, 1877, 2311];
/// What is left after each trip, which makes a tail of about a second and a half.
const FEEDBACK: f32 = 0.78;
/// How much of the treble survives each trip.
const BRIGHTNESS: f32 = 0.45;
/// What is sent in loses its bass, which would boom at some pitches and not at others.
const BASS_CUT: f32 = 0.05;
const WET: f32 = 0.16;

pub struct Hall {
    lines: [(Vec<f32>, usize); 4],
    dulled: Vec4,
    bass: Vec2,
}

impl Default for Hall {
    fn default() -> Self {
        let lines = DELAYS.map(|delay| (vec![0.0; delay], 0));
        Self { lines, dulled: Vec4::ZERO, bass: Vec2::ZERO }
    }
}

impl Hall {
    pub fn echo(&mut self, dry: Vec2) -> Vec2 {
        // The tiny offset keeps silence from decaying into subnormal numbers, which are slow.
        self.bass += (dry + 1e-12 - self.bass) * BASS_CUT;
        let sent = dry - self.bass;
        let heard = Vec4::from_array(self.lines.each_ref().map(|(line, at)| line[*at]));
        self.dulled += (heard - self.dulled) * BRIGHTNESS;
        // A reflection, which mixes the four without changing their energy.
        let mixed = self.dulled - self.dulled.element_sum() / 2.0;
        let fed = mixed * FEEDBACK + Vec4::new(sent.x, sent.y, -sent.y, sent.x) + 1e-12;
        for ((line, at), sample) in self.lines.iter_mut().zip(fed.to_array()) {
            line[*at] = sample;
            *at = (*at + 1) % line.len();
        }
        dry + Vec2::new(heard.x + heard.z, heard.y - heard.w) * WET
    }
}
