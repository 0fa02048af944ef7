//! Turns pictures into textures, each once and as sharp as the window needs.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bevy::{
    asset::{RenderAssetUsages, StrongHandle},
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::RgbaImage;

use super::{Frame, Stage};
use crate::content::Picture;

/// Textures up to this size get mipmaps and are kept for good. Larger ones are shown at the size
/// that they were drawn for, and go when nothing shows them.
const SMALL: u32 = 512;
const LARGEST: u32 = 4096;

#[derive(Resource, Default)]
struct Textures {
    drawn: HashMap<(u64, Option<&'static str>, u32), Weak<StrongHandle>>,
    kept: Vec<Handle<Image>>,
}

#[derive(SystemParam)]
pub struct Art<'w> {
    textures: ResMut<'w, Textures>,
    images: ResMut<'w, Assets<Image>>,
    stage: Res<'w, Stage>,
}

impl Art<'_> {
    /// A sprite whose longer side is `points` long.
    pub fn sprite(&mut self, picture: &Picture, pose: Option<&'static str>, points: f32) -> Sprite {
        let image = self.texture(picture, pose, points);
        let pixels = self.images.get(&image).map_or(Vec2::ONE, Image::size_f32);
        Sprite { image, custom_size: Some(pixels * points / pixels.max_element()), ..default() }
    }

    /// A texture that is sharp with its longer side up to `points` long.
    pub fn texture(
        &mut self,
        picture: &Picture,
        pose: Option<&'static str>,
        points: f32,
    ) -> Handle<Image> {
        let side = match (points * self.stage.pixels_per_point).ceil() as u32 {
            side @ ..=SMALL => side.next_power_of_two(),
            side => side.next_multiple_of(128).min(LARGEST),
        };
        let key = (picture.key(), pose, side);
        if let Some(handle) = self.textures.drawn.get(&key).and_then(Weak::upgrade) {
            return Handle::Strong(handle);
        }
        let handle = self.images.add(to_image(picture.render(pose, side), side <= SMALL));
        if let Handle::Strong(strong) = &handle {
            self.textures.drawn.insert(key, Arc::downgrade(strong));
        }
        if side <= SMALL {
            self.textures.kept.push(handle.clone());
        }
        handle
    }
}

/// A sprite of a picture. All its poses are drawn at once, so that changing pose never stalls.
#[derive(Component)]
#[require(Sprite)]
pub struct Drawing {
    picture: Picture,
    /// The length of the longer side.
    pub points: f32,
    poses: &'static [&'static str],
    /// An index into the poses.
    pub pose: usize,
    sprites: Vec<Sprite>,
    drawn_for: Option<(f32, f32)>,
}

impl Drawing {
    pub fn new(picture: Picture, points: f32) -> Self {
        Self { picture, points, poses: &[], pose: 0, sprites: Vec::new(), drawn_for: None }
    }

    pub fn built_in(path: &'static str, points: f32) -> Self {
        Self::new(Picture::built_in(path), points)
    }

    pub fn with_poses(self, poses: &'static [&'static str]) -> Self {
        Self { poses, ..self }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Textures>().add_systems(Update, draw.after(Frame::Animate));
}

fn draw(mut art: Art, mut drawings: Query<(&mut Drawing, &mut Sprite)>) {
    for (mut drawing, mut sprite) in &mut drawings {
        let wanted = Some((drawing.points, art.stage.pixels_per_point));
        if drawing.drawn_for != wanted {
            let poses =
                (0..drawing.poses.len().max(1)).map(|pose| drawing.poses.get(pose).copied());
            drawing.sprites =
                poses.map(|p| art.sprite(&drawing.picture, p, drawing.points)).collect();
            drawing.drawn_for = wanted;
        }
        if let Some(posed) = drawing.sprites.get(drawing.pose).filter(|_| drawing.is_changed()) {
            sprite.image = posed.image.clone();
            sprite.custom_size = posed.custom_size;
        }
    }
}

fn to_image(mut pixels: RgbaImage, mipmapped: bool) -> Image {
    bleed(&mut pixels);
    let size = Extent3d { width: pixels.width(), height: pixels.height(), ..default() };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::default());
    let mut data = pixels.to_vec();
    while mipmapped && pixels.width().min(pixels.height()) >= 8 {
        pixels = image::imageops::thumbnail(&pixels, pixels.width() / 2, pixels.height() / 2);
        data.extend_from_slice(&pixels);
        image.texture_descriptor.mip_level_count += 1;
    }
    image.data = Some(data);
    image
}

/// Gives clear pixels the colour of the outline, since filtering mixes them into it.
fn bleed(pixels: &mut RgbaImage) {
    let Some(&image::Rgba([r, g, b, _])) = pixels.pixels().find(|pixel| pixel[3] > 100) else {
        return;
    };
    for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] == 0) {
        pixel.0 = [r, g, b, 0];
    }
}
