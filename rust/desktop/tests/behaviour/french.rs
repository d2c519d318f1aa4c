//! The viewer in French.

use app::{ACTIONS, Action, Command, Options, Setting, Settings, WindowRequest, panels};
use desktop::{DriverOptions, HeadlessViewer};
use strum::VariantArray;
use words::Language;
use world::Code;

use crate::{TestViewer, banner, findings, text_of};

const GAME: &str = "msz 10 10\ntna Élan\npnw #1 2 3 1 1 Élan\npgt #1 0\nenw #4 #1 2 3\nebo #4\n\
    pbc #1 ÇA VA\npnw #2 2 3 1 1 Élan\npdi #2\nppo #1 99 99 1\n";

fn choose(viewer: &mut TestViewer, language: Language) {
    viewer.send(Command::Set(Setting::Language(Some(language))));
}

fn search(viewer: &mut TestViewer, typed: &str) -> String {
    viewer.send(Command::LogSearch(typed.to_owned()));
    text_of(panels::log(viewer.game()))
}

#[test]
fn the_panels_change_language_at_once() {
    let mut viewer = TestViewer::with_log(GAME);
    choose(&mut viewer, Language::French);
    viewer.expect_in_inspector(&["1 en vie", "1 mort\n", "Élan"]);
    let said = findings(viewer.app());
    assert!(said.contains("off-the-map") && said.contains("Une position est hors de la carte."));

    choose(&mut viewer, Language::English);
    viewer.expect_in_inspector(&["1 alive", "1 dead"]);
}

#[test]
fn the_system_decides_until_a_language_is_chosen_and_a_render_is_english() {
    let french_system = Options {
        system_language: Language::French,
        ..Options::default()
    };
    let mut viewer = HeadlessViewer::new(french_system, DriverOptions::default());
    assert_eq!(Action::named("quit").unwrap().does(), "Quitter");
    viewer.handle(Command::Set(Setting::Language(Some(Language::English))));
    assert_eq!(Action::named("quit").unwrap().does(), "Quit");
    viewer.handle(Command::Set(Setting::Language(None)));
    assert_eq!(viewer.app.language(), Language::French);

    let render = Options {
        is_rendering: true,
        ..french_system
    };
    let viewer = HeadlessViewer::new(render, DriverOptions::default());
    assert_eq!(viewer.app.language(), Language::English);
}

#[test]
fn the_choice_is_kept_and_older_settings_have_none() {
    let mut viewer = TestViewer::new();
    choose(&mut viewer, Language::French);
    let viewer = TestViewer::in_folder(viewer.quit());
    assert_eq!(viewer.app().language(), Language::French);

    let older = Settings::from_json(r#"{"version": 1, "grid": false}"#).unwrap();
    assert_eq!(older.language, None);
    let error = Settings::from_json(r#"{"language": 3}"#).unwrap_err();
    assert_eq!(error.english(), r#""language" must be "en", "fr" or null"#);
}

#[test]
fn an_error_from_another_thread_is_french_on_screen_and_english_for_scripts() {
    let mut viewer = TestViewer::new();
    choose(&mut viewer, Language::French);
    viewer.open("missing.log");
    assert!(
        viewer
            .app()
            .trouble()
            .unwrap()
            .ends_with("missing.log\u{a0}: fichier introuvable")
    );
    let told = format!("{}: no such file", viewer.path("missing.log").display());
    let requests = viewer.headless.app.take_window_requests();
    assert!(requests.contains(&WindowRequest::ConnectionError(told)));

    std::fs::write(viewer.path("cut.log"), "msz 10 10\ntna red\npnw #1 2").unwrap();
    viewer.open("cut.log");
    assert!(banner(viewer.app()).contains("la dernière ligne"));
}

#[test]
fn the_search_finds_what_is_shown_with_or_without_its_accents() {
    let mut viewer = TestViewer::with_log(GAME);
    viewer.send(Command::Search);
    assert!(!search(&mut viewer, "rejoint").contains("Élan"));
    choose(&mut viewer, Language::French);
    assert!(text_of(panels::log(viewer.game())).contains("#1 rejoint Élan"));

    for typed in ["éclot", "ÉCLOT", "eclot", "l'oeuf 4 e"] {
        assert!(
            search(&mut viewer, typed).contains("L’œuf 4 éclot"),
            "{typed}"
        );
    }
    assert!(search(&mut viewer, "#1 : ça").contains("ÇA VA"));
}

#[test]
fn every_finding_has_its_words() {
    for code in Code::VARIANTS {
        assert_ne!(code.fault(), format!("fault-{code}"));
        assert_ne!(code.reference(), format!("reference-{code}"));
    }
}

#[test]
fn the_list_of_keys_is_translated_with_the_names_of_the_keys() {
    let keys = ["Shift+Left".to_owned(), "Num+".to_owned()];
    let action = &ACTIONS[0].actions[0];
    let tooltip = words::in_language(Language::French, || panels::tooltip(action, &keys));
    assert_eq!(tooltip, "Lecture ou pause  (Maj+Gauche ou Num+)");
}
