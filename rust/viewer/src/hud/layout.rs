use app::panels::{self, Light, Tone};
use app::{App, Changes, Tab};
use godot::classes::{Control, IControl, InputEvent, Label};
use godot::prelude::*;

use crate::convert::{color, text};
use crate::frame::Frame;
use crate::widgets::{CommandButton, Ink};

/// The banner has room for several warnings at once.
const BANNER_LINES: i32 = 14;

/// The frame round the board: it shows the parts that the moment calls for, and the single lines of text among them.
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
    milestone: OnReady<Gd<Label>>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for HudLayout {
    /// The engine unpacks the font anew for each size, which would otherwise stall a game's first frame.
    fn ready(&mut self) {
        self.banner.set_max_lines_visible(BANNER_LINES);

        let Some(theme) = self.base().get_theme() else {
            return;
        };
        for kind in theme.get_font_size_type_list().as_slice() {
            for name in theme.get_font_size_list(kind).as_slice() {
                let size = theme.get_font_size(&StringName::from(name), &StringName::from(kind));
                self.ink
                    .font
                    .get_string_size_ex("0123456789")
                    .font_size(size)
                    .done();
            }
        }
    }

    /// The board has the keys until Tab hands them to the controls, and Esc hands them back.
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let Some(mut viewport) = self.base().get_viewport() else {
            return;
        };
        match viewport.gui_get_focus_owner() {
            None if event.is_action_pressed("ui_focus_next") => {
                let tools = self.part("%Tools");
                let first = tools
                    .is_visible_in_tree()
                    .then(|| tools.find_next_valid_focus())
                    .flatten();
                first
                    .into_iter()
                    .for_each(|mut control| control.grab_focus());
            }
            Some(mut owner)
                if event.is_action_pressed("ui_cancel") && self.base().is_ancestor_of(&owner) =>
            {
                owner.release_focus();
                viewport.set_input_as_handled();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl HudLayout {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| self.arrange(app));
        Frame::on(&frame, Changes::PANELS, |app| self.write(app));
    }
}

impl HudLayout {
    fn part(&self, name: &str) -> Gd<Control> {
        self.base().get_node_as(name)
    }

    fn arrange(&mut self, app: &App) {
        let shown = [
            ("%Frame", app.game().is_some() || app.awaits_a_show()),
            ("%Tools", app.shows_tools()),
            ("%Left", app.shows_zappy() && !app.shows_end_screen()),
            ("%Ground", app.shows_zappy() && !app.is_presenting()),
            ("%Dock", app.tab().is_some()),
            ("%ServerTab", app.tab() == Some(Tab::Server)),
        ];
        shown
            .into_iter()
            .for_each(|(name, shown)| self.part(name).set_visible(shown));
        for button in self
            .base()
            .get_tree()
            .get_nodes_in_group(CommandButton::GROUP)
            .iter_shared()
        {
            button.cast::<CommandButton>().bind_mut().reflect(app);
        }
    }

    fn write(&mut self, app: &App) {
        let (light, heading) = panels::heading(app).unwrap_or((Light::File, String::new()));
        self.heading.set_text(&text(&heading));
        self.light.set_self_modulate(self.ink.tone(match light {
            Light::Connected => Tone::Good,
            Light::Lost => Tone::Bad,
            Light::File => Tone::Muted,
        }));
        let banner = panels::banner(app).map(|banner| (banner.text, self.ink.tone(banner.tone)));
        self.part("%Banner").set_visible(banner.is_some());
        say(&mut self.banner, banner);
        let badge = app.game().and_then(panels::findings_badge);
        say(
            &mut self.badge,
            badge.map(|(count, tone)| (count.to_string(), self.ink.tone(tone))),
        );
        say(
            &mut self.hover,
            app.game()
                .and_then(panels::hover)
                .map(|words| (words, Color::WHITE)),
        );
        say(
            &mut self.milestone,
            panels::milestone(app).map(|(tint, words)| (words, color(tint))),
        );
    }
}

fn say(label: &mut Gd<Label>, words: Option<(String, Color)>) {
    label.set_visible(words.is_some());
    if let Some((words, color)) = words {
        label.set_text(&text(&words));
        label.set_self_modulate(color);
    }
}
