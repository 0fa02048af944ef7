//! Numbers that overflow, or round away to nothing, inside the SVG library, which then panics.

use resvg::usvg::roxmltree::Node;
use svgtypes::Length;

const LARGEST: f64 = 1e9;
/// Attributes whose names hold one of these are measures. Others may hold ids, with any digits.
const MEASURES: [&str; 6] = ["ransform", "idth", "eight", "viewBox", "Deviation", "stroke-"];

pub(super) fn are_sane(node: Node) -> bool {
    let is_measure = |name: &str| {
        (name.len() <= 2 && !["id", "in"].contains(&name))
            || ["points", "radius", "scale", "seed", "baseFrequency"].contains(&name)
            || MEASURES.iter().any(|part| name.contains(part))
    };
    let mut values = node.attributes().filter(|it| is_measure(it.name())).map(|it| it.value());
    values.all(|value| numbers(value).all(|number| number <= LARGEST))
        && (!is_region(node) || has_room(node, "x", "width") && has_room(node, "y", "height"))
}

pub(super) fn is_region(node: Node) -> bool {
    ["filter", "mask", "pattern"].contains(&node.tag_name().name())
}

/// The size of each number in a list, a transform or a path.
fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let is_numeral = |sign: char| sign.is_ascii_digit() || ".eE".contains(sign);
    // A number with a negative exponent falls apart here, and was small anyway.
    text.split(move |sign| !is_numeral(sign) && sign != '+').filter_map(|word| word.parse().ok())
}

/// Whether a region's far edge can be told from its near one.
fn has_room(node: Node, start: &str, size: &str) -> bool {
    let [start, size] = [start, size].map(|name| {
        node.attribute(name).and_then(|text| text.parse::<Length>().ok()).map(|it| it.number)
    });
    size.is_none_or(|size| size <= 0.0 || size >= 1e-4 * start.unwrap_or(0.0).abs().max(1.0))
        && (size.is_some() || start.is_none_or(|start| start.abs() <= 1e4))
}
