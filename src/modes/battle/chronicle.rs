//! A report, and a forecast, in words.

use std::iter::repeat;

use crate::{
    fight::Ending,
    files::{Battle, Company},
    forecast::Influence,
    muster::Factor,
    report::{Person, Report, Round},
    terms::{Fate, Fates, Phase, Side},
};

/// A condition is named when it multiplies a troop's strength by this much, or divides it.
const WORTH_TELLING: f64 = 1.15;

/// A sentence, and the side whose colour it is written in.
pub struct Entry {
    pub side: Option<Side>,
    pub text: String,
}

impl Entry {
    fn of(side: Side, text: String) -> Self {
        Self { side: Some(side), text }
    }
}

impl Person {
    pub fn entry(&self) -> Entry {
        let fate = match self.fate {
            Fate::Remaining => "comes through unhurt",
            Fate::Killed => "is killed",
            Fate::Wounded => "is carried off wounded",
            Fate::Captured => "is taken prisoner",
            Fate::Fled => "flees the field",
        };
        let rank = if self.commands { " (in command)" } else { "" };
        Entry::of(self.side, format!("{}{rank} {fate}.", self.name))
    }
}

impl Influence {
    /// Such as "Mud: English +53% (enemy halberdiers ×0.58)".
    pub fn sentence(&self, battle: &Battle) -> String {
        self.sentence_naming(battle.army_name(self.favours), battle)
    }

    /// With another name for the army that it favours.
    pub fn sentence_naming(&self, army: &str, battle: &Battle) -> String {
        let factor = self.factor.name(battle);
        let reason = self.reason(battle).map(|reason| format!(" ({})", reason.to_lowercase()));
        format!("{factor}: {army} +{:.0}%{}", self.points, reason.unwrap_or_default())
    }

    /// The part of the factor that does most for the side that it favours.
    fn reason(&self, battle: &Battle) -> Option<String> {
        let [ours, theirs] = [self.favours, self.favours.enemy()].map(|side| &battle.armies[side]);
        let worth = |company: &Company| f64::from(company.count) * company.troop.worth();
        let reasons: Vec<(f64, String)> = match self.factor {
            Factor::LastStand => return None,
            Factor::Morale => {
                return Some(format!("{} v {}", ours.morale.name(), theirs.morale.name()));
            }
            Factor::Numbers => {
                return Some(format!("{} v {}", grouped(ours.men()), grouped(theirs.men())));
            }
            Factor::Counters => {
                let pairs = ours.companies.iter().flat_map(|a| repeat(a).zip(&theirs.companies));
                let reason = |(a, b): (&Company, &Company)| {
                    let gain = (a.troop.counter(&b.troop) - 1.0) * worth(a) * worth(b);
                    (gain, format!("{} v {}", a.troop.name, b.troop.name))
                };
                pairs.map(reason).collect()
            }
            Factor::Condition(aspect) => {
                let all = Side::BOTH.map(|side| repeat(side).zip(&battle.armies[side].companies));
                let reason = |(side, company): (Side, &Company)| {
                    let weight = battle.conditions[aspect as usize].weight(side, &company.troop);
                    let (sign, whose) =
                        if side == self.favours { (1.0, "") } else { (-1.0, "enemy ") };
                    let gain = (weight - 1.0) * worth(company) * sign;
                    (gain, format!("{whose}{} ×{weight:.2}", company.troop.name))
                };
                all.into_iter().flatten().map(reason).collect()
            }
        };
        let helpful = reasons.into_iter().filter(|(gain, _)| *gain > 0.0);
        helpful.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reason)| reason)
    }
}

impl Report {
    pub fn headline(&self) -> Entry {
        let text = self.victory.map_or("An indecisive battle".into(), |(side, qualifier)| {
            format!("{}: {}", self.battle.army_name(side), qualifier.phrase())
        });
        Entry { side: self.winner(), text }
    }

