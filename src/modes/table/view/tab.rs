//! The player view in a second browser tab, which is another copy of the game.
//!
//! The two talk over a `BroadcastChannel`. The players' tab is started with no store, so it cannot
//! write the profile, and it is only ever sent the redacted map.

use std::cell::{OnceCell, RefCell};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use kit::{
    Frame, Layer, Toast,
    ui::{Pages, Widgets},
};
use map::{Map, paint::Style};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{BroadcastChannel, MessageEvent};

use super::{Redacted, players, tiles, viewport::Viewport};
use crate::wire::Update as MapUpdate;

/// What a new tab says, to be sent the whole map.
const HELLO: &str = "hello";

thread_local! {
    static CHANNEL: OnceCell<BroadcastChannel> = const { OnceCell::new() };
    /// The map as last sent or received. It is outside the world because messages come between
    /// frames, and a tab that is not showing has no frames at all.
    static SHARED: RefCell<Option<Map>> = const { RefCell::new(None) };
}

#[derive(Message)]
pub struct OpenPlayerView;

fn listen(mut hear: impl FnMut(String) + 'static) {
    if let Ok(channel) = BroadcastChannel::new("dire-dojo-table") {
        let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
            hear(event.data().as_string().unwrap_or_default())
        });
        channel.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
        CHANNEL.with(|slot| _ = slot.set(channel));
    }
}

fn post(message: &str) {
    if let Some(Err(error)) = CHANNEL
        .with(|slot| slot.get().map(|channel| channel.post_message(&JsValue::from_str(message))))
    {
        warn!("the other tab cannot be reached: {error:?}");
    }
}

fn send(before: Option<&Map>, now: &Map) {
    post(&serde_json::to_string(&MapUpdate::between(before, now)).unwrap_or_default());
}

/// The game master's side.
pub fn plugin(app: &mut App) {
    listen(|message| {
        SHARED.with_borrow(|shared| {
            shared.iter().filter(|_| message == HELLO).for_each(|map| send(None, map))
        })
    });
    app.add_message::<OpenPlayerView>()
        .add_systems(Update, open.run_if(on_message::<OpenPlayerView>))
        .add_systems(
            Update,
            broadcast.in_set(Frame::View).run_if(resource_exists_and_changed::<Redacted>),
        );
}

fn open(mut commands: Commands) {
    let tab = web_sys::window().and_then(|window| {
        window.open_with_url_and_target("?view=players", "dire-dojo-players").ok()?
    });
    if tab.is_none() {
        commands.trigger(Toast("The browser blocked the new tab. Allow pop-ups, or open this address with ?view=players at its end.".into()));
    }
}

fn broadcast(redacted: Res<Redacted>) {
    // Even an empty update would tell the players that something secret had changed.
    let before = SHARED.replace(Some(redacted.shown.clone()));
    if before.as_ref() != Some(&redacted.shown) {
        send(before.as_ref(), &redacted.shown);
    }
}

/// The players' side: all of the table that their tab runs.
pub fn player_tab(app: &mut App) {
    listen(|message| {
        if let Ok(update) = serde_json::from_str::<MapUpdate>(&message) {
            SHARED.set(update.apply(SHARED.take()));
        }
    });
    post(HELLO);
    app.add_plugins(tiles::plugin).add_systems(EguiPrimaryContextPass, screen.in_set(Layer::Page));
}

fn screen(
    mut commands: Commands,
    mut pages: Pages,
    mut view: Query<&mut Viewport>,
    mut logged: Local<Option<Map>>,
) -> Result {
    let mut ui = pages.open("players")?;
    match (SHARED.with_borrow(Clone::clone), view.single_mut()) {
        (Some(map), Ok(mut view)) => {
            view.show(&map, Style::Player);
            players::screen(&mut ui, &mut view, false);
            players::log_changes(&view, &mut logged);
        }
        (Some(map), Err(_)) => _ = commands.spawn(Viewport::new(map, Style::Player)),
        (None, _) => ui.dialog(520.0, |ui| {
            ui.title("The player view");
            ui.body("Waiting for the game master to open Maps in another tab of this browser.");
        }),
    }
    Ok(())
}
