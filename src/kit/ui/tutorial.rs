//! Teaching by playing: one prompt at a time, until the player has done what it says.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Rect};
use content::Picture;
use mode::Prompt;

use super::{Pages, paint, theme};
use crate::{Canvas, Controls, Narrate};

/// Something that a [`Prompt`] may be waiting for has happened. Each screen lists its own.
#[derive(Event)]
pub struct Moment(pub &'static str);

/// The prompts that are still to be followed. Insert one to teach, and remove it to stop.
#[derive(Resource)]
pub struct Tutorial {
    teacher: Picture,
    due: Vec<Prompt>,
    waiting: Vec<Prompt>,
    /// What was last said, to say it aloud only once.
    said: String,
}

impl Tutorial {
    pub fn new(teacher: Picture, prompts: &[Prompt]) -> Self {
        let (due, waiting) = prompts.iter().cloned().partition(|prompt| prompt.when.is_none());
        Self { teacher, due, waiting, said: String::new() }
    }

    fn next_on(&self, screen: &[&str]) -> Option<&Prompt> {
        self.due.iter().find(|prompt| screen.contains(&prompt.until.as_str()))
    }

    /// What the player has done unprompted needs no teaching either.
    fn notice(&mut self, moment: &str) {
        if let Some(followed) = self.due.iter().position(|prompt| prompt.until == moment) {
            self.due.remove(followed);
        }
        for prompt in self.waiting.extract_if(.., |prompt| prompt.when.as_deref() == Some(moment)) {
            self.due.insert(0, prompt);
        }
    }
}

/// The system that shows, at `place`, the prompt that waits for one of a screen's `moments`.
pub fn prompts(
    moments: &'static [&'static str],
    place: fn(&Canvas) -> Rect,
) -> impl FnMut(Commands, Pages, Controls, If<ResMut<Tutorial>>) -> Result {
    move |mut commands, mut pages, controls, mut tutorial| {
        let Some(prompt) = tutorial.next_on(moments) else { return Ok(()) };
        let text = controls.fill(&prompt.say);
        if tutorial.said != text {
            tutorial.said.clone_from(&text);
            info!("prompt: {text}");
            commands.trigger(Narrate(text.clone()));
        }
        let (painter, card) = (pages.painter()?, place(&pages.canvas));
        paint::panel(&painter, card, theme::INDIGO);
        let face = card.height().min(84.0);
        let (portrait, words) = card.shrink(8.0).split_left_right_at_x(card.min.x + face + 6.0);
        let disc = Rect::from_center_size(portrait.center(), egui::Vec2::splat(face - 14.0));
        painter.circle_filled(disc.center(), disc.width() / 2.0, theme::PAPER);
        paint::picture(&painter, disc, &tutorial.teacher, None);
        paint::paragraph(&painter, words, Align2::LEFT_CENTER, &text, 22.0, theme::PAPER);
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(|moment: On<Moment>, mut tutorial: If<ResMut<Tutorial>>| {
        tutorial.notice(moment.0)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_come_one_at_a_time_on_their_own_screen() {
        let prompt = |say: &str, when: Option<&str>, until: &str| Prompt {
            say: say.into(),
            when: when.map(String::from),
            until: until.into(),
        };
        let prompts = [
            prompt("Walk", None, "walked"),
            prompt("Roll", None, "rolled"),
            prompt("Open", None, "opened"),
            prompt("Loot", None, "looted"),
            prompt("Search", Some("read"), "searched"),
        ];
        let mut tutorial = Tutorial::new(Picture::built_in("ui/heart.svg"), &prompts);
        let mut after = |moment| {
            tutorial.notice(moment);
            let prompt = tutorial.next_on(&["walked", "opened", "looted", "read", "searched"]);
            prompt.map(|prompt| prompt.say.clone()).unwrap_or_default()
        };
        let moments = ["looted", "walked", "read", "searched", "read", "opened"];
        assert_eq!(moments.map(&mut after), ["Walk", "Open", "Search", "Open", "Open", ""]);
    }
}
