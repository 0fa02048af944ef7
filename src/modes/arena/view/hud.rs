//! The cards around the field: growth, goal, leaderboard, minimap and Dire Hit.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Rect, Ui, vec2},
};
use kit::{
    Action, Device, Frame, Layer, Overlay, TouchControls, Tutorial,
    ui::{Button, Pages, Widgets, clock, grouped, icons, paint, theme::*},
};
use mode::InitScoped;

use super::{
    Arena, Play, camera::Onlooker, controls::Controls, minimap::Minimap, session::Session,
};
use crate::{
    files::Goal,
    rules::{
        CreatureId, DireHit, Evolution, Field, Giant, Grid, Player, Run, Score, Stance,
        TICKS_A_SECOND,
    },
};

const LEADERS: usize = 5;
const MARGIN: f32 = 16.0;

/// Rank, name and score. The last row is the player's, if they are not among the leaders.
#[derive(Resource, Default)]
struct Leaderboard(Vec<(usize, Option<String>, u32)>);

pub fn plugin(app: &mut App) {
    let due = on_real_timer(Duration::from_millis(250)).or_else(state_changed::<Play>);
    app.init_until::<Leaderboard>(Arena::Closed)
        .add_systems(Update, rank.in_set(Frame::View).run_if(in_state(Play::Running).and_then(due)))
        .add_systems(
            EguiPrimaryContextPass,
            hud.in_set(Layer::Page).run_if(in_state(Play::Running)),
        );
}

fn rank(
    mut board: ResMut<Leaderboard>,
    field: Res<Field>,
    creatures: Query<(&Score, &CreatureId, Option<&Giant>, Has<Player>)>,
    player: Single<&Score, With<Player>>,
) {
    let mut all: Vec<_> = creatures.iter().collect();
    let place = all.iter().filter(|(score, ..)| score.0 > player.0).count() + 1;
    let leaders = LEADERS.min(all.len());
    all.select_nth_unstable_by(leaders - 1, |a, b| b.0.0.total_cmp(&a.0.0));
    all[..leaders].sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
    let rows = (1..).zip(&all[..leaders]).map(|(rank, &(score, &id, giant, player))| {
        (
            rank,
            (!player).then(|| field.name_of(id, giant.map(|giant| giant.0)).into()),
            score.0 as u32,
        )
    });
    board.0 = rows.collect();
    if place > leaders {
        board.0[leaders - 1] = (place, None, player.0 as u32);
    }
}

