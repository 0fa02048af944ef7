//! Words in the browser's fonts, from `web/lettering.js`.

use bevy_egui::egui::ColorImage;
use js_sys::{Array, Function, Reflect, Uint8Array};

use super::{BASELINE, HEIGHT};

#[derive(Default)]
pub struct Fonts {}

impl Fonts {
    /// In white, but for emoji.
    pub fn draw(&mut self, words: &str, size: f32) -> Option<ColorImage> {
        let page = js_sys::global();
        let letter = Function::from(Reflect::get(&page, &"letter".into()).ok()?);
        let height = (size * HEIGHT) as u32;
        let arguments =
            Array::of4(&words.into(), &size.into(), &(size * BASELINE).into(), &height.into());
        let pixels = letter.apply(&page, &arguments).ok()?;
        let (pixels, height) = (Uint8Array::new(&pixels).to_vec(), height as usize);
        Some(ColorImage::from_rgba_unmultiplied([pixels.len() / 4 / height, height], &pixels))
    }
}
