//! The dialogs that ask for a file.

use std::path::PathBuf;

use app::Command;
use godot::classes::file_dialog::{Access, Customization, DisplayMode, FileMode};
use godot::classes::{FileDialog, Theme};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::false_alarms::without_false_alarms;

/// The files that the dialog for opening a game lists.
const GAME_FILTER: &str = "*.zappy, *.log, *.txt, *.zst, *.json, *.jsonl;Games";
/// The size of the engine's dialog, in pixels.
const SIZE: Vector2i = Vector2i::new(720, 480);
/// The parts of the engine's dialog that are switched off.
const UNUSED_FEATURES: [Customization; 5] = [
    Customization::FAVORITES,
    Customization::RECENT,
    Customization::LAYOUT,
    Customization::FILE_FILTER,
    Customization::DELETE,
];

/// Asks which file to open, or where to save one: with the system's dialog, or else the engine's.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct FileChooser {
    /// The theme of the engine's dialog.
    #[export]
    theme: Option<Gd<Theme>>,
    /// The dialog for opening a game. It is made on first use, as it takes longer to build than
    /// the rest of the interface.
    open_dialog: Option<Gd<FileDialog>>,
    /// The dialog for saving a copy, also made on first use.
    save_dialog: Option<Gd<FileDialog>>,
    /// The dialog for saving a web page, also made on first use.
    share_dialog: Option<Gd<FileDialog>>,
    base: Base<Node>,
}

#[godot_api]
impl FileChooser {
    /// The user has chosen a file to open, or where to save a copy or a web page.
    #[signal]
    fn path_chosen(command: Gd<ZappyCommand>);

    #[func]
    fn _on_file_requested(&mut self) {
        self.ask_what_to_open();
    }

    #[func]
    fn _on_copy_path_requested(&mut self, suggested_name: GString) {
        self.ask_where_to_save(&suggested_name.to_string());
    }

    #[func]
    fn _on_page_path_requested(&mut self, suggested_name: GString) {
        self.ask_where_to_share(&suggested_name.to_string());
    }
}

impl FileChooser {
    fn ask_what_to_open(&mut self) {
        if self.open_dialog.is_none() {
            let open = |path| Command::Open { path, game: None };
            self.open_dialog = Some(self.build(FileMode::OPEN_FILE, "Open a game", open));
        }
        if let Some(dialog) = &mut self.open_dialog {
            pop_up(dialog, &[GAME_FILTER], "");
        }
    }

    fn ask_where_to_save(&mut self, suggested_name: &str) {
        if self.save_dialog.is_none() {
            let dialog = self.build(FileMode::SAVE_FILE, "Save a copy", Command::SaveCopyTo);
            self.save_dialog = Some(dialog);
        }
        if let Some(dialog) = &mut self.save_dialog {
            // With a filter, the desktop's dialog asks about one name and the engine then
            // adds an ending to it. With none, we get the very name that was asked about.
            pop_up(dialog, &[], suggested_name);
        }
    }

    fn ask_where_to_share(&mut self, suggested_name: &str) {
        if self.share_dialog.is_none() {
            let dialog = self.build(FileMode::SAVE_FILE, "Share as a web page", Command::ShareTo);
            self.share_dialog = Some(dialog);
        }
        if let Some(dialog) = &mut self.share_dialog {
            pop_up(dialog, &[], suggested_name);
        }
    }

    /// Makes a hidden dialog that sends `command_for(path)` when the user chooses a path.
    fn build(
        &mut self,
        mode: FileMode,
        title: &str,
        command_for: fn(PathBuf) -> Command,
    ) -> Gd<FileDialog> {
        let mut dialog = FileDialog::new_alloc();
        without_false_alarms(|| dialog.set_access(Access::FILESYSTEM));
        dialog.set_file_mode(mode);
        dialog.set_title(title);
        dialog.set_use_native_dialog(true);
        dialog.set_display_mode(DisplayMode::LIST);
        for feature in UNUSED_FEATURES {
            dialog.set_customization_flag_enabled(feature, false);
        }
        dialog.set_theme(self.theme.as_ref());

        let folder = starting_folder();
        dialog.set_current_dir(&*folder.to_string_lossy());
        dialog
            .signals()
            .file_selected()
            .connect_other(self, move |chooser, path| {
                let command = ZappyCommand::of(command_for(path.to_string().into()));
                chooser.signals().path_chosen().emit(&command);
            });
        self.base_mut().add_child(&dialog);
        dialog
    }
}

/// Returns the folder that the user started the viewer in, or else their home.
fn starting_folder() -> PathBuf {
    // The engine has changed the working directory, but `PWD` still names the first one.
    match std::env::var_os("PWD") {
        Some(folder) => PathBuf::from(folder),
        None => std::env::home_dir().unwrap_or_default(),
    }
}

/// Shows the dialog with `name` selected in its name field, so that typing replaces it.
fn pop_up(dialog: &mut Gd<FileDialog>, filters: &[&str], name: &str) {
    dialog.set_filters(&filters.iter().copied().map(GString::from).collect());
    dialog.set_current_file(name);
    dialog.popup_centered_clamped_ex().minsize(SIZE).done();

    // The engine's dialog stays hidden when the system's is used.
    if dialog.is_visible()
        && let Some(mut field) = dialog.get_line_edit()
    {
        field.grab_focus();
        field.select_all();
    }
}