fn hud(
    mut commands: Commands,
    mut pages: Pages,
    (mut session, mut controls): (ResMut<Session>, ResMut<Controls>),
    (field, grid, run): (Res<Field>, Res<Grid>, Res<Run>),
    (onlooker, board): (Res<Onlooker>, Res<Leaderboard>),
    player: Single<(&DireHit, &Evolution), With<Player>>,
    (device, touch_controls): (Res<Device>, Single<&TouchControls>),
    tutorial: Option<Res<Tutorial>>,
) -> Result {
    let (mut ui, tall) = (pages.open("arena")?, pages.canvas.tall);
    let touch = *device == Device::Touch && session.watching.is_none();
    let screen = pages.canvas.rect().shrink(MARGIN);
    let corner =
        |align: Align2, width, height| align.align_size_within_rect(vec2(width, height), screen);
    let (hit, evolution) = *player;

    let growth = corner(Align2::LEFT_TOP, 280.0, 104.0);
    growth_card(&mut ui, growth, &session, &field, evolution, &run);
    let leaders = corner(Align2::RIGHT_TOP, pages.canvas.pick(224.0, 196.0, 196.0), 154.0);
    leaderboard(&mut ui, leaders, &board);
    let (pause, map) =
        (vec2(54.0, 58.0), egui::Vec2::splat(pages.canvas.pick(156.0, 116.0, 130.0)));
    // Thumbs need the bottom corners.
    let under = |card: Rect| screen.with_min_y(card.max.y + GAP);
    let ((pause_at, pause_in), (map_at, map_in)) = match (touch, tall) {
        (false, _) => ((Align2::LEFT_BOTTOM, screen), (Align2::RIGHT_BOTTOM, screen)),
        (true, false) => ((Align2::RIGHT_TOP, under(leaders)), (Align2::LEFT_TOP, under(growth))),
        (true, true) => ((Align2::LEFT_TOP, under(growth)), (Align2::CENTER_BOTTOM, screen)),
    };
    let map = map_at.align_size_within_rect(map, map_in);
    paint::panel(ui.painter(), map, PAPER);
    Minimap::paint(ui.painter(), map, &field, onlooker.at).creatures(&grid, &onlooker);
    if ui.pause_button(pause_at.align_size_within_rect(pause, pause_in)) {
        commands.set_state(Overlay::Pause);
    }

    let banner = screen.center_top() + vec2(0.0, if tall { 196.0 } else { 22.0 });
    notice(&ui, banner, banner_text(&field, &run), 20.0);
    let slot = if tall {
        corner(Align2::LEFT_BOTTOM, 250.0, 58.0).translate(vec2(68.0, 0.0))
    } else {
        corner(Align2::CENTER_BOTTOM, 340.0, 58.0)
    };
    if let Some(playback) = &mut session.watching {
        let label = format!(
            "Replay {} / {}  ×{}",
            clock(run.tick / TICKS_A_SECOND),
            clock(playback.replay.seconds()),
            playback.speed
        );
        if Button::new(&label).default_focus(true).at(slot).pressed(&mut ui) {
            playback.speed = if playback.speed < 16 { playback.speed * 4 } else { 1 };
        }
    } else {
        if touch {
            let (label, gauge) = readiness(hit);
            touch_controls.show(&ui, &pages.canvas, [icons::LIGHTNING, label], gauge);
        } else {
            controls.strike |= dire_hit_button(&mut ui, slot, hit);
        }
        if run.tick < 5 * TICKS_A_SECOND && tutorial.is_none() {
            let hint = "Catch the dotted. Dodge the spiked, or time a Dire Hit.";
            notice(
                &ui,
                banner + vec2(0.0, pages.canvas.pick(46.0, 108.0, 46.0)),
                hint.into(),
                16.0,
            );
        }
    }
    Ok(())
}

fn notice(ui: &Ui, centre: egui::Pos2, text: String, size: f32) {
    if !text.is_empty() {
        let words = ui.painter().layout_no_wrap(text, font(size), INK);
        let rect = Rect::from_center_size(centre, words.size());
        paint::plate(ui.painter(), rect.expand2(vec2(14.0, 7.0)), PAPER);
        ui.painter().galley(rect.min, words, INK);
    }
}

fn banner_text(field: &Field, run: &Run) -> String {
    if let Some(seconds) = run.dozing_in(&field.tuning) {
        return format!("Dozing off in {:.0}…", seconds.ceil());
    }
    match field.goal {
        Goal::Survive { seconds } => {
            format!("Survive for {}", clock(seconds.saturating_sub(run.tick / TICKS_A_SECOND)))
        }
        Goal::Race { size, seconds } => {
            let left = clock(seconds.saturating_sub(run.tick / TICKS_A_SECOND));
            format!("Reach size {size:.0}: {left} left")
        }
        Goal::FellAll => format!("Giants felled: {} of {}", run.felled, field.giants.len()),
        Goal::Defeat { creatures } => format!("Defeated: {} of {creatures}", run.wins),
        Goal::Upset { creatures } => format!("Larger ones felled: {} of {creatures}", run.upsets),
        Goal::Endless if run.tick > 5 * TICKS_A_SECOND => String::new(),
        _ => field.describe_goal(),
    }
}

