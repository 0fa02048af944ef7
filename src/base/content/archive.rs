//! A mod as one file: a zip, or packed into text that fits in a link.

use std::io::{Cursor, Read, Write};

use base64::prelude::*;
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use zip::{
    ZipArchive, ZipWriter, result::ZipError, unstable::read::ZipIterable, write::SimpleFileOptions,
};

use crate::{Intake, Mod, Problem};

pub(crate) const MAX_BYTES: usize = 32 << 20;
const MAX_UNPACKED_BYTES: usize = 64 << 20;
/// Leads a packed mod.
const PACK_VERSION: u32 = 1;

/// Nothing is written to the disk, so no path in a zip can do harm.
pub(crate) fn unzip(intake: Intake, bytes: &[u8]) -> Result<Mod, Problem> {
    let mut intake = intake.up_to(MAX_UNPACKED_BYTES);
    let whole = intake.refusal(String::new());
    let damaged = |error: ZipError| Problem {
        message: format!("this zip is damaged or was not fully downloaded ({error})"),
        ..whole.clone()
    };
    // This counts the entries without making an index of them.
    let listing = ZipIterable::try_new(Cursor::new(bytes), Default::default()).map_err(damaged)?;
    intake.check_count(listing.len())?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut wanted = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(damaged)?;
        let path = entry.name().map_err(damaged)?.replace('\\', "/");
        if entry.is_symlink() {
            intake.leave_out_link(&path);
        } else if !entry.is_dir() && intake.admit(&path, entry.size())? {
            if entry.encrypted() {
                return Err(intake.refusal("this zip has a password; make one without".into()));
            }
            wanted.push((index, path, entry.size()));
        }
    }
    for (index, path, size) in wanted {
        let mut bytes = Vec::with_capacity(size as usize + 1);
        // An entry may hold more than it claims to.
        let read =
            zip.by_index(index).and_then(|file| Ok(file.take(size + 1).read_to_end(&mut bytes)?));
        let read = match read {
            Ok(length) if length as u64 == size => Ok(bytes),
            Ok(_) => Err("this is not of the size that the zip gives for it".into()),
            Err(error) => Err(format!("this cannot be unzipped: {error}")),
        };
        intake.put(&path, read);
    }
    intake.finish()
}

impl Mod {
    pub fn to_zip(&self) -> Result<Vec<u8>, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in self.files() {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// The mod in letters, digits, `-` and `_`. Unlike a zip's, its files are compressed together,
    /// so a ladder of similar opponents is little longer than one of them.
    pub fn pack(&self) -> String {
        let mut plain = Vec::new();
        let files = self.files().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        for part in std::iter::once(self.name().as_bytes()).chain(files) {
            plain.extend((part.len() as u32).to_le_bytes());
            plain.extend(part);
        }
        format!("{PACK_VERSION}-{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&plain, 6)))
    }

    /// The reverse of [`Self::pack`], for up to `limit` bytes. Messages call the text `source`.
    pub fn unpack(source: &str, packed: &str, limit: usize) -> Result<Self, Problem> {
        let problem = |message: String| Problem::in_file(source, message);
        let damaged = || problem("this has been cut short or changed".into());
        let (version, letters) = packed.split_once('-').ok_or_else(damaged)?;
        if version.parse::<u32>().map_err(|_| damaged())? > PACK_VERSION {
            return Err(problem("a newer Dire Dojo made this".into()));
        }
        let compressed = BASE64_URL_SAFE_NO_PAD.decode(letters).map_err(|_| damaged())?;
        let plain = decompress_to_vec_zlib_with_limit(&compressed, limit).map_err(|error| {
            let too_large = error.status == TINFLStatus::HasMoreOutput;
            if too_large { Problem::too_large(source, limit) } else { damaged() }
        })?;
        let mut rest = &plain[..];
        let name = next_text(&mut rest).ok_or_else(damaged)?;
        let name: String = name.chars().filter(|c| !c.is_control()).take(100).collect();
        let files = std::iter::from_fn(|| Some((next_text(&mut rest)?, next_part(&mut rest)?)));
        Ok(Self::of_files(&name, files)?.named(&name))
    }
}

fn next_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let part;
    (part, *rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some(part)
}

fn next_text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(next_part(rest)?).ok()
}
