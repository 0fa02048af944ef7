//! How each kind of question has gone, and how speed and accuracy have changed.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, vec2};
use kit::ui::{paint, percent, theme::*};

use super::progress::halves;
use crate::{
    Records,
    records::{Stretch, Tally},
    topic::Topic,
};

/// Paints a bar for each kind of question, and returns a caption.
pub fn kinds(painter: &Painter, room: Rect, records: &Records, tall: bool) -> String {
    let columns = if tall { vec![room] } else { halves(room, false).into() };
    let rows = Topic::ALL.len().div_ceil(columns.len());
    for (column, topics) in columns.iter().zip(Topic::ALL.chunks(rows)) {
        let pitch = column.height() / rows as f32;
        for (index, topic) in topics.iter().enumerate() {
            let centre = column.center_top() + vec2(0.0, pitch * (index as f32 + 0.5));
            let row = Rect::from_center_size(centre, vec2(column.width(), (pitch - 6.0).min(46.0)));
            kind(painter, row, *topic, records.topics.get(topic));
        }
    }
    "The share of answers that were right, and how long a right one has lately taken.".into()
}

fn kind(painter: &Painter, row: Rect, topic: Topic, tally: Option<&Tally>) {
    let (words, bar) = row.split_top_bottom_at_fraction(0.62);
    let (name, record) = words.split_left_right_at_fraction(0.48);
    let colour = if tally.is_some() { INK } else { FADED };
    paint::line(painter, name, Align2::LEFT_CENTER, topic.name(), 18.0, colour);
    match tally.and_then(|tally| Some((tally, tally.accuracy()?))) {
        Some((tally, share)) => {
            paint::line(painter, record, Align2::RIGHT_CENTER, &tally.to_string(), 16.0, INDIGO);
            paint::bar(painter, bar, share as f32, if share < 0.7 { GOLD } else { MOSS });
        }
        None => _ = painter.rect_filled(bar, bar.height() / 2.0, SHADE),
    }
}

/// Paints speed and accuracy over time, and returns a caption.
pub fn history(painter: &Painter, room: Rect, records: &Records, tall: bool) -> String {
    let (stretches, [left, right]) = (&records.stretches, halves(room, tall));
    let times = || stretches.iter().filter_map(|stretch| stretch.tally.mean_seconds());
    let top = (times().fold(4.0, f64::max) / 4.0).ceil() * 4.0;
    let speed = Chart { heading: "Seconds for a right answer", colour: VERMILION, stretches };
    speed.paint(
        painter,
        left,
        |tally| Some(tally.mean_seconds()? / top),
        |y| format!("{} s", y * top),
    );
    let accuracy = Chart { heading: "Answers right", colour: MOSS, stretches };
    accuracy.paint(painter, right, Tally::accuracy, percent);
    match (times().next(), times().skip(1).last()) {
        (Some(first), Some(last)) => {
            format!("A table fact took you {first:.1} s at first, and takes {last:.1} s now.")
        }
        _ => "There is a point for every 20 table facts that you answer.".into(),
    }
}

struct Chart<'a> {
    heading: &'a str,
    colour: Color32,
    stretches: &'a [Stretch],
}

impl Chart<'_> {
    /// Heights run from 0 to 1.
    fn paint(
        &self,
        painter: &Painter,
        room: Rect,
        height: impl Fn(&Tally) -> Option<f64>,
        label: impl Fn(f64) -> String,
    ) {
        paint::line(painter, room, Align2::LEFT_TOP, self.heading, 20.0, INK);
        let last = self.stretches.len().saturating_sub(1).max(1) as f32;
        let point = |(index, stretch): (usize, &Stretch)| {
            Some(vec2(index as f32 / last, height(&stretch.tally)? as f32))
        };
        let points = self.stretches.iter().enumerate().filter_map(point).collect();
        let rules = [0.0, 0.25, 0.5, 0.75, 1.0].map(|y| (y as f32, label(y)));
        let plot = room.with_min_y(room.min.y + 32.0).with_max_y(room.max.y - 22.0);
        paint::plot(painter, plot, &[(points, self.colour)], &rules);
        let ends = [self.stretches.first(), self.stretches.last()];
        for (stretch, align) in ends.into_iter().zip([Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]) {
            let date = stretch.map_or(String::new(), |stretch| stretch.date.to_string());
            paint::line(painter, room, align, &date, 14.0, INDIGO);
        }
    }
}
