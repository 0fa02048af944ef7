//! Who speaks on a journey, what they say, and the prompts that teach.

use std::{collections::BTreeMap, sync::Arc};

use content::{Picture, Place, fold, suggestion};
use duel::Monster;
use mode::Prompt;
use serde::Deserialize;
use sums::Opponent;

const MAX_LINE: usize = 160;

#[derive(Deserialize)]
#[serde(rename = "Speaker", deny_unknown_fields)]
pub struct SpeakerFile {
    name: String,
    portrait: String,
}

#[derive(Deserialize)]
#[serde(rename = "Prompt", deny_unknown_fields)]
pub struct PromptFile {
    say: String,
    when: Option<String>,
    until: String,
}

/// A speaker's id, and their words.
pub type LineFile = (String, String);

pub struct Speaker {
    pub name: String,
    pub portrait: Picture,
}

#[derive(Clone)]
pub struct StoryLine {
    pub speaker: Arc<Speaker>,
    text: String,
}

impl StoryLine {
    pub fn said_to(&self, hero: &str) -> String {
        self.text.replace("{hero}", hero)
    }
}

/// The journey's own characters. Opponents and monsters may speak too.
pub struct Cast(BTreeMap<String, Arc<Speaker>>);

impl Cast {
    pub fn check(file: BTreeMap<String, SpeakerFile>, at: &Place) -> Self {
        let known = file.into_iter().filter_map(|(id, speaker)| {
            let at = at.field(&id);
            let name = at.field("name").text(&speaker.name, 40);
            let portrait = at.field("portrait").picture(&speaker.portrait)?;
            Some((fold(&id), Arc::new(Speaker { name, portrait })))
        });
        Self(known.collect())
    }

    pub fn speaker(&self, id: &str, at: &Place) -> Option<Arc<Speaker>> {
        let content = at.content();
        let speaker = |name: &String, portrait: &Picture| {
            Arc::new(Speaker { name: name.clone(), portrait: portrait.clone() })
        };
        let master = || content.find::<Opponent>(id).ok().map(|it| speaker(&it.name, &it.portrait));
        let monster = || content.find::<Monster>(id).ok().map(|it| speaker(&it.name, &it.picture));
        let found = self.0.get(&fold(id)).cloned().or_else(master).or_else(monster);
        at.accept(found.ok_or_else(|| {
            let known = (self.0.keys())
                .chain(content.all::<Opponent>().map(|it| &it.id))
                .chain(content.all::<Monster>().map(|it| &it.id));
            let hint = suggestion(id, known.map(String::as_str));
            format!("`{id}` is not in the `cast`, and is no opponent or monster{hint}")
        }))
    }

    pub fn lines(&self, file: Vec<LineFile>, at: &Place) -> Option<Vec<StoryLine>> {
        at.each(file, 0..=50, |(id, text), at| {
            let text = at.item(1).text(&text, MAX_LINE);
            Some(StoryLine { speaker: self.speaker(&id, &at.item(0))?, text })
        })
    }
}

/// `moments` are those that the leg's screens have.
pub fn check_prompt(file: PromptFile, moments: &[&str], at: &Place) -> Option<Prompt> {
    let moment = |field: &str, name: &str| {
        let known = moments.iter().find(|known| **known == fold(name));
        at.field(field).accept(known.map(ToString::to_string).ok_or_else(|| {
            format!("there is no moment `{name}` in this leg; choose from {}", moments.join(", "))
        }))
    };
    Some(Prompt {
        say: at.field("say").text(&file.say, MAX_LINE),
        when: file.when.and_then(|name| moment("when", &name)),
        until: moment("until", &file.until)?,
    })
}
