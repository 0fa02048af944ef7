//! How much work it is to draw an SVG, counted in coats of paint over the whole picture.

use resvg::{
    tiny_skia::{Rect, Transform},
    usvg::{Group, Node, Paint, Path, Size, Tree, filtra_types},
};

use super::{PictureError, require};

const MAX_COATS: f32 = 1000.0;
/// Opacity, a clip or a mask needs a layer, which is cleared, drawn on and blended.
const LAYER_COATS: f32 = 4.0;
const SEGMENTS_TO_A_COAT: f32 = 200.0;
/// How many pictures' worth of layers may be open at once.
const MAX_LAYERS: f32 = 12.0;
/// How many times the picture's side a shape may reach. The rasteriser counts in fixed point.
const MAX_REACH: f32 = 1000.0;

pub(super) fn weigh(tree: &Tree) -> Result<(), PictureError> {
    Coverage { canvas: tree.size(), coats: 0.0 }.group(tree.root(), Transform::identity(), 0.0)
}

struct Coverage {
    canvas: Size,
    coats: f32,
}

impl Coverage {
    fn group(&mut self, group: &Group, outer: Transform, open: f32) -> Result<(), PictureError> {
        let (placed, mut open) = (outer.pre_concat(group.transform()), open);
        if let Some(bounds) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
            let steps = group.filters().iter().flat_map(|filter| filter.nodes());
            let (filtered, coats) = (!group.filters().is_empty(), steps.map(coats_of).sum::<f32>());
            // A filter works on what is outside the picture too, up to twice its size each way.
            let area = self.share(bounds.to_rect(), placed, if filtered { 5.0 } else { 1.0 });
            open += area * if filtered { 4.0 } else { 1.0 };
            require(open <= MAX_LAYERS, "its layers or filters are too large")?;
            self.spend(area * (LAYER_COATS + coats))?;
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => {
                    self.group(inner, placed, open)?;
                    let (placed, mut weighed) = (placed.pre_concat(inner.transform()), Ok(()));
                    node.subroots(|root| {
                        let mut clips =
                            std::iter::successors(inner.clip_path(), |it| it.clip_path());
                        let clip = clips.find(|clip| std::ptr::eq(clip.root(), root));
                        let placed =
                            clip.map_or(placed, |clip| placed.pre_concat(clip.transform()));
                        if weighed.is_ok() {
                            weighed = self.group(root, placed, open + 1.0);
                        }
                    });
                    weighed?;
                }
                Node::Path(path) => self.path(path, placed, open)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, placed: Transform, open: f32) -> Result<(), PictureError> {
        let points = path.data().points();
        let pen = path.stroke().map_or(0.0, |stroke| stroke.width().get());
        let reach = path.data().bounds().outset(pen, pen).and_then(|all| all.transform(placed));
        let side = self.canvas.width().max(self.canvas.height());
        let is_near = |all: Rect| {
            [all.left(), all.top(), all.right(), all.bottom()]
                .iter()
                .all(|n| n.abs() <= MAX_REACH * side)
        };
        require(reach.is_some_and(is_near), "a shape reaches over 1,000 times the picture's size")?;
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray()).map_or(0.0, |dashes| {
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            length * dashes.len() as f32 / dashes.iter().sum::<f32>()
        });
        let area = path.stroke_bounding_box().map_or(0.0, |bounds| self.share(bounds, placed, 1.0));
        // Edges cost by how far they run, too.
        let edges = (points.len() as f32 + dashes) * (1.0 + 4.0 * area.sqrt()) / 5.0;
        self.spend(area + edges / SEGMENTS_TO_A_COAT)?;
        let paints = [path.fill().map(|fill| fill.paint()), path.stroke().map(|line| line.paint())];
        for paint in paints.into_iter().flatten() {
            if let Paint::Pattern(pattern) = paint {
                // A tile is drawn whole, however little of it shows.
                let placed = placed.pre_concat(pattern.transform());
                let (across, down) = placed.get_scale();
                let tile = pattern.rect().width() * across * pattern.rect().height() * down;
                let tile = tile / (self.canvas.width() * self.canvas.height());
                require(open + tile <= MAX_LAYERS, "a pattern's tile is too large")?;
                self.spend(tile * LAYER_COATS)?;
                self.group(pattern.root(), placed, open + tile)?;
            }
        }
        Ok(())
    }

    /// How many times the picture's area `bounds` is, counting at most `most` times each side.
    fn share(&self, bounds: Rect, placed: Transform, most: f32) -> f32 {
        bounds.transform(placed).map_or(most * most, |bounds| {
            let across = bounds.width() / self.canvas.width();
            across.min(most) * (bounds.height() / self.canvas.height()).min(most)
        })
    }

    fn spend(&mut self, coats: f32) -> Result<(), PictureError> {
        self.coats += coats;
        require(self.coats <= MAX_COATS, "it has too many large shapes, layers or filters")
    }
}

/// What one step of a filter costs, over the same area.
fn coats_of<I>(step: &filtra_types::Node<I>) -> f32 {
    use filtra_types::Primitive::*;
    match step.primitive {
        Flood(_) | Image(_) | Offset(_) | Tile(_) => 2.0,
        Blend(_) | ColorMatrix(_) | ComponentTransfer(_) | Composite(_) | Merge(_) => {
            3.0 * step.inputs.len().max(1) as f32
        }
        GaussianBlur(_) => 8.0,
        DisplacementMap(_) | DropShadow(_) => 14.0,
        ConvolveMatrix(_) | DiffuseLighting(_) | Morphology(_) | SpecularLighting(_)
        | Turbulence(_) => 60.0,
    }
}
