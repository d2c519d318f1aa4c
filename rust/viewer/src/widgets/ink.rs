//! The theme's type `Ink`: what hand-drawn controls draw with.

use std::rc::Rc;

use app::panels::Tone;
use godot::classes::{Control, Font, Texture2D};
use godot::prelude::*;

use super::models::Models;

const TYPE: &str = "Ink";

/// The colours, font and pictures of the theme, read once.
pub struct Ink {
    tones: [Color; 6],
    /// The colour behind the current row, and under the pointer.
    pub highlight: Color,
    /// The colour of rules, axes and empty bars.
    pub rule: Color,
    /// The colour of a panel's background.
    pub card: Color,
    /// The colour of the ground in the minimap.
    pub map: Color,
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
            tones: ["normal", "muted", "accent", "good", "warning", "bad"].map(color),
            highlight: color("highlight"),
            rule: color("rule"),
            card: color("card"),
            map: color("map"),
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
        self.tones[tone as usize]
    }
}
