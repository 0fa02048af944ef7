//! Opening a screen's root `Ui`.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{Context, Id, LayerId, Painter, Ui, UiBuilder, vec2},
};

use super::theme;
use crate::{Canvas, Overlay, Settings};

const EASE_SECONDS: f64 = 0.22;

#[derive(SystemParam)]
pub struct Pages<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    overlay: Res<'w, State<Overlay>>,
    settings: Res<'w, Settings>,
    pub canvas: Res<'w, Canvas>,
}

impl Pages<'_, '_> {
    /// The whole window as a page that eases in, and takes no input while an overlay covers it.
    pub fn open(&mut self, name: &str) -> Result<Ui> {
        let mut ui = self.root(name)?;
        if self.covered() {
            ui.disable();
        }
        Ok(ui)
    }

    /// A page that dims everything beneath it.
    pub fn overlay(&mut self, name: &str) -> Result<Ui> {
        self.dim()?;
        self.root(name)
    }

    pub fn dim(&mut self) -> Result {
        self.painter()?.rect_filled(
            self.canvas.rect().expand(2.0),
            0.0,
            theme::INK.gamma_multiply(0.6),
        );
        Ok(())
    }

    /// Whether the pause or settings screen is open.
    pub fn covered(&self) -> bool {
        *self.overlay != Overlay::None
    }

    /// For what is only looked at.
    pub fn painter(&mut self) -> Result<Painter> {
        Ok(self.contexts.ctx_mut()?.layer_painter(LayerId::background()))
    }

    fn root(&mut self, name: &str) -> Result<Ui> {
        let ctx = self.contexts.ctx_mut()?;
        let id = Id::new(("page", name));
        let shown = EaseFunction::CubicOut.sample_clamped((age(ctx, id) / EASE_SECONDS) as f32);
        let slide = vec2(0.0, (1.0 - shown) * 14.0 * self.settings.motion());
        let area = self.canvas.rect().translate(slide);
        let mut ui = Ui::new(
            ctx.clone(),
            id,
            UiBuilder::new().layer_id(LayerId::background()).max_rect(area),
        );
        ui.set_clip_rect(self.canvas.rect());
        ui.set_opacity(shown);
        Ok(ui)
    }
}

/// How long a page has been open. As it opens, the page before it gives up the keyboard's focus.
fn age(ctx: &Context, page: Id) -> f64 {
    let (now, frame) = (ctx.input(|input| input.time), ctx.cumulative_frame_nr());
    let seen = ctx.data(|data| data.get_temp::<(f64, u64)>(page));
    let opened = seen.filter(|(_, last)| frame <= last + 1).map(|(opened, _)| opened);
    if opened.is_none() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    let opened = opened.unwrap_or(now);
    ctx.data_mut(|data| data.insert_temp(page, (opened, frame)));
    now - opened
}
