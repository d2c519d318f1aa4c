//! Putting messages into words.

use words::{Argument, Catalog, Language, Text, decimal, in_language, language};

static EGGS: Catalog = Catalog::new([
    "eggs = { $count ->\n [one] { $count } egg\n *[other] { $count } eggs\n }\nof = Of { $team }",
    "eggs = { $count ->\n [one] { $count } œuf\n *[other] { $count } œufs\n }\nof = De { $team }",
]);

fn eggs(count: u32) -> String {
    EGGS.say("eggs", &[("count", Argument::from(count))])
}

#[test]
fn plurals_follow_the_language() {
    assert_eq!([0, 1, 2].map(eggs), ["0 eggs", "1 egg", "2 eggs"]);
    let french = in_language(Language::French, || [0, 1, 2].map(eggs));
    assert_eq!(french, ["0 œuf", "1 œuf", "2 œufs"]);
}

#[test]
fn an_argument_stays_plain_text() {
    let name = Argument::from("{ $count } été");
    assert_eq!(EGGS.say("of", &[("team", name)]), "Of { $count } été");
}

#[test]
fn each_thread_has_its_own_language() {
    in_language(Language::French, || {
        let of_another_thread = std::thread::spawn(language).join().unwrap();
        assert_eq!(of_another_thread, Language::English);
        assert_eq!(decimal(1.26, 1), "1,3");
    });
    assert_eq!(decimal(1.26, 1), "1.3");
}

#[test]
fn a_kept_text_follows_the_language_of_its_reader() {
    let text = Text::new(|| eggs(2));
    assert_eq!(text.to_string(), "2 eggs");
    in_language(Language::French, || {
        assert_eq!(text.to_string(), "2 œufs");
        assert_eq!(text.english(), "2 eggs");
    });
}

#[test]
fn the_first_locale_on_offer_is_preferred() {
    let preferred = |locales: &[&str]| Language::preferred_among(locales);
    assert_eq!(preferred(&["fr_FR.UTF-8"]), Language::French);
    assert_eq!(preferred(&["de-DE", "FR-ca", "en"]), Language::French);
    assert_eq!(preferred(&["en-GB", "fr"]), Language::English);
    assert_eq!(preferred(&["fry", "C", ""]), Language::English);
}
