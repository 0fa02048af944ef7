//! The table on screen.

mod autosave;
mod bar;
mod canvas;
mod card;
mod dialogs;
mod files;
mod options;
mod players;
mod preview;
mod roster;
mod screen;
#[cfg(target_family = "wasm")]
#[path = "tab.rs"]
mod second;
#[cfg(not(target_family = "wasm"))]
#[path = "window.rs"]
mod second;
mod sidebar;
mod tiles;
mod toolbar;
mod viewport;

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Figure, Opening, Setup, autosave::Shelf, document::Document, tool::Kit};
use crate::{
    content::Content,
    map::{Map, PlayerView, paint::Style},
    profile::Store,
    shell::{AddMusic, Frame, Toast, Tune, allow_rest, announce},
};
#[cfg(target_family = "wasm")]
pub use second::player_tab;
use viewport::Viewport;

const NEW_SIZE: IVec2 = IVec2::new(30, 22);

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Table {
    #[default]
    Closed,
    Open,
}

/// What the sidebar's card is about, on the floor in view.
#[derive(Clone, Copy, PartialEq)]
enum Selection {
    Token(usize),
    /// The light or thing in a cell.
    Cell(IVec2),
}

/// Everything about the table that is not the map.
#[derive(Resource)]
struct Desk {
    kit: Kit,
    figures: Vec<Figure>,
    selection: Option<Selection>,
    dialog: Option<dialogs::Dialog>,
    /// Whether the main window shows the player view.
    flipped: bool,
    /// Goes up with each stroke, and marks its edits as one undo step.
    stroke: u64,
    rng: Xoshiro256PlusPlus,
}

/// The redacted copy that every player view is drawn from.
#[derive(Resource, Deref)]
struct Redacted(PlayerView);

/// The main window's view.
#[derive(Component)]
struct Main;

/// Puts another map on the table. Its observer takes the document out.
#[derive(Event)]
struct Load(Option<Document>);

pub fn plugin(app: &mut App) {
    app.add_music(Tune::Table, in_state(Table::Open));
    app.init_state::<Table>()
        .add_plugins((
            announce::<Table>,
            screen::plugin,
            files::plugin,
            autosave::plugin,
            tiles::plugin,
            second::plugin,
        ))
        .add_observer(open)
        .add_observer(load)
        .add_systems(
            Update,
            (show_map, allow_rest).in_set(Frame::Rules).run_if(in_state(Table::Open)),
        )
        .add_systems(OnEnter(Table::Open), |mut view: Single<&mut Visibility, With<Main>>| {
            **view = Visibility::Inherited
        })
        .add_systems(OnExit(Table::Open), |mut view: Single<&mut Visibility, With<Main>>| {
            **view = Visibility::Hidden
        });
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    (shelf, store, content): (Res<Shelf>, Res<Store>, Res<Content>),
) {
    commands.set_state(Table::Open);
    let document = match &setup.opening {
        Opening::Resume => return,
        Opening::Map(map, path) => Some(Document::new(map.clone(), path.clone())),
        Opening::Latest => shelf.versions.first().and_then(|newest| {
            newest.open(&store, &content).unwrap_or_else(|problem| {
                commands.trigger(Toast(format!("{problem}. Earlier versions are in the menu.")));
                None
            })
        }),
    };
    commands.insert_resource(Desk {
        kit: Kit::new(setup.figures[0].clone()),
        figures: setup.figures.clone(),
        selection: None,
        dialog: None,
        flipped: false,
        stroke: 0,
        rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
    });
    commands.trigger(Load(
        document.or_else(|| Some(Document::new(Map::new("New map", NEW_SIZE), None))),
    ));
}

fn load(
    mut load: On<Load>,
    mut commands: Commands,
    mut desk: ResMut<Desk>,
    old: Query<Entity, With<Main>>,
) {
    let Some(document) = load.0.take() else { return };
    let map = document.map();
    info!("opened {}, with {} edges", map.name, map.floors[0].cells.edges_in(map.area()).count());
    old.iter().for_each(|view| commands.entity(view).despawn());
    commands.spawn((Main, Viewport::new(map.clone(), Style::GameMaster)));
    commands.insert_resource(Redacted(PlayerView::of(map)));
    commands.insert_resource(autosave::Autosave::of(&document));
    commands.insert_resource(document);
    (desk.selection, desk.dialog) = (None, None);
}

/// Hands each view the map that it may show.
fn show_map(
    document: Res<Document>,
    desk: Res<Desk>,
    mut redacted: ResMut<Redacted>,
    mut views: Query<(&mut Viewport, Has<Main>)>,
) {
    if !redacted.is_of(document.map()) {
        redacted.0.follow(document.map());
    }
    for (mut view, main) in &mut views {
        if main && !desk.flipped {
            view.show(document.map(), Style::GameMaster);
        } else {
            view.show(&redacted.shown, Style::Player);
        }
    }
}
