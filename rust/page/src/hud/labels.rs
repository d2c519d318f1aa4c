//! Translates the fixed texts of `web/page.html`, which are written there in English.

use std::collections::BTreeMap;

use app::panels;
use web_sys::HtmlElement;
use words::Language;

use crate::dom;

/// The attributes that hold words for the user.
const WORDED_ATTRIBUTES: [&str; 3] = ["aria-label", "placeholder", "title"];

/// The fixed texts, with their translations.
pub struct Labels {
    places: Vec<Place>,
    /// Each translation, by its English wording.
    translations: BTreeMap<String, String>,
    /// The language that is on show, once one is.
    language: Option<Language>,
}

/// Where one fixed text stands.
struct Place {
    element: HtmlElement,
    /// The attribute that holds it, unless it is the element's own text.
    attribute: Option<&'static str>,
    english: String,
}

impl Labels {
    /// Finds the texts. This must come before any panel is filled, so that no name is taken for one.
    pub fn new() -> Self {
        let mut places = Vec::new();
        for element in dom::all("body :not(script, noscript)") {
            for attribute in WORDED_ATTRIBUTES {
                if let Some(english) = element.get_attribute(attribute) {
                    places.push(Place {
                        element: element.clone(),
                        attribute: Some(attribute),
                        english,
                    });
                }
            }
            if element.child_element_count() == 0
                && let Some(english) = element.text_content()
            {
                places.push(Place {
                    element,
                    attribute: None,
                    english,
                });
            }
        }
        Self {
            places,
            translations: BTreeMap::new(),
            language: None,
        }
    }

    /// Shows the texts in a language. Returns whether they were in another.
    pub fn show_in(&mut self, language: Language) -> bool {
        if self.language.replace(language) == Some(language) {
            return false;
        }
        for label in panels::labels() {
            self.translations.insert(label.english, label.translated);
        }
        for place in &self.places {
            let Some(translated) = self.translations.get(&place.english) else {
                continue;
            };
            match place.attribute {
                Some(attribute) => dom::set_attribute(&place.element, attribute, translated),
                None => dom::set_text(&place.element, translated),
            }
        }
        if let Some(root) = dom::document().document_element() {
            dom::set_attribute(&root, "lang", language.tag());
        }
        true
    }

    /// Returns what to show for a fixed text. A name, such as a stone's, stays as it is.
    pub fn translate<'a>(&'a self, english: &'a str) -> &'a str {
        self.translations
            .get(english)
            .map_or(english, String::as_str)
    }
}
