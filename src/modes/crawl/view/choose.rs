//! Choosing a dungeon, the endless crawl or the gauntlet.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};
use content::{Content, Picture, Problem};
use kit::{
    Action, Backdrop, FileType, Files, Frame, Layer, OpenedFile, Toast, pressed,
    ui::{Button, Confirm, Pages, Widgets, icons, paint, theme},
};
use map::Map;

use super::{Crawl, Visit, enter, leave};
use crate::{Dungeon, delve::Delve, gauntlet::Gauntlet, runs::Runs};

const MAP: FileType =
    FileType { name: "Map", extensions: &map::EXTENSIONS, max_bytes: map::MAX_BYTES };

pub fn plugin(app: &mut App) {
    for screen in [Crawl::Choosing, Crawl::Gauntlet] {
        app.add_systems(OnEnter(screen), move |mut commands: Commands| {
            commands.spawn((
                Backdrop::of(Picture::built_in("scenes/duel.svg"), None),
                DespawnOnExit(screen),
            ));
        })
        .add_systems(
            Update,
            leave.in_set(Frame::Input).run_if(in_state(screen).and_then(pressed(Action::Back))),
        );
    }
    app.add_systems(
        EguiPrimaryContextPass,
        choose.in_set(Layer::Page).run_if(in_state(Crawl::Choosing)),
    );
}

fn heading(ui: &mut Ui, picture: &'static str, title: &str, about: &str) {
    let strip = ui.strip(104.0);
    let (left, words) = strip.split_left_right_at_x(strip.min.x + 104.0);
    paint::picture(
        ui.painter(),
        left.shrink(8.0).translate(egui::vec2(-6.0, -4.0)),
        &Picture::built_in(picture),
        None,
    );
    paint::line(ui.painter(), words, Align2::LEFT_TOP, title, 25.0, theme::INK);
    paint::paragraph(
        ui.painter(),
        words.with_min_y(words.min.y + 36.0),
        Align2::LEFT_TOP,
        about,
        16.0,
        theme::INDIGO,
    );
}

fn choose(
    mut commands: Commands,
    mut pages: Pages,
    visit: Res<Visit>,
    saves: Runs,
    content: Res<Content>,
    files: Res<Files>,
) -> Result {
    let (tall, rules) = (pages.canvas.tall, visit.rules.clone());
    pages.open("crawls")?.dialog(1100.0, |ui| {
        ui.title("Crawl");
        ui.cells(3, if tall { 1 } else { 3 }, |ui, column| {
            egui::Frame::new().fill(theme::SHADE).corner_radius(12.0).inner_margin(12.0).show(
                ui,
                |ui| match column {
                    0 => {
                        heading(
                            ui,
                            "dungeon/goal.svg",
                            "Dungeons",
                            "Find the gate by torchlight. A shrine brings you back.",
                        );
                        let listed = content.all::<Dungeon>().filter(|it| !rules.has_warden_in(it));
                        for (index, map) in listed.map(|dungeon| &dungeon.0).enumerate() {
                            let button = Button::new(&map.name);
                            if if index == 0 { button.primary() } else { button }.pressed(ui) {
                                enter(
                                    &mut commands,
                                    Delve::new(rules.clone(), map.clone(), map.start()),
                                );
                            }
                        }
                        if Button::new("A map of yours…").icon(icons::FOLDER_OPEN).pressed(ui) {
                            files.open(MAP, open_map);
                        }
                    }
                    1 => {
                        let about = format!(
                            "Ever deeper, on {} lives. Best depth: {}.",
                            rules.numbers.lives, saves.best_depth
                        );
                        heading(ui, "dungeon/stairs-down.svg", "Endless crawl", &about);
                        let depth = saves
                            .endless
                            .as_ref()
                            .and_then(|run| run.progress.endless)
                            .map(|run| run.depth);
                        if Button::new(
                            &depth.map_or("Resume".into(), |depth| {
                                format!("Resume at depth {depth}")
                            }),
                        )
                        .enabled(depth.is_some())
                        .pressed(ui)
                        {
                            match saves.resume(rules.clone(), &content) {
                                Some(delve) => enter(&mut commands, delve),
                                None => commands.trigger(Toast(
                                    "The run in crawl.ron is damaged, and cannot be resumed."
                                        .into(),
                                )),
                            }
                        }
                        if Button::new(if depth.is_some() {
                            "Give it up, and start anew"
                        } else {
                            "Start"
                        })
                        .pressed(ui)
                        {
                            let run = depth.map(|depth| format!("Your run is at depth {depth}."));
                            start_anew(&mut commands, run, |world| {
                                world.commands().run_system_cached(start_endless)
                            });
                        }
                    }
                    _ => {
                        let about = format!(
                            "One duel after another. Best run: {} won.",
                            saves.best_gauntlet
                        );
                        heading(ui, "dungeon/sword.svg", "Gauntlet", &about);
                        let wins =
                            saves.gauntlet.filter(|run| run.hero.is_possible()).map(|run| run.wins);
                        if Button::new(
                            &wins.map_or("Resume".into(), |wins| format!("Resume, {wins} won")),
                        )
                        .enabled(wins.is_some())
                        .pressed(ui)
                        {
                            commands.set_state(Crawl::Gauntlet);
                        }
                        if Button::new(if wins.is_some() {
                            "Give it up, and start anew"
                        } else {
                            "Start"
                        })
                        .pressed(ui)
                        {
                            let run = wins.map(|wins| format!("Your run has {wins} won."));
                            start_anew(&mut commands, run, |world| {
                                world.commands().run_system_cached(start_gauntlet)
                            });
                        }
                    }
                },
            );
        });
        if Button::new("Back").pressed(ui) {
            commands.run_system_cached(leave);
        }
    });
    Ok(())
}

/// Asks first, if there is a `run` in hand.
fn start_anew(commands: &mut Commands, run: Option<String>, start: fn(&mut World)) {
    match run {
        Some(run) => {
            let (title, body) = ("Give up this run?".into(), run + " It cannot be had back.");
            Confirm { title, body, answers: ["Keep it", "Give it up"] }.ask(commands, start);
        }
        None => commands.queue(start),
    }
}

fn start_endless(mut commands: Commands, mut visit: ResMut<Visit>) {
    enter(&mut commands, Delve::endless(visit.rules.clone(), visit.seeds.draw(), 1));
}

fn start_gauntlet(mut commands: Commands, visit: Res<Visit>, mut saves: Runs) {
    saves.gauntlet = Some(Gauntlet::new(&visit.rules));
    commands.set_state(Crawl::Gauntlet);
}

fn open_map(world: &mut World, file: OpenedFile) -> Result<(), Problem> {
    let map = Map::open_picked(&file.name, &file.bytes, world.resource())?;
    if *world.resource::<State<Crawl>>() == Crawl::Choosing {
        let (rules, start) = (world.resource::<Visit>().rules.clone(), map.start());
        enter(&mut world.commands(), Delve::new(rules, map, start));
    }
    Ok(())
}
