//! The hero's card, the minimap, the odds over each monster, and the dungeon's dialogs.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Painter, Rect, Ui, vec2},
};

use super::{
    Doing, Visit, leave,
    place::{CELL, Root},
    walk::{Walk, fight},
};
use crate::{
    content::Picture,
    crawl::{
        delve::{Delve, Intent},
        hero::Hero,
        saves::Runs,
    },
    duel::{Monster, Moves, fight::Fight, odds::Oracle},
    map::{Edge, Fog, ThingKind, cells_in, sight},
    shell::{
        Action, Controls, Device, Frame, Layer, Overlay, Thumbs, pressed,
        ui::{Button, Pages, Widgets, grouped, icons, paint, percent, theme::*},
    },
};

/// The minimap shows this many cells each way.
const MINIMAP_REACH: i32 = 12;

pub fn plugin(app: &mut App) {
    let weighing = |doing: Option<Res<State<Doing>>>| {
        doing.is_some_and(|doing| matches!(**doing, Doing::Weighing(_)))
    };
    let back_off = |mut commands: Commands| commands.set_state(Doing::Walking);
    app.add_systems(
        Update,
        back_off.in_set(Frame::Input).run_if(weighing.and_then(pressed(Action::Back))),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (
            hud.run_if(in_state(Doing::Walking)),
            weigh.run_if(weighing),
            ending.run_if(in_state(Doing::Ended)),
        )
            .in_set(Layer::Page),
    );
}

fn hud(
    mut commands: Commands,
    mut pages: Pages,
    delve: Res<Delve>,
    mut visit: ResMut<Visit>,
    mut walk: ResMut<Walk>,
    root: Single<&Root>,
    (controls, thumbs): (Controls, Single<&Thumbs>),
) -> Result {
    let (stage, touch) = (*pages.stage, controls.device() == Device::Touch);
    let (mut ui, window) = (pages.open("crawl")?, stage.rect());
    let on_screen = |point: Vec2| {
        window.center() + vec2(point.x - root.centre.x, point.y - root.centre.y) * CELL
    };
    let ground = ui.interact(window, ui.id().with("ground"), egui::Sense::CLICK);
    if let Some(offset) = ground
        .interact_pointer_pos()
        .or(ground.hover_pos())
        .filter(|_| !touch || ground.clicked())
        .map(|pointer| (pointer - window.center()) / CELL)
    {
        let cell = (root.centre + Vec2::new(offset.x, offset.y)).floor();
        ui.painter().rect_stroke(
            Rect::from_min_max(on_screen(cell), on_screen(cell + 1.0)).shrink(8.0),
            10.0,
            (2.0, GOLD),
            egui::StrokeKind::Inside,
        );
        if ground.clicked() {
            walk.head_for(&delve, cell.as_ivec2());
        }
    }
    for (index, prowler) in delve.prowlers.iter().enumerate() {
        if prowler.floor == delve.floor && delve.level().cells.get(prowler.at).fog == Fog::Clear {
            let (chance, top) = (
                visit.oracle.odds(delve.fight_with(index)).hero_wins,
                on_screen(prowler.at.as_vec2() + Vec2::new(0.5, -0.2)),
            );
            let colour = if chance >= 0.85 {
                MOSS
            } else if chance >= 0.5 {
                GOLD
            } else {
                VERMILION
            };
            paint::shares(
                ui.painter(),
                Rect::from_center_size(top, vec2(64.0, 28.0)),
                &[(1.0, colour, percent(chance))],
            );
            let mark = [
                (prowler.dazed > 0, "effects/sleep.svg"),
                (prowler.hunting.is_some(), "dungeon/alert.svg"),
            ];
            if let Some((_, picture)) = mark.into_iter().find(|(applies, _)| *applies) {
                paint::picture(
                    ui.painter(),
                    Rect::from_center_size(top + vec2(50.0, 6.0), vec2(44.0, 44.0)),
                    &Picture::built_in(picture),
                    None,
                );
            }
        }
    }

    let corner = |align: Align2, width, height| {
        align.align_size_within_rect(vec2(width, height), window.shrink(14.0))
    };
    hero_card(&mut ui, corner(Align2::LEFT_TOP, 310.0, 146.0), &delve);
    let map = corner(Align2::RIGHT_TOP, 174.0, 174.0);
    ui.card(map);
    minimap(&ui.painter_at(map.shrink(5.0)), map, &delve);
    let mut pause = corner(Align2::LEFT_BOTTOM, 54.0, 58.0);
    let search = corner(Align2::RIGHT_BOTTOM, 210.0, 58.0);
    let button = Button::new("Search").icon(icons::MAGNIFYING_GLASS).shortcut(Action::Search);
    if touch {
        thumbs.show(&ui, &stage, [icons::MAGNIFYING_GLASS, "Search"], None);
        let (side, lift) =
            if stage.tall { (Align2::CENTER_BOTTOM, -44.0) } else { (Align2::RIGHT_TOP, 186.0) };
        pause = corner(side, 54.0, 58.0).translate(vec2(0.0, lift));
    } else if button.silent().at(search).pressed(&mut ui) {
        walk.plan = [Intent::Search].into();
    }
    if ui.pause_button(pause) {
        commands.set_state(Overlay::Pause);
    }
    let news = if stage.tall {
        let lift = if touch { Thumbs::CORNER } else { 70.0 };
        corner(Align2::CENTER_BOTTOM, 492.0, 76.0).translate(vec2(0.0, -lift))
    } else {
        corner(Align2::CENTER_BOTTOM, (window.width() - 476.0).min(720.0), 76.0)
    };
    let (room, news) = (ui.card(news), controls.fill(&walk.news));
    paint::paragraph(ui.painter(), room, Align2::CENTER_CENTER, &news, 19.0, INK);
    Ok(())
}

