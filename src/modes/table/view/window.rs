//! The player view in a second native window, with a camera and an egui context of its own.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    window::{WindowCloseRequested, WindowRef},
};
use bevy_egui::{
    EguiContext, EguiPreUpdateSet, EguiSchedule,
    egui::{LayerId, Ui, UiBuilder},
};
use map::{Map, paint::Style};

use super::{Redacted, Table, players, viewport::Viewport};

#[derive(Message)]
pub struct OpenPlayerView;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PlayerWindowPass;

/// The window, its camera and its view.
#[derive(Component)]
struct Second;

pub fn plugin(app: &mut App) {
    // A context must be there from the start of a frame's egui work.
    let open = open.run_if(on_message::<OpenPlayerView>).before(EguiPreUpdateSet::InitContexts);
    app.add_message::<OpenPlayerView>()
        .add_systems(PreUpdate, open)
        .add_systems(PlayerWindowPass, screen)
        .add_systems(Update, close_on_request);
}

fn open(
    mut commands: Commands,
    redacted: Res<Redacted>,
    mut open: Query<&mut Window, With<Second>>,
) {
    if let Ok(mut window) = open.single_mut() {
        window.focused = true;
        return;
    }
    let (scope, layer) = (DespawnOnExit(Table::Open), RenderLayers::layer(1));
    let window =
        Window { title: "Dire Dojo: players".into(), resolution: (960, 600).into(), ..default() };
    let target = RenderTarget::Window(WindowRef::Entity(
        commands.spawn((Second, window, scope.clone())).id(),
    ));
    let camera =
        (Camera2d, target, Msaa::Off, Tonemapping::None, EguiSchedule::new(PlayerWindowPass));
    commands.spawn((Second, camera, layer.clone(), scope.clone()));
    commands.spawn((Second, Viewport::new(redacted.shown.clone(), Style::Player), layer, scope));
}

fn screen(
    mut context: Single<&mut EguiContext, With<Second>>,
    mut view: Single<&mut Viewport, With<Second>>,
    mut logged: Local<Option<Map>>,
) {
    let ctx = context.get_mut();
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
    players::screen(&mut Ui::new(ctx.clone(), "players".into(), root), &mut view, false);
    players::log_changes(&view, &mut logged);
}

fn close_on_request(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    parts: Query<Entity, With<Second>>,
) {
    if requests.read().any(|request| parts.contains(request.window)) {
        parts.iter().for_each(|part| commands.entity(part).despawn());
    }
}
