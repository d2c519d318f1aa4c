//! What the user is told when a drawing cannot be shown.

use overlay::ImageError;
use protocol::printable;
use words::tr;

/// How much of an image's name a notice quotes.
const QUOTED_CHARS: usize = 200;

/// Returns the notice for a frame whose canvas is incomplete.
pub fn too_much_to_draw() -> String {
    tr!("notice-too-much-to-draw")
}

/// Says why an image is not shown.
pub fn image_notice(name: &str, cause: ImageError) -> String {
    let name = printable(name.as_bytes(), QUOTED_CHARS);
    tr!("notice-image", name = name, cause = cause.to_string())
}
