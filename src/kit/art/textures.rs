//! Turns pictures into textures, each once and as sharp as the window needs.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    asset::RenderAssetUsages,
    diagnostic::FrameCount,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    time::TimeSystems,
};
use bevy_egui::egui::{self, TextureHandle};
use content::Picture;
use image::RgbaImage;

use super::raster_cache::{Raster, RasterCache};
use crate::{Canvas, Frame, Reloaded};

/// Textures up to this size get mipmaps. Larger ones are shown at the size that they were drawn for.
const SMALL: u32 = 512;
const LARGEST: u32 = 4096;

#[derive(Resource, Default)]
struct Textures(RasterCache<Handle<Image>>);

#[derive(SystemParam)]
pub struct Art<'w> {
    textures: ResMut<'w, Textures>,
    images: ResMut<'w, Assets<Image>>,
    canvas: Res<'w, Canvas>,
}

impl Art<'_> {
    /// A sprite whose longer side is `points` long. Unlike a [`Drawing`], it may hold up the frame.
    pub fn sprite(&mut self, picture: &Picture, pose: Option<&'static str>, points: f32) -> Sprite {
        let image = self.texture(picture, pose, points);
        self.sized(image, points)
    }

    /// A texture that is sharp with its longer side up to `points` long.
    pub fn texture(
        &mut self,
        picture: &Picture,
        pose: Option<&'static str>,
        points: f32,
    ) -> Handle<Image> {
        let raster = Raster { picture: picture.latest(), pose, side: self.side(points) };
        self.textures.0.now(raster, |pixels| self.images.add(to_image(pixels)))
    }

    fn side(&self, points: f32) -> u32 {
        match (points * self.canvas.pixels_per_point).ceil() as u32 {
            side @ ..=SMALL => side.next_power_of_two(),
            side => side.min(LARGEST).next_multiple_of(128),
        }
    }

    fn sized(&self, image: Handle<Image>, points: f32) -> Sprite {
        let pixels = self.images.get(&image).map_or(Vec2::ONE, Image::size_f32);
        Sprite { image, custom_size: Some(pixels * points / pixels.max_element()), ..default() }
    }
}

/// A texture for egui with its longer side `side` pixels long, or what stands in until that is drawn.
pub fn egui_texture(
    ctx: &egui::Context,
    picture: &Picture,
    pose: Option<&str>,
    side: u32,
) -> Option<TextureHandle> {
    type Shared = Arc<Mutex<RasterCache<TextureHandle>>>;
    let shared =
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Shared>(egui::Id::NULL).clone());
    let mut cache = shared.lock().ok()?;
    let last_took = Duration::try_from_secs_f32(ctx.input(|input| input.unstable_dt));
    cache.open(ctx.cumulative_frame_nr(), last_took.unwrap_or_default(), |_| false);
    let upload = |pixels: RgbaImage| {
        let size = [pixels.width() as usize, pixels.height() as usize];
        let image = egui::ColorImage::from_rgba_unmultiplied(size, &pixels);
        ctx.load_texture("picture", image, egui::TextureOptions::LINEAR)
    };
    let side = side.clamp(1, LARGEST).next_multiple_of(32);
    let raster = Raster { picture: picture.latest(), pose, side };
    cache.soon(raster, upload).or_else(|| {
        ctx.request_repaint();
        cache.stand_in(raster, upload)
    })
}

/// A sprite of a picture. It is drawn over as many frames as that takes: first the pose that
/// shows, and then the others.
#[derive(Component)]
#[require(Sprite)]
pub struct Drawing {
    picture: Picture,
    /// The length of the longer side.
    pub points: f32,
    poses: &'static [&'static str],
    /// An index into the poses.
    pub pose: usize,
    /// One for each pose, once it is drawn.
    textures: Vec<Option<Handle<Image>>>,
    drawn_for: Option<(f32, f32)>,
}

impl Drawing {
    pub fn new(picture: Picture, points: f32) -> Self {
        let picture = picture.latest().clone();
        Self { picture, points, poses: &[], pose: 0, textures: Vec::new(), drawn_for: None }
    }

    pub fn built_in(path: &'static str, points: f32) -> Self {
        Self::new(Picture::built_in(path), points)
    }

    pub fn with_poses(self, poses: &'static [&'static str]) -> Self {
        Self { poses, ..self }
    }

    fn raster(&self, pose: usize, art: &Art) -> Raster<'_> {
        let pose = self.poses.get(pose).copied();
        Raster { picture: &self.picture, pose, side: art.side(self.points) }
    }

    fn work_on(&mut self, pose: usize, art: &mut Art) {
        let raster = self.raster(pose, art);
        self.textures[pose] =
            art.textures.0.soon(raster, |pixels| art.images.add(to_image(pixels)));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Textures>()
        .add_observer(redraw)
        .add_systems(First, begin_frame.after(TimeSystems))
        .add_systems(Update, (draw_what_shows, draw_other_poses).chain().after(Frame::Animate));
}

fn begin_frame(mut textures: ResMut<Textures>, frame: Res<FrameCount>, time: Res<Time<Real>>) {
    let held = |it: &Handle<Image>| matches!(it, Handle::Strong(it) if Arc::strong_count(it) > 1);
    textures.0.open(frame.0.into(), time.delta(), held);
}

fn redraw(_: On<Reloaded>, mut drawings: Query<&mut Drawing>) {
    for mut drawing in &mut drawings {
        (drawing.picture, drawing.drawn_for) = (drawing.picture.latest().clone(), None);
    }
}

fn draw_what_shows(mut art: Art, mut drawings: Query<(&mut Drawing, &mut Sprite)>) {
    for (mut drawing, mut sprite) in &mut drawings {
        let wanted = Some((drawing.points, art.canvas.pixels_per_point));
        if drawing.drawn_for != wanted {
            drawing.textures = vec![None; drawing.poses.len().max(1)];
            drawing.drawn_for = wanted;
        }
        let pose = drawing.pose.min(drawing.textures.len() - 1);
        let mut stand_in = None;
        if drawing.textures[pose].is_none() {
            // First, so that a sketch comes out of this frame's time for drawing.
            let raster = drawing.raster(pose, &art);
            stand_in = art.textures.0.stand_in(raster, |pixels| art.images.add(to_image(pixels)));
            drawing.work_on(pose, &mut art);
        }
        if !drawing.is_changed() {
            continue;
        }
        if let Some(texture) = drawing.textures[pose].clone().or(stand_in) {
            let posed = art.sized(texture, drawing.points);
            (sprite.image, sprite.custom_size) = (posed.image, posed.custom_size);
        } else if sprite.image == Handle::default() {
            sprite.custom_size = Some(Vec2::ZERO);
        }
    }
}

fn draw_other_poses(mut art: Art, mut drawings: Query<&mut Drawing>) {
    for mut drawing in &mut drawings {
        if let Some(pose) = drawing.textures.iter().position(Option::is_none) {
            drawing.work_on(pose, &mut art);
        }
    }
}

fn to_image(mut pixels: RgbaImage) -> Image {
    bleed(&mut pixels);
    let size = Extent3d { width: pixels.width(), height: pixels.height(), ..default() };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::default());
    let mut data = Vec::new();
    while pixels.width().max(pixels.height()) <= SMALL && pixels.width().min(pixels.height()) >= 8 {
        data.extend_from_slice(&pixels);
        pixels = image::imageops::thumbnail(&pixels, pixels.width() / 2, pixels.height() / 2);
        image.texture_descriptor.mip_level_count += 1;
    }
    image.data =
        Some(if data.is_empty() { pixels.into_raw() } else { [data, pixels.into_raw()].concat() });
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