fn growth_card(
    ui: &mut Ui,
    card: Rect,
    session: &Session,
    field: &Field,
    evolution: &Evolution,
    run: &Run,
) {
    let room = ui.card(card);
    let (painter, form) = (ui.painter(), usize::from(evolution.form));
    let forms = &field.lines[usize::from(evolution.line)].forms;
    let radius = run.radius.max(field.tuning.egg_radius);
    let top = room.with_max_y(room.min.y + 28.0);
    let size = paint::line(
        painter,
        top,
        Align2::RIGHT_CENTER,
        &format!("size {}", radius as u32),
        17.0,
        INDIGO,
    );
    let name = if session.name.is_empty() { &forms[form].name } else { &session.name };
    paint::line(painter, top.with_max_x(size.min.x - 8.0), Align2::LEFT_CENTER, name, 23.0, INK);

    let steps = [&[field.tuning.egg_radius][..], &field.tuning.evolves_at, &[field.cap]].concat();
    let bar = Rect::from_center_size(room.center() + vec2(0.0, 2.0), vec2(room.width(), 18.0));
    let next = forms.get(form + 1);
    let grown = (radius - steps[form]) / (steps[form + 1] - steps[form]).max(1.0);
    paint::bar(
        painter,
        bar.with_max_x(bar.max.x - if next.is_some() { 36.0 } else { 0.0 }),
        grown,
        MOSS,
    );
    if let Some(next) = next {
        paint::picture(
            painter,
            Rect::from_center_size(bar.right_center() - vec2(13.0, 0.0), egui::Vec2::splat(38.0)),
            &next.picture,
            None,
        );
    }
    let score = run.score.max(radius) as u32;
    paint::line(
        painter,
        room,
        Align2::LEFT_BOTTOM,
        &format!("Score {}", grouped(score)),
        16.0,
        INK,
    );
    if session.best > 0 {
        paint::line(
            painter,
            room,
            Align2::RIGHT_BOTTOM,
            &format!("Best {}", grouped(session.best.max(score))),
            16.0,
            INDIGO,
        );
    }
}

fn leaderboard(ui: &mut Ui, card: Rect, board: &Leaderboard) {
    let room = ui.card(card);
    for (index, (rank, name, score)) in board.0.iter().enumerate() {
        let height = room.height() / LEADERS as f32;
        let row = Rect::from_min_size(
            room.min + vec2(0.0, height * index as f32),
            vec2(room.width(), height),
        );
        let colour = if name.is_some() { INK } else { VERMILION };
        let score =
            paint::line(ui.painter(), row, Align2::RIGHT_CENTER, &grouped(*score), 18.0, colour);
        let name = format!("{}  {}", grouped(*rank as u64), name.as_deref().unwrap_or("You"));
        paint::line(
            ui.painter(),
            row.with_max_x(score.min.x - 8.0),
            Align2::LEFT_CENTER,
            &name,
            18.0,
            colour,
        );
    }
}

/// What the Dire Hit's button says, and how full its gauge is.
fn readiness(hit: &DireHit) -> (&'static str, Option<(f32, Color32)>) {
    match hit.stance {
        Stance::Ready => ("Dire Hit", None),
        Stance::WindUp => ("Winding up", Some((hit.progress(), GOLD))),
        Stance::Active => ("Dire Hit!", Some((1.0 - hit.progress(), VERMILION))),
        Stance::Winded => ("Winded", Some((1.0 - hit.progress(), SKY))),
    }
}

/// It fires as it is pressed, not as it is let go.
fn dire_hit_button(ui: &mut Ui, rect: Rect, hit: &DireHit) -> bool {
    let (label, bar) = readiness(hit);
    let button = Button::new(label).focusable(false).selected(hit.stance == Stance::Active);
    let button = if bar.is_none() { button.shortcut(Action::DireHit) } else { button };
    let response = button.silent().at(rect).show(ui, |ui, face| {
        if let Some((fraction, colour)) = bar {
            paint::bar(
                ui.painter(),
                face.shrink(17.0).with_min_x(face.min.x + 160.0),
                fraction,
                colour,
            );
        }
    });
    (response.is_pointer_button_down_on() || response.clicked())
        && ui.input(|input| input.pointer.primary_pressed())
}
