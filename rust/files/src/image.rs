//! The files that an `assetPath` may name.

use std::path::{Path, PathBuf};

use overlay::{ImageError, ImageFormat};

/// Returns the bytes of an image in `folder` or below it. Neither `..` nor a link leads out.
pub(crate) fn read_image(folder: &Path, asset_path: &str) -> Result<Vec<u8>, ImageError> {
    // A game that was made on Windows may separate its folders with backslashes.
    let relative_path = asset_path.replace('\\', "/");
    let path = real_path(&folder.join(relative_path))?;
    if !path.starts_with(real_path(folder)?) {
        return Err(ImageError::OutsideFolder);
    }
    let metadata = path.metadata().map_err(|_| ImageError::Unreadable)?;
    if !metadata.is_file() || metadata.len() > ImageFormat::MOST_BYTES as u64 {
        return Err(ImageError::TooManyBytes);
    }
    std::fs::read(path).map_err(|_| ImageError::Unreadable)
}

fn real_path(path: &Path) -> Result<PathBuf, ImageError> {
    path.canonicalize().map_err(|_| ImageError::Missing)
}
