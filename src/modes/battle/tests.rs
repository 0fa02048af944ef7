use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use bevy::prelude::App;
use content::{Content, testing};
use mode::Mode;
use proptest::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use saves::Store;

use crate::{
    BattleMode,
    chance::Chance,
    fight::Ending,
    files::{Aspect, Battle, Company, Template, Troop},
    forecast::Forecast,
    muster::{Factor, Muster},
    report::Report,
    terms::{Fate, Fates, Morale, Phase, Side},
    verdict::winner,
    victories::{self, Victories},
};

static CONTENT: LazyLock<Content> = LazyLock::new(|| testing::load(BattleMode::kinds, &[]));

/// A battle with these fields, between armies with these troops.
fn battle(fields: &str, attacker: &str, defender: &str) -> Battle {
    let armies = format!("attacker: (troops: {{{attacker}}}), defender: (troops: {{{defender}}})");
    CONTENT.check_lone("test.ron", format!("({fields} {armies})").as_bytes()).unwrap()
}

/// The same late medieval army on both sides.
fn mirrored(fields: &str) -> Battle {
    let mut battle = battle(fields, r#""infantry": 10"#, r#""infantry": 10"#);
    for army in &mut battle.armies {
        army.companies.clone_from(&CONTENT.find::<Template>("late-medieval").unwrap().companies);
    }
    battle
}

fn forecast(battle: &Battle, runs: u32) -> Forecast {
    let mut forecast = Forecast::new(battle, runs, 1);
    forecast.advance(usize::MAX);
    forecast
}

/// Each side's share of victories, without the cost of weighing the factors.
fn chances(battle: &Battle, runs: u64) -> [f64; 2] {
    let (muster, mut victories) = (Muster::new(battle, None), Victories::default());
    (0..runs).for_each(|seed| victories.record(super::forecast::fight(&muster, seed).0));
    let [attacker, _, defender] = victories.shares();
    [attacker, defender]
}

/// Anything that the Random button can make. These are mostly well matched.
fn random_battle(seed: u64) -> Battle {
    let (mut battle, rng) = (mirrored(""), &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    Chance { content: &CONTENT, rng }.everything(&mut battle);
    battle
}

fn any_company() -> impl Strategy<Value = (Arc<Troop>, u32)> {
    let count = prop_oneof![1..5_u32, 1..500_u32, 1..=100_000_u32].prop_map(|tens| tens * 10);
    (0..14_usize, count).prop_map(|(n, count)| (CONTENT.all().nth(n).cloned().unwrap(), count))
}

/// Any troops in any numbers, however absurd.
fn any_battle() -> impl Strategy<Value = Battle> {
    let army = || prop::collection::vec(any_company(), 1..6);
    (any::<u64>(), [army(), army()]).prop_map(|(seed, armies)| {
        let mut battle = random_battle(seed);
        for (army, companies) in battle.armies.iter_mut().zip(armies) {
            army.companies.clear();
            companies.iter().for_each(|(troop, count)| army.set_count(troop, *count));
        }
        battle
    })
}

impl std::fmt::Debug for Battle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.to_ron().unwrap())
    }
}

impl std::fmt::Debug for Troop {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.id)
    }
}

