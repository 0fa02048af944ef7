use std::{fs, path::Path};

use crate::*;

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tally {
    count: u32,
}

impl Saved for Tally {
    const FILE: &str = "tally.ron";
    const VERSION: u32 = 1;
}

fn start(folder: &Path) -> App {
    let mut app = App::new();
    app.insert_resource(Store::open(Some(folder.into()))).add_plugins((plugin, keep::<Tally>));
    app.update();
    app
}

fn count_to(app: &mut App, count: u32) {
    app.world_mut().resource_mut::<Tally>().count = count;
    app.update();
}

#[test]
fn a_change_survives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let nested = folder.path().join("not yet made");
    count_to(&mut start(&nested), 7);
    assert_eq!(start(&nested).world().resource::<Tally>().count, 7);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_kept() {
    for (text, cause) in [
        ("(version: 1, data: (cou", "tally.ron:1:"),
        ("", "tally.ron:1:1"),
        ("(version: 1, data: (count: 1, more: 2))", "`more`"),
        ("(version: 2, data: [Other(a: 1)])", "a newer Dire Dojo"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally.ron");
        fs::write(&path, text).unwrap();
        let mut app = start(folder.path());
        count_to(&mut app, 7);
        let report = app.world().resource::<Unreadable>().0["tally.ron"].to_string();
        assert!(report.contains(cause), "{report}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);

        app.world_mut().trigger(SetAside);
        app.update();
        assert_eq!(fs::read_to_string(folder.path().join("tally.ron.kept-1")).unwrap(), text);
        assert_eq!(start(folder.path()).world().resource::<Tally>().count, 7);
    }
}

#[test]
fn a_failed_write_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(&folder.path().join("blocked"));
    fs::write(folder.path().join("blocked"), "a file where the folder should be").unwrap();
    count_to(&mut app, 7);
    let failures = app.world_mut().resource_mut::<Store>().take_failures();
    assert!(failures[0].contains("tally.ron could not be saved"), "{failures:?}");
}

fn change(app: &mut App, change: Change) {
    app.world_mut().write_message(change);
    app.update();
    app.update();
}

fn player(app: &App) -> (String, u32) {
    (app.world().resource::<Profiles>().name(), app.world().resource::<Tally>().count)
}

#[test]
fn each_player_has_their_own_files_and_the_last_one_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(folder.path());
    // A change in the very frame of the switch still belongs to the first player.
    app.world_mut().resource_mut::<Tally>().count = 7;
    change(&mut app, Change::Add("Zoë".into(), default()));
    assert_eq!(player(&app), ("Zoë".into(), 0));
    count_to(&mut app, 3);

    let mut app = start(folder.path());
    assert_eq!(player(&app), ("Zoë".into(), 3));
    change(&mut app, Change::To(0));
    assert_eq!(player(&app), ("Player 1".into(), 7));
}

#[test]
fn a_removed_player_is_neither_written_over_nor_inherited() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(folder.path());
    change(&mut app, Change::Add("Old".into(), default()));
    count_to(&mut app, 3);
    change(&mut app, Change::Remove);
    change(&mut app, Change::Remove);
    assert_eq!(app.world().resource::<Profiles>().numbers().collect::<Vec<_>>(), [0]);

    change(&mut app, Change::Add("New".into(), default()));
    assert_eq!(player(&app), ("New".into(), 0));
    assert!(fs::read_to_string(folder.path().join("profile-1/tally.ron")).unwrap().contains('3'));
}

fn roster(app: &App) -> Vec<String> {
    let profiles = app.world().resource::<Profiles>();
    profiles.numbers().map(|number| profiles.label_of(number)).collect()
}

#[test]
fn a_removed_player_can_be_brought_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(folder.path());
    change(&mut app, Change::Add("Zoë".into(), default()));
    count_to(&mut app, 3);
    change(&mut app, Change::Remove);

    let mut app = start(folder.path());
    let removed: Vec<_> = app.world().resource::<Removed>().players().collect();
    assert_eq!(removed, [(1, "Zoë".into())]);
    change(&mut app, Change::Restore(1));
    assert_eq!(player(&app), ("Zoë".into(), 3));
    assert_eq!(app.world().resource::<Removed>().players().count(), 0);
}

#[test]
fn starting_afresh_from_a_damaged_list_finds_every_player() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(folder.path());
    app.world_mut().resource_mut::<Profiles>().rename("Al".into());
    for name in ["Bo", "Bo", "", "Gone"] {
        change(&mut app, Change::Add(name.into(), default()));
        count_to(&mut app, 3);
    }
    change(&mut app, Change::Remove);
    fs::write(folder.path().join("profiles.ron"), "(vers").unwrap();

    let mut app = start(folder.path());
    app.world_mut().trigger(SetAside);
    app.update();
    app.update();
    assert_eq!(roster(&start(folder.path())), ["Al", "Bo", "Bo (2)", "Player 4", "Gone"]);
}

#[test]
fn another_players_damaged_file_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start(folder.path());
    change(&mut app, Change::Add(String::new(), default()));
    fs::write(folder.path().join("tally.ron"), "(cou").unwrap();
    change(&mut app, Change::To(0));
    count_to(&mut app, 7);
    assert!(app.world().resource::<Unreadable>().0.contains_key("tally.ron"));
    assert!(transfer::export(app.world()).is_err());

    change(&mut app, Change::To(1));
    assert!(app.world().resource::<Unreadable>().0.is_empty());
    assert_eq!(fs::read_to_string(folder.path().join("tally.ron")).unwrap(), "(cou");
}

#[test]
fn an_exported_profile_is_imported_whole_and_replaces_nobody() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut app = start(here.path());
    app.world_mut().resource_mut::<Profiles>().rename("Al \"#Z\" <b>".into());
    count_to(&mut app, 7);
    let parcel = transfer::export(app.world()).unwrap();

    let mut app = start(there.path());
    count_to(&mut app, 2);
    let from_notepad = format!("\u{feff}{}", parcel.replace('\n', "\r\n"));
    transfer::import(app.world_mut(), "al.ron", from_notepad.as_bytes()).unwrap();
    app.update();
    assert_eq!(player(&app), ("Al \"#Z\" <b>".into(), 7));
    change(&mut app, Change::To(0));
    assert_eq!(player(&app).1, 2);

    for (text, cause) in [
        (parcel.replace("count", "cont"), "tally.ron in al.ron:4"),
        (parcel.replace("tally.ron", "../tally.ron"), "holds `../tally.ron`"),
        (parcel.replacen("version: 1", "version: 9", 1), "a newer Dire Dojo"),
        (parcel[..parcel.find("count").unwrap()].into(), "cut short"),
        ("Opponent(name: \"Al\")".into(), "not an exported profile"),
    ] {
        let problem = transfer::import(app.world_mut(), "al.ron", text.as_bytes()).unwrap_err();
        assert!(problem.to_string().contains(cause), "{problem}");
    }
}
