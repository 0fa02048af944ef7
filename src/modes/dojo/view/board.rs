//! What a bout shows on its slate, and the number pad under it.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::vec2};
use kit::{
    Layer,
    asking::{Keypad, Layout, Reading, ShowCard, Slate, card_button},
    ui::{Button, Pages, grouped, icons, theme::*},
};

use crate::{
    bout::{Bout, Verdict},
    card,
    staging::{Intent, Phase},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, board.in_set(Layer::Page).run_if(under_way));
}

/// Whether a bout is open and not on one of its closing screens.
pub fn under_way(phase: Option<Res<State<Phase>>>, card: Res<State<Reading>>) -> bool {
    *card == Reading::Closed
        && phase.is_some_and(|phase| !matches!(**phase, Phase::Defeat | Phase::Champion))
}

fn board(
    mut commands: Commands,
    mut intents: MessageWriter<Intent>,
    mut pages: Pages,
    mut keypad: Keypad,
    bout: Res<Bout>,
    phase: Res<State<Phase>>,
) -> Result {
    let layout = Layout::of(&pages.canvas);
    let mut ui = pages.open("board")?;
    let slate = Slate::on(&mut ui, layout.board);
    let go = match (**phase, &bout.question) {
        (Phase::Asking, _) if pages.covered() => "Strike",
        (Phase::Asking, Some(question)) => {
            slate.question(question, &keypad.typed);
            match bout.clock {
                Some(clock) => slate.clock(clock.left.div_duration_f32(clock.allowed)),
                None => slate.footnote("Take your time"),
            }
            "Strike"
        }
        (Phase::Greeting, _) => {
            introduction(&slate, &bout);
            "Bow"
        }
        _ => {
            verdict(&slate, &bout);
            "Go on"
        }
    };
    slate.streak(bout.streak);
    if *phase != Phase::Beaten {
        keypad.numbers(&mut ui, layout.pad);
        keypad.enter(&mut ui, layout.go, go);
        return Ok(());
    }
    if Button::new(go).primary().at(layout.go).pressed(&mut ui) {
        intents.write(Intent::Proceed);
    }
    if card_button().centred().at(layout.pad.shrink2(vec2(0.0, 24.0))).pressed(&mut ui) {
        commands.trigger(ShowCard(card::of_bout(&bout)));
    }
    Ok(())
}

fn introduction(slate: &Slate, bout: &Bout) {
    let opponent = bout.opponent();
    slate.write(0.08, 0.34, &opponent.name, INK);
    slate.write(0.36, 0.49, &opponent.title, INDIGO);
    slate.write(0.58, 0.74, &opponent.teaches, VERMILION);
    slate.write(0.79, 0.92, &format!("Right answers to win: {}", opponent.health), INK);
}

fn verdict(slate: &Slate, bout: &Bout) {
    let (Some(question), Some(verdict)) = (&bout.question, bout.verdict) else { return };
    let (answer, colour, headline, detail) = match verdict {
        Verdict::Right { answer, points } => {
            let headline = if bout.health == 0 { "Beaten!" } else { "Right!" };
            let detail = format!("{} points", grouped(points));
            (answer, MOSS, format!("{} {headline}", icons::CHECK), detail)
        }
        Verdict::Wrong { answer } => {
            let said = format!("You said {answer}");
            (question.answer, VERMILION, format!("{} Not quite", icons::X), said)
        }
        Verdict::Late => {
            let headline = format!("{} Out of time", icons::HOURGLASS);
            (question.answer, VERMILION, headline, "The clock has stopped".into())
        }
    };
    let detail = match bout.health {
        _ if bout.spared => "The Heart scroll saved your last heart".into(),
        0 if !bout.on_last_rung() => format!("{detail}, and {} hearts to go on with", bout.hearts),
        _ => detail,
    };
    slate.verdict(&question.solved(answer), &headline, colour, &detail);
}