pub fn describe_hero(hero: &Hero) -> String {
    let stats = hero.stats;
    format!(
        "You: Offense {}, Defense {}, Health {} of {}, Focus {}.",
        stats.offense, stats.defense, stats.health, hero.max_health, hero.focus
    )
}

fn hero_card(ui: &mut Ui, card: Rect, delve: &Delve) {
    let (room, hero) = (ui.card(card), &delve.hero);
    let painter = ui.painter();
    let place = if delve.map.floors.len() > 1 {
        format!("{}, floor {}", delve.map.name, delve.floor + 1)
    } else {
        delve.map.name.clone()
    };
    let lives = delve.lives_left().map(|lives| format!("Lives {lives}")).unwrap_or_default();
    let taken = paint::line(painter, room, Align2::RIGHT_TOP, &lives, 18.0, VERMILION);
    paint::line(painter, room.with_max_x(taken.min.x - 4.0), Align2::LEFT_TOP, &place, 21.0, INK);
    let row = |top: f32| Rect::from_min_size(room.min + vec2(0.0, top), vec2(room.width(), 28.0));
    let health = paint::line(
        painter,
        row(30.0),
        Align2::RIGHT_CENTER,
        &format!("{}/{}", hero.stats.health, hero.max_health),
        19.0,
        INK,
    );
    paint::bar(
        painter,
        row(30.0).with_max_x(health.min.x - 10.0).shrink2(vec2(0.0, 5.0)),
        hero.stats.health as f32 / hero.max_health as f32,
        VERMILION,
    );
    paint::line(
        painter,
        row(60.0),
        Align2::LEFT_CENTER,
        &format!(
            "Offense {}   Defense {}   Focus {}",
            hero.stats.offense, hero.stats.defense, hero.focus
        ),
        17.0,
        INDIGO,
    );
    let keys: String =
        delve.keys.iter().map(|number| format!("   {} {number}", icons::KEY)).collect();
    paint::line(
        painter,
        row(90.0),
        Align2::LEFT_CENTER,
        &format!("{} {}{keys}", icons::COINS, grouped(hero.coins)),
        18.0,
        INK,
    );
}

fn minimap(painter: &Painter, rect: Rect, delve: &Delve) {
    let (floor, scale) = (delve.level(), rect.width() / (2 * MINIMAP_REACH + 1) as f32);
    let area = floor.cells.clip(sight::around(delve.at, MINIMAP_REACH));
    let place = |corner: IVec2| {
        rect.center()
            + (vec2((corner.x - delve.at.x) as f32, (corner.y - delve.at.y) as f32)
                - vec2(0.5, 0.5))
                * scale
    };
    let square = |at: IVec2| Rect::from_min_max(place(at), place(at + 1));
    let seen = |at| floor.cells.get(at).fog != Fog::Hidden;
    for at in cells_in(area).filter(|at| seen(*at)) {
        painter.rect_filled(
            square(at).expand(0.4),
            0.0,
            if floor.cells.get(at).fog == Fog::Clear { BRIGHT } else { SKY },
        );
    }
    for (at, edge) in floor
        .cells
        .edges_in(area)
        .filter(|(at, edge)| edge.blocks() && at.neighbours().into_iter().any(seen))
    {
        let stroke = match edge {
            Edge::Door => (3.0, GOLD),
            Edge::LockedDoor(_) => (3.0, VERMILION),
            _ => (1.5, INK),
        };
        let ends = [place(at.cell), place(at.cell + at.along())];
        painter.line_segment(ends, stroke);
        if matches!(edge, Edge::LockedDoor(_)) {
            let lock = Rect::from_center_size(ends[0].lerp(ends[1], 0.5), vec2(15.0, 15.0));
            paint::picture(painter, lock, &Picture::built_in("dungeon/lock.svg"), None);
        }
    }
    let landmark = |kind: &ThingKind| {
        !matches!(
            kind,
            ThingKind::Note(_) | ThingKind::Trap(_) | ThingKind::Start | ThingKind::Sign(_)
        )
    };
    for thing in floor
        .things
        .iter()
        .filter(|thing| seen(thing.at) && landmark(&thing.kind) && !delve.is_spent(thing.at))
    {
        paint::picture(
            painter,
            square(thing.at).expand(4.0),
            &Picture::built_in(thing.kind.picture()),
            None,
        );
    }
    painter.circle(rect.center(), 4.0, VERMILION, (1.5, INK));
}

