//! The one endless stream that all music is part of. It is synthesised and cross-faded as the sound
//! device asks for it, so it takes no memory to speak of and does not depend on frames.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, Decodable, SampleRate, Source},
    prelude::*,
};

use super::{
    Tune,
    reverb::Hall,
    score::Score,
    voice::{BLOCK, Block, Voice},
};
use crate::sound::synth::{RATE, SAMPLES_A_SECOND};

/// The old piece goes faster than the new one comes, since their keys differ.
const FADE_OUT_SECONDS: f32 = 0.7;
const FADE_IN_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Default)]
struct Request {
    tune: Option<Tune>,
    gain: f32,
}

/// Every piece, and the means to choose among them.
#[derive(Asset, Resource, TypePath, Clone)]
pub struct Jukebox {
    scores: Vec<Arc<Score>>,
    request: Arc<Mutex<Request>>,
}

impl Jukebox {
    pub fn new() -> Result<Self> {
        let read = |tune: &Tune| match Score::read(tune.text()) {
            Ok(score) => Ok(Arc::new(score)),
            Err(error) => Err(format!("{tune:?}: {error}")),
        };
        Ok(Self {
            scores: Tune::ALL.iter().map(read).collect::<Result<_, _>>()?,
            request: default(),
        })
    }

    pub fn play(&self, tune: Tune, gain: f32) {
        if let Ok(mut request) = self.request.lock() {
            *request = Request { tune: Some(tune), gain };
        }
    }

    /// How many samples of each channel go by before `tune` repeats.
    pub fn length(&self, tune: Tune) -> usize {
        self.scores[tune as usize].length
    }
}

impl Decodable for Jukebox {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        let begin = |score: &Arc<Score>| Performance {
            score: score.clone(),
            voices: Vec::new(),
            now: 0,
            played: 0,
            level: 0.0,
        };
        Stream {
            performances: self.scores.iter().map(begin).collect(),
            request: self.request.clone(),
            heard: default(),
            gain: 0.0,
            hall: default(),
            block: [Vec2::ZERO; BLOCK],
            taken: 2 * BLOCK,
        }
    }
}

/// A piece being played. Faded out, it waits where it is: the crawl's goes on after a duel.
struct Performance {
    score: Arc<Score>,
    voices: Vec<Voice>,
    /// In samples, counting every time round.
    now: u64,
    /// In notes, likewise.
    played: usize,
    level: f32,
}

impl Performance {
    fn add_to(&mut self, mix: &mut Block, wanted: bool) {
        let Score { instruments, notes, length } = &*self.score;
        loop {
            let (round, note) = (self.played / notes.len(), notes[self.played % notes.len()]);
            let wait = round as u64 * *length as u64 + note.start as u64 - self.now;
            if wait >= BLOCK as u64 {
                break;
            }
            self.voices.push(Voice::new(note, &instruments[note.part], wait as usize));
            self.played += 1;
        }
        self.now += BLOCK as u64;

        let mut block = [Vec2::ZERO; BLOCK];
        self.voices.retain_mut(|voice| voice.add_to(&mut block, &instruments[voice.part()]));
        let seconds = if wanted { FADE_IN_SECONDS } else { -FADE_OUT_SECONDS };
        for (mixed, frame) in mix.iter_mut().zip(block) {
            self.level = (self.level + 1.0 / (seconds * SAMPLES_A_SECOND)).clamp(0.0, 1.0);
            *mixed += frame * self.level;
        }
    }
}

pub struct Stream {
    performances: Vec<Performance>,
    request: Arc<Mutex<Request>>,
    heard: Request,
    gain: f32,
    hall: Hall,
    block: Block,
    taken: usize,
}

impl Stream {
    fn refill(&mut self) {
        // The sound device must never wait for the game.
        self.heard = self.request.try_lock().map_or(self.heard, |request| *request);
        (self.block, self.taken) = ([Vec2::ZERO; BLOCK], 0);
        if self.gain.max(self.heard.gain) < 1e-5 {
            return;
        }
        for (tune, performance) in Tune::ALL.into_iter().zip(&mut self.performances) {
            let wanted = self.heard.tune == Some(tune);
            if wanted || performance.level > 0.0 {
                performance.add_to(&mut self.block, wanted);
            }
        }
        for frame in &mut self.block {
            // A sudden change of volume would click.
            self.gain += (self.heard.gain - self.gain) * 0.002;
            *frame = self.hall.echo(*frame) * self.gain;
        }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK {
            self.refill();
        }
        let sample = self.block[self.taken / 2][self.taken % 2];
        self.taken += 1;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
