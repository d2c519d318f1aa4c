use app::panels::{self, Caption, Tone};
use app::{App, Changes, Tab};
use godot::classes::{Control, IControl, InputEvent, Label};
use godot::prelude::*;

use crate::convert::{color, text};
use crate::frame::Frame;
use crate::widgets::{CommandButton, Ink};

/// The frame round the board. It shows and hides the panels, and fills the labels between them.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct HudLayout {
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "%Heading")]
    heading: OnReady<Gd<Label>>,
    #[init(node = "%Light")]
    light: OnReady<Gd<Control>>,
    #[init(node = "%Badge")]
    badge: OnReady<Gd<Label>>,
    #[init(node = "%BannerText")]
    banner: OnReady<Gd<Label>>,
    #[init(node = "%Hover")]
    hover: OnReady<Gd<Label>>,
    #[init(node = "%Milestone")]
    announcement: OnReady<Gd<Label>>,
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
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            self.show_parts(app);
            self.update_buttons(app);
        });
        Frame::on(&frame, Changes::PANELS, |app| {
            self.show_heading(app);
            self.show_banner(app);
            self.show_findings_badge(app);
            self.show_hover(app);
            self.show_announcement(app);
        });
    }
}

impl HudLayout {
    fn part(&self, name: &str) -> Gd<Control> {
        self.base().get_node_as(name)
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
        let tools = self.part("%Tools");
        if tools.is_visible_in_tree()
            && let Some(mut first) = tools.find_next_valid_focus()
        {
            first.grab_focus();
        }
    }

    fn show_parts(&mut self, app: &App) {
        let parts = [
            ("%Frame", app.game().is_some() || app.shows_waiting_screen()),
            ("%Tools", app.shows_tools()),
            ("%Left", app.shows_zappy() && !app.shows_end_screen()),
            ("%Ground", app.shows_zappy() && !app.is_presenting()),
            ("%Dock", app.tab().is_some()),
            ("%ServerTab", app.tab() == Some(Tab::Server)),
        ];
        for (name, is_visible) in parts {
            self.part(name).set_visible(is_visible);
        }
    }

    /// Updates every command button in the window, including those of the menus.
    fn update_buttons(&mut self, app: &App) {
        let buttons = self
            .base()
            .get_tree()
            .get_nodes_in_group(CommandButton::GROUP);
        for button in buttons.iter_shared() {
            button.cast::<CommandButton>().bind_mut().reflect(app);
        }
    }

    fn show_heading(&mut self, app: &App) {
        let heading = panels::heading(app).unwrap_or(Caption {
            text: String::new(),
            tone: Tone::Muted,
        });
        self.heading.set_text(&text(&heading.text));
        // The tone colours the light beside the heading, not its words.
        self.light.set_self_modulate(self.ink.tone(heading.tone));
    }

    fn show_banner(&mut self, app: &App) {
        let banner = panels::banner(app);
        self.part("%Banner").set_visible(banner.is_some());
        match banner {
            Some(banner) => show_label(&mut self.banner, &banner.text, self.ink.tone(banner.tone)),
            None => self.banner.hide(),
        }
    }

    fn show_findings_badge(&mut self, app: &App) {
        match app.game().and_then(panels::findings_badge) {
            Some(badge) => show_label(&mut self.badge, &badge.text, self.ink.tone(badge.tone)),
            None => self.badge.hide(),
        }
    }

    fn show_hover(&mut self, app: &App) {
        match app.game().and_then(panels::hover) {
            Some(words) => show_label(&mut self.hover, &words, Color::WHITE),
            None => self.hover.hide(),
        }
    }

    fn show_announcement(&mut self, app: &App) {
        let Some(announcement) = panels::announcement(app) else {
            self.announcement.hide();
            return;
        };
        let tint = color(announcement.color);
        show_label(&mut self.announcement, &announcement.text, tint);
    }
}

fn show_label(label: &mut Gd<Label>, words: &str, tint: Color) {
    label.show();
    label.set_text(&text(words));
    label.set_self_modulate(tint);
}
