//! The theme's type `Ink`: what hand-drawn controls draw with.

use std::rc::Rc;

use app::panels::Tone;
use godot::classes::{Control, Font, Texture2D};
use godot::prelude::*;

use super::models::Models;

const TYPE: &str = "Ink";

pub struct Ink {
    tones: [Color; 6],
    /// Behind the current row, and under the pointer.
    pub highlight: Color,
    /// Rules, axes and empty bars.
    pub rule: Color,
    pub card: Color,
    pub small: i32,
    pub normal: i32,
    pub title: i32,
    pub font: Gd<Font>,
    pub badges: Gd<Texture2D>,
    pub(super) models: Rc<Models>,
}

impl Ink {
    pub fn of(node: &Gd<Node>) -> Self {
        let control = node.clone().cast::<Control>();
        let color = |name: &str| control.get_theme_color_ex(name).theme_type(TYPE).done();
        let size = |name: &str| control.get_theme_font_size_ex(name).theme_type(TYPE).done();
        Self {
            tones: ["normal", "muted", "accent", "good", "warning", "bad"].map(color),
            highlight: color("highlight"),
            rule: color("rule"),
            card: color("card"),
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

    pub fn tone(&self, tone: Tone) -> Color {
        self.tones[tone as usize]
    }
}
