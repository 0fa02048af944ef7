//! Simulated players, who sit real bouts and give real answers.

use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

use super::{Answer, Opponent, Question, Sums, Trial, TrialOutcome, bout::Bout, scrolls::Scroll};
use crate::content::{Kind, Place};

/// With this share of the clock gone and no answer in sight, a solver reaches for a scroll.
const WORRY: f64 = 0.8;

/// What is assumed of a simulated player. The fields are explained in `levels/solvers/average.ron`.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub struct Solver {
    seconds: f64,
    seconds_per_step: f64,
    seconds_per_key: f64,
    spread: f64,
    slip: f64,
    slip_per_step: f64,
    form: f64,
    reading: f64,
    reading_after_miss: f64,
}

impl Kind for Solver {
    const FOLDER: &str = "solvers";
    const NAME: &str = "Solver";
    type File = Self;

    fn check(file: Self, at: &Place) -> Option<Self> {
        for (field, value, most) in [
            ("seconds", file.seconds, 60.0),
            ("seconds_per_step", file.seconds_per_step, 60.0),
            ("seconds_per_key", file.seconds_per_key, 60.0),
            ("spread", file.spread, 1.0),
            ("slip", file.slip, 1.0),
            ("slip_per_step", file.slip_per_step, 1.0),
            ("form", file.form, 1.0),
            ("reading", file.reading, 60.0),
            ("reading_after_miss", file.reading_after_miss, 60.0),
        ] {
            at.field(field).within(value, 0.0..=most);
        }
        Some(file)
    }
}

impl Solver {
    /// A Focus sum: whether it is answered right, and how long it all takes.
    pub fn single(&self, opponent: &Opponent, sums: Sums, rng: &mut impl Rng) -> (bool, Duration) {
        let question = opponent.opener(sums, rng);
        let (answer, time) = self.attempt(&question, 1.0, rng);
        let right = question.accepts(answer);
        (right, if right { time } else { time + self.pause(false) })
    }

    /// An answer, and the time that it takes. `day` multiplies the odds of a slip.
    fn attempt(&self, question: &Question, day: f64, rng: &mut impl Rng) -> (Answer, Duration) {
        let (effort, mut answer) = (question.effort(), question.answer);
        let keys = answer.to_string().chars().count() as f64 + 1.0;
        let thinking = (self.seconds + self.seconds_per_step * effort) * luck(self.spread, rng);
        let odds = (self.slip + self.slip_per_step * effort) * day;
        if rng.random_bool(odds / (1.0 + odds)) {
            answer.number.units += rng.random_range(1..=10);
        }
        (answer, Duration::from_secs_f64(thinking + self.seconds_per_key * keys))
    }

    fn pause(&self, right: bool) -> Duration {
        Duration::from_secs_f64(if right { self.reading } else { self.reading_after_miss })
    }
}

/// A factor whose median is 1, and which is as often doubled as halved. Two times in three, it is
/// between `1 + spread` and its reciprocal.
fn luck(spread: f64, rng: &mut impl Rng) -> f64 {
    let bell = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum::<f64>() * spread;
    if bell < 0.0 { 1.0 / (1.0 - bell) } else { 1.0 + bell }
}

/// Plays a trial to its end. The time includes reading what the opponent says.
pub fn fight(trial: &Trial, solver: &Solver) -> (TrialOutcome, Duration) {
    let mut bout = Bout::of_trial(trial);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!trial.seed);
    let day = luck(solver.form, &mut rng);
    // The greeting is read with care.
    let mut total = solver.pause(false);
    while bout.health > 0 && bout.hearts > 0 {
        bout.ask();
        let (answer, time) = work(&mut bout, solver, day, &mut rng);
        let before = bout.right;
        bout.judge(answer);
        total += time + solver.pause(bout.right > before);
    }
    (bout.outcome(), total)
}

/// Works at the open question until there is an answer or the time is up.
fn work(
    bout: &mut Bout,
    solver: &Solver,
    day: f64,
    rng: &mut impl Rng,
) -> (Option<Answer>, Duration) {
    let mut spent = Duration::ZERO;
    while let Some(question) = &bout.question {
        let (answer, mut needed) = solver.attempt(question, day, rng);
        let swapped = loop {
            let calm = bout.clock.map_or(needed, |clock| clock.left.mul_f64(WORRY)).min(needed);
            bout.wait(calm);
            (spent, needed) = (spent + calm, needed - calm);
            if needed.is_zero() || !bout.spend(Scroll::Time) {
                break !needed.is_zero() && bout.spend(Scroll::Swap);
            }
        };
        if !swapped {
            spent += bout.clock.map_or(needed, |clock| clock.left.min(needed));
            return ((!bout.wait(needed)).then_some(answer), spent);
        }
    }
    (None, spent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::testing::load,
        dojo::{Ladder, Pace, Scrolls, register},
    };

    /// `--nocapture` prints the table in docs/teaching.md.
    #[test]
    fn the_masters_grow_harder_and_skill_and_scrolls_help() {
        const BOUTS: u64 = 200;
        let content = load(register, &[]);
        let masters = &content.find::<Ladder>("main").unwrap().opponents;
        let wins = |skill: &str, sums: Sums, scrolls: Scrolls| -> Vec<u64> {
            let solver = content.find::<Solver>(skill).unwrap();
            let rate = |opponent: &std::sync::Arc<Opponent>| {
                let pace = Pace::Standard;
                let trial = |seed| Trial {
                    opponent: opponent.clone(),
                    hearts: 5,
                    pace,
                    sums,
                    scrolls,
                    seed,
                };
                (0..BOUTS).filter(|seed| fight(&trial(*seed), &solver).0.won).count() as u64 * 100
                    / BOUTS
            };
            let rates = masters.iter().map(rate).collect();
            println!("{skill:8}{sums:?}, {scrolls:?}: {rates:?}");
            rates
        };
        let two = Scrolls { time: 1, heart: 1, swap: 0 };
        let [novice, average, expert] =
            ["novice", "average", "expert"].map(|skill| wins(skill, Sums::Standard, two));
        let (young, hard) = (wins("novice", Sums::Young, two), wins("expert", Sums::Expert, two));
        let bare = wins("average", Sums::Standard, Scrolls::default());
        assert!(average[0] >= 97 && (35..=70).contains(&average[6]));
        assert!(average.is_sorted_by(|a, b| a + 2 >= *b));
        assert!(novice[6] >= 10 && novice[6] + 15 < average[6] && average[6] + 15 < expert[6]);
        assert!(young.iter().all(|rate| *rate >= 70) && hard[6] + 5 < expert[6]);
        assert!(bare[6] + 5 < average[6]);
    }
}
