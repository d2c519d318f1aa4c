//! The fixed texts of the scenes and of the page's HTML all have a translation.

use std::collections::BTreeSet;

use regex::Regex;
use words::Catalog;

use crate::{files_in, in_project, read};

const ENGLISH: &str = include_str!("../../en/labels.ftl");
static LABELS: Catalog = Catalog::new([ENGLISH; words::Language::ALL.len()]);

/// These are the same in every language.
const NAMES: &str =
    "Zappy localhost English Français Linemate Deraumere Sibur Mendiane Phiras Thystame";

/// Returns the first group of each match.
fn all_matches(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    pattern
        .captures_iter(text)
        .map(|found| found[1].trim().to_owned())
        .collect()
}

fn texts_of_scenes() -> Vec<String> {
    let mut texts = Vec::new();
    for path in files_in(&in_project("scenes"), "tscn") {
        if !path.parent().unwrap().ends_with("examples") {
            texts.extend(all_matches(
                r#"(?m)^(?:[a-z]+_)?text = "([^"]*)""#,
                &read(&path),
            ));
        }
    }
    texts
}

fn texts_of_page() -> Vec<String> {
    let html = read(&in_project("web/page.html"));
    // Nothing can translate what shows only where no script runs.
    let unseen =
        Regex::new(r"(?s)<!--.*?-->|<style.*?</style>|<noscript.*?</noscript>|<script.*?</script>");
    let html = unseen.unwrap().replace_all(&html, "");
    let mut texts = all_matches(">([^<]+)<", &html);
    texts.extend(all_matches(
        r#" (?:aria-label|title|placeholder)="([^"]*)""#,
        &html,
    ));
    texts
}

fn english_of(prefix: &str) -> BTreeSet<String> {
    let labels = LABELS.translations(prefix);
    labels.into_iter().map(|label| label.english).collect()
}

#[test]
fn the_labels_are_the_texts_of_the_scenes_and_the_page() {
    let mut texts = BTreeSet::from_iter(texts_of_scenes());
    texts.extend(texts_of_page());
    texts.retain(|text| text.contains(char::is_alphabetic));
    texts.retain(|text| !NAMES.split(' ').any(|name| name == text));
    // The dialog that asks for a file is in no scene.
    texts.extend(english_of("label-dialog-"));

    let labels = english_of("label-");
    let untranslated: Vec<_> = texts.difference(&labels).collect();
    assert!(untranslated.is_empty(), "labels.ftl lacks {untranslated:?}");
    let unused: Vec<_> = labels.difference(&texts).collect();
    assert!(unused.is_empty(), "nothing shows {unused:?}");
}
