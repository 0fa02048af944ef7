//! A font with a width for nearly every character, and no shapes.

use std::ops::RangeInclusive;

const EM: u16 = 1000;
const EMOJI: u16 = 1250;
/// A run of characters needs a run of glyphs, so each width has this many, used over and over.
const RUN: u32 = 256;
/// In order, each with about what its characters take in a bold face. The gap is the icons'.
const WIDTHS: [(RangeInclusive<u32>, u16); 13] = [
    (0x0250..=0x05ff, 600),
    // Arabic, whose letters are narrow when they are joined.
    (0x0600..=0x08ff, 500),
    // The scripts of India, where a vowel or a half letter may take no room of its own.
    (0x0900..=0x0dff, 560),
    (0x0e00..=0x10ff, 660),
    (0x1100..=0x25ff, 760),
    (0x2600..=0x2bff, EMOJI),
    (0x2c00..=0x2e7f, 700),
    (0x2e80..=0xd7ff, EM),
    (0xf900..=0xfb1c, EM),
    (0xfb1d..=0x1efff, 700),
    (0x1f000..=0x1ffff, EMOJI),
    (0x20000..=0x3ffff, EM),
    (0xe0000..=0xe01ef, 0),
];

fn width(sign: char) -> Option<u16> {
    WIDTHS.iter().find(|(range, _)| range.contains(&sign.into())).map(|(_, width)| *width)
}

pub fn covers(sign: char) -> bool {
    width(sign).is_some()
}

/// Nothing, for a joiner, a variation selector or a tag, which goes with what it follows.
pub fn is_emoji(sign: char) -> Option<bool> {
    let follows = matches!(sign, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..);
    (!follows).then(|| width(sign) == Some(EMOJI))
}

/// The five tables that OpenType needs for that. Glyph 0 is for what is missing.
pub fn font() -> Vec<u8> {
    let halves = |number: u32| [(number >> 16) as u16, number as u16];
    let runs = (1..).step_by(RUN as usize).zip(&WIDTHS).flat_map(|(glyph, (range, _))| {
        let firsts = range.clone().step_by(RUN as usize);
        firsts.flat_map(move |first| [first, (first + RUN - 1).min(*range.end()), glyph])
    });
    let (runs, glyphs) = (runs.collect::<Vec<_>>(), WIDTHS.len() as u16 * RUN as u16 + 1);
    // One subtable, of format 12, for all of Unicode.
    let mut cmap = vec![0, 1, 3, 10, 0, 12, 12, 0];
    let header = [16 + 4 * runs.len() as u32, 0, runs.len() as u32 / 3];
    cmap.extend(header.into_iter().chain(runs).flat_map(halves));
    let mut head = vec![1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM];
    head.resize(27, 0);
    // The text font's ascent and descent, so that both share a baseline.
    let mut hhea = vec![1, 0, 1069, -293_i16 as u16];
    hhea.resize(17, 0);
    hhea.push(glyphs);
    let widths = [0].into_iter().chain(WIDTHS.iter().flat_map(|(_, width)| [*width; RUN as usize]));
    let hmtx = widths.flat_map(|width| [width, 0]).collect();
    let tables = [
        (b"cmap", cmap),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"maxp", vec![0, 0x5000, glyphs]),
    ];

    let (mut directory, mut body) = (vec![1, 0, tables.len() as u16, 64, 2, 16], Vec::new());
    let start = 12 + 16 * tables.len();
    for (tag, table) in tables {
        let record =
            [u32::from_be_bytes(*tag), 0, (start + 2 * body.len()) as u32, 2 * table.len() as u32];
        directory.extend(record.into_iter().flat_map(halves));
        body.extend(table);
        body.resize(body.len().next_multiple_of(2), 0);
    }
    directory.into_iter().chain(body).flat_map(u16::to_be_bytes).collect()
}
