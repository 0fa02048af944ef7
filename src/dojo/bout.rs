//! The rules of a climb up a ladder: hearts, health, streak, clock and score.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{
    ladder::Ladder,
    opponent::{Opponent, Stage},
    question::Question,
    voice::Occasion,
};

/// A streak past this adds nothing more to the score.
const FULL_STREAK: u32 = 20;
/// How many lines an opponent remembers having said.
const MEMORY: usize = 40;

#[derive(Serialize, Deserialize, Default, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Untimed,
    Relaxed,
    #[default]
    Standard,
    Fierce,
}

impl Pace {
    pub fn allow(self, standard: Duration) -> Option<Duration> {
        match self {
            Self::Untimed => None,
            Self::Relaxed => Some(standard * 2),
            Self::Standard => Some(standard),
            Self::Fierce => Some(standard * 3 / 5),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub left: Duration,
    pub allowed: Duration,
}

/// `points × (1 + time left / time allowed) × (1 + min(streak, 20) / 10)`, rounded down.
pub fn award(points: u32, clock: Option<Clock>, streak: u32) -> u64 {
    let (left, allowed) =
        clock.map_or((0, 1), |clock| (clock.left.as_nanos(), clock.allowed.as_nanos()));
    let tenths = u128::from(10 + streak.min(FULL_STREAK));
    (u128::from(points) * (allowed + left) * tenths / (allowed * 10)) as u64
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right { answer: i64, points: u64 },
    Wrong { answer: i64 },
    Late,
}

#[derive(Resource)]
pub struct Bout {
    pub ladder: Arc<Ladder>,
    pub pace: Pace,
    /// An index into the ladder.
    pub rung: usize,
    pub health: u32,
    pub hearts: u32,
    pub score: u64,
    pub streak: u32,
    pub best_streak: u32,
    pub asked: u32,
    pub right: u32,
    pub question: Option<Question>,
    pub clock: Option<Clock>,
    /// On the question last asked.
    pub verdict: Option<Verdict>,
    said: Vec<String>,
    rng: Xoshiro256PlusPlus,
}

impl Bout {
    /// With full hearts and no score, facing the opponent on `rung`.
    pub fn new(ladder: Arc<Ladder>, rung: usize, pace: Pace, seed: u64) -> Self {
        Self {
            pace,
            rung,
            health: ladder.opponents[rung].health,
            hearts: ladder.hearts,
            score: 0,
            streak: 0,
            best_streak: 0,
            asked: 0,
            right: 0,
            question: None,
            clock: None,
            verdict: None,
            said: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            ladder,
        }
    }

    pub fn opponent(&self) -> &Arc<Opponent> {
        &self.ladder.opponents[self.rung]
    }

    pub fn stage_number(&self) -> usize {
        self.opponent().stages.iter().rposition(|stage| self.health <= stage.at_health).unwrap_or(0)
    }

    pub fn stage(&self) -> &Stage {
        &self.opponent().stages[self.stage_number()]
    }

    pub fn on_last_rung(&self) -> bool {
        self.rung + 1 == self.ladder.opponents.len()
    }

    /// What the opponent said last.
    pub fn speech(&self) -> &str {
        self.said.last().map_or("", String::as_str)
    }

    pub fn speak(&mut self, occasion: Occasion) {
        let opponent = self.opponent().clone();
        let line = opponent.voice.pick(occasion, &self.said, &opponent.plain_voice, &mut self.rng);
        self.say(line);
    }

    pub fn say(&mut self, line: String) {
        self.said.drain(..self.said.len().saturating_sub(MEMORY));
        self.said.push(line);
    }

    pub fn ask(&mut self) {
        let opponent = self.opponent().clone();
        let stage = &opponent.stages[self.stage_number()];
        self.question = Some(stage.draw(self.question.as_ref(), &mut self.rng));
        self.clock = self.pace.allow(stage.time).map(|allowed| Clock { left: allowed, allowed });
        self.verdict = None;
    }

    /// Runs the clock, and says whether the time is up.
    pub fn wait(&mut self, time: Duration) -> bool {
        self.clock.as_mut().is_some_and(|clock| {
            clock.left = clock.left.saturating_sub(time);
            clock.left.is_zero()
        })
    }

    /// A right answer costs the opponent 1 health. A wrong one, or none, costs a heart and the streak.
    pub fn judge(&mut self, answer: Option<i64>) -> Verdict {
        self.asked += 1;
        let verdict = match answer {
            Some(answer)
                if self.question.as_ref().is_some_and(|question| question.accepts(answer)) =>
            {
                Verdict::Right {
                    answer,
                    points: award(self.opponent().points, self.clock, self.streak),
                }
            }
            Some(answer) => Verdict::Wrong { answer },
            None => Verdict::Late,
        };
        if let Verdict::Right { points, .. } = verdict {
            self.score += points;
            self.right += 1;
            self.streak += 1;
            self.best_streak = self.best_streak.max(self.streak);
            self.health -= 1;
        } else {
            self.streak = 0;
            self.hearts -= 1;
        }
        if self.health == 0 {
            self.hearts = (self.hearts + self.ladder.hearts_back).min(self.ladder.hearts);
        }
        *self.verdict.insert(verdict)
    }

    pub fn climb(&mut self) {
        self.rung += 1;
        self.health = self.opponent().health;
        self.verdict = None;
    }
}
