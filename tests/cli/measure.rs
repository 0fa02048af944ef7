//! `dire-dojo measure`, and what it must find.

use super::json;

#[test]
fn visits_to_a_mode_leave_no_entities_or_textures_behind() {
    let report = json(&["measure", "frames", "--frames", "10", "--visits", "4", "--seed", "1"]);
    let modes = report["modes"].as_array().unwrap();
    assert!(modes.len() >= 6);
    for mode in modes {
        for count in ["entities", "textures"] {
            let [first, last] = [0, 1].map(|when| mode["held"][when][count].as_u64().unwrap());
            // A picture that the first visit had no time to draw may come later, but not each time.
            assert!(first > 0 && last < first + 4, "{count} pile up: {mode}");
        }
    }
}
