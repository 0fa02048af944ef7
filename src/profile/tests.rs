use std::{fs, path::Path};

use super::*;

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
