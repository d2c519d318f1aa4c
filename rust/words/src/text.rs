//! Words that are kept for later, when the language may be another.

use std::fmt;
use std::ops::Deref;

use crate::{Language, in_language, language};

/// A text in every language. It displays in the language of the thread that shows it.
///
/// An error is put into one when it leaves a background thread, or when it stays on screen while
/// the user may change the language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text([String; Language::ALL.len()]);

impl Text {
    /// Calls `write` once in each language, and keeps what it returns.
    pub fn new(write: impl Fn() -> String) -> Self {
        Self(Language::ALL.map(|language| in_language(language, &write)))
    }

    /// Keeps how a value, such as an error, displays in each language.
    pub fn of(value: impl fmt::Display) -> Self {
        Self::new(|| value.to_string())
    }

    /// Puts the name of what it is about in front, as in `game.log: no such file`.
    pub fn about(&self, name: impl fmt::Display) -> Self {
        Self::new(|| format!("{name}{} {self}", language().colon()))
    }

    /// Returns the text in this thread's language.
    pub fn as_str(&self) -> &str {
        self.get(language())
    }

    /// Returns the text in English, which is what scripts and the terminal get.
    pub fn english(&self) -> &str {
        self.get(Language::English)
    }

    /// Returns the text in one language.
    pub fn get(&self, language: Language) -> &str {
        &self.0[language as usize]
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

/// This lets an `io::Error` carry a text from one thread to another.
impl std::error::Error for Text {}
