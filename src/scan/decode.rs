//! From the bytes of a picture's file to its pixels. A library decodes each format.

use std::io::{Cursor, Read};

use zune_bmp::BmpDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, JpegScale};

use super::error::{MAX_PIXELS, ScanError, ensure_memory};
use super::picture::{Picture, Shrinker, shrinking};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Jpeg,
    Png,
    WebP,
    Gif,
    Bmp,
    /// What iPhones save, and AVIF, which shares its container. Neither is decoded.
    Heic,
    /// What some scanners save. It is not decoded.
    Tiff,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match (bytes.get(..4)?, bytes.get(4..8)?, bytes.get(8..12)?) {
            ([0xFF, 0xD8, 0xFF, _], ..) => Some(Self::Jpeg),
            (b"\x89PNG", ..) => Some(Self::Png),
            (b"RIFF", _, b"WEBP") => Some(Self::WebP),
            (b"GIF8", [b'7' | b'9', b'a', ..], _) => Some(Self::Gif),
            ([b'B', b'M', ..], [_, _, 0, 0], [0, 0, ..]) => Some(Self::Bmp),
            (_, b"ftyp", [b'h', b'e', ..] | b"mif1" | b"msf1" | b"avif") => Some(Self::Heic),
            (b"II*\0" | b"MM\0*", ..) => Some(Self::Tiff),
            _ => None,
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<Picture, ScanError> {
    let mut picture = match Encoding::of(bytes).ok_or(ScanError::Damaged)? {
        Encoding::Jpeg => jpeg(bytes),
        Encoding::Png => png(bytes),
        Encoding::WebP => webp(bytes),
        Encoding::Gif => gif(bytes),
        Encoding::Bmp => bmp(bytes),
        Encoding::Heic => Err(ScanError::Heic),
        Encoding::Tiff => Err(ScanError::Tiff),
    }?;
    // The turn that EXIF gives is often stale, and the digits tell that. They do not tell a mirroring.
    match exif_orientation(bytes) {
        Some(2 | 7) => picture.mirror_left_to_right(),
        Some(4 | 5) => picture.mirror_top_to_bottom(),
        _ => {}
    }
    Ok(picture)
}

fn exif_orientation(bytes: &[u8]) -> Option<u32> {
    let read = exif::Reader::new()
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(bytes));
    let exif = read
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;
    exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?
        .value
        .get_uint(0)
}

/// Each decoder is told to allow any size, so that the refusal is ours.
fn any_size() -> DecoderOptions {
    DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
}

/// Strict decoding comes first, since missing pixels would otherwise come out grey, and so as blanks.
fn jpeg(bytes: &[u8]) -> Result<Picture, ScanError> {
    const END_MARKER: [u8; 2] = [0xFF, 0xD9];
    let strictly = jpeg_in_mode(bytes, true);
    let ends_cleanly = bytes
        .strip_suffix(&END_MARKER)
        .is_some_and(|body| !body.ends_with(&[0, 0]));
    if !matches!(strictly, Err(ScanError::Damaged)) || ends_cleanly {
        return strictly;
    }
    // Some cameras and chat programs pad the end, or leave out its marker. If no pixel is missing, it
    // makes no difference what bytes follow.
    let body = bytes.strip_suffix(&END_MARKER).unwrap_or(bytes);
    ensure_memory(body.len())?;
    let followed_by = |byte: u8| jpeg_in_mode(&[body, &[byte; 256], &END_MARKER].concat(), false);
    let picture = followed_by(0)?;
    (followed_by(0xAA)? == picture)
        .then_some(picture)
        .ok_or(ScanError::Damaged)
}

