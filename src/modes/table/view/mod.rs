//! The table on screen.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a view holds no rules")]

mod autosave;
mod bar;
mod card;
mod dialogs;
mod files;
mod options;
mod players;
mod pointer;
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
use content::Content;
use kit::{AddMusic, Frame, Launch, ModeView, Tile, Toast, Tune, allow_rest, ui::icons};
use map::{Dungeon, Map, PlayerView, paint::Style};
use mode::Scoped;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use saves::Store;

use crate::{
    Opening, ReadyToken, ReadyTokens, Setup, TableMode, autosave::Shelf, document::Document,
    tool::Toolbox,
};
#[cfg(target_family = "wasm")]
pub use second::player_tab;
use viewport::Viewport;

const NEW_SIZE: IVec2 = IVec2::new(30, 22);

#[derive(States, Default, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    #[default]
    Closed,
    Open,
    /// The crawl has the screen.
    TryingOut,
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
struct TableUi {
    toolbox: Toolbox,
    figures: Vec<ReadyToken>,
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

impl ModeView for TableMode {
    type Screen = Table;

    const TILE: Tile = Tile { label: "Maps", icon: icons::MAP_TRIFOLD, place: 5 };

    fn plugin(app: &mut App) {
        app.add_plugins(saves::keep::<Shelf>);
        app.add_music(Tune::Table, in_state(Table::Open));
        app.add_plugins((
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

    fn launch(content: &Content, id: Option<&str>) -> Result<Launch, String> {
        let map = id.map(|id| content.find::<Dungeon>(id)).transpose()?;
        Ok(launch(map.map_or(Opening::Latest, |dungeon| Opening::Map(dungeon.0.clone(), None))))
    }

    #[cfg(not(target_family = "wasm"))]
    fn launch_file(
        content: &Content,
        path: &std::path::Path,
    ) -> Result<Option<Launch>, Vec<content::Problem>> {
        // Saving must never put RON over a file of another kind.
        let own = (!map::uvtt::is_named_like_one(&path.to_string_lossy())).then(|| path.into());
        Ok(Some(launch(Opening::Map(Map::read(path, content)?, own))))
    }
}

fn open(
    setup: On<Setup>,
    mut commands: Commands,
    (shelf, store, content): (Res<Shelf>, Res<Store>, Res<Content>),
    ready: Res<ReadyTokens>,
) {
    commands.set_state(Table::Open);
    let document = match &setup.opening {
        Opening::Map(map, path) => Some(Document::new(map.clone(), path.clone())),
        Opening::Latest => shelf.versions.first().and_then(|newest| {
            newest.open(&store, &content).unwrap_or_else(|problem| {
                commands.trigger(Toast(format!("{problem}. Earlier versions are in the menu.")));
                None
            })
        }),
    };
    commands.insert_until(
        Table::Closed,
        TableUi {
            toolbox: Toolbox::new(ready.0[0].clone()),
            figures: ready.0.clone(),
            selection: None,
            dialog: None,
            flipped: false,
            stroke: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
        },
    );
    commands.trigger(Load(
        document.or_else(|| Some(Document::new(Map::new("New map", NEW_SIZE), None))),
    ));
}

fn load(
    mut load: On<Load>,
    mut commands: Commands,
    mut table_ui: ResMut<TableUi>,
    old: Query<Entity, With<Main>>,
) {
    let Some(document) = load.0.take() else { return };
    let map = document.map();
    info!("opened {}, with {} edges", map.name, map.floors[0].cells.edges_in(map.area()).count());
    old.iter().for_each(|view| commands.entity(view).despawn());
    commands.spawn((
        Main,
        Viewport::new(map.clone(), Style::GameMaster),
        DespawnOnEnter(Table::Closed),
    ));
    commands.insert_until(Table::Closed, Redacted(PlayerView::of(map)));
    commands.insert_until(Table::Closed, autosave::Autosave::of(&document));
    commands.insert_until(Table::Closed, document);
    (table_ui.selection, table_ui.dialog) = (None, None);
}

/// Hands each view the map that it may show.
fn show_map(
    document: Res<Document>,
    table_ui: Res<TableUi>,
    mut redacted: ResMut<Redacted>,
    mut views: Query<(&mut Viewport, Has<Main>)>,
) {
    if !redacted.is_of(document.map()) {
        redacted.0.follow(document.map());
    }
    for (mut view, main) in &mut views {
        if main && !table_ui.flipped {
            view.show(document.map(), Style::GameMaster);
        } else {
            view.show(&redacted.shown, Style::Player);
        }
    }
}

fn launch(opening: Opening) -> Launch {
    Launch::new(move |visitor| Setup { opening: opening.clone(), seed: visitor.seed })
}
