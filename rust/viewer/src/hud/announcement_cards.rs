//! The large cards at the top of the board.

use app::panels::{self, Announcement, Tone};
use godot::classes::{Control, IControl};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::{color, text};
use crate::view::View;
use crate::widgets::{DrawList, Ink, Renderer, StyledText, theme_layout};

/// The theme's type that gives the cards' background and their largest font size.
const CARD_TYPE: &str = "Announcement";
/// The theme's type that gives the size of a large headline that is too long for the largest.
const SMALLER_TYPE: &str = "Title";
/// The height of a line of text, in font sizes.
const LINE_HEIGHT: f32 = 1.4;

theme_layout! {
    /// The measures that the theme gives.
    struct Layout in "AnnouncementCards" {
        padding_x,
        padding_y,
        /// The space between two cards, and over a card's bar.
        gap,
        bar_height,
        /// A card's width is a multiple of this, so that it does not twitch as its countdown runs.
        width_step,
    }
}

/// What is about to happen and what has just happened: the ritual that would win, with its countdown, a new level, a death
/// and the win. A headline that is too long for the board is set in smaller type.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct AnnouncementCards {
    #[init(val = OnReady::from_base_fn(Layout::of))]
    layout: OnReady<Layout>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    /// Draws the words and the bars. The engine tests read the words from it.
    pub renderer: Renderer,
    /// Where each card lies.
    cards: Vec<Rect2>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for AnnouncementCards {
    fn draw(&mut self) {
        let control = self.base().clone();
        let background = control
            .get_theme_stylebox_ex("normal")
            .theme_type(CARD_TYPE)
            .done();
        if let Some(background) = background {
            for card in &self.cards {
                background.draw(control.get_canvas_item(), *card);
            }
        }
        self.renderer.draw(&control, &self.ink);
    }
}

#[godot_api]
impl AnnouncementCards {
    /// The room for the cards has another size, and they must be laid out again.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let mut draw_list = DrawList::default();
        let mut top = 0.0;
        self.cards.clear();
        for announcement in panels::announcements(&view.app()) {
            let card = self.add_card(&mut draw_list, &announcement, top);
            top = card.end().y + self.layout.gap;
            self.cards.push(card);
        }
        self.base_mut()
            .set_custom_minimum_size(Vector2::new(0.0, top));
        self.renderer.show(self.base().clone(), draw_list);
    }
}

impl AnnouncementCards {
    /// Adds a card's words and bar, and returns where the card lies.
    fn add_card(&self, draw_list: &mut DrawList, announcement: &Announcement, top: f32) -> Rect2 {
        let layout = *self.layout;
        let whole_width = self.base().get_size().x;
        let room = whole_width - 2.0 * layout.padding_x;
        let lines = self.lines_of(announcement, room);

        let widths = lines
            .iter()
            .map(|line| self.width_of(&line.text, line.size));
        let steps = (widths.fold(0.0, f32::max) / layout.width_step).floor() + 1.0;
        let width = (steps * layout.width_step).min(room);
        let left = ((whole_width - width) / 2.0).round();

        let mut y = top + layout.padding_y;
        for line in lines {
            let height = (line.size as f32 * LINE_HEIGHT).round();
            draw_list.write(left, y + height / 2.0, width, line.centered());
            y += height;
        }
        if let Some(progress) = announcement.progress {
            y += layout.gap;
            let filled = (width * progress).round();
            draw_list.rect(left, y, width, layout.bar_height, self.ink.rule);
            draw_list.rect(
                left,
                y,
                filled,
                layout.bar_height,
                color(announcement.color),
            );
            y += layout.bar_height + layout.gap;
        }

        let size = Vector2::new(width + 2.0 * layout.padding_x, y + layout.padding_y - top);
        Rect2::new(Vector2::new(left - layout.padding_x, top), size)
    }

    fn lines_of(&self, announcement: &Announcement, room: f32) -> Vec<StyledText> {
        let ink = &self.ink;
        let mut headline_sizes = vec![ink.title, ink.normal];
        if announcement.is_large {
            headline_sizes.insert(0, self.font_size_of(SMALLER_TYPE));
            headline_sizes.insert(0, self.font_size_of(CARD_TYPE));
        }
        let size = self.largest_that_fits(&announcement.text, &headline_sizes, room);
        let mut lines = vec![StyledText::new(
            &announcement.text,
            size,
            color(announcement.color),
        )];

        if let Some(detail) = &announcement.detail {
            let size = self.largest_that_fits(detail, &[ink.normal], room);
            lines.push(StyledText::new(detail, size, ink.tone(Tone::Normal)));
        }
        lines
    }

    /// Returns the first of some font sizes at which the words fit, or else the theme's smallest.
    fn largest_that_fits(&self, words: &str, sizes: &[i32], room: f32) -> i32 {
        let fitting = sizes
            .iter()
            .find(|size| self.width_of(words, **size) < room);
        fitting.copied().unwrap_or(self.ink.small)
    }

    fn width_of(&self, words: &str, size: i32) -> f32 {
        let words = text(words);
        self.ink
            .font
            .get_string_size_ex(&words)
            .font_size(size)
            .done()
            .x
    }

    fn font_size_of(&self, theme_type: &str) -> i32 {
        let base = self.base();
        base.get_theme_font_size_ex("font_size")
            .theme_type(theme_type)
            .done()
    }
}
