//! What the window and the page say, in each language.
//!
//! The messages are [Fluent](https://projectfluent.org) files. They lie beside this crate's `src`,
//! in one folder for each language and one file for each area.
//!
//! A crate names its areas once, with [`messages!`]. The files are built into that crate and not
//! into this one, so editing a message rebuilds no more than editing the code that shows it.
//! [`tr!`] then puts a message into words.
//!
//! Each thread has its own [`language()`], which is English until it is set. Only the window and the
//! page set it, so the command line speaks English, and no test disturbs another.

mod catalog;
mod language;
mod text;

pub use catalog::{Argument, Catalog, Translation};
pub use language::{Language, decimal, in_language, language, set_language};
pub use text::Text;

/// Builds the message files of some areas into the calling crate, as its [`Catalog`] `MESSAGES`.
///
/// It is called once, in `lib.rs`: `words::messages!("inspector", "charts");`.
#[macro_export]
macro_rules! messages {
    ($($area:literal),+ $(,)?) => {
        /// This crate's messages, in every language.
        static MESSAGES: $crate::Catalog = $crate::Catalog::new([
            // These are in the order of `Language::ALL`.
            $crate::files_of!("en": $($area),+),
            $crate::files_of!("fr": $($area),+),
        ]);
    };
}

/// Joins the files of some areas in one language into one text.
#[doc(hidden)]
#[macro_export]
macro_rules! files_of {
    ($folder:literal: $($area:literal),+) => {
        concat!($(
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/../words/", $folder, "/", $area, ".ftl"
            )),
            "\n",
        )+)
    };
}

/// Puts one of the calling crate's messages into words, in this thread's language.
///
/// `tr!("egg-count", count = 3)` gives the `String` "3 eggs" or "3 œufs". An argument is a number,
/// which may choose a plural form, or a text.
#[macro_export]
#[allow(
    clippy::crate_in_macro_def,
    reason = "each crate has its own catalog, and the caller's is the one that is meant"
)]
macro_rules! tr {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        crate::MESSAGES.say($id, &[$((stringify!($name), $crate::Argument::from($value))),*])
    };
}

/// Does as [`tr!`] in every language, and returns a [`Text`] that can be shown later or elsewhere.
#[macro_export]
macro_rules! text {
    ($($message:tt)+) => {
        $crate::Text::new(|| $crate::tr!($($message)+))
    };
}