/// Who the monster is, and the exact odds against it.
pub fn matchup(ui: &mut Ui, hero: &Hero, monster: &Monster, fight: Fight, oracle: &mut Oracle) {
    let strip = ui.strip(150.0);
    let (picture, words) = strip.split_left_right_at_x(strip.min.x + 160.0);
    let (painter, stats) = (ui.painter(), fight.monster);
    paint::picture(painter, picture.shrink(4.0), &monster.picture, None);
    paint::line(painter, words, Align2::LEFT_TOP, &monster.name, 28.0, INK);
    paint::paragraph(
        painter,
        words.shrink2(vec2(0.0, 40.0)),
        Align2::LEFT_CENTER,
        &format!("“{}”", monster.say),
        18.0,
        INK,
    );
    paint::line(
        painter,
        words,
        Align2::LEFT_BOTTOM,
        &format!("Offense {}, Defense {}, Health {}", stats.offense, stats.defense, stats.health),
        19.0,
        VERMILION,
    );
    ui.note(describe_hero(hero));
    let odds = oracle.odds(fight);
    let shares = [
        (odds.hero_wins, MOSS, "win"),
        (odds.both_dead, GOLD, "both fall"),
        (odds.monster_wins, VERMILION, "lose"),
    ];
    let bar = ui.strip(36.0);
    paint::shares(
        ui.painter(),
        bar,
        &shares.map(|(chance, colour, name)| {
            (chance as f32, colour, format!("{name} {}", percent(chance)))
        }),
    );
}

fn weigh(
    mut commands: Commands,
    mut pages: Pages,
    delve: Res<Delve>,
    mut visit: ResMut<Visit>,
    doing: Res<State<Doing>>,
) -> Result {
    let Doing::Weighing(prowler) = **doing else { return Ok(()) };
    pages.overlay("weigh")?.dialog(600.0, |ui| {
        matchup(
            ui,
            &delve.hero,
            delve.monster(prowler),
            delve.fight_with(prowler),
            &mut visit.oracle,
        );
        ui.note(match delve.monster(prowler).moves {
            Moves::Guards => "It stands guard, and will not follow you.",
            Moves::Patrols => "It keeps to its round. You could wait for it to pass.",
            Moves::Chases => "It chases what it sees, but must stop for breath.",
        });
        ui.cells(2, 2, |ui, index| match index {
            0 if Button::new("Back off").pressed(ui) => commands.set_state(Doing::Walking),
            1 if Button::new("Fight").primary().pressed(ui) => {
                fight(&mut commands, &delve, &mut visit, prowler)
            }
            _ => {}
        });
    });
    Ok(())
}

fn ending(
    mut commands: Commands,
    mut pages: Pages,
    delve: Res<Delve>,
    saves: Runs,
    visit: Res<Visit>,
) -> Result {
    pages.overlay("crawl ended")?.dialog(520.0, |ui| {
        let (picture, title, remark) = match delve.endless {
            Some(run) => (
                "dungeon/torch.svg",
                format!("You got to depth {}", run.depth),
                format!("The torch has gone out. Your best depth is {}.", saves.best_depth),
            ),
            None => {
                let remark = format!("{} lies behind you.", delve.map.name);
                ("dungeon/goal.svg", "You have reached the gate!".into(), remark)
            }
        };
        let (stage, words) = (ui.strip(170.0), ui.strip(70.0));
        paint::plate(ui.painter(), stage, INDIGO);
        let lit = ui.painter_at(stage.shrink(3.0));
        for (radius, glow) in [(215.0, SKY), (175.0, PAPER), (135.0, GOLD)] {
            lit.circle_filled(stage.center(), radius, glow);
        }
        for (picture, side) in [(&visit.hero.picture, -70.0), (&Picture::built_in(picture), 70.0)] {
            let spot = Rect::from_center_size(stage.center() + vec2(side, 0.0), vec2(140.0, 140.0));
            paint::picture(&lit, spot, picture, None);
        }
        paint::line(ui.painter(), words, Align2::CENTER_TOP, &title, 34.0, INK);
        paint::line(ui.painter(), words, Align2::CENTER_BOTTOM, &remark, 18.0, INDIGO);
        ui.figures(&[
            ("Coins", grouped(delve.hero.coins)),
            ("Moves", grouped(delve.moves)),
            ("Falls", delve.falls.to_string()),
        ]);
        if Button::new("Go on").primary().pressed(ui) {
            commands.run_system_cached(leave);
        }
    });
    Ok(())
}
