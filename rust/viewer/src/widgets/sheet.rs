use app::Command;
use app::panels::{Cell, Icon, Listing, Row, RowStyle, Tone};
use godot::classes::control::CursorShape;
use godot::classes::{
    Control, IControl, InputEvent, InputEventMouseButton, InputEventMouseMotion,
    InputEventPanGesture,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::{Easel, Ink, Pen, Writing, drag_of, press_of};
use crate::commands;
use crate::convert::text;

const PADDING: f32 = 4.0;
const GAP: f32 = 8.0;
const ICON: f32 = 20.0;
const SCROLL_BAR: f32 = 8.0;
const ROWS_A_NOTCH: f32 = 3.0;
const TOOLTIP_CHARS: usize = 600;
const TOOLTIP_COLUMNS: usize = 72;

/// A list of any length, of which only the rows in view exist. A click or Enter follows a row's link;
/// a right click or Ctrl+C copies its text.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct Sheet {
    /// In pixels.
    #[export]
    #[init(val = 24.0)]
    row_height: f32,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    pub easel: Easel,
    rows: Vec<Row>,
    len: usize,
    /// How many rows had room when the list was last filled.
    fitted: usize,
    /// The first row in view.
    top: f64,
    current: Option<usize>,
    /// The row under the pointer, or the keyboard's.
    cursor: Option<usize>,
    scrolling: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Sheet {
    fn ready(&mut self) {
        self.signals()
            .mouse_exited()
            .connect_self(|this| this.point_at(None));
        self.signals()
            .focus_exited()
            .connect_self(|this| this.point_at(None));
        self.signals().focus_entered().connect_self(|this| {
            this.point_at(
                this.cursor
                    .or(this.current.filter(|row| this.is_in_view(*row)))
                    .or(Some(this.top as usize)),
            )
        });
    }

    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn get_tooltip(&self, at: Vector2) -> GString {
        let row = self
            .row(self.index_at(at))
            .filter(|row| row.whole.is_some() || row.cells.iter().any(|cell| cell.text.len() > 24));
        let whole: Vec<char> = row
            .map(Row::text)
            .unwrap_or_default()
            .chars()
            .take(TOOLTIP_CHARS)
            .collect();
        text(
            &whole
                .chunks(TOOLTIP_COLUMNS)
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if self.take_pointer(&event) || self.take_key(&event) {
            self.base_mut().accept_event();
        }
    }

    fn unhandled_key_input(&mut self, event: Gd<InputEvent>) {
        if event.is_action_pressed("ui_copy") && self.base().is_visible_in_tree() {
            self.copy();
        }
    }
}

#[godot_api]
impl Sheet {
    /// With `jump`, the listing's current row comes into view even if the user had scrolled away from it.
    pub fn show_listing(&mut self, mut listing: Listing<'_>, jump: bool) {
        let was_following = self.current.is_none_or(|row| self.is_in_view(row));
        let fitting = self.fitting();
        let resized = std::mem::replace(&mut self.fitted, fitting) != fitting;
        let must_follow = |row: &usize| {
            (jump || was_following && Some(*row) != self.current) && !self.is_in_view(*row)
        };
        if let Some(current) = listing.current.filter(|row| resized || must_follow(row)) {
            // After a jump, what follows the row matters too.
            self.top =
                (current + 1 + if jump { fitting / 3 } else { 0 }).saturating_sub(fitting) as f64;
        }
        (self.len, self.current) = (listing.len, listing.current);
        self.top = self.top.min(self.len.saturating_sub(self.fitting()) as f64);
        self.rows = (self.top as usize..self.len)
            .take(self.fitting())
            .map(&mut listing.row)
            .collect();
        self.paint();
    }

    pub fn ask_room_for(&mut self, rows: usize) {
        let size = Vector2::new(
            self.base().get_custom_minimum_size().x,
            rows as f32 * self.row_height,
        );
        self.base_mut().set_custom_minimum_size(size);
    }

    pub fn scroll_to_top(&mut self) {
        (self.top, self.current) = (0.0, None);
    }

    /// The middle of the first row in view that holds these words, in the window.
    #[cfg(feature = "engine-tests")]
    pub fn find(&self, words: &str) -> Option<Vector2> {
        let row = self
            .rows
            .iter()
            .position(|row| row.text().contains(words))?;
        Some(
            self.base().get_global_position()
                + Vector2::new(80.0, (row as f32 + 0.5) * self.row_height),
        )
    }

    fn fitting(&self) -> usize {
        (self.base().get_size().y / self.row_height).max(1.0) as usize
    }

    fn is_in_view(&self, row: usize) -> bool {
        (self.top as usize..self.top as usize + self.fitting()).contains(&row)
    }

    fn index_at(&self, at: Vector2) -> usize {
        self.top as usize + (at.y / self.row_height) as usize
    }

    fn row(&self, index: usize) -> Option<&Row> {
        self.rows.get(index.checked_sub(self.top as usize)?)
    }

    fn scroll_to(&mut self, top: f64) {
        self.top = top.clamp(0.0, self.len.saturating_sub(self.fitting()) as f64);
        commands::send(Command::Refresh);
    }

    fn point_at(&mut self, cursor: Option<usize>) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            let is_link = cursor
                .and_then(|index| self.row(index))
                .is_some_and(|row| row.command.is_some());
            self.base_mut().set_default_cursor_shape(if is_link {
                CursorShape::POINTING_HAND
            } else {
                CursorShape::ARROW
            });
            self.paint();
        }
    }

    fn follow_link(&self) {
        self.cursor
            .and_then(|index| self.row(index)?.command.clone())
            .into_iter()
            .for_each(commands::send);
    }

    fn copy(&self) {
        self.cursor
            .and_then(|index| self.row(index))
            .into_iter()
            .for_each(|row| commands::send(Command::Copy(row.text())));
    }

    fn take_pointer(&mut self, event: &Gd<InputEvent>) -> bool {
        let size = self.base().get_size();
        if let Some(at) = press_of(event, MouseButton::LEFT) {
            self.scrolling = self.len > self.fitting() && at.x >= size.x - SCROLL_BAR - PADDING;
            // The keys go back to the board.
            self.base_mut().release_focus();
            self.point_at((!self.scrolling).then(|| self.index_at(at)));
            self.follow_link();
        }
        if let Some(at) = drag_of(event).filter(|_| self.scrolling) {
            self.scroll_to(
                f64::from(at.y / size.y) * self.len as f64 - self.fitting() as f64 / 2.0,
            );
            return true;
        }
        let rows = match_class! { event.clone(),
            motion @ InputEventMouseMotion => {
                self.point_at(Some(self.index_at(motion.get_position())));
                return false;
            },
            button @ InputEventMouseButton => match button.get_button_index() {
                _ if !button.is_pressed() => return true,
                MouseButton::WHEEL_UP => -ROWS_A_NOTCH * button.get_factor(),
                MouseButton::WHEEL_DOWN => ROWS_A_NOTCH * button.get_factor(),
                MouseButton::RIGHT => {
                    self.copy();
                    return true;
                }
                _ => return true,
            },
            swipe @ InputEventPanGesture => swipe.get_delta().y,
            _ => return false,
        };
        self.scroll_to(self.top + f64::from(rows));
        true
    }

    fn take_key(&mut self, event: &Gd<InputEvent>) -> bool {
        let page = self.fitting() as isize;
        let steps = [
            ("ui_up", -1),
            ("ui_down", 1),
            ("ui_page_up", -page),
            ("ui_page_down", page),
        ];
        if let Some((_, step)) = steps
            .into_iter()
            .find(|(action, _)| event.is_action_pressed_ex(*action).allow_echo(true).done())
        {
            let cursor = self
                .cursor
                .unwrap_or(0)
                .saturating_add_signed(step)
                .min(self.len.saturating_sub(1));
            self.scroll_to(self.top.clamp(
                (cursor + 1).saturating_sub(self.fitting()) as f64,
                cursor as f64,
            ));
            self.cursor = Some(cursor);
            return true;
        }
        event
            .is_action_pressed("ui_accept")
            .then(|| self.follow_link())
            .is_some()
    }

    fn paint(&mut self) {
        let (mut pen, size, ink) = (Pen::default(), self.base().get_size(), &*self.ink);
        let width = size.x
            - if self.len > self.fitting() {
                SCROLL_BAR
            } else {
                0.0
            };
        for (place, row) in self.rows.iter().enumerate() {
            let (y, is_pointed) = (
                place as f32 * self.row_height,
                self.cursor == Some(self.top as usize + place),
            );
            for _ in [
                row.style == RowStyle::Current,
                is_pointed && (row.command.is_some() || self.base().has_focus()),
            ]
            .into_iter()
            .filter(|it| *it)
            {
                pen.pill(0.0, y, width, self.row_height, ink.highlight);
            }
            if row.style == RowStyle::Heading {
                pen.rect(
                    PADDING,
                    y + self.row_height - 1.0,
                    width - 2.0 * PADDING,
                    1.0,
                    ink.rule,
                );
            }
            paint_row(&mut pen, ink, row, y + self.row_height / 2.0, width);
        }
        if self.len > self.fitting() {
            let length = (size.y * self.fitting() as f32 / self.len as f32).max(24.0);
            let y = (size.y - length) * (self.top / (self.len - self.fitting()) as f64) as f32;
            pen.pill(
                size.x - 4.0,
                y.round(),
                4.0,
                length.round(),
                ink.tone(Tone::Muted).with_alpha(0.6),
            );
        }
        self.easel.show(self.base().clone(), pen);
    }
}