proptest! {
    #![proptest_config(testing::cases(200))]

    #[test]
    fn everyone_is_accounted_for(battle in any_battle(), seed: u64) {
        let report = Report::of(&battle, seed);
        for side in Side::BOTH {
            let counts: Vec<_> = battle.armies[side].companies.iter().map(|c| c.count).collect();
            prop_assert_eq!(report.fates[side].iter().map(Fates::total).collect::<Vec<_>>(), counts);
        }
    }

    #[test]
    fn a_routed_army_leaves_nobody_on_the_field_and_loses(battle in any_battle(), seed: u64) {
        let report = Report::of(&battle, seed);
        for side in Side::BOTH {
            let fates = report.total(side);
            if report.ending == Ending::Rout(side) {
                prop_assert_eq!((fates[Fate::Remaining], report.winner()), (0, Some(side.enemy())));
            } else {
                prop_assert_eq!(fates[Fate::Fled] + fates[Fate::Captured], 0);
            }
        }
    }

    #[test]
    fn a_last_stand_is_fought_to_the_last(battle in any_battle(), seed: u64) {
        let report = Report::of(&Battle { last_stand: true, ..battle }, seed);
        prop_assert_eq!(report.ending, Ending::WipedOut);
        prop_assert!(Side::BOTH.iter().any(|&side| report.total(side).lost_share() == 1.0));
    }

    #[test]
    fn ten_men_cannot_kill_thousands(mut battle in any_battle(), (troop, _) in any_company(), seed: u64) {
        let few = Side::BOTH[seed as usize % 2];
        battle.armies[few].companies = vec![Company { troop, count: 10 }];
        let many = Report::of(&battle, seed).total(few.enemy());
        prop_assert!(many[Fate::Killed] + many[Fate::Wounded] + many[Fate::Captured] <= 100);
    }

    #[test]
    fn a_saved_battle_opens_as_it_was(battle in any_battle()) {
        let opened = CONTENT.check_lone("saved.ron", battle.to_ron().unwrap().as_bytes()).unwrap();
        prop_assert!(battle.fights_like(&opened));
        prop_assert_eq!(Report::of(&opened, 1).to_text(), Report::of(&battle, 1).to_text());
    }
}

proptest! {
    #![proptest_config(testing::cases(40))]

    #[test]
    fn more_troops_never_lower_the_chance_of_winning(seed: u64, (troop, count) in any_company()) {
        let (mut battle, side) = (random_battle(seed), Side::BOTH[seed as usize % 2]);
        let before = chances(&battle, 300)[side];
        let count = battle.armies[side].count(&troop) + count;
        battle.armies[side].set_count(&troop, count);
        prop_assert!(chances(&battle, 300)[side] >= before - 0.05);
    }

    #[test]
    fn better_morale_never_lowers_the_chance_of_winning(seed: u64) {
        let (mut battle, side) = (random_battle(seed), Side::BOTH[seed as usize % 2]);
        let [high, average, low] = Morale::ALL.map(|morale| {
            battle.armies[side].morale = morale;
            chances(&battle, 200)[side]
        });
        prop_assert!(high >= average && average >= low, "{high} {average} {low}");
    }

    #[test]
    fn mirrored_armies_on_a_plain_are_even(other in any_battle()) {
        let army = other.armies[0].clone();
        let battle = Battle { armies: [army.clone(), army], last_stand: other.last_stand, ..mirrored("") };
        let [attacker, defender] = chances(&battle, 1000);
        prop_assert!((attacker - defender).abs() < 0.1, "{attacker} {defender}");
    }
}

#[test]
fn the_built_in_content_is_all_there() {
    assert!(CONTENT.problems.is_empty(), "{:?}", CONTENT.problems);
    assert_eq!(Aspect::ALL.map(|aspect| aspect.choices(&CONTENT).len()), [6, 6, 7]);
    assert_eq!((CONTENT.all::<Troop>().count(), CONTENT.all::<Template>().count()), (14, 5));
    let pictures: BTreeSet<_> = CONTENT.all::<Troop>().map(|troop| troop.picture.key()).collect();
    assert_eq!(pictures.len(), 14);
}

#[test]
fn every_terrain_weather_and_scenario_changes_some_result() {
    for aspect in Aspect::ALL {
        let reports = aspect.choices(&CONTENT).into_iter().map(|condition| {
            let mut battle = mirrored("");
            battle.conditions[aspect as usize] = condition;
            Side::BOTH.map(|side| Report::of(&battle, 1).total(side).0)
        });
        assert_eq!(reports.collect::<BTreeSet<_>>().len(), aspect.choices(&CONTENT).len());
    }
}

