//! The start menu.

use app::{App, panels};
use godot::classes::control::SizeFlags;
use godot::classes::{Control, Label, MarginContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::text;
use crate::view::View;
use crate::widgets::RowList;

/// More recordings scroll.
const MOST_ROWS: usize = 6;
/// The list makes room for the question that comes before a deletion.
const MOST_ROWS_WHILE_ASKING: usize = 3;

/// What shows while there is no game: the connect dialog, the demo and the recordings.
#[derive(GodotClass)]
#[class(tool, init, base = MarginContainer)]
pub struct StartMenu {
    #[init(node = "%Recordings")]
    recordings: OnReady<Gd<RowList>>,
    #[init(node = "%Library")]
    library: OnReady<Gd<Control>>,
    #[init(node = "Columns/Card")]
    card: OnReady<Gd<Control>>,
    #[init(node = "%Total")]
    total: OnReady<Gd<Label>>,
    #[init(node = "%Buttons")]
    buttons: OnReady<Gd<Control>>,
    #[init(node = "%Deletion")]
    deletion: OnReady<Gd<Control>>,
    #[init(node = "%Question")]
    question: OnReady<Gd<Label>>,
    #[init(node = "%CancelDeletion")]
    cancel_button: OnReady<Gd<Control>>,
    #[init(node = "Columns/Card/Rows/Others/OpenFile")]
    open_file_button: OnReady<Gd<Control>>,
    base: Base<MarginContainer>,
}

#[godot_api]
impl StartMenu {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if app.shows_start_menu() {
            let question = panels::deletion_question(&app);
            let most_rows = match question {
                Some(_) => MOST_ROWS_WHILE_ASKING,
                None => MOST_ROWS,
            };
            self.show_question(question);
            self.show_recordings(&app, most_rows);
        }
    }
}

impl StartMenu {
    fn show_recordings(&mut self, app: &App, most_rows: usize) {
        let recordings = panels::recordings(app);
        let is_empty = recordings.len == 0;
        if is_empty && self.recordings.has_focus() {
            focus_soon(&self.open_file_button);
        }
        self.library.set_visible(!is_empty);
        self.total.set_text(&text(&panels::recordings_total(app)));
        self.recordings
            .bind_mut()
            .ask_room_for(recordings.len.min(most_rows));
        self.recordings.bind_mut().show_listing(recordings);

        let height = if panels::lists_standings(app) {
            SizeFlags::FILL
        } else {
            SizeFlags::SHRINK_CENTER
        };
        self.card.set_v_size_flags(height);
    }

    /// Puts the question about a deletion in the place of the buttons, or brings the buttons back.
    fn show_question(&mut self, question: Option<String>) {
        let was_asking = self.deletion.is_visible();
        let is_asking = question.is_some();
        self.question.set_text(&text(&question.unwrap_or_default()));
        self.deletion.set_visible(is_asking);
        self.buttons.set_visible(!is_asking);

        // Cancel gets the focus, so that one press too many deletes nothing.
        if is_asking && !was_asking {
            focus_soon(&self.cancel_button);
        } else if was_asking && !is_asking {
            focus_soon(&self.recordings.clone().upcast());
        }
    }
}

/// A control may send a command when it gets the focus, which must wait until this frame's signals are over.
fn focus_soon(control: &Gd<Control>) {
    control.clone().call_deferred("grab_focus", &[]);
}
