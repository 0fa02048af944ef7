//! Names in scripts that the game's font lacks, drawn with the device's own fonts.
//!
//! egui neither joins letters nor writes from right to left. So it lays such text out in a [`spacer`]
//! font, which has widths and no shapes, and each gap is then filled with a picture of its words.

#[cfg(target_family = "wasm")]
#[path = "browser.rs"]
mod device;
#[cfg(not(target_family = "wasm"))]
#[path = "desktop.rs"]
mod device;
mod spacer;

use std::{collections::HashMap, ops::Range};

use bevy_egui::egui::{
    self, Color32, ColorImage, Context, FontData, FontDefinitions, LayerId, Pos2, Rangef, Rect,
    Shape, TextureHandle, Ui,
    epaint::{
        TextShape,
        text::{Glyph, Row},
    },
    layers::ShapeIdx,
    pos2, vec2,
};

use super::theme;

/// Where a picture's baseline is, and how tall it is, in sizes of its font.
const BASELINE: f32 = 1.2;
const HEIGHT: f32 = 1.7;
/// In pixels. Longer words are drawn smaller, and stretched.
const MAX_WIDTH: f32 = 2000.0;
const MAX_KEPT: usize = 300;

pub(super) fn install(ctx: &Context, fonts: &mut FontDefinitions) {
    fonts.font_data.insert("spacer".into(), FontData::from_owned(spacer::font()).into());
    fonts.families.values_mut().for_each(|family| family.push("spacer".into()));
    ctx.add_plugin(Lettering::default());
}

#[derive(Default)]
struct Lettering {
    fonts: device::Fonts,
    /// By their words and their size in pixels.
    pictures: HashMap<(String, u32), Option<Lettered>>,
}

struct Lettered {
    texture: TextureHandle,
    /// Otherwise it is white, to be tinted.
    has_colours: bool,
    last_shown: u64,
}

/// The room that egui has left for some words.
#[derive(Debug)]
struct Gap {
    words: String,
    across: Rangef,
    baseline: f32,
    size: f32,
    colour: Color32,
}

impl egui::Plugin for Lettering {
    fn debug_name(&self) -> &'static str {
        "lettering"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.retain(|layer| *layer != LayerId::background());
        for layer in layers.into_iter().chain([LayerId::background()]) {
            let wanting: Vec<_> = ctx.graphics(|graphics| {
                let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries());
                let gaps = shapes.enumerate().filter_map(|(index, clipped)| match &clipped.shape {
                    Shape::Text(text) if !text.galley.text().is_ascii() => {
                        Some((index, gaps_in(text)))
                    }
                    _ => None,
                });
                gaps.filter(|(_, gaps)| !gaps.is_empty()).collect()
            });
            for (index, gaps) in wanting {
                let fillings: Vec<_> =
                    gaps.into_iter().filter_map(|gap| self.fill(ctx, gap)).collect();
                ctx.graphics_mut(|graphics| {
                    graphics.entry(layer).mutate_shape(ShapeIdx(index), |clipped| {
                        let text = std::mem::replace(&mut clipped.shape, Shape::Noop);
                        clipped.shape = Shape::Vec([text].into_iter().chain(fillings).collect());
                    });
                });
            }
        }
        if self.pictures.len() > MAX_KEPT {
            let now = ctx.cumulative_frame_nr();
            self.pictures.retain(|_, it| it.as_ref().is_some_and(|it| it.last_shown == now));
        }
    }
}

impl Lettering {
    fn fill(&mut self, ctx: &Context, gap: Gap) -> Option<Shape> {
        let detail = ctx.pixels_per_point().min(MAX_WIDTH / 1.5 / gap.across.span());
        let pixels = (gap.size * detail).round().clamp(4.0, 400.0);
        let lettered =
            self.pictures.entry((gap.words, pixels as u32)).or_insert_with_key(|(words, _)| {
                let image = self.fonts.draw(words, pixels).filter(|image: &ColorImage| {
                    (1..=MAX_WIDTH as usize).contains(&image.width())
                })?;
                let has_colours =
                    image.pixels.iter().any(|it| it.a() == 255 && *it != Color32::WHITE);
                let texture = ctx.load_texture("lettering", image, egui::TextureOptions::LINEAR);
                Some(Lettered { texture, has_colours, last_shown: 0 })
            });
        let Lettered { texture, has_colours, last_shown } = lettered.as_mut()?;
        *last_shown = ctx.cumulative_frame_nr();
        let natural = texture.size_vec2() * gap.size / pixels;
        let size = vec2(natural.x.min(gap.across.span()), natural.y);
        let corner = pos2(gap.across.center() - size.x / 2.0, gap.baseline - BASELINE * gap.size);
        let tint =
            if *has_colours { Color32::from_white_alpha(gap.colour.a()) } else { gap.colour };
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        Some(Shape::image(texture.id(), Rect::from_min_size(corner, size), whole, tint))
    }
}

