//! What is checked of an image before it is decoded. A small file can unpack to gigabytes.

use std::path::Path;

/// The kinds of image that an `assetPath` may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum ImageFormat {
    /// A `.png`.
    Png,
    /// A `.jpg` or `.jpeg`.
    #[strum(serialize = "jpg", serialize = "jpeg")]
    Jpeg,
    /// A `.webp`.
    Webp,
    /// An `.svg`, which can be drawn at any size.
    Svg,
}

/// Why an image is not shown. Each text follows the image's name in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// There is no such file.
    #[error("is missing")]
    Missing,
    /// Its path leads out of the game's folder.
    #[error("lies outside the game's folder")]
    OutsideFolder,
    /// It is too large a file, or no plain file.
    #[error("is not a file of up to 32 MiB")]
    TooManyBytes,
    /// Reading the file failed.
    #[error("cannot be read")]
    Unreadable,
    /// Its ending or its contents are of no known format.
    #[error("is not a PNG, JPEG, WebP or SVG image")]
    UnknownFormat,
    /// It would take too much memory once decoded.
    #[error("has more than 32 million pixels")]
    TooManyPixels,
    /// The game's other images have taken all the room.
    #[error("does not fit: a game's images may have 64 million pixels in all")]
    NoRoom,
    /// The game has too many images, or too large ones.
    #[error("does not fit: a game may have 4,096 images, of 256 MiB in all")]
    TooMany,
    /// A program has sent other bytes under the same name.
    #[error("has been sent before with other contents; give the new one another name")]
    Replaced,
    /// A bot has named it, and only grid games have images.
    #[error("is not a template, and bots cannot load files")]
    NoFolder,
}

impl ImageFormat {
    /// The largest file of an image.
    pub const MOST_BYTES: usize = 32 << 20;
    /// The pixels of all of a game's images together. Each takes about five bytes once it is decoded.
    pub const MOST_PIXELS_IN_GAME: usize = 64_000_000;
    const MOST_PIXELS: usize = 32_000_000;

    /// Returns the format that the ending of a name stands for.
    pub fn of_name(name: &str) -> Option<Self> {
        Path::new(name).extension()?.to_str()?.parse().ok()
    }

    /// Returns the format of an image that is safe to decode, by its name and its first bytes.
    pub fn check(name: &str, bytes: &[u8]) -> Result<Self, ImageError> {
        let format = Self::of_name(name).ok_or(ImageError::UnknownFormat)?;
        if bytes.len() > Self::MOST_BYTES {
            return Err(ImageError::TooManyBytes);
        }
        if format == Self::Svg {
            return Ok(format);
        }
        let size = imagesize::blob_size(bytes).map_err(|_| ImageError::UnknownFormat)?;
        if size.width.saturating_mul(size.height) > Self::MOST_PIXELS {
            return Err(ImageError::TooManyPixels);
        }
        Ok(format)
    }
}
