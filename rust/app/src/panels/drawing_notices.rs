//! What the user is told when a drawing cannot be shown.

use overlay::ImageError;
use protocol::printable;

/// How much of an image's name a notice quotes.
const QUOTED_CHARS: usize = 200;

/// The notice for a frame whose canvas is incomplete.
pub const TOO_MUCH_TO_DRAW: &str =
    "There is too much to draw in one frame, so the lowest drawings are left out.";

/// Says why an image is not shown.
pub fn image_notice(name: &str, cause: ImageError) -> String {
    let name = printable(name.as_bytes(), QUOTED_CHARS);
    format!("The image \"{name}\" {cause}.")
}
