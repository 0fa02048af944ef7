//! Plays the whole game with no window, a frame at a time, and times each frame.

use std::time::{Duration, Instant};

use bevy::{
    ecs::message::MessageCursor,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
};
use kit::{Entered, Launch, Leave, Overlay};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How many frames a screen may take to come.
const PATIENCE: usize = 600;
const TITLE: &str = "Menu::Title";

/// The way into one mode's busiest screen, and out again.
pub struct Stop {
    pub name: &'static str,
    pub launch: Launch,
    /// Keys to press on the first visit only, and states to wait for.
    pub first: &'static str,
    /// The same, for every visit.
    pub way_in: &'static str,
    /// Keys that begin the way out, where backing out is not enough.
    pub way_out: &'static str,
}

pub struct FramePlayer {
    pub app: App,
    /// In milliseconds, since they were last taken.
    pub frames: Vec<f64>,
    /// The states entered since the one last waited for.
    entered: Vec<String>,
    cursor: MessageCursor<Entered>,
}

impl FramePlayer {
    pub fn new(mut app: App) -> Result<Self, String> {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).finish();
        app.cleanup();
        let mut player = Self { app, frames: Vec::new(), entered: Vec::new(), cursor: default() };
        player.follow(TITLE)?;
        Ok(player)
    }

    pub fn enter(&mut self, stop: &Stop, first: bool) -> Result<(), String> {
        let (launch, began) = (stop.launch.clone(), Instant::now());
        self.app.world_mut().trigger(launch);
        self.app.world_mut().flush();
        self.step(began);
        if first {
            self.follow(stop.first)?;
        }
        self.follow(stop.way_in)
    }

    /// Backs out to the title screen, leaving from any pause screen on the way.
    pub fn leave(&mut self, stop: &Stop) -> Result<(), String> {
        self.follow(stop.way_out)?;
        for _ in 0..10 {
            if self.entered.iter().any(|state| state == TITLE) {
                return self.follow(TITLE);
            }
            let paused = *self.app.world().resource::<State<Overlay>>() == Overlay::Pause;
            self.follow(if paused { "Leave" } else { "Escape" })?;
        }
        Err(format!("{} cannot be left: it went through {:?}", stop.name, self.entered))
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.step(Instant::now()));
    }

    /// Lets half a minute go by in long frames, for sounds and notices to end.
    pub fn settle(&mut self) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1)));
        self.wait(30);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    }

    fn step(&mut self, began: Instant) {
        self.app.update();
        self.frames.push(began.elapsed().as_secs_f64() * 1000.0);
        let entered = self.cursor.read(self.app.world().resource());
        self.entered.extend(entered.map(|state| state.0.clone()));
    }

    fn follow(&mut self, script: &str) -> Result<(), String> {
        for word in script.split_whitespace() {
            match word {
                "Enter" => self.tap(KeyCode::Enter, Key::Enter),
                "Escape" => self.tap(KeyCode::Escape, Key::Escape),
                "Up" => self.tap(KeyCode::ArrowUp, Key::ArrowUp),
                "Right" => self.tap(KeyCode::ArrowRight, Key::ArrowRight),
                "Leave" => {
                    let world = self.app.world_mut();
                    world.resource_mut::<NextState<Overlay>>().set(Overlay::None);
                    world.write_message(Leave);
                }
                state => self.wait_for(state)?,
            }
            self.wait(4);
        }
        Ok(())
    }

    fn wait_for(&mut self, state: &str) -> Result<(), String> {
        for _ in 0..PATIENCE {
            if let Some(index) = self.entered.iter().position(|entered| entered == state) {
                self.entered.drain(..=index);
                return Ok(());
            }
            self.wait(1);
        }
        Err(format!("{state} never came, but only {:?}", self.entered))
    }

    fn tap(&mut self, key_code: KeyCode, key: Key) {
        let world = self.app.world_mut();
        let windows = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world);
        let window = windows.unwrap_or(Entity::PLACEHOLDER);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let logical_key = key.clone();
            let input =
                KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            world.write_message(WindowEvent::from(input.clone()));
            world.write_message(input);
        }
    }
}
