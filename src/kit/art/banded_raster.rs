//! Drawing a picture a band at a time, so that a large one need not hold up a frame.

use content::Picture;
use image::RgbaImage;
use resvg::{tiny_skia, usvg};

const BAND_PIXELS: u32 = 64 * 1024;

pub struct BandedRaster {
    /// A bitmap has none: it is drawn at once.
    tree: Option<usvg::Tree>,
    pixels: RgbaImage,
    rows_drawn: u32,
}

impl BandedRaster {
    /// Begins to draw what [`Picture::render`] would.
    pub fn new(picture: &Picture, pose: Option<&str>, side: u32) -> Self {
        let tree = picture.shapes(pose);
        let pixels = match tree.as_ref().map(usvg::Tree::size) {
            Some(size) => {
                let scale = side as f32 / size.width().max(size.height());
                let length = |of: f32| (of * scale).round().max(1.0) as u32;
                RgbaImage::new(length(size.width()), length(size.height()))
            }
            None => picture.render(pose, side),
        };
        Self { tree, pixels, rows_drawn: 0 }
    }

    /// After the last band, gives up the picture.
    pub fn draw_a_band(&mut self) -> Option<RgbaImage> {
        let ((width, height), top) = (self.pixels.dimensions(), self.rows_drawn);
        let rows = (BAND_PIXELS / width.max(1)).max(1).min(height - top);
        if let (Some(tree), Some(mut band)) = (&self.tree, tiny_skia::Pixmap::new(width, rows)) {
            let (x, y) = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
            let fit = tiny_skia::Transform::from_scale(x, y).post_translate(0.0, -(top as f32));
            resvg::render(tree, fit, &mut band.as_mut());
            let (bytes, whole): (_, &mut [u8]) = (band.take_demultiplied(), &mut self.pixels);
            whole[(4 * top * width) as usize..][..bytes.len()].copy_from_slice(&bytes);
            self.rows_drawn += rows;
        }
        (self.tree.is_none() || self.rows_drawn == height).then(|| std::mem::take(&mut self.pixels))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_join_into_the_picture_that_is_drawn_whole() {
        let picture = Picture::built_in("scenes/title.svg");
        let mut bands = BandedRaster::new(&picture, None, 768);
        assert!(bands.draw_a_band().is_none());
        let banded = (0..9).find_map(|_| bands.draw_a_band()).unwrap();
        let whole = picture.render(None, 768);
        assert_eq!(banded.dimensions(), whole.dimensions());
        // An edge that is clipped may be smoothed a little differently.
        for (ours, theirs) in banded.chunks(4 * 768).zip(whole.chunks(4 * 768)) {
            let unlike = ours.iter().zip(theirs).filter(|(a, b)| a.abs_diff(**b) > 48).count();
            assert!(unlike < 60, "{unlike} values of a row differ");
        }
    }
}
