//! Pictures, built in or from a mod, and their pixels.

use std::{io::Cursor, sync::Arc};

use image::{DynamicImage, ImageReader, RgbaImage, imageops::FilterType};
use resvg::usvg;
use xxhash_rust::xxh64::xxh64;

use crate::{built_in, fold, svg};

pub(crate) const EXTENSIONS: [&str; 5] = ["svg", "png", "jpg", "jpeg", "webp"];
const MAX_SIDE: u32 = 4096;
/// How many times taller than wide a picture may be, or wider than tall.
const MAX_ASPECT: f32 = 8.0;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(transparent)]
    Svg(#[from] usvg::Error),
    #[error(transparent)]
    Bitmap(#[from] image::ImageError),
    #[error("one side is over {MAX_ASPECT} times as long as the other")]
    Shape,
    #[error("it is over the limit of {0} pixels a side")]
    Large(u32),
    #[error("it is too intricate to draw quickly ({0}); simplify it, or save it as a PNG")]
    Intricate(&'static str),
}

/// An SVG or a bitmap that is known to open. It is cheap to clone.
///
/// An SVG can hold several *poses*: an element with `class="pose hurt"` is drawn only in the pose
/// `hurt`.
#[derive(Clone)]
pub struct Picture {
    bytes: Arc<[u8]>,
    hash: u64,
}

enum Opened {
    Svg(Box<usvg::Tree>),
    Bitmap(DynamicImage),
}

impl Picture {
    /// The most that a picture in a mod may hold.
    pub const MAX_BYTES: usize = 8 << 20;

    /// A file in `assets/` that the code names. A test checks each such name.
    pub fn built_in(path: &'static str) -> Self {
        Self::find(path).unwrap_or_else(|| panic!("assets/{path} is missing"))
    }

    pub fn find(path: &str) -> Option<Self> {
        built_in::current().pictures.get(&fold(path)).cloned()
    }

    /// This picture or, if it is built in and its file has been saved since, the new one.
    pub fn latest(&self) -> &Self {
        let files = built_in::current();
        files.outdated.get(&self.hash).and_then(|path| files.pictures.get(path)).unwrap_or(self)
    }

    pub fn built_in_paths() -> impl Iterator<Item = &'static str> {
        built_in::current().pictures.keys().map(String::as_str)
    }

    pub fn built_in_path(&self) -> Option<&'static str> {
        let mut all = built_in::current().pictures.iter();
        all.find(|(_, picture)| *picture == self.latest()).map(|(path, _)| path.as_str())
    }

    pub fn checked(bytes: Arc<[u8]>) -> Result<Self, PictureError> {
        let picture = Self::new(bytes);
        let aspect = match picture.open(None, MAX_SIDE)? {
            Opened::Svg(tree) => tree.size().width() / tree.size().height(),
            Opened::Bitmap(image) => image.width() as f32 / image.height() as f32,
        };
        (aspect.max(aspect.recip()) <= MAX_ASPECT).then_some(picture).ok_or(PictureError::Shape)
    }

    /// Opens a picture of up to `most` pixels a side, and gives its pixels at up to `kept` a side.
    pub fn decode(
        bytes: Arc<[u8]>,
        most: u32,
        kept: u32,
    ) -> Result<(Self, RgbaImage), PictureError> {
        let picture = Self::new(bytes);
        let pixels = match picture.open(None, most)? {
            Opened::Svg(tree) => svg::render(&tree, kept.min(2048)).ok_or(PictureError::Shape)?,
            Opened::Bitmap(image) if image.width().max(image.height()) > kept => {
                image.thumbnail(kept, kept).into()
            }
            Opened::Bitmap(image) => image.into(),
        };
        Ok((picture, pixels))
    }

    pub fn encode_png(pixels: &RgbaImage) -> Vec<u8> {
        let mut png = Cursor::new(Vec::new());
        // Writing to memory cannot fail.
        _ = pixels.write_to(&mut png, image::ImageFormat::Png);
        png.into_inner()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn new(bytes: Arc<[u8]>) -> Self {
        Self { hash: xxh64(&bytes, 0), bytes }
    }

    /// The picture's shapes, unless it is a bitmap.
    pub fn shapes(&self, pose: Option<&str>) -> Option<usvg::Tree> {
        image::guess_format(&self.bytes).err()?;
        match self.open(pose, MAX_SIDE).ok()? {
            Opened::Svg(tree) => Some(*tree),
            Opened::Bitmap(_) => None,
        }
    }

    /// Equal for equal pictures.
    pub fn key(&self) -> u64 {
        self.hash
    }

    /// Draws the picture with its longer side `side` pixels long. Alpha is not premultiplied.
    pub fn render(&self, pose: Option<&str>, side: u32) -> RgbaImage {
        match self.open(pose, MAX_SIDE) {
            Ok(Opened::Svg(tree)) => svg::render(&tree, side),
            Ok(Opened::Bitmap(image)) => {
                Some(image.resize(side, side, FilterType::Triangle).into())
            }
            Err(_) => None,
        }
        .unwrap_or_else(|| RgbaImage::new(1, 1))
    }

    fn open(&self, pose: Option<&str>, max_side: u32) -> Result<Opened, PictureError> {
        let Ok(format) = image::guess_format(&self.bytes) else {
            return Ok(Opened::Svg(Box::new(svg::open(&self.bytes, pose)?)));
        };
        let mut limits = image::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(max_side), Some(max_side));
        let mut reader = ImageReader::with_format(Cursor::new(&self.bytes), format);
        reader.limits(limits);
        reader.decode().map(Opened::Bitmap).map_err(|error| match error {
            image::ImageError::Limits(_) => PictureError::Large(max_side),
            other => other.into(),
        })
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "picture {:016x}", self.hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_picture_draws_something() {
        for (path, picture) in &built_in::current().pictures {
            assert!(picture.render(None, 32).pixels().any(|pixel| pixel[3] > 0), "{path}");
        }
    }

    #[test]
    fn a_pose_shows_only_its_own_parts() {
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
            <rect class="pose calm" width="1" height="1" fill="red"/>
            <rect class="pose hurt smug" display="none" width="1" height="1" fill="blue"/></svg>"#;
        let picture = Picture::checked(svg[..].into()).unwrap();
        let colour = |pose| picture.render(pose, 1).get_pixel(0, 0).0;
        assert_eq!(colour(None), [255, 0, 0, 255]);
        assert_eq!(colour(Some("smug")), [0, 0, 255, 255]);
        assert_eq!(colour(Some("beaten")), [0, 0, 0, 0]);
    }

    #[test]
    fn an_svg_cannot_show_another_file() {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
            <image href="{}/assets/scenes/title.svg" width="9" height="9"/></svg>"#,
            built_in::checkout::path("").display()
        );
        let picture = Picture::checked(svg.as_bytes().into()).unwrap();
        assert!(picture.render(None, 9).pixels().all(|pixel| pixel[3] == 0));
    }
}
