//! The message files of the languages agree with each other.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use words::Language;

use crate::{files_in, in_project, read};

/// The names of a message's arguments.
pub type Arguments = BTreeSet<String>;

/// One file's messages, by their ids.
pub type Area = BTreeMap<String, Arguments>;

/// Reads each area of a language, by its name. A mistake in a file fails the test.
pub fn areas_of(language: Language) -> BTreeMap<String, Area> {
    let mut areas = BTreeMap::new();
    for path in files_in(&in_project("rust/words").join(language.tag()), "ftl") {
        let name = path.file_stem().unwrap().display().to_string();
        let resource = match fluent_syntax::parser::parse(read(&path)) {
            Ok(resource) => resource,
            Err((_, mistakes)) => panic!("{}: {mistakes:?}", path.display()),
        };
        let mut area = Area::new();
        for entry in resource.body {
            if let Entry::Message(message) = entry {
                let mut arguments = Arguments::new();
                add_arguments(&message.value.unwrap(), &mut arguments);
                let earlier = area.insert(message.id.name.clone(), arguments);
                assert!(earlier.is_none(), "{} comes twice", message.id.name);
            }
        }
        areas.insert(name, area);
    }
    areas
}

fn add_arguments(pattern: &Pattern<String>, arguments: &mut Arguments) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                for variant in variants {
                    add_arguments(&variant.value, arguments);
                }
                selector
            }
        };
        if let InlineExpression::VariableReference { id } = inline {
            arguments.insert(id.name.clone());
        }
    }
}

#[test]
fn every_language_has_the_same_messages_with_the_same_arguments() {
    let english = areas_of(Language::English);
    for language in Language::ALL {
        let translated = areas_of(language);
        assert!(
            translated.keys().eq(english.keys()),
            "{language:?} has other files"
        );
        for (name, area) in &translated {
            for id in area.keys().chain(english[name].keys()) {
                assert_eq!(area.get(id), english[name].get(id), "{id} in {language:?}");
            }
        }
    }
}

#[test]
fn french_punctuation_never_begins_a_line() {
    for path in files_in(&in_project("rust/words/fr"), "ftl") {
        for line in read(&path).lines() {
            let has_plain_space = [" :", " ;", " ?", " !", " »", "« "]
                .iter()
                .any(|mark| line.contains(mark));
            assert!(
                !has_plain_space,
                "this needs a no-break space, U+00A0: {line}"
            );
        }
    }
}
