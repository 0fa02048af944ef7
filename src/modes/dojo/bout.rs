//! The rules of a climb up a ladder: hearts, health, streak, clock and score.

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use content::Content;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};
use sums::{
    Answer, Attempt, Ladder, Occasion, Opponent, Question, Said, Scroll, Scrolls, Stage, Sums,
};

use crate::{Trial, TrialOutcome};

/// A streak past this adds nothing more to the score.
const FULL_STREAK: u32 = 20;

#[derive(Serialize, Deserialize, Default, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Untimed,
    Relaxed,
    #[default]
    Standard,
    Fierce,
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Untimed, Self::Relaxed, Self::Standard, Self::Fierce];

    pub fn name(self) -> &'static str {
        match self {
            Self::Untimed => "Untimed",
            Self::Relaxed => "Relaxed",
            Self::Standard => "Standard",
            Self::Fierce => "Fierce",
        }
    }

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
    Right { answer: Answer, points: u64 },
    Wrong { answer: Answer },
    Late,
}

#[derive(Resource)]
pub struct Bout {
    pub ladder: Arc<Ladder>,
    pub pace: Pace,
    pub sums: Sums,
    /// Whether this is a [`Trial`], which keeps no score and cannot be continued.
    pub trial: bool,
    pub scrolls: Scrolls,
    /// An index into the ladder.
    pub rung: usize,
    /// Where the climb began, or was continued from.
    pub first_rung: usize,
    pub health: u32,
    pub hearts: u32,
    pub score: u64,
    pub streak: u32,
    pub best_streak: u32,
    pub right: u32,
    pub attempts: Vec<Attempt>,
    /// How many of the attempts were against earlier opponents.
    pub earlier: usize,
    pub question: Option<Question>,
    pub clock: Option<Clock>,
    /// On the question last asked.
    pub verdict: Option<Verdict>,
    /// Whether a Heart scroll was spent on the question last asked.
    pub spared: bool,
    /// How long the question has been open.
    thought: Duration,
    said: Said,
    rng: Xoshiro256PlusPlus,
}

impl Bout {
    /// With full hearts and no score, facing the opponent on `rung`.
    pub fn new(ladder: Arc<Ladder>, rung: usize, pace: Pace, sums: Sums, seed: u64) -> Self {
        Self {
            pace,
            sums,
            trial: false,
            scrolls: Scrolls::default(),
            rung,
            first_rung: rung,
            health: ladder.opponents[rung].health,
            hearts: ladder.hearts,
            score: 0,
            streak: 0,
            best_streak: 0,
            right: 0,
            attempts: Vec::new(),
            earlier: 0,
            question: None,
            clock: None,
            verdict: None,
            spared: false,
            thought: Duration::ZERO,
            said: Said::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            ladder,
        }
    }

    pub fn of_trial(trial: &Trial) -> Self {
        let ladder = Ladder::lone(&trial.opponent, trial.hearts.max(1));
        let bout = Self::new(ladder, 0, trial.pace, trial.sums, trial.seed);
        Self { trial: true, scrolls: trial.scrolls, ..bout }
    }

    /// How a trial has gone, if it ends now. Leaving one that is decided changes nothing.
    pub fn outcome(&self) -> TrialOutcome {
        TrialOutcome {
            won: self.health == 0,
            left: self.health > 0 && self.hearts > 0,
            best_streak: self.best_streak,
            asked: self.attempts.len() as u32,
            right: self.right,
            scrolls: self.scrolls,
        }
    }

    /// Takes up the ladder as `content` now has it, and says whether that is new. The opponent
    /// keeps the damage taken, but nobody falls by an edit.
    pub fn renew(&mut self, content: &Content) -> bool {
        let Some(ladder) = self.ladder.renewed(content) else { return false };
        let old = self.opponent().clone();
        let same = |rung: &usize| ladder.opponents[*rung].id == old.id;
        let rung = (0..ladder.opponents.len()).filter(same).min_by_key(|n| n.abs_diff(self.rung));
        self.rung = rung.unwrap_or(self.rung.min(ladder.opponents.len() - 1));
        self.hearts = self.hearts.min(ladder.hearts);
        // Points do not carry over into another edition's top scores.
        if ladder.edition != self.ladder.edition {
            self.score = 0;
        }
        self.ladder = ladder;
        if self.health > 0 {
            let damage = if rung.is_some() { old.health - self.health } else { 0 };
            self.health = self.opponent().health.saturating_sub(damage).max(1);
        }
        !Arc::ptr_eq(&old, self.opponent())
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
        self.said.last()
    }

    pub fn speak(&mut self, occasion: Occasion) {
        let opponent = self.opponent().clone();
        let mut voices = [&opponent.voice, &opponent.plain_voice].into_iter();
        let line =
            voices.find_map(|voice| self.said.freshest(voice.lines(occasion), &mut self.rng));
        self.say(line.unwrap_or_else(|| "…".into()));
    }

    pub fn say(&mut self, line: String) {
        self.said.add(line);
    }

    pub fn ask(&mut self) {
        let opponent = self.opponent().clone();
        let drill = opponent.stages[self.stage_number()].drill(self.sums);
        self.question = Some(drill.draw(self.question.as_ref(), &mut self.rng));
        self.clock = self.pace.allow(drill.time).map(|allowed| Clock { left: allowed, allowed });
        (self.verdict, self.spared, self.thought) = (None, false, Duration::ZERO);
    }

    /// Whether a scroll would do anything for the open question. A Heart scroll is never chosen.
    pub fn can_spend(&self, scroll: Scroll) -> bool {
        let open = self.question.is_some() && self.verdict.is_none();
        let helps = match scroll {
            Scroll::Time => self.clock.is_some(),
            Scroll::Swap => true,
            Scroll::Heart => false,
        };
        open && helps && self.scrolls.count(scroll) > 0
    }

    /// Time refills the clock and doubles it; Swap draws another question. Says whether it was spent.
    pub fn spend(&mut self, scroll: Scroll) -> bool {
        if !(self.can_spend(scroll) && self.scrolls.take(scroll)) {
            return false;
        }
        match (scroll, &mut self.clock) {
            (Scroll::Time, Some(clock)) => {
                clock.allowed = clock.allowed.saturating_mul(2);
                clock.left = clock.allowed;
            }
            _ => self.ask(),
        }
        true
    }

    /// Runs the clock, and says whether the time is up.
    pub fn wait(&mut self, time: Duration) -> bool {
        self.thought += self.clock.map_or(time, |clock| clock.left.min(time));
        self.clock.as_mut().is_some_and(|clock| {
            clock.left = clock.left.saturating_sub(time);
            clock.left.is_zero()
        })
    }

    /// A right answer costs the opponent 1 health. A wrong one, or none, costs a heart and the streak.
    /// A Heart scroll is lost in place of the last heart.
    pub fn judge(&mut self, answer: Option<Answer>) -> Verdict {
        let attempt = |question| Attempt { question, given: answer, time: self.thought };
        self.attempts.extend(self.question.clone().map(attempt));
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
            self.spared = self.hearts == 1 && self.scrolls.take(Scroll::Heart);
            self.hearts -= u32::from(!self.spared);
        }
        if self.health == 0 {
            self.hearts = (self.hearts + self.ladder.hearts_back).min(self.ladder.hearts);
        }
        *self.verdict.insert(verdict)
    }

    pub fn climb(&mut self) {
        self.rung += 1;
        self.earlier = self.attempts.len();
        self.health = self.opponent().health;
        self.verdict = None;
    }
}
