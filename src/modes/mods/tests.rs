#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests are no rules")]

use std::{fs, path::Path};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use content::{
    Content, Mod, Text,
    built_in::checkout,
    testing::{cases, load_mods},
};
use mode::Mode;
use proptest::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use saves::Store;
use sums::{Ladder, Opponent, Sums};

use crate::{
    ModsMode,
    draft::{Draft, Part, Question},
    examples,
    library::{Home, Library, ModManager, Stack},
    link,
};

const AUNT: &str = include_str!("../../../tests/fixtures/mods/aunt/opponents/aunt-seven.ron");

fn load_content(mods: &[Mod]) -> Content {
    load_mods(ModsMode::kinds, mods)
}

fn lone(name: &str, text: &str) -> Mod {
    Mod::of_file(name, text.into()).unwrap()
}

fn start(folder: &Path) -> App {
    let store = Store::open(Some(folder.into()));
    let (stack, mods) = Stack::open(&store, Vec::new());
    let mut app = App::new();
    app.insert_resource(store).insert_resource(stack).insert_resource(load_content(&mods));
    app.add_plugins((saves::plugin, saves::keep::<Library>)).update();
    app
}

fn change(app: &mut App, change: impl Fn(&mut ModManager) + Send + Sync + 'static) {
    let system = move |mut manager: ModManager| {
        change(&mut manager);
        manager.apply();
    };
    app.world_mut().run_system_once(system).unwrap();
    app.update();
}

fn health(app: &App, id: &str) -> Option<u32> {
    app.world().resource::<Content>().find::<Opponent>(id).ok().map(|opponent| opponent.health)
}

#[test]
fn mods_persist_in_order_and_later_ones_win() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("aunt-seven.ron");
    fs::write(&own, AUNT.replace("health: 8", "health: 9")).unwrap();
    let path = own.clone();
    change(&mut start(folder.path()), move |manager| {
        manager.add(lone("aunt-seven.ron", &AUNT.replace("health: 8", "health: 7")));
        assert_eq!(manager.add(lone("aunt-seven.ron", AUNT)), (Home::Copy(1), true));
        manager.add(Mod::read(&path));
    });
    let mut app = start(folder.path());
    assert_eq!(health(&app, "aunt-seven"), Some(9));
    change(&mut app, |manager| manager.library.mods.swap(0, 1));
    assert_eq!(health(&app, "aunt-seven"), Some(8));
    change(&mut app, |manager| manager.library.mods[1].on = false);
    assert_eq!(health(&app, "aunt-seven"), Some(9));
    change(&mut app, |manager| {
        manager.library.mods.clone().iter().for_each(|entry| manager.remove(&entry.home))
    });
    assert_eq!(health(&app, "aunt-seven"), None);
    assert!(own.exists() && !folder.path().join("mods/1.txt").exists());
}

#[test]
fn a_library_of_format_1_opens_and_names_the_mod_that_is_gone() {
    let app = start(&content::testing::fixture("mods-1"));
    let problems = &app.world().resource::<Content>().problems;
    assert_eq!((health(&app, "aunt-seven"), problems.len()), (Some(8), 1));
    assert!(problems[0].file.ends_with("moved away"));
    assert_eq!(app.world().resource::<Library>().page, "https://example.org/dojo/");
}

#[test]
fn a_guests_scores_from_the_first_release_stay_visible() {
    let content = load_content(&[lone("aunt-seven.ron", AUNT), lone("little-tally.ron", AUNT)]);
    let kept = [("aunt-seven".to_owned(), 1), ("little-tally".to_owned(), 2)].into();
    let score = |id| content.find::<Opponent>(id).unwrap().edition.find(id, &kept).copied();
    assert_eq!((score("aunt-seven"), score("little-tally")), (Some(1), None));
}

