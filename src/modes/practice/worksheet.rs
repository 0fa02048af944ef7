//! Worksheets to print, each with its answer key on a page of its own.

use std::collections::BTreeSet;

use content::Picture;
use maud::{Markup, html};
use rand::{Rng, seq::SliceRandom};
use sums::{Form, Opponent, Question, Sums, paper};

use crate::{fact::Fact, records::Records, sensei::Sensei};

/// How many of the weakest facts a sheet is made from, at most.
const WEAKEST: usize = 12;
/// A question of more characters than this, or with a remainder, needs a wider column.
const SHORT: usize = 8;

pub struct Worksheet {
    pub title: String,
    pub subtitle: String,
    pub portrait: Picture,
    pub questions: Vec<Question>,
}

impl Worksheet {
    pub const USUAL: usize = 30;
    pub const MOST: usize = 1000;

    /// It grows harder, as the stages do. No question comes twice while another can be found.
    pub fn of_opponent(opponent: &Opponent, sums: Sums, count: usize, rng: &mut impl Rng) -> Self {
        let mut seen = BTreeSet::new();
        let questions = (0..count).map(|index| {
            let drill = opponent.stage_of(index, count).drill(sums);
            let unseen =
                (0..40).map(|_| drill.draw(None, rng)).find(|q| seen.insert(q.text.clone()));
            unseen.unwrap_or_else(|| drill.draw(None, rng))
        });
        let level = format!("{} sums", sums.name());
        Self {
            title: opponent.name.clone(),
            subtitle: if opponent.teaches.is_empty() {
                level
            } else {
                format!("{} · {level}", opponent.teaches)
            },
            portrait: opponent.portrait.clone(),
            questions: questions.collect(),
        }
    }

    /// The weakest facts, if there are any, and their relatives, twice each. Their neighbours in
    /// the tables fill the sheet out, and then it all repeats.
    pub fn of_weakest(
        records: &Records,
        player: &str,
        sensei: &Sensei,
        count: usize,
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let weakest: Vec<_> = records.weakest().into_iter().take(WEAKEST).collect();
        // Nobody is given a division before they have met one.
        let met = |fact: &Fact| records.facts.keys().any(|known| known.operation == fact.operation);
        let families = weakest.iter().flat_map(|fact| fact.relatives()).filter(met);
        let round: Vec<_> = weakest.iter().copied().chain(families).collect();
        let mut neighbours = Fact::near(&weakest);
        neighbours.retain(|fact| !round.contains(fact));
        let all = round.iter().chain(&round).chain(&neighbours);
        let mut facts: Vec<_> = all.cycle().take(count).collect();
        facts.shuffle(rng);
        (!facts.is_empty()).then(|| Self {
            title: format!("Practice for {player}"),
            subtitle: format!("Chosen by {}", sensei.name),
            portrait: sensei.portrait.clone(),
            questions: facts.into_iter().map(|fact| fact.ask(rng)).collect(),
        })
    }

    pub fn html(&self) -> String {
        let wide = |q: &Question| q.text.chars().count() > SHORT || q.form == Form::Remainder;
        let columns = if self.questions.iter().any(wide) { "two" } else { "three" };
        let heading = |title: &str| paper::heading(title, &self.subtitle, &self.portrait);
        let body = html! {
            section {
                (heading(&self.title))
                p.blanks { span { "Name" } span { "Date" } span.score { "out of " (self.questions.len()) } }
                ol.sums.(columns) { @for question in &self.questions { li { (blank(question)) } } }
            }
            section {
                (heading(&format!("Answers: {}", self.title)))
                ol.sums.key.(columns) {
                    @for question in &self.questions { li { (key(question)) } }
                }
            }
        };
        paper::page(&self.title, body)
    }
}

fn blank(question: &Question) -> Markup {
    html! {
        @match (question.text.split_once('?'), question.form) {
            (Some((before, after)), _) => { (before) span.box {} (after) }
            (None, Form::Remainder) => { (question.text) " = " span.box.short {} " r " span.box.short {} }
            (None, _) => { (question.text) " = " span.box {} }
        }
    }
}

/// The answer is boxed where it stands for a `?`.
fn key(question: &Question) -> Markup {
    html! {
        @match question.text.split_once('?') {
            Some((before, after)) => { (before) b.found { (question.answer) } (after) }
            None => { (question.solved(question.answer)) }
        }
    }
}