fn jpeg_in_mode(bytes: &[u8], is_strict: bool) -> Result<Picture, ScanError> {
    // Padding among the headers is harmless.
    let options = any_size()
        .set_strict_mode(false)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().ok_or(ScanError::Damaged)?;
    let (scale, by) = match shrinking(width, height) {
        1 => (None, 1),
        2 => (Some(JpegScale::Half), 2),
        4 => (Some(JpegScale::Quarter), 4),
        _ => (Some(JpegScale::Eighth), 8),
    };
    let pixels = within_limit(width, height)?;
    // A progressive file's coefficients are all held at once, at two bytes each.
    let held = if decoder.buffers_all_coefficients() == Some(true) {
        6 * pixels
    } else {
        0
    };
    ensure_memory(held + 7 * pixels / (by * by))?;
    decoder.set_options(options.set_strict_mode(is_strict).jpeg_set_scale(scale));
    let samples = decoder.decode().map_err(damaged)?;
    let (width, height) = decoder.output_dimensions().ok_or(ScanError::Damaged)?;
    Picture::from_samples(width, height, &samples)
}

/// Row by row, since a whole page's screenshot or a large scan would take too much memory at once.
fn png(bytes: &[u8]) -> Result<Picture, ScanError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = (header.width as usize, header.height as usize);
    let is_interlaced = header.interlaced;
    within_limit(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    if is_interlaced {
        let mut samples = buffer(reader.output_buffer_size(), 1)?;
        reader.next_frame(&mut samples).map_err(damaged)?;
        return Picture::from_samples(width, height, &samples);
    }
    let mut shrinker = Shrinker::new(width, height)?;
    while let Some(row) = reader.next_row().map_err(damaged)? {
        shrinker.add_row(row.data())?;
    }
    Ok(shrinker.finish())
}

fn webp(bytes: &[u8]) -> Result<Picture, ScanError> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    within_limit(width as usize, height as usize)?;
    let mut samples = buffer(decoder.output_buffer_size(), 3)?;
    decoder.read_image(&mut samples).map_err(damaged)?;
    Picture::from_samples(width as usize, height as usize, &samples)
}

/// Of an animation, the first frame.
fn gif(bytes: impl Read) -> Result<Picture, ScanError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let frame = decoder
        .next_frame_info()
        .map_err(damaged)?
        .ok_or(ScanError::Damaged)?;
    let (width, height) = (frame.width.into(), frame.height.into());
    let mut samples = buffer(Some(4 * within_limit(width, height)?), 2)?;
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    Picture::from_samples(width, height, &samples)
}

fn bmp(bytes: &[u8]) -> Result<Picture, ScanError> {
    let mut decoder = BmpDecoder::new_with_options(Cursor::new(bytes), any_size());
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().ok_or(ScanError::Damaged)?;
    within_limit(width, height)?;
    // The decoder would take the missing end of a file for black. The header says how long it should be.
    if bytes[2..]
        .first_chunk()
        .is_some_and(|&length| u32::from_le_bytes(length) as usize > bytes.len() + 64)
    {
        return Err(ScanError::Damaged);
    }
    let mut samples = buffer(decoder.output_buf_size(), 2)?;
    decoder.decode_into(&mut samples).map_err(damaged)?;
    // A clipboard's bitmap often has a fourth byte that is no alpha, and is 0 throughout.
    let has_alpha = samples.len() == 4 * width * height;
    if has_alpha && samples.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) {
        for pixel in samples.chunks_exact_mut(4) {
            pixel[3] = u8::MAX;
        }
    }
    Picture::from_samples(width, height, &samples)
}

/// Room for a whole picture's samples, if there is memory for so many `copies` while it is decoded.
fn buffer(bytes: Option<usize>, copies: usize) -> Result<Vec<u8>, ScanError> {
    let bytes = bytes.ok_or(ScanError::Damaged)?;
    ensure_memory(bytes * copies)?;
    Ok(vec![0; bytes])
}

fn damaged<Failure>(_: Failure) -> ScanError {
    ScanError::Damaged
}

fn within_limit(width: usize, height: usize) -> Result<usize, ScanError> {
    let pixels = width.saturating_mul(height);
    (pixels <= MAX_PIXELS)
        .then_some(pixels)
        .ok_or(ScanError::TooLarge)
}
