//! One crate's messages.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::Entry;

use crate::{Language, in_language, language};

/// A number or a text that goes into a message.
pub type Argument<'a> = fluent_bundle::FluentValue<'a>;

type Bundle = FluentBundle<FluentResource>;

/// One message as it reads in English, and in this thread's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// Its English wording.
    pub english: String,
    /// Its wording in this thread's language.
    pub translated: String,
}

/// The messages of one crate, in every language. A language is parsed when it is first spoken.
pub struct Catalog {
    sources: [&'static str; Language::ALL.len()],
    bundles: [OnceLock<Bundle>; Language::ALL.len()],
}

impl Catalog {
    /// Makes a catalog from a Fluent text for each of [`Language::ALL`].
    pub const fn new(sources: [&'static str; Language::ALL.len()]) -> Self {
        Self {
            sources,
            bundles: [const { OnceLock::new() }; Language::ALL.len()],
        }
    }

    /// Puts a message into words, in this thread's language. An unknown id is returned as it is.
    ///
    /// Prefer [`tr!`](crate::tr), whose ids a test checks. This is for an id that is computed.
    pub fn say(&self, id: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let bundle = self.bundle(language());
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            return id.to_owned();
        };
        let arguments: FluentArgs<'_> = arguments.iter().cloned().collect();
        // Fluent writes the name of a missing argument in its place, which says enough.
        let mut errors = Vec::new();
        bundle
            .format_pattern(pattern, Some(&arguments), &mut errors)
            .into_owned()
    }

    /// Returns whether there is a message with this id.
    pub fn has(&self, id: &str) -> bool {
        self.bundle(language()).has_message(id)
    }

    /// Translates every message whose id begins with `prefix`.
    pub fn translations(&self, prefix: &str) -> Vec<Translation> {
        let mut translations = Vec::new();
        for entry in read(self.sources[Language::English as usize]).entries() {
            if let Entry::Message(message) = entry
                && message.id.name.starts_with(prefix)
            {
                let id = message.id.name;
                translations.push(Translation {
                    english: in_language(Language::English, || self.say(id, &[])),
                    translated: self.say(id, &[]),
                });
            }
        }
        translations
    }

    fn bundle(&self, language: Language) -> &Bundle {
        let source = self.sources[language as usize];
        self.bundles[language as usize].get_or_init(|| parse(language, source))
    }
}

fn parse(language: Language, source: &str) -> Bundle {
    let locale = language.tag().parse().unwrap_or_default();
    let mut bundle = Bundle::new_concurrent(vec![locale]);
    // Those marks serve scripts that run from right to left, and would defeat the log's search.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(read(source));
    bundle
}

fn read(source: &str) -> FluentResource {
    // A test refuses a file with a mistake. Until it is run, the other messages still show.
    match FluentResource::try_new(source.to_owned()) {
        Ok(resource) => resource,
        Err((readable_part, _mistakes)) => readable_part,
    }
}
