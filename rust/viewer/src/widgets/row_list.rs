//! The list that every panel of rows is shown in.

use app::Command;
use app::panels::{Listing, Row, RowStyle, Tone};
use godot::classes::control::CursorShape;
use godot::classes::{
    Control, IControl, InputEvent, InputEventMouseButton, InputEventMouseMotion,
    InputEventPanGesture,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::row_painting::{ListLayout, paint_row};
use super::{DrawList, Hover, Ink, Renderer, connect_own, drag_of, is_left_release, press_of};
use crate::commands::{self, ZappyCommand};
use crate::convert::text;

const THUMB_ALPHA: f32 = 0.6;
const ROWS_PER_NOTCH: f32 = 3.0;
/// A cell with more bytes than this may be cut short, so its row gets a tooltip.
const LONG_CELL_BYTES: usize = 24;
const TOOLTIP_CHARS: usize = 600;
const TOOLTIP_COLUMNS: usize = 72;

/// A list of any length, of which only the rows in view exist. A click or Enter follows a row's link;
/// a right click or Ctrl+C copies its text.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct RowList {
    /// The height of each row, in pixels.
    #[export]
    #[init(val = 24.0)]
    row_height: f32,
    #[init(val = OnReady::from_base_fn(ListLayout::of))]
    layout: OnReady<ListLayout>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    /// What the list shows.
    pub renderer: Renderer,
    /// The rows in view.
    rows: Vec<Row>,
    /// How many rows the whole list has.
    len: usize,
    /// How many rows had room when the list was last filled.
    last_capacity: usize,
    /// The first row in view. A trackpad scrolls by fractions of a row.
    top: f64,
    /// The row that the list keeps in view, such as the log's row at the playhead.
    current: Option<usize>,
    /// The row under the pointer, or the one that the arrow keys have reached.
    cursor: Option<usize>,
    is_dragging_thumb: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for RowList {
    fn ready(&mut self) {
        connect_own(&self.base(), "mouse_exited", "end_pointing");
        connect_own(&self.base(), "focus_exited", "end_pointing");
        connect_own(&self.base(), "focus_entered", "place_cursor");
    }

    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn get_tooltip(&self, at: Vector2) -> GString {
        let Some(row) = self.row(self.index_at(at)) else {
            return GString::new();
        };
        let has_long_cell = row
            .cells
            .iter()
            .any(|cell| cell.text.len() > LONG_CELL_BYTES);
        if row.whole.is_none() && !has_long_cell {
            return GString::new();
        }
        let characters: Vec<char> = row.text().chars().take(TOOLTIP_CHARS).collect();
        let lines: Vec<String> = characters
            .chunks(TOOLTIP_COLUMNS)
            .map(String::from_iter)
            .collect();
        text(&lines.join("\n"))
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if self.handle_pointer(&event) || self.handle_key(&event) {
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
impl RowList {
    /// The user has followed a row's link, copied a row or scrolled.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Gives the arrow keys a row to start from.
    #[func]
    fn place_cursor(&mut self) {
        if self.cursor.is_some() {
            return;
        }
        match self.current {
            Some(row) if self.is_in_view(row) => self.point_at(Some(row)),
            _ => self.point_at(Some(self.top as usize)),
        }
    }

    #[func]
    fn end_pointing(&mut self) {
        self.point_at(None);
    }

    /// Fills the list. It follows the current row unless the user has scrolled away from it.
    pub fn show_listing(&mut self, listing: Listing<'_>) {
        let was_following = self.current.is_none_or(|row| self.is_in_view(row));
        if let Some(current) = listing.current {
            let has_left_view = Some(current) != self.current && !self.is_in_view(current);
            if self.is_resized() || was_following && has_left_view {
                self.put_last(current);
            }
        }
        self.fill(listing);
    }

    /// Fills the list, and brings the current row into view wherever the user has scrolled to.
    pub fn jump_to_current(&mut self, listing: Listing<'_>) {
        if let Some(current) = listing.current
            && (self.is_resized() || !self.is_in_view(current))
        {
            // After a jump, what follows the row matters too.
            self.put_last(current + self.capacity() / 3);
        }
        self.fill(listing);
    }

    /// Asks the layout for the height of this many rows.
    pub fn ask_room_for(&mut self, rows: usize) {
        let mut size = self.base().get_custom_minimum_size();
        size.y = rows as f32 * self.row_height;
        self.base_mut().set_custom_minimum_size(size);
    }

    /// Goes back to the first row, for a list that is about to show something else.
    pub fn scroll_to_top(&mut self) {
        self.top = 0.0;
        self.current = None;
    }

    /// Says whether the list has more rows than it has room for.
    pub fn has_scroll_bar(&self) -> bool {
        self.len > self.capacity()
    }
}

#[cfg(feature = "engine-tests")]
impl RowList {
    /// Finds the middle of the first row in view that holds these words, in the window.
    pub fn find(&self, words: &str) -> Option<Vector2> {
        let place = self
            .rows
            .iter()
            .position(|row| row.text().contains(words))?;
        Some(self.base().get_global_position() + self.area_of(place).center())
    }

    /// Gives the row that is pointed at.
    pub fn cursor(&self) -> Option<usize> {
        self.cursor
    }
}

// Which rows are in view.
impl RowList {
    fn fill(&mut self, mut listing: Listing<'_>) {
        self.last_capacity = self.capacity();
        self.len = listing.len;
        self.current = listing.current;
        self.top = self.top.min(self.last_top());
        self.rows = (self.top as usize..self.len)
            .take(self.capacity())
            .map(&mut listing.row)
            .collect();
        self.paint();
    }

    /// Counts the rows that there is room for.
    fn capacity(&self) -> usize {
        (self.base().get_size().y / self.row_height).max(1.0) as usize
    }

    fn is_resized(&self) -> bool {
        self.capacity() != self.last_capacity
    }

    fn last_top(&self) -> f64 {
        self.len.saturating_sub(self.capacity()) as f64
    }

    /// Scrolls so that a row is the last in view.
    fn put_last(&mut self, row: usize) {
        self.top = (row + 1).saturating_sub(self.capacity()) as f64;
    }

    fn is_in_view(&self, row: usize) -> bool {
        let first = self.top as usize;
        (first..first + self.capacity()).contains(&row)
    }

    fn index_at(&self, at: Vector2) -> usize {
        self.top as usize + (at.y / self.row_height) as usize
    }

    fn row(&self, index: usize) -> Option<&Row> {
        self.rows.get(index.checked_sub(self.top as usize)?)
    }

    fn scroll_to(&mut self, top: f64) {
        self.top = top.clamp(0.0, self.last_top());
        commands::send(&self.base(), Command::Refresh);
    }
}

// The pointer and the keyboard. Each `handle_` method returns whether it has used the event up.
impl RowList {
    fn handle_pointer(&mut self, event: &Gd<InputEvent>) -> bool {
        let size = self.base().get_size();
        if let Some(at) = press_of(event, MouseButton::LEFT) {
            self.click(at);
        }
        if is_left_release(event) {
            self.is_dragging_thumb = false;
        }
        if self.is_dragging_thumb
            && let Some(at) = drag_of(event)
        {
            let middle_row = f64::from(at.y / size.y) * self.len as f64;
            self.scroll_to(middle_row - self.capacity() as f64 / 2.0);
            return true;
        }
        match_class! { event.clone(),
            _ @ InputEventMouseMotion => {
                match Hover::of(event, size) {
                    Some(Hover::Inside(at)) => self.point_at(Some(self.index_at(at))),
                    _ => self.point_at(None),
                }
                false
            },
            button @ InputEventMouseButton => {
                self.handle_button(&button);
                true
            },
            swipe @ InputEventPanGesture => {
                self.scroll_to(self.top + f64::from(swipe.get_delta().y));
                true
            },
            _ => false,
        }
    }

    fn click(&mut self, at: Vector2) {
        let bar_starts =
            self.base().get_size().x - self.layout.scroll_bar_room - self.layout.padding;
        self.is_dragging_thumb = self.has_scroll_bar() && at.x >= bar_starts;
        // The keys go back to the board.
        self.base_mut().release_focus();
        if self.is_dragging_thumb {
            self.point_at(None);
        } else {
            self.point_at(Some(self.index_at(at)));
            self.follow_link();
        }
    }

    fn handle_button(&mut self, button: &Gd<InputEventMouseButton>) {
        if !button.is_pressed() {
            return;
        }
        let rows = f64::from(ROWS_PER_NOTCH * button.get_factor());
        match button.get_button_index() {
            MouseButton::WHEEL_UP => self.scroll_to(self.top - rows),
            MouseButton::WHEEL_DOWN => self.scroll_to(self.top + rows),
            MouseButton::RIGHT => self.copy(),
            _ => {}
        }
    }

    fn handle_key(&mut self, event: &Gd<InputEvent>) -> bool {
        let page = self.capacity() as isize;
        let steps = [
            ("ui_up", -1),
            ("ui_down", 1),
            ("ui_page_up", -page),
            ("ui_page_down", page),
        ];
        for (action, step) in steps {
            if event.is_action_pressed_ex(action).allow_echo(true).done() {
                self.move_cursor(step);
                return true;
            }
        }
        if event.is_action_pressed("ui_accept") {
            self.follow_link();
            return true;
        }
        false
    }

    fn move_cursor(&mut self, step: isize) {
        let wanted = self.cursor.unwrap_or(0).saturating_add_signed(step);
        let cursor = wanted.min(self.len.saturating_sub(1));
        // The list scrolls no further than it must to show the cursor.
        let least_top = (cursor + 1).saturating_sub(self.capacity());
        self.scroll_to(self.top.clamp(least_top as f64, cursor as f64));
        self.cursor = Some(cursor);
    }

    fn point_at(&mut self, cursor: Option<usize>) {
        if self.cursor == cursor {
            return;
        }
        self.cursor = cursor;
        let shape = if self.link_at_cursor().is_some() {
            CursorShape::POINTING_HAND
        } else {
            CursorShape::ARROW
        };
        self.base_mut().set_default_cursor_shape(shape);
        self.paint();
    }

    fn row_at_cursor(&self) -> Option<&Row> {
        self.row(self.cursor?)
    }

    fn link_at_cursor(&self) -> Option<&Command> {
        self.row_at_cursor()?.command.as_ref()
    }

    fn follow_link(&self) {
        if let Some(command) = self.link_at_cursor() {
            commands::send(&self.base(), command.clone());
        }
    }

    fn copy(&self) {
        if let Some(row) = self.row_at_cursor() {
            commands::send(&self.base(), Command::Copy(row.text()));
        }
    }
}

// Drawing.
impl RowList {
    fn paint(&mut self) {
        let mut draw_list = DrawList::default();
        for (place, row) in self.rows.iter().enumerate() {
            let area = self.area_of(place);
            // A row that is both current and pointed at is highlighted twice, and so stands out more.
            if row.style == RowStyle::Current {
                self.highlight(&mut draw_list, area);
            }
            let is_pointed_at = self.cursor == Some(self.top as usize + place);
            if is_pointed_at && (row.command.is_some() || self.base().has_focus()) {
                self.highlight(&mut draw_list, area);
            }
            paint_row(&mut draw_list, &self.ink, &self.layout, row, area);
        }
        if self.has_scroll_bar() {
            self.paint_thumb(&mut draw_list);
        }
        self.renderer.show(self.base().clone(), draw_list);
    }

    /// Gives the area of a row, counted from the first in view.
    fn area_of(&self, place: usize) -> Rect2 {
        let mut width = self.base().get_size().x;
        if self.has_scroll_bar() {
            width -= self.layout.scroll_bar_room;
        }
        Rect2::from_components(0.0, place as f32 * self.row_height, width, self.row_height)
    }

    fn highlight(&self, draw_list: &mut DrawList, area: Rect2) {
        let Rect2 { position, size } = area;
        draw_list.pill(position.x, position.y, size.x, size.y, self.ink.highlight);
    }

    fn paint_thumb(&self, draw_list: &mut DrawList) {
        let size = self.base().get_size();
        let share_in_view = self.capacity() as f32 / self.len as f32;
        let length = (size.y * share_in_view).max(self.layout.shortest_thumb);
        let y = (size.y - length) * (self.top / self.last_top()) as f32;
        let color = self.ink.tone(Tone::Muted).with_alpha(THUMB_ALPHA);
        let x = size.x - self.layout.thumb_width;
        draw_list.pill(x, y.round(), self.layout.thumb_width, length.round(), color);
    }
}
