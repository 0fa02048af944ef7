//! Flat woodblock colour, thick ink outlines, paper cards.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle},
};

pub const PAPER: Color32 = Color32::from_rgb(0xf3, 0xe9, 0xd2);
pub const BRIGHT: Color32 = Color32::from_rgb(0xff, 0xfa, 0xf0);
pub const SHADE: Color32 = Color32::from_rgb(0xe2, 0xd3, 0xb1);
pub const INK: Color32 = Color32::from_rgb(0x21, 0x1c, 0x26);
/// For hints, and for what cannot be used just now.
pub const FADED: Color32 = Color32::from_rgb(0x62, 0x59, 0x4e);
pub const INDIGO: Color32 = Color32::from_rgb(0x2b, 0x3f, 0x6b);
pub const VERMILION: Color32 = Color32::from_rgb(0xb5, 0x36, 0x1f);
pub const GOLD: Color32 = Color32::from_rgb(0xe0, 0xa9, 0x30);
pub const MOSS: Color32 = Color32::from_rgb(0x4f, 0x70, 0x34);
pub const SKY: Color32 = Color32::from_rgb(0x8f, 0xb4, 0xc9);

pub const OUTLINE: Stroke = Stroke { width: 3.0, color: INK };
/// The space between neighbouring widgets.
pub const GAP: f32 = 12.0;

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// A theme colour, for a sprite.
pub fn tint(colour: Color32) -> Color {
    let [r, g, b, a] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(r, g, b, a)
}

/// Ink or paper, whichever can be read on `fill`.
pub fn text_on(fill: Color32) -> Color32 {
    if contrast(INK, fill) > contrast(PAPER, fill) { INK } else { PAPER }
}

/// The least [`contrast`] that text may have.
pub const READABLE: f32 = 4.5;

/// The ratio that WCAG 2 defines, from 1 to 21.
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| tint(colour).luminance() + 0.05);
    one.max(other) / one.min(other)
}

/// `fill` under the pointer. It moves away from the colour of its text.
pub fn hovered(fill: Color32) -> Color32 {
    fill.lerp_to_gamma(if text_on(fill) == INK { Color32::WHITE } else { INK }, 0.2)
}

pub fn plugin(app: &mut App) {
    app.add_observer(
        |added: On<Add, EguiContext>, mut contexts: Query<&mut EguiContext>| -> Result {
            install(contexts.get_mut(added.entity)?.get_mut());
            Ok(())
        },
    );
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("text".into(), egui::FontData::from_static(ttf_noto_sans::BOLD).into());
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["text".into()]);
    }
    super::icons::add_to_fonts(&mut fonts);
    super::lettering::install(ctx, &mut fonts);
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Light);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A finger wobbles and lingers, and one slow frame must not turn a tap into a long press.
        options.input_options.max_click_dist = 10.0;
        options.input_options.max_click_duration = 60.0;
    });
    ctx.global_style_mut(|style| {
        for text in [TextStyle::Body, TextStyle::Button, TextStyle::Monospace] {
            style.text_styles.insert(text, font(18.0));
        }
        style.spacing.item_spacing = egui::Vec2::splat(GAP);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.scroll.foreground_color = true;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.visuals = visuals();
    });
}

fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals {
        override_text_color: Some(INK),
        weak_text_color: Some(FADED),
        window_fill: PAPER,
        window_stroke: Stroke::new(2.0, INK),
        extreme_bg_color: SHADE,
        popup_shadow: egui::Shadow::NONE,
        // A page is disabled under an overlay, which dims it already.
        disabled_alpha: 1.0,
        ..egui::Visuals::light()
    };
    // Hinting is slow to set up for each size of text, and does little for so bold a face.
    visuals.text_options.font_hinting = false;
    visuals.selection.bg_fill = INDIGO;
    visuals.selection.stroke = Stroke::new(2.0, PAPER);
    visuals.text_cursor.stroke = Stroke::new(2.0, INDIGO);
    // A cursor that blinks would keep a still screen from resting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        (state.fg_stroke, state.bg_stroke) = (Stroke::new(2.0, INDIGO), Stroke::new(2.0, INDIGO));
        (state.weak_bg_fill, state.corner_radius, state.expansion) = (BRIGHT, 8.into(), 0.0);
    }
    visuals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pairing_of_the_theme_can_be_read() {
        assert!((contrast(Color32::BLACK, Color32::WHITE) - 21.0).abs() < 0.01);
        let fills = [PAPER, BRIGHT, SHADE, INK, INDIGO, VERMILION, GOLD, MOSS, SKY];
        let faces = fills
            .into_iter()
            .flat_map(|fill| [fill, hovered(fill)].map(|face| (text_on(fill), face)));
        let on_cards = [INDIGO, FADED, VERMILION, MOSS]
            .into_iter()
            .flat_map(|text| [(text, PAPER), (text, BRIGHT)]);
        for (text, ground) in
            faces.chain(on_cards).chain([(FADED, SHADE), (INDIGO, SHADE), (INDIGO, GOLD)])
        {
            assert!(contrast(text, ground) >= READABLE, "{text:?} on {ground:?}");
        }
    }
}
