//! The theme's type `Ink`: what hand-drawn controls draw with.

use std::rc::Rc;

use app::graphics::InkColors;
use app::panels::Tone;
use godot::classes::{Control, Font, Texture2D};
use godot::prelude::*;

use super::models::Models;
use crate::convert;

const TYPE: &str = "Ink";

/// The colours, font and pictures of the theme, read once.
pub struct Ink {
    /// The colours with which the app lays out its graphics.
    pub colors: InkColors,
    /// The colour behind the current row, and under the pointer.
    pub highlight: Color,
    /// The colour of rules, axes and empty bars.
    pub rule: Color,
    /// The font size of headings and axes.
    pub small: i32,
    /// The font size of most text.
    pub normal: i32,
    /// The font size of titles.
    pub title: i32,
    /// The font of all text.
    pub font: Gd<Font>,
    /// The picture that holds every digit, team shape and symbol.
    pub badges: Gd<Texture2D>,
    pub(super) models: Rc<Models>,
}

impl Ink {
    /// Reads the theme that applies to a control.
    pub fn of(node: &Gd<Node>) -> Self {
        let control = node.clone().cast::<Control>();
        let color = |name: &str| control.get_theme_color_ex(name).theme_type(TYPE).done();
        let size = |name: &str| control.get_theme_font_size_ex(name).theme_type(TYPE).done();
        Self {
            colors: InkColors::read(|name| convert::vec4(color(name))),
            highlight: color("highlight"),
            rule: color("rule"),

            small: size("small"),
            normal: size("normal"),
            title: size("title"),
            font: control
                .get_theme_default_font()
                .expect("the engine has a font of its own"),
            badges: control
                .get_theme_icon_ex("badges")
                .theme_type(TYPE)
                .done()
                .expect("the engine has a fallback icon"),
            models: Models::shared(),
        }
    }

    /// Gives the colour of a tone.
    pub fn tone(&self, tone: Tone) -> Color {
        convert::color(self.colors.tone(tone))
    }
}