fn gaps_in(text: &TextShape) -> Vec<Gap> {
    let (job, mut gaps) = (&text.galley.job, Vec::new());
    let mut rest = 0..job.text.len();
    for row in &text.galley.rows {
        let corner = text.pos + row.pos.to_vec2();
        let runs = runs(&job.text, &mut rest, &row.glyphs);
        rest.start += usize::from(row.ends_with_newline);
        for (bytes, run) in runs {
            let (glyphs, first_byte) = (&row.glyphs[run], bytes.start);
            let left = glyphs.iter().map(|glyph| glyph.pos.x).fold(f32::MAX, f32::min);
            let right = glyphs.iter().map(|glyph| glyph.max_x()).fold(left, f32::max);
            let Some(section) = job.sections.iter().find(|it| first_byte < it.byte_range.end.0)
            else {
                continue;
            };
            let own_colour = Some(section.format.color).filter(|it| *it != Color32::PLACEHOLDER);
            let faded = own_colour.map(|it| it.gamma_multiply_u8(text.fallback_color.a()));
            let colour = is_selected(row, (left + right) / 2.0).then_some(theme::PAPER);
            gaps.push(Gap {
                words: job.text[bytes].into(),
                across: Rangef::new(corner.x + left, corner.x + right),
                baseline: corner.y + glyphs[0].pos.y,
                size: section.format.font_id.size,
                colour: colour
                    .or(text.override_text_color)
                    .or(faded)
                    .unwrap_or(text.fallback_color),
            });
        }
    }
    gaps.retain(|gap| gap.across.span() > 0.0);
    gaps
}

/// The bytes and the glyphs of each stretch of spacers in a row, with the spaces inside it. Emoji,
/// having colours, are kept apart. The row's text is taken from the start of `rest`.
fn runs(
    text: &str,
    rest: &mut Range<usize>,
    glyphs: &[Glyph],
) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut runs, mut open, mut index) = (Vec::<(Range<usize>, Range<usize>)>::new(), None, 0);
    while let Some((glyph, ahead)) = glyphs.get(index).zip(text.get(rest.clone()))
        && let Some(sign) = ahead.chars().next()
    {
        // There is a glyph for each character, but for a word that runs leftwards, which has more.
        let goes_on = |sign| runs_leftwards(sign) || spacer::is_emoji(sign).is_none();
        let (bytes, count) = match runs_leftwards(sign) {
            true => (
                ahead.find(|sign| !goes_on(sign)).unwrap_or(ahead.len()),
                glyphs[index..].iter().take_while(|glyph| goes_on(glyph.chr)).count().max(1),
            ),
            false => (sign.len_utf8(), 1),
        };
        let own = (rest.start..rest.start + bytes, index..index + count);
        (rest.start, index) = (own.0.end, own.1.end);
        let is_emoji = spacer::is_emoji(sign).or(open).unwrap_or_default();
        match runs.last_mut() {
            _ if sign.is_whitespace() => {}
            _ if !(spacer::covers(sign) && glyph.uv_rect.is_nothing()) => open = None,
            Some(run) if open == Some(is_emoji) => (run.0.end, run.1.end) = (own.0.end, own.1.end),
            _ => {
                open = Some(is_emoji);
                runs.push(own);
            }
        }
    }
    runs
}

fn runs_leftwards(sign: char) -> bool {
    matches!(sign, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// egui adds a selection's rectangle to the row's mesh, after its letters.
fn is_selected(row: &Row, x: f32) -> bool {
    let added = &row.visuals.mesh.vertices[row.visuals.glyph_vertex_range.end..];
    let edges = || added.iter().filter(|corner| corner.color == theme::INDIGO).map(|it| it.pos.x);
    edges().any(|edge| edge < x) && edges().any(|edge| edge > x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn egui_leaves_room_for_whole_words_that_its_font_lacks() {
        let ctx = Context::default();
        theme::install(&ctx);
        let mut gaps = Vec::new();
        let mut output = ctx.run_ui(Default::default(), |ui| {
            let text = "Zoë × √9 李明 and\nنور الهدى, שרה 2 प्रिया 👩‍🚀李";
            let galley = ui.painter().layout_no_wrap(text.into(), theme::font(20.0), theme::INK);
            gaps = gaps_in(&TextShape::new(Pos2::ZERO, galley, theme::INK));
        });
        output.textures_delta.clear();
        let words: Vec<_> = gaps.iter().map(|gap| gap.words.as_str()).collect();
        assert_eq!(words, ["李明", "نور الهدى", "שרה", "प्रिया", "👩‍🚀", "李"]);
        assert!((gaps[0].across.span() - 40.0).abs() < 2.0, "{gaps:?}");
        assert!(gaps[1..].is_sorted_by(|a, b| a.across.max <= b.across.min + 1.0), "{gaps:?}");
    }
}
