//! Words in the fonts that are installed. Those are looked for only when the first is needed.

use bevy_egui::egui::{Color32, ColorImage};
use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};

use super::{BASELINE, HEIGHT};

#[derive(Default)]
pub struct Fonts(Option<FontSystem>);

impl Fonts {
    /// In white, but for emoji.
    pub fn draw(&mut self, words: &str, size: f32) -> Option<ColorImage> {
        let fonts = self.0.get_or_insert_with(FontSystem::new);
        // It cannot lay out text with no font at all.
        fonts.db().faces().next()?;
        let mut buffer = Buffer::new_empty(Metrics::new(size, size * HEIGHT));
        buffer.set_text(words, &Attrs::new().weight(Weight::BOLD), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let line = buffer.layout_runs().next()?;
        let (width, drop) =
            (line.line_w.ceil() as usize + 1, (size * BASELINE - line.line_y).round());
        let mut image = ColorImage::filled([width, (size * HEIGHT) as usize], Color32::TRANSPARENT);
        buffer.draw(
            fonts,
            &mut SwashCache::new(),
            Color::rgb(255, 255, 255),
            |x, y, _, _, colour| {
                let (x, y, [r, g, b, a]) =
                    (x as usize, (y + drop as i32) as usize, colour.as_rgba());
                if x < image.width() && y < image.height() {
                    image[(x, y)] =
                        image[(x, y)].blend(Color32::from_rgba_unmultiplied(r, g, b, a));
                }
            },
        );
        Some(image)
    }
}
