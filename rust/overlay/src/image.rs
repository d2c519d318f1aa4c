//! What is checked of an image before it is decoded. A small file can unpack to gigabytes.

use std::path::Path;

use words::tr;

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
    #[error("{}", tr!("image-missing"))]
    Missing,
    /// Its path leads out of the game's folder.
    #[error("{}", tr!("image-outside"))]
    OutsideFolder,
    /// It is too large a file, or no plain file.
    #[error("{}", tr!("image-too-many-bytes"))]
    TooManyBytes,
    /// Reading the file failed.
    #[error("{}", tr!("image-unreadable"))]
    Unreadable,
    /// Its ending or its contents are of no known format.
    #[error("{}", tr!("image-unknown-format"))]
    UnknownFormat,
    /// It would take too much memory once decoded.
    #[error("{}", tr!("image-too-many-pixels"))]
    TooManyPixels,
    /// The game's other images have taken all the room.
    #[error("{}", tr!("image-no-room"))]
    NoRoom,
    /// The game has too many images, or too large ones.
    #[error("{}", tr!("image-too-many"))]
    TooMany,
    /// A program has sent other bytes under the same name.
    #[error("{}", tr!("image-replaced"))]
    Replaced,
    /// A bot has named it, and only grid games have images.
    #[error("{}", tr!("image-no-folder"))]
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
