use app::{Command, Request};
use godot::classes::file_dialog::{Access, Customization, DisplayMode, FileMode};
use godot::classes::{FileDialog, Theme};
use godot::prelude::*;

use crate::commands;
use crate::frame::Frame;
use crate::quiet::quietly;

const SIZE: Vector2i = Vector2i::new(720, 480);
const EXTRAS: [Customization; 5] = [
    Customization::FAVORITES,
    Customization::RECENT,
    Customization::LAYOUT,
    Customization::FILE_FILTER,
    Customization::DELETE,
];

/// Asks which file to open, or where to save a copy: with the system's dialog, or else the engine's.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct FileChooser {
    /// For the engine's dialog.
    #[export]
    theme: Option<Gd<Theme>>,
    /// Each is made on first use, as it takes longer to build than the rest of the interface.
    opener: Option<Gd<FileDialog>>,
    saver: Option<Gd<FileDialog>>,
    base: Base<Node>,
}

#[godot_api]
impl FileChooser {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        for request in &frame.bind().requests {
            match request {
                Request::ChooseFile => {
                    let open = |path| Command::Open { path, game: None };
                    let dialog = self
                        .opener
                        .take()
                        .unwrap_or_else(|| self.build(FileMode::OPEN_FILE, "Open a game", open));
                    pop_up(
                        self.opener.insert(dialog),
                        &["*.zappy, *.log, *.txt, *.zst, *.json, *.jsonl;Games"],
                        "",
                    );
                }
                Request::ChooseCopyPath(name) => {
                    let dialog = self.saver.take().unwrap_or_else(|| {
                        self.build(FileMode::SAVE_FILE, "Save a copy", Command::SaveCopyTo)
                    });
                    // With a filter, the desktop's dialog asks about one name and the engine then
                    // adds an ending to it. With none, we get the very name that was asked about.
                    pop_up(self.saver.insert(dialog), &[], name);
                }
                _ => {}
            }
        }
    }
}

impl FileChooser {
    fn build(
        &mut self,
        mode: FileMode,
        title: &str,
        chosen: fn(std::path::PathBuf) -> Command,
    ) -> Gd<FileDialog> {
        let mut dialog = FileDialog::new_alloc();
        quietly(|| dialog.set_access(Access::FILESYSTEM));
        dialog.set_file_mode(mode);
        dialog.set_title(title);
        dialog.set_use_native_dialog(true);
        dialog.set_display_mode(DisplayMode::LIST);
        EXTRAS
            .into_iter()
            .for_each(|extra| dialog.set_customization_flag_enabled(extra, false));
        dialog.set_theme(self.theme.as_ref());
        // The engine has left the folder that the user started in.
        let folder = std::env::var_os("PWD")
            .map(Into::into)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        dialog.set_current_dir(&*folder.to_string_lossy());
        dialog
            .signals()
            .file_selected()
            .connect(move |path| commands::send(chosen(path.to_string().into())));
        self.base_mut().add_child(&dialog);
        dialog
    }
}

fn pop_up(dialog: &mut Gd<FileDialog>, filters: &[&str], name: &str) {
    dialog.set_filters(&filters.iter().copied().map(GString::from).collect());
    dialog.set_current_file(name);
    dialog.popup_centered_clamped_ex().minsize(SIZE).done();
    if let Some(mut field) = dialog.get_line_edit().filter(|_| dialog.is_visible()) {
        field.grab_focus();
        field.select_all();
    }
}
