//! A label that cannot outgrow its room.

use godot::classes::{Control, ILabel, Label};
use godot::prelude::*;

use crate::sample::is_being_edited;

/// A label that is as wide as its words, up to the width of another control.
///
/// A plain label is either always as wide as its words, or never. Give this one an overrun behaviour, such as an ellipsis.
#[derive(GodotClass)]
#[class(tool, init, base = Label)]
pub struct FittedLabel {
    /// The control whose width the label keeps within.
    #[export]
    room: OnEditor<Gd<Control>>,
    base: Base<Label>,
}

#[godot_api]
impl ILabel for FittedLabel {
    fn ready(&mut self) {
        let redraw = self.base().callable("queue_redraw");
        self.room.connect("resized", &redraw);
    }

    /// The engine has no signal for new words, but it draws the label after each change.
    fn draw(&mut self) {
        if is_being_edited(&self.base()) {
            return;
        }
        let width = self.natural_width().min(self.room.get_size().x);
        self.base_mut()
            .set_custom_minimum_size(Vector2::new(width, 0.0));
    }
}

impl FittedLabel {
    /// Measures the words with the margins round them.
    fn natural_width(&self) -> f32 {
        let label = self.base();
        let mut width = 0.0;
        if let Some(font) = label.get_theme_font("font") {
            let size = label.get_theme_font_size("font_size");
            width += font
                .get_multiline_string_size_ex(&label.get_text())
                .font_size(size)
                .done()
                .x;
        }
        if let Some(background) = label.get_theme_stylebox("normal") {
            width += background.get_minimum_size().x;
        }
        // A pixel to spare keeps rounding from cutting the last letter.
        width.ceil() + 1.0
    }
}
