//! How many curves an element's arcs become. That grows with their radius, and is paid on opening.

use resvg::usvg::roxmltree::Node;
use svgtypes::{Length, LengthUnit, PathParser, PathSegment, ViewBox};

/// The most that a percentage can be of: the largest side of any viewport.
pub(super) fn widest_viewport(root: Node) -> f64 {
    let viewports = root.descendants().filter(|node| {
        ["svg", "symbol", "use", "marker", "pattern"].contains(&node.tag_name().name())
    });
    viewports.fold(100.0, |widest: f64, node| {
        let view = node.attribute("viewBox").and_then(|text| text.parse::<ViewBox>().ok());
        let sides = ["width", "height"].into_iter().filter_map(|name| node.attribute(name));
        let sides = sides.filter_map(|text| in_units(text, widest));
        sides.chain(view.map(|view| view.w.max(view.h))).fold(widest, f64::max)
    })
}

fn in_units(length: &str, widest: f64) -> Option<f64> {
    let Length { number, unit } = length.parse().ok()?;
    let each = match unit {
        // Font sizes multiply as they nest, so these can be anything.
        LengthUnit::Em | LengthUnit::Ex => f32::MAX.into(),
        LengthUnit::Percent => widest / 100.0,
        _ => 1.0,
    };
    Some(number.abs() * each)
}

pub(super) fn curves(node: Node, widest: f64) -> u64 {
    let lengths = ["r", "rx", "ry"].into_iter().filter_map(|name| node.attribute(name));
    let round = lengths.filter_map(|text| in_units(text, widest));
    let mut span = 0.0;
    let segments = PathParser::from(node.attribute("d").unwrap_or_default()).map_while(Result::ok);
    let arcs = segments.filter_map(|segment| {
        span += travel(&segment);
        let PathSegment::EllipticalArc { rx, ry, .. } = segment else { return None };
        let (least, most) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
        // Radii that are too small to join the two ends are scaled up until they do.
        (least > 0.0).then(|| most * (span / least).max(1.0))
    });
    // This is how kurbo divides a whole ellipse, at usvg's tolerance.
    round.chain(arcs).map(|radius| (11.2 * radius).powf(1.0 / 6.0)).sum::<f64>() as u64
}

/// A bound on how far a segment can take the pen from any earlier point.
fn travel(segment: &PathSegment) -> f64 {
    use PathSegment::*;
    match *segment {
        MoveTo { x, y, .. }
        | LineTo { x, y, .. }
        | CurveTo { x, y, .. }
        | SmoothCurveTo { x, y, .. }
        | Quadratic { x, y, .. }
        | SmoothQuadratic { x, y, .. }
        | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
        HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
        ClosePath { .. } => 0.0,
    }
}