    /// The battle's name, place and conditions.
    pub fn setting(&self) -> String {
        let battle = &self.battle;
        let mut parts = vec![battle.title(), battle.place.trim()];
        parts.extend(battle.conditions.iter().map(|condition| condition.name.as_str()));
        parts.extend(battle.last_stand.then_some("Last Stand"));
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    /// The story as far as the end of the first `rounds` rounds.
    pub fn chronicle(&self, rounds: usize) -> Vec<Entry> {
        let arrival = |side| {
            let (name, men) = (self.battle.army_name(side), self.battle.armies[side].men());
            Entry::of(side, format!("{name}: {} {}.", grouped(men), ["advance", "stand to"][side]))
        };
        let mut entries = Vec::from(Side::BOTH.map(arrival));
        for round in self.rounds.iter().take(rounds) {
            if round.phase != Phase::Pursuit {
                entries.extend(Side::BOTH.into_iter().filter_map(|side| self.deed(round, side)));
            }
        }
        if rounds >= self.rounds.len() {
            entries.extend(self.close());
        }
        entries
    }

    /// What a side did in a round, in the name of the company that did most of it.
    fn deed(&self, round: &Round, side: Side) -> Option<Entry> {
        let felled = round.men_before(side.enemy()) - round.men_after(side.enemy());
        let blows = |(company, men): &(&Company, &u32)| {
            let weights = self.battle.conditions.iter().map(|c| c.weight(side, &company.troop));
            company.troop.power[round.phase] * f64::from(**men) * weights.product::<f64>()
        };
        let companies = self.battle.armies[side].companies.iter().zip(&round.before[side]);
        let (leader, _) = companies
            .filter(|one| blows(one) > 0.0)
            .max_by(|a, b| blows(a).total_cmp(&blows(b)))?;
        let deeds: &[&str] = match round.phase {
            Phase::Bombard => &["open fire", "find the range", "pound away"],
            Phase::Volley => &["let fly", "shoot again", "keep up the hail"],
            Phase::Charge => &[["charge home"], ["meet the charge"]][side],
            Phase::Melee | Phase::Pursuit => &["lay on", "press in", "trade blows", "fight on"],
        };
        let (troop, deed) =
            (leader.troop.name.to_lowercase(), deeds[(round.number - 1) % deeds.len()]);
        let aside = self.aside(side, leader).filter(|_| round.number == 1).unwrap_or_default();
        let toll = match felled {
            0 => "to no effect".into(),
            many => format!("and strike down {}", grouped(many)),
        };
        let army = self.battle.army_name(side);
        Some(Entry::of(side, format!("{army}: {troop} {deed}{aside}, {toll}.")))
    }

    /// The condition that tells most on a company, if any tells much.
    fn aside(&self, side: Side, company: &Company) -> Option<String> {
        let weights = self.battle.conditions.iter().map(|c| (c, c.weight(side, &company.troop)));
        let size = |weight: f64| weight.max(weight.recip());
        let (condition, weight) = weights.max_by(|a, b| size(a.1).total_cmp(&size(b.1)))?;
        let how = if weight > 1.0 { "helped" } else { "hampered" };
        (size(weight) >= WORTH_TELLING)
            .then(|| format!(", {how} by the {}", condition.name.to_lowercase()))
    }

    fn close(&self) -> Vec<Entry> {
        let name = |side| self.battle.army_name(side);
        match self.ending {
            Ending::Nightfall => {
                vec![Entry { side: None, text: "Night falls, and both armies withdraw.".into() }]
            }
            Ending::WipedOut => Side::BOTH
                .into_iter()
                .filter(|&side| self.total(side)[Fate::Remaining] == 0)
                .map(|side| Entry::of(side, format!("{}: nobody is left standing.", name(side))))
                .collect(),
            Ending::Rout(side) => {
                let [taken, fled] =
                    [Fate::Captured, Fate::Fled].map(|f| grouped(self.total(side)[f]));
                let cut = grouped(self.cut_down_in_pursuit(side));
                let pursuit = format!(
                    "the pursuit strikes down {cut} and takes {taken} alive; {fled} get away"
                );
                vec![
                    Entry::of(side, format!("{}: the line breaks, and all run.", name(side))),
                    Entry::of(side.enemy(), format!("{}: {pursuit}.", name(side.enemy()))),
                ]
            }
        }
    }

    fn cut_down_in_pursuit(&self, side: Side) -> u32 {
        let pursuit = self.rounds.iter().find(|round| round.phase == Phase::Pursuit);
        let total = self.total(side);
        pursuit
            .map_or(0, |round| round.men_before(side) - total[Fate::Captured] - total[Fate::Fled])
    }

    /// A row for each of a side's companies, and one for them all.
    pub fn losses(&self, side: Side) -> impl Iterator<Item = (&str, Fates)> {
        let names = self.battle.armies[side].companies.iter().map(|one| one.troop.name.as_str());
        names.zip(self.fates[side].iter().copied()).chain([("All", self.total(side))])
    }

    /// The whole report, to be pasted somewhere.
    pub fn to_text(&self) -> String {
        let row = |name: &str, cells: [String; 5]| {
            format!("{name:30}") + &cells.map(|cell| format!("{cell:>11}")).concat()
        };
        let lines = |entries: Vec<Entry>| entries.into_iter().map(|entry| entry.text).collect();
        let table = |side| {
            let heading =
                row(self.battle.army_name(side), Fate::ALL.map(|fate| fate.name().into()));
            let rows = self.losses(side).map(|(name, fates)| row(name, fates.0.map(grouped)));
            [heading].into_iter().chain(rows).collect()
        };
        let paragraphs: [Vec<String>; 6] = [
            vec![self.setting(), self.headline().text],
            lines(self.chronicle(self.rounds.len())),
            table(Side::Attacker),
            table(Side::Defender),
            lines(self.people.iter().map(Person::entry).collect()),
            vec![self.battle.note.clone()],
        ];
        paragraphs.map(|lines| lines.join("\n")).join("\n\n").trim_end().into()
    }
}

/// A count with its thousands set off. The widgets have the like, but rules do not import those.
fn grouped(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
