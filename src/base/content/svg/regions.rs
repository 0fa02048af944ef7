//! A pattern, mask or filter may cover a share of the shape that uses it. If that shape is thin
//! enough, the share rounds away to nothing, and the SVG library panics.

use std::ops::Range;

use resvg::usvg::{Group, Node, Rect, roxmltree::Document};
use svgtypes::{Length, LengthUnit};

/// The smallest share that any region takes, and the document with each such share made whole,
/// which is safe to open. Nothing, if there are none.
pub(super) fn widened(document: &Document) -> Option<(f32, String)> {
    let regions = document.descendants().filter(|node| super::numbers::is_region(*node));
    let sizes = regions
        .flat_map(|it| it.attributes())
        .filter(|it| ["width", "height"].contains(&it.name()));
    let shares = sizes.filter_map(|size| {
        let Length { number, unit } = size.value().parse().ok()?;
        let share = if unit == LengthUnit::Percent { number / 100.0 } else { number };
        (share > 0.0 && share < 1.0).then(|| (share as f32, size.range_value()))
    });
    let shares: Vec<(f32, Range<usize>)> = shares.collect();
    let least = shares.iter().map(|(share, _)| *share).reduce(f32::min)?;
    let (text, mut widened, mut done) = (document.input_text(), String::new(), 0);
    for (_, value) in shares {
        widened.extend([&text[done..value.start], "1"]);
        done = value.end;
    }
    Some((least, widened + &text[done..]))
}

/// Whether `share` of each shape that has a pattern, mask or filter is still something.
pub(super) fn have_room(group: &Group, share: f32) -> bool {
    let has_room = |from: f32, to: f32| {
        from == to
            || (to - from) * share > (8.0 * f32::EPSILON * from.abs().max(to.abs())).max(1e-30)
    };
    group.children().iter().all(|node| {
        let mut roomy = match node {
            Node::Group(inner) => have_room(inner, share),
            _ => true,
        };
        node.subroots(|root| {
            let fits =
                |it: Rect| has_room(it.left(), it.right()) && has_room(it.top(), it.bottom());
            roomy = roomy && node.bounding_box().is_none_or(fits) && have_room(root, share);
        });
        roomy
    })
}
