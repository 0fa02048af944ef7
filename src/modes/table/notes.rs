//! Rules notes, for looking things up during play.

use content::{Kind, Place, fold};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Default, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub title: String,
    pub text: String,
}

impl Note {
    pub const MAX_TITLE: usize = 80;
    pub const MAX_TEXT: usize = 4000;

    /// `None` unless it has every word of `query`, and then how many of them its title lacks.
    pub fn rank(&self, query: &str) -> Option<usize> {
        let (title, text, query) = (fold(&self.title), fold(&self.text), fold(query));
        let lacking: Vec<_> =
            query.split_whitespace().filter(|word| !title.contains(word)).collect();
        lacking.iter().all(|word| text.contains(word)).then_some(lacking.len())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    pub notes: Vec<Note>,
}

impl Kind for Notes {
    const FOLDER: &str = "notes";
    const NAME: &str = "Notes";
    type File = Self;

    fn check(file: Self, at: &Place) -> Option<Self> {
        let notes = at.field("notes").each(file.notes, 1..=2000, |note, at| {
            let title = at.field("title").text(&note.title, Note::MAX_TITLE);
            Some(Note { title, text: at.field("text").text(&note.text, Note::MAX_TEXT) })
        });
        Some(Self { notes: notes? })
    }
}
