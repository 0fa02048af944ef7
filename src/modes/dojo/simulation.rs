//! Simulated players, who sit real bouts and give real answers.

use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use sums::{Answer, Scroll, Solver};

use crate::{Trial, TrialOutcome, bout::Bout};

/// With this share of the clock gone and no answer in sight, a solver reaches for a scroll.
const WORRY: f64 = 0.8;

/// Plays a trial to its end. The time includes reading what the opponent says.
pub fn fight(trial: &Trial, solver: &Solver) -> (TrialOutcome, Duration) {
    let mut bout = Bout::of_trial(trial);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!trial.seed);
    let day = solver.day(&mut rng);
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
    use content::testing::load;
    use mode::Mode;
    use sums::{Ladder, Opponent, Scrolls, Sums};

    use super::*;
    use crate::{DojoMode, Pace};

    const BOUTS: u64 = 200;

    /// Whether a sample's mean is over another's by more than three standard errors, which luck
    /// alone does about once in 700 times.
    fn is_clearly_more(more: &[f64], less: &[f64]) -> bool {
        let [(more, a), (less, b)] = [more, less].map(|sample| {
            let count = sample.len() as f64;
            let mean = sample.iter().sum::<f64>() / count;
            let squares: f64 = sample.iter().map(|value| (value - mean) * (value - mean)).sum();
            (mean, squares / (count - 1.0) / count)
        });
        more - less > 3.0 * (a + b).sqrt()
    }

    /// `--nocapture` prints the table in docs/teaching.md.
    #[test]
    fn the_masters_grow_harder_and_skill_and_scrolls_help() {
        let content = load(DojoMode::kinds, &[]);
        let masters = &content.find::<Ladder>("main").unwrap().opponents;
        // For each master, a 1 for each bout that is won and a 0 for each that is lost.
        let wins = |skill: &str, sums: Sums, scrolls: Scrolls| -> Vec<Vec<f64>> {
            let (solver, pace) = (content.find::<Solver>(skill).unwrap(), Pace::Standard);
            let against = |master: &std::sync::Arc<Opponent>| -> Vec<f64> {
                let trial =
                    |seed| Trial { opponent: master.clone(), hearts: 5, pace, sums, scrolls, seed };
                (0..BOUTS).map(|seed| fight(&trial(seed), &solver).0.won.into()).collect()
            };
            let wins: Vec<_> = masters.iter().map(against).collect();
            let rates = wins.iter().map(|bouts| bouts.iter().sum::<f64>() as u64 * 100 / BOUTS);
            println!("{skill:8}{sums:?}, {scrolls:?}: {:?}", rates.collect::<Vec<_>>());
            wins
        };
        let two = Scrolls { time: 1, heart: 1, swap: 0 };
        let [novice, average, expert] =
            ["novice", "average", "expert"].map(|skill| wins(skill, Sums::Standard, two));
        let (young, hard) = (wins("novice", Sums::Young, two), wins("expert", Sums::Expert, two));
        let bare = wins("average", Sums::Standard, Scrolls::default());
        for ladder in [&novice, &average, &expert, &young, &hard, &bare] {
            for (rung, later) in ladder.iter().enumerate() {
                let is_easier =
                    ladder[..rung].iter().any(|earlier| is_clearly_more(later, earlier));
                assert!(!is_easier, "{} is easier than an earlier master", masters[rung].id);
            }
            assert!(is_clearly_more(&ladder[0], &ladder[ladder.len() - 1]));
        }
        for (claim, more, less) in [
            ("the average solver beats the novice", &average, &novice),
            ("the expert beats the average solver", &expert, &average),
            ("young sums are easier", &young, &novice),
            ("expert sums are harder", &expert, &hard),
            ("scrolls help", &average, &bare),
        ] {
            assert!(is_clearly_more(&more.concat(), &less.concat()), "{claim}");
        }
    }
}
