//! What a screen reader is told. A canvas says nothing by itself.

use bevy::prelude::*;

/// Adds a line to the web page's live region.
#[derive(Event)]
pub struct Narrate(pub String);

pub fn plugin(app: &mut App) {
    app.add_observer(|line: On<Narrate>| {
        debug!("narrated {}", line.0);
        #[cfg(target_family = "wasm")]
        append(&line.0);
    });
}

/// Each line is an element of its own, so that lines of one frame, and repeats, are all read.
#[cfg(target_family = "wasm")]
fn append(line: &str) -> Option<()> {
    const KEPT_LINES: u32 = 8;
    let document = web_sys::window()?.document()?;
    let region = document.get_element_by_id("narration")?;
    let paragraph = document.create_element("p").ok()?;
    paragraph.set_text_content(Some(line));
    region.append_child(&paragraph).ok()?;
    if region.child_element_count() > KEPT_LINES {
        region.first_element_child()?.remove();
    }
    Some(())
}