#[test]
fn rough_ground_walls_and_water_favour_the_defender_and_surprise_the_attacker() {
    for (field, ids, favoured) in [
        ("terrain", "hill forest mountain marsh", Side::Defender),
        ("scenario", "siege river_crossing bridge_crossing naval_landing", Side::Defender),
        ("scenario", "ambush camp_raid", Side::Attacker),
    ] {
        for id in ids.split(' ') {
            let chance = chances(&mirrored(&format!("{field}: \"{id}\",")), 300)[favoured];
            assert!(chance > 0.6, "{id}: {chance}");
        }
    }
}

#[test]
fn weights_multiply() {
    let strength = |fields| {
        let battle = battle(fields, r#""men_at_arms": 100"#, r#""infantry": 100"#);
        Muster::new(&battle, None).hosts[0].strength
    };
    let [neither, hill, mud, both] =
        ["", r#"terrain: "hill","#, r#"weather: "mud","#, r#"terrain: "hill", weather: "mud","#]
            .map(strength);
    assert!(hill < neither && mud < neither && (both * neither / (hill * mud) - 1.0).abs() < 1e-9);
}

#[test]
fn the_size_bonus_grows_with_the_difference() {
    let [smaller, equal, double, tenfold] = [500, 1000, 2000, 10_000].map(|men| {
        let battle = battle("", &format!("\"infantry\": {men}"), r#""infantry": 1000"#);
        Muster::new(&battle, None).hosts[0].units[0].power[Phase::Melee as usize]
    });
    assert!(smaller == equal && equal < double && double < tenfold);
}

#[test]
fn numbers_tell_less_on_a_narrow_front() {
    let [plain, mountain] = ["", r#"terrain: "mountain","#].map(|fields| {
        let battle = battle(fields, r#""infantry": 16000"#, r#""infantry": 4000"#);
        Muster::new(&battle, None).engaged.map(|side| side[Phase::Melee as usize].blows)
    });
    assert!((plain[1] - 1.0).abs() < 1e-9 && (mountain[1] - 1.0).abs() < 1e-9);
    assert!(0.25 < mountain[0] && mountain[0] < plain[0] && plain[0] < 1.0);
}

#[test]
fn long_odds_can_be_upset_but_hopeless_ones_cannot() {
    let [double, hundredfold] = [10_000, 500_000].map(|men| {
        chances(&battle("", &format!("\"infantry\": {men}"), r#""infantry": 5000"#), 1000)
    });
    assert!(double[0] > 0.7 && double[1] > 0.02, "{double:?}");
    assert_eq!(hundredfold, [1.0, 0.0]);
}

#[test]
fn pikes_stop_horse_and_horse_rides_down_bowmen() {
    let [pikes, infantry, archers] = ["pikemen", "infantry", "archers"].map(|foot| {
        chances(&battle("", r#""men_at_arms": 1000"#, &format!("\"{foot}\": 2000")), 500)[0]
    });
    assert!(pikes < 0.25 && pikes < infantry && infantry < archers && archers > 0.65);
}

#[test]
fn more_remaining_wins_but_equal_numbers_and_nightfall_are_indecisive() {
    let left = |attacker, defender| [attacker, defender].map(|men| Fates([men, 0, 0, 0, 0]));
    assert_eq!(winner(Ending::WipedOut, &left(0, 1)), Some(Side::Defender));
    assert_eq!(winner(Ending::WipedOut, &left(0, 0)), None);
    assert_eq!(winner(Ending::Nightfall, &left(900, 100)), None);
}

#[test]
fn each_qualifier_and_nightfall_can_occur_for_either_side() {
    let reports: Vec<_> = (0..1500).map(|seed| Report::of(&random_battle(seed), seed)).collect();
    let victories: BTreeSet<_> = reports.iter().filter_map(|report| report.victory).collect();
    assert_eq!(victories.len(), 10, "{victories:?}");
    assert!(reports.iter().any(|report| report.ending == Ending::Nightfall));
}

#[test]
fn the_forecast_names_what_weighs_most_and_nothing_that_weighs_nothing() {
    let battle = mirrored(r#"scenario: "siege", terrain: "plain","#);
    let influences = forecast(&battle, 200).influences();
    let (first, siege) = (&influences[0], Factor::Condition(Aspect::Scenario));
    assert_eq!((first.factor, first.favours), (siege, Side::Defender));
    assert!(first.sentence(&battle).starts_with("Siege: Defender +"));
    assert!(influences.iter().all(|one| [siege, Factor::Counters].contains(&one.factor)));
}

#[test]
fn a_forecast_made_in_slices_is_the_same_and_keeps_to_each_slice() {
    let battle = mirrored("");
    let mut sliced = Forecast::new(&battle, 100, 1);
    sliced.advance(20);
    assert!((1..=20).contains(&sliced.runs));
    (0..100).for_each(|_| sliced.advance(20));
    assert_eq!(sliced.victories, forecast(&battle, 100).victories);
}

#[test]
fn a_count_is_held_to_what_a_file_may_say() {
    let (mut battle, troop) = (mirrored(""), CONTENT.find::<Troop>("archers").unwrap());
    let counts = [4, 1234, u32::MAX].map(|count| {
        battle.armies[0].set_count(&troop, count);
        battle.armies[0].count(&troop)
    });
    assert_eq!(counts, [0, 1230, 1_000_000]);
}

#[test]
fn the_first_release_s_victory_counter_loads() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        content::testing::fixture("profile-1/battle.ron"),
        folder.path().join("battle.ron"),
    )
    .unwrap();
    let mut app = App::new();
    app.insert_resource(Store::open(Some(folder.path().into())));
    app.add_plugins((saves::plugin, victories::plugin));
    let expected = Victories { attacker_wins: 3, defender_wins: 5, indecisive: 1 };
    assert_eq!(*app.world().resource::<Victories>(), expected);
}

#[test]
fn a_story_s_battle_kills_nobody_who_is_named() {
    let kills = |spares_the_named| {
        let battle = Battle { spares_the_named, ..mirrored("last_stand: true,") };
        let mut people = (0..30).flat_map(|seed| Report::of(&battle, seed).people);
        people.any(|person| person.fate == Fate::Killed)
    };
    assert_eq!([false, true].map(kills), [true, false]);
}

proptest! {
    #![proptest_config(testing::cases(200))]

    #[test]
    fn the_chronicle_the_table_and_the_army_agree(seed: u64) {
        let mut battle = mirrored("");
        Chance { content: &CONTENT, rng: &mut Xoshiro256PlusPlus::seed_from_u64(seed) }.everything(&mut battle);
        let report = Report::of(&battle, seed);
        for side in Side::BOTH {
            let told = |words: &str| -> u32 {
                let entries = report.chronicle(usize::MAX).into_iter().filter(|it| it.side == Some(side.enemy()));
                let number = |text: &str| text.split([' ', '.']).next()?.replace(',', "").parse::<u32>().ok();
                entries.filter_map(|entry| number(entry.text.rsplit_once(words)?.1)).sum()
            };
            let table = report.total(side);
            prop_assert_eq!(table.total(), battle.armies[side].men());
            prop_assert_eq!(told(" down "), table[Fate::Killed] + table[Fate::Wounded]);
            prop_assert_eq!([told(" takes "), told(" alive; ")], [table[Fate::Captured], table[Fate::Fled]]);
        }
    }
}

#[test]
fn a_battle_lets_go_of_what_a_mod_has_taken_away() {
    let pikes = content::built_in::text("levels/troops/infantry.ron");
    let modded = testing::load(BattleMode::kinds, &[("troops/trolls.ron", pikes)]);
    let text = r#"(attacker: (troops: {"trolls": 10, "infantry": 20}), defender: (troops: {"infantry": 10}))"#;
    let mut battle: Battle = modded.check_lone("b.ron", text.as_bytes()).unwrap();
    assert_eq!((battle.take_up(&modded).len(), battle.take_up(&CONTENT).len()), (0, 1));
    let saved: Battle = CONTENT.check_lone("b.ron", battle.to_ron().unwrap().as_bytes()).unwrap();
    assert_eq!(saved.armies[Side::Attacker].men(), 20);
}