fn paint_row(pen: &mut Pen, ink: &Ink, row: &Row, y: f32, width: f32) {
    let fixed: f32 = row.cells.iter().filter_map(|cell| cell.width).sum::<f32>()
        + GAP * (row.cells.len() as f32 - 1.0);
    let share = (width - 2.0 * PADDING - fixed)
        / row
            .cells
            .iter()
            .filter(|cell| cell.width.is_none())
            .count()
            .max(1) as f32;
    let (size, alpha, y) = match row.style {
        RowStyle::Title => (ink.title, 1.0, y),
        RowStyle::Heading => (ink.small, 1.0, y + 2.0),
        RowStyle::Future => (ink.normal, 0.4, y),
        RowStyle::Plain | RowStyle::Current => (ink.normal, 1.0, y),
    };
    let mut x = PADDING;
    for Cell {
        text,
        tone,
        icon,
        width,
        right,
    } in &row.cells
    {
        let (width, indent, center) = (
            width.unwrap_or(share),
            if icon.is_some() { ICON } else { 0.0 },
            Vector2::new(x + 7.0, y),
        );
        match *icon {
            Some(Icon::Team(look)) => pen.team(center, 12.0, look, alpha),
            Some(Icon::Resource(resource)) => pen.model(ink, resource, center, 15.0, 0.6),
            None => {}
        }
        let tone = if row.style == RowStyle::Heading && *tone == Tone::Normal {
            Tone::Muted
        } else {
            *tone
        };
        let writing = Writing::new(text, size, ink.tone(tone).with_alpha(alpha));
        pen.write(
            x + indent,
            y,
            width - indent,
            if *right { writing.right() } else { writing },
        );
        x += width + GAP;
    }
}
