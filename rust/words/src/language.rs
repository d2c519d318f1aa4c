//! The languages, and which of them a thread speaks.

use std::cell::Cell;

/// A language that every message is written in. The settings store it by its tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Language {
    /// The language of the command line, and of users whose own is not offered.
    #[default]
    #[serde(rename = "en")]
    English,
    /// French, as it is written in France.
    #[serde(rename = "fr")]
    French,
}

impl Language {
    /// Every language, in the order of the variants.
    pub const ALL: [Self; 2] = [Self::English, Self::French];

    /// Returns its standard tag, which also names the folder of its messages.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
        }
    }

    /// Returns the first language on offer among the locales that a user prefers, or else English.
    ///
    /// A locale is written as browsers do, such as `fr-CA`, or as Unix does, such as `fr_FR.UTF-8`.
    pub fn preferred_among(locales: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for locale in locales {
            let mut parts = locale.as_ref().split(['-', '_', '.', '@']);
            let tag = parts.next().unwrap_or_default();
            for language in Self::ALL {
                if language.tag().eq_ignore_ascii_case(tag) {
                    return language;
                }
            }
        }
        Self::default()
    }

    pub(crate) const fn colon(self) -> &'static str {
        match self {
            Self::English => ":",
            Self::French => "\u{a0}:",
        }
    }

    const fn decimal_mark(self) -> &'static str {
        match self {
            Self::English => ".",
            Self::French => ",",
        }
    }
}

thread_local! {
    static LANGUAGE: Cell<Language> = const { Cell::new(Language::English) };
}

/// Returns the language that this thread speaks.
pub fn language() -> Language {
    LANGUAGE.get()
}

/// Makes this thread speak a language from now on.
pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

/// Does some work in a language, and then goes back to the one that this thread spoke before.
pub fn in_language<T>(language: Language, work: impl FnOnce() -> T) -> T {
    let earlier = LANGUAGE.replace(language);
    let result = work();
    LANGUAGE.set(earlier);
    result
}

/// Writes a number with some digits after this thread's decimal mark, such as `1.5` or `1,5`.
pub fn decimal(value: f64, digits: usize) -> String {
    format!("{value:.digits$}").replace('.', language().decimal_mark())
}
