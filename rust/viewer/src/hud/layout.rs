//! The frame round the board.

use app::panels::{self, Caption, Tone};
use app::{App, Tab};
use godot::builtin::Side;
use godot::classes::{Control, IControl, InputEvent, Label};
use godot::prelude::*;

use crate::convert::text;
use crate::view::View;
use crate::widgets::Ink;

/// The frame round the board. It shows and hides the panels, and fills the labels between them.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct HudLayout {
    /// The height of the top bar with the gap under it, in pixels.
    #[export]
    #[init(val = 48.0)]
    top_bar_height: f32,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for HudLayout {
    fn ready(&mut self) {
        self.preload_font_sizes();
    }

    /// The board has the keys until Tab hands them to the controls, and Esc hands them back.
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let Some(mut viewport) = self.base().get_viewport() else {
            return;
        };
        let Some(mut focused) = viewport.gui_get_focus_owner() else {
            if event.is_action_pressed("ui_focus_next") {
                self.focus_first_tool();
            }
            return;
        };
        if event.is_action_pressed("ui_cancel") && self.base().is_ancestor_of(&focused) {
            focused.release_focus();
            viewport.set_input_as_handled();
        }
    }
}

#[godot_api]
impl HudLayout {
    #[func]
    fn _on_controls_changed(&mut self, view: View) {
        self.show_parts(&view.app());
        self.place_cards(&view.app());
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        self.show_heading(&app);
        self.show_banner(&app);
        self.show_badges(&app);
        self.show_hover(&app);
    }
}

impl HudLayout {
    /// Finds a part of the window. Any of them may have been deleted from the scene.
    fn part<T: Inherits<Node>>(&self, name: &str) -> Option<Gd<T>> {
        self.base().try_get_node_as(name)
    }

    fn show_part(&self, name: &str, is_visible: bool) {
        if let Some(mut part) = self.part::<Control>(name) {
            part.set_visible(is_visible);
        }
    }

    /// Measures some text at each of the theme's sizes. The engine unpacks the font anew for each
    /// size, which would otherwise stall a game's first frame.
    fn preload_font_sizes(&self) {
        let Some(theme) = self.base().get_theme() else {
            return;
        };
        let font = &self.ink.font;
        for kind in theme.get_font_size_type_list().as_slice() {
            for name in theme.get_font_size_list(kind).as_slice() {
                let size = theme.get_font_size(&StringName::from(name), &StringName::from(kind));
                font.get_string_size_ex("0123456789").font_size(size).done();
            }
        }
    }

    fn focus_first_tool(&self) {
        if let Some(tools) = self.part::<Control>("%Tools")
            && tools.is_visible_in_tree()
            && let Some(mut first) = tools.find_next_valid_focus()
        {
            first.grab_focus();
        }
    }

    fn show_parts(&self, app: &App) {
        let parts = [
            ("%Frame", app.game().is_some() || app.shows_waiting_screen()),
            ("%Tools", app.shows_tools()),
            ("%Views", app.shows_tools()),
            ("%Left", app.shows_zappy() && !app.shows_results()),
            ("%Ground", app.shows_zappy() && !app.is_presenting()),
            (
                "%GameClockPanel",
                app.game_clock().is_some() && !app.is_presenting(),
            ),
            ("%Dock", app.tab().is_some()),
            ("%ServerTab", app.tab() == Some(Tab::Server)),
        ];
        for (name, is_visible) in parts {
            self.show_part(name, is_visible);
        }
    }

    /// The top bar of a presentation is empty over the board, so the cards move up into it and cover less.
    fn place_cards(&self, app: &App) {
        if let Some(mut cards) = self.part::<Control>("%Over") {
            let rise = if app.is_presenting() {
                self.top_bar_height
            } else {
                0.0
            };
            cards.set_offset(Side::TOP, -rise);
        }
    }

    fn show_heading(&self, app: &App) {
        let heading = panels::heading(app).unwrap_or(Caption {
            text: String::new(),
            tone: Tone::Muted,
        });
        self.show_label("%Heading", &heading.text, Color::WHITE);
        // The tone colours the light beside the heading, not its words.
        if let Some(mut light) = self.part::<Control>("%Light") {
            light.set_self_modulate(self.ink.tone(heading.tone));
        }
    }

    fn show_banner(&self, app: &App) {
        let banner = panels::banner(app);
        self.show_part("%Banner", banner.is_some());
        self.show_caption("%BannerText", banner);
    }

    fn show_badges(&self, app: &App) {
        self.show_caption("%Badge", app.game().and_then(panels::findings_badge));
        self.show_caption("%BotsBadge", app.game().and_then(panels::bots_badge));
    }

    fn show_hover(&self, app: &App) {
        match app.game().and_then(panels::hover) {
            Some(words) => self.show_label("%Hover", &words, Color::WHITE),
            None => self.show_part("%Hover", false),
        }
    }

    fn show_caption(&self, name: &str, caption: Option<Caption>) {
        match caption {
            Some(caption) => self.show_label(name, &caption.text, self.ink.tone(caption.tone)),
            None => self.show_part(name, false),
        }
    }

    fn show_label(&self, name: &str, words: &str, tint: Color) {
        if let Some(mut label) = self.part::<Label>(name) {
            label.show();
            label.set_text(&text(words));
            label.set_self_modulate(tint);
        }
    }
}
