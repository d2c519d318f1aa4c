//! Has the engine translate the fixed texts of the scenes.

use app::panels;
use godot::classes::{Translation, TranslationServer};
use godot::prelude::*;
use words::Language;

use crate::view::View;

/// Shows the texts of the scenes in the viewer's language.
///
/// A scene holds its texts in English, and the engine looks each of them up as it draws it. A label
/// that shows a name from the network must therefore have its Auto Translate switched off.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct Translator {
    /// The tables that the engine has been given, one for each language.
    tables: Vec<Gd<Translation>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for Translator {
    fn enter_tree(&mut self) {
        for language in Language::ALL {
            let table = table_of(language);
            TranslationServer::singleton().add_translation(&table);
            self.tables.push(table);
        }
    }

    fn exit_tree(&mut self) {
        for table in self.tables.drain(..) {
            TranslationServer::singleton().remove_translation(&table);
        }
    }
}

#[godot_api]
impl Translator {
    // The engine notifies every node of a new locale, this one too, so it must not be borrowed.
    #[func(gd_self)]
    fn _on_settings_changed(_this: Gd<Self>, view: View) {
        let tag = view.app().language().tag();
        let mut server = TranslationServer::singleton();
        if server.get_locale() != tag {
            server.set_locale(tag);
        }
    }
}

fn table_of(language: Language) -> Gd<Translation> {
    let mut table = Translation::new_gd();
    table.set_locale(language.tag());
    for label in words::in_language(language, panels::labels) {
        table.add_message(&label.english, &label.translated);
    }
    table
}