#[test]
fn the_workshop_loses_nothing_of_any_built_in_opponent() {
    let (content, levels) = (load_content(&[]), Mod::read(&checkout::path("levels/opponents")));
    for (path, _) in levels.files() {
        let draft = Draft::of(&levels, path).unwrap();
        let again = draft.to_mod("x").unwrap();
        assert!(Draft::of(&again, "opponents/x.ron").unwrap() == draft, "{path}");
        let copy = content.open::<Opponent>(&again.text("opponents/x.ron").unwrap()).unwrap();
        let asked = |opponent: &Opponent| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
            let mut draw = |sums| {
                opponent
                    .draw(sums, 30, &mut rng)
                    .map(|(q, time)| (q.text, time))
                    .collect::<Vec<_>>()
            };
            (
                Sums::ALL.map(&mut draw),
                opponent.stages.iter().map(|stage| stage.mood).collect::<Vec<_>>(),
            )
        };
        assert_eq!(asked(&copy), asked(&content.find(&content::id_of(path)).unwrap()), "{path}");
    }
}

#[test]
fn every_ready_made_question_works_and_a_fault_finds_its_part_of_the_form() {
    let (content, mut draft) = (load_content(&[]), Draft::starter());
    draft.stages[0].questions.extend(Question::recipes().iter().map(|(_, recipe)| recipe.clone()));
    draft.add_stage();
    let parts = |draft: &Draft| {
        let written = draft.write();
        let problems = content.open::<Opponent>(&Text::new("x.ron", &written.text)).err();
        problems
            .unwrap_or_default()
            .iter()
            .map(|problem| written.part_at(problem.line))
            .collect::<Vec<_>>()
    };
    assert_eq!((draft.stages[1].questions.len(), parts(&draft)), (10, vec![]));
    draft.stages[1].questions[2].numbers[0].low = 99;
    draft.name.clear();
    assert_eq!(parts(&draft), [Part::Who, Part::Question(1, 2)]);
}

#[test]
fn a_typed_letter_gets_a_range_but_a_times_sign_does_not() {
    let mut question = Question::recipes()[0].1.clone();
    question.ask = "{b x C} + {apples} + {sqrt 4}".into();
    question.name_numbers();
    let used = question.numbers.iter().map(|n| n.name.as_str()).filter(|name| question.uses(name));
    assert_eq!(used.collect::<Vec<_>>(), ["b", "c", "apples"]);
}

#[test]
fn a_link_carries_a_whole_ladder_through_a_mail_program() {
    let content = load_content(&[examples::open("times-tables").unwrap()]);
    let parcel = content.parcel::<Ladder>("times-tables", "Times Tables");
    let address = link::page(" school.example/dojo/?seed=1#old ").unwrap()
        + &link::fragment(&parcel).unwrap();
    assert!(address.starts_with("https://school.example/dojo/#mod=1-") && address.len() < 4000);
    let (start, end) = address.split_at(76);
    for mangled in [format!("<{start}\r\n{end}>."), address.replace('#', "%23")] {
        let opened = content.reload(&[link::open(&mangled).unwrap()]);
        assert_eq!(opened.find::<Ladder>("times-tables").unwrap().opponents.len(), 5);
    }
    for (broken, cause) in
        [(start, "cut short"), ("https://a.example", "not a link"), ("#mod=2-AA", "newer")]
    {
        assert!(link::open(broken).err().unwrap().message.contains(cause), "{broken}");
    }
    assert_eq!(link::page("javascript://x"), None);
    assert_eq!(link::fragment(&lone("big.ron", &" ".repeat(3 << 20))), None);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn whatever_is_typed_stays_text(name in r#"[a"\\é)/{},'–]{1,12}"#, ask in r#"[ab1{}?=+"\\]{0,12}"#) {
        let mut draft = Draft::starter();
        (draft.name, draft.lines[2]) = (name.clone(), name.clone());
        draft.stages[0].questions[0].ask.clone_from(&ask);
        let read = Draft::of(&draft.to_mod("x").unwrap(), "opponents/x.ron").unwrap();
        prop_assert_eq!((&read.name, &read.lines[2], &read.stages[0].questions[0].ask), (&name, &name, &ask));
    }
}
