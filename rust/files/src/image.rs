//! The files that an `assetPath` may name.

use std::path::Path;

const MAX_IMAGE_BYTES: u64 = 32 << 20;

/// The bytes of an image in `folder` or below it. Neither `..` nor a link leads out.
pub fn read_image(folder: &Path, asset_path: &str) -> Result<Vec<u8>, &'static str> {
    let real = |path: &Path| path.canonicalize().map_err(|_| "is missing");
    let path = real(&folder.join(asset_path.replace('\\', "/")))?;
    if !path.starts_with(real(folder)?) {
        return Err("lies outside the game's folder");
    }
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= MAX_IMAGE_BYTES)
    {
        return Err("is not a file of up to 32 MiB");
    }
    std::fs::read(path).map_err(|_| "cannot be read")
}
