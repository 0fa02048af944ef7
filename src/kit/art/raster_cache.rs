//! Draws pictures a little each frame, and keeps the finished ones while there is room. Sprites and
//! egui each have a cache, for their own kind of texture.

use std::{collections::HashMap, time::Duration};

use bevy::platform::time::Instant;
use content::Picture;
use image::RgbaImage;

use super::banded_raster::BandedRaster;

/// How many bytes of pictures that nothing shows are kept for next time.
const SPARE_BYTES: usize = 48 << 20;
/// Drawing gets a third of a frame, within these bounds.
const LEAST_TIME: Duration = Duration::from_millis(4);
const MOST_TIME: Duration = Duration::from_millis(100);

/// A picture in one pose, with its longer side so many pixels long.
#[derive(Clone, Copy)]
pub struct Raster<'a> {
    pub picture: &'a Picture,
    pub pose: Option<&'a str>,
    pub side: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// A hash of the picture and the pose.
    subject: u64,
    side: u32,
}

impl Raster<'_> {
    fn key(&self) -> Key {
        let pose = self.pose.unwrap_or_default().as_bytes();
        Key { subject: xxhash_rust::xxh64::xxh64(pose, self.picture.key()), side: self.side }
    }
}

struct Finished<T> {
    texture: T,
    bytes: usize,
    /// The last frame in which it was asked for.
    wanted: u64,
}

pub struct RasterCache<T> {
    finished: HashMap<Key, Finished<T>>,
    begun: HashMap<Key, (BandedRaster, u64)>,
    frame: u64,
    time_left: Duration,
}

impl<T> Default for RasterCache<T> {
    fn default() -> Self {
        Self { finished: HashMap::new(), begun: HashMap::new(), frame: 0, time_left: LEAST_TIME }
    }
}

impl<T: Clone> RasterCache<T> {
    /// Begins a frame, unless it has begun. `held` says whether something else still has a texture.
    pub fn open(&mut self, frame: u64, last_took: Duration, held: impl Fn(&T) -> bool) {
        if frame == self.frame {
            return;
        }
        let previous = std::mem::replace(&mut self.frame, frame);
        self.time_left = (last_took / 3).clamp(LEAST_TIME, MOST_TIME);
        self.begun.retain(|_, (_, wanted)| *wanted == previous);
        let is_spare = |it: &Finished<T>| it.wanted != previous && !held(&it.texture);
        loop {
            let spare = self.finished.iter().filter(|(_, it)| is_spare(it));
            if spare.clone().map(|(_, it)| it.bytes).sum::<usize>() <= SPARE_BYTES {
                break;
            }
            let oldest = spare.min_by_key(|(_, it)| it.wanted).map(|(key, _)| *key);
            oldest.and_then(|key| self.finished.remove(&key));
        }
    }

    /// The texture, if it is ready or can be finished in what is left of this frame's time.
    pub fn soon(&mut self, raster: Raster, upload: impl FnOnce(RgbaImage) -> T) -> Option<T> {
        let (key, began) = (raster.key(), Instant::now());
        if let Some(finished) = self.finished.get_mut(&key) {
            finished.wanted = self.frame;
            return Some(finished.texture.clone());
        }
        let mut bands = self.begun.remove(&key).map(|(bands, _)| bands);
        while began.elapsed() < self.time_left {
            let bands = bands
                .get_or_insert_with(|| BandedRaster::new(raster.picture, raster.pose, raster.side));
            if let Some(pixels) = bands.draw_a_band() {
                return Some(self.keep(key, pixels, upload, began));
            }
        }
        self.time_left = Duration::ZERO;
        self.begun.extend(bands.map(|bands| (key, (bands, self.frame))));
        None
    }

    /// The texture, however long it takes.
    pub fn now(&mut self, raster: Raster, upload: impl FnOnce(RgbaImage) -> T) -> T {
        let (key, began) = (raster.key(), Instant::now());
        match self.finished.get_mut(&key) {
            Some(finished) => {
                finished.wanted = self.frame;
                finished.texture.clone()
            }
            None => self.keep(key, raster.picture.render(raster.pose, raster.side), upload, began),
        }
    }

    /// What to show until a raster is ready: the nearest size that there is, or else a quick sketch
    /// of a large picture. A small one is only a frame or two away.
    pub fn stand_in(&mut self, raster: Raster, upload: impl FnOnce(RgbaImage) -> T) -> Option<T> {
        const SKETCH: u32 = 256;
        let Key { subject, side } = raster.key();
        let sizes = self.finished.keys().filter(|key| key.subject == subject).map(|key| key.side);
        let nearest = sizes.min_by_key(|other| other.abs_diff(side));
        let side = nearest.or((side > 2 * SKETCH).then_some(SKETCH))?;
        Some(self.now(Raster { side, ..raster }, upload))
    }

    fn keep(
        &mut self,
        key: Key,
        pixels: RgbaImage,
        upload: impl FnOnce(RgbaImage) -> T,
        began: Instant,
    ) -> T {
        let (bytes, texture) = (pixels.as_raw().len(), upload(pixels));
        self.finished.insert(key, Finished { texture: texture.clone(), bytes, wanted: self.frame });
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        texture
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_picture_is_sketched_at_once_and_finished_later() {
        let picture = Picture::built_in("scenes/title.svg");
        let raster = Raster { picture: &picture, pose: None, side: 1280 };
        let mut cache = RasterCache { time_left: Duration::ZERO, ..RasterCache::default() };
        let width = |pixels: RgbaImage| pixels.width();
        assert_eq!(cache.soon(raster, width), None);
        assert_eq!(cache.stand_in(raster, width), Some(256));
        let finished = (1..1000).find_map(|frame| {
            cache.open(frame, Duration::ZERO, |_| false);
            cache.soon(raster, width)
        });
        assert_eq!(finished, Some(1280));
        assert_eq!(cache.stand_in(Raster { side: 1408, ..raster }, width), Some(1280));
    }

    #[test]
    fn past_the_limit_the_oldest_picture_that_nothing_holds_goes() {
        let mut cache = RasterCache::default();
        for side in 1..=5 {
            let finished = Finished { texture: side, bytes: SPARE_BYTES / 2, wanted: side.into() };
            cache.finished.insert(Key { subject: 0, side }, finished);
        }
        cache.open(9, Duration::ZERO, |texture| *texture == 1);
        let mut left: Vec<_> = cache.finished.keys().map(|key| key.side).collect();
        left.sort();
        assert_eq!(left, [1, 4, 5]);
    }
}
