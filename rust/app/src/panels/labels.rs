//! The fixed texts of the scenes and of the page's HTML.

use words::Translation;

use crate::MESSAGES;

/// Returns each fixed text as it is written in English, with what to show in its place.
pub fn labels() -> Vec<Translation> {
    MESSAGES.translations("label-")
}
