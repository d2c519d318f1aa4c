//! The bots tab.

use app::{Command, Tab, panels};
use godot::classes::{Control, LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::view::View;
use crate::widgets::RowList;

/// What each bot does wrong. With a bot selected, what it knows at the playhead, and its transcript.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct BotsPanel {
    #[init(node = "Summary")]
    summary: OnReady<Gd<RowList>>,
    /// The search field and the lines, which show only while a bot is selected.
    #[init(node = "Transcript")]
    transcript: OnReady<Gd<Control>>,
    #[init(node = "Transcript/Search")]
    search: OnReady<Gd<LineEdit>>,
    #[init(node = "Transcript/Lines")]
    lines: OnReady<Gd<RowList>>,
    /// Whether the next refresh brings the line at the playhead into view.
    should_jump: bool,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl BotsPanel {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_tab_changed(&mut self, view: View) {
        let is_open = view.app().tab() == Some(Tab::Bots);
        self.base_mut().set_visible(is_open);
    }

    #[func]
    fn _on_selection_changed(&mut self, _view: View) {
        self.summary.bind_mut().scroll_to_top();
    }

    /// A command has been given, such as a seek or a search.
    #[func]
    fn _on_controls_changed(&mut self, _view: View) {
        self.should_jump = true;
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let should_jump = std::mem::take(&mut self.should_jump);
        let app = view.app();
        let Some(game) = super::game_in_tab(&app, Tab::Bots) else {
            return;
        };
        self.summary.bind_mut().show_listing(panels::bots(game));

        let lines = panels::transcript(game);
        self.transcript.set_visible(lines.is_some());
        let Some(lines) = lines else {
            return;
        };
        if should_jump {
            self.lines.bind_mut().jump_to_current(lines);
        } else {
            self.lines.bind_mut().show_listing(lines);
        }
        let searched = panels::transcript_search(game);
        if !self.search.is_editing() && self.search.get_text() != searched {
            self.search.set_text(searched);
        }
    }

    #[func]
    fn _on_search_changed(&self, text: GString) {
        commands::send(&self.base(), Command::TranscriptSearch(text.to_string()));
    }
}
