//! The list that every panel of rows is shown in.

use std::ops::Range;

use app::Command;
use app::panels::{Cell, Icon, Listing, Row, RowStyle};
use web_sys::{Event, HtmlElement};

use super::{icons, tone_class};
use crate::commands;
use crate::dom::{self, Node, View};

/// A list of up to this many rows is in the document whole, for screen readers and for searching.
const MOST_WHOLE_ROWS: usize = 100;
/// A longer list has this many rows ready on each side of those in view.
const SPARE_ROWS: usize = 8;
/// Browsers cannot scroll much further than this, so a longer list passes several rows in a pixel.
const TALLEST_PIXELS: f64 = 8_000_000.0;
/// A cell with more bytes than this may be cut short, so its row gets a tooltip.
const LONG_CELL_BYTES: usize = 24;

/// A list of any length, which the browser scrolls.
pub struct RowList {
    scroller: HtmlElement,
    /// An element as tall as all the rows together.
    spacer: HtmlElement,
    /// The rows that exist, which are moved to where the list is scrolled to.
    rows: HtmlElement,
    view: View,
    /// The row that the list keeps in view, such as the log's row at the playhead.
    current: Option<usize>,
}

/// How a list's rows lie along its scroll bar.
struct Measures {
    len: usize,
    row_height: f64,
    /// How many rows there is room for.
    capacity: f64,
}

impl RowList {
    /// Takes over the empty element that has an id.
    pub fn new(id: &str) -> Self {
        let scroller = dom::by_id(id);
        let spacer: HtmlElement = dom::create("div");
        let rows: HtmlElement = dom::create("div");
        dom::set_attribute(&rows, "role", "list");
        dom::append(&spacer, &rows);
        dom::append(&scroller, &spacer);
        dom::listen(&scroller, "scroll", |_: &Event| {
            commands::send(Command::Refresh);
        });
        Self {
            scroller,
            spacer,
            view: View::new(&rows),
            rows,
            current: None,
        }
    }

    /// Fills the list. It follows the current row unless the user has scrolled away from it.
    pub fn show(&mut self, listing: Listing<'_>) {
        let measures = self.measure(listing.len);
        let was_following = self
            .current
            .is_none_or(|row| self.is_in_view(row, &measures));
        if let Some(current) = listing.current
            && was_following
            && !self.is_in_view(current, &measures)
        {
            self.scroll_to(current as f64 + 1.0 - measures.capacity, &measures);
        }
        self.fill(listing, &measures);
    }

    /// Fills the list, and brings the current row into view wherever the user has scrolled to.
    pub fn jump_to_current(&mut self, listing: Listing<'_>) {
        let measures = self.measure(listing.len);
        if let Some(current) = listing.current
            && !self.is_in_view(current, &measures)
        {
            // After a jump, what follows the row matters too.
            self.scroll_to(current as f64 - measures.capacity * 2.0 / 3.0, &measures);
        }
        self.fill(listing, &measures);
    }

    /// Goes back to the first row, for a list that is about to show something else.
    pub fn scroll_to_top(&mut self) {
        self.scroller.set_scroll_top(0);
        self.current = None;
    }

    /// Makes the spacer as tall as a list of some length, and measures that list.
    fn measure(&self, len: usize) -> Measures {
        // The styles give a row's height as the list's own height of a line.
        let style = dom::window()
            .get_computed_style(&self.scroller)
            .ok()
            .flatten();
        let line_height = style.and_then(|style| style.get_property_value("line-height").ok());
        let row_height = js_sys::parse_float(&line_height.unwrap_or_default()).max(1.0);
        let height = (len as f64 * row_height).min(TALLEST_PIXELS);
        dom::set_style(&self.spacer, "height", &format!("{height}px"));
        Measures {
            len,
            row_height,
            capacity: f64::from(self.scroller.client_height()) / row_height,
        }
    }

    /// Returns how many rows are scrolled out of view at the top.
    fn top(&self, measures: &Measures) -> f64 {
        f64::from(self.scroller.scroll_top()) / measures.pixels_per_row()
    }

    fn is_in_view(&self, row: usize, measures: &Measures) -> bool {
        // Scrolling goes by whole pixels, so a row counts as in view if its middle is.
        let top = self.top(measures);
        (top..top + measures.capacity).contains(&(row as f64 + 0.5))
    }

    fn scroll_to(&self, top: f64, measures: &Measures) {
        self.scroller
            .set_scroll_top((top * measures.pixels_per_row()).ceil() as i32);
    }

    fn fill(&mut self, mut listing: Listing<'_>, measures: &Measures) {
        self.current = listing.current;
        let top = self.top(measures);
        let range = measures.rows_to_build(top);
        let offset = f64::from(self.scroller.scroll_top())
            + (range.start as f64 - top) * measures.row_height;
        dom::set_style(&self.rows, "top", &format!("{offset:.0}px"));
        self.view
            .show(range.map(|index| row_node((listing.row)(index))).collect());
    }
}

impl Measures {
    /// Returns how far the list must be scrolled to pass one row.
    fn pixels_per_row(&self) -> f64 {
        if self.len as f64 * self.row_height <= TALLEST_PIXELS {
            return self.row_height;
        }
        (TALLEST_PIXELS - self.capacity * self.row_height) / (self.len as f64 - self.capacity)
    }

    fn rows_to_build(&self, top: f64) -> Range<usize> {
        if self.len <= MOST_WHOLE_ROWS {
            return 0..self.len;
        }
        let first = (top as usize).saturating_sub(SPARE_ROWS);
        let end = (top + self.capacity) as usize + SPARE_ROWS;
        first..end.min(self.len)
    }
}

fn row_node(row: Row) -> Node {
    let class = match row.style {
        RowStyle::Plain => "row",
        RowStyle::Title => "row title",
        RowStyle::Heading => "row heading",
        RowStyle::Current => "row current",
        RowStyle::Future => "row future",
    };
    let mut node = Node::new("div")
        .class(class)
        .with("role", "listitem")
        .on_right_click(Command::Copy(row.text()))
        .children(row.cells.iter().map(cell_node));
    if row.whole.is_some()
        || row
            .cells
            .iter()
            .any(|cell| cell.text.len() > LONG_CELL_BYTES)
    {
        node = node.with("title", row.text());
    }
    match row.command {
        Some(command) => node.on_click(command),
        None => node,
    }
}

fn cell_node(cell: &Cell) -> Node {
    let mut parts = Vec::new();
    match cell.icon {
        Some(Icon::Team(look)) => parts.push(icons::team(look)),
        Some(Icon::Resource(resource)) => parts.push(icons::resource(resource)),
        None => {}
    }
    parts.push(Node::new("span").text(&cell.text));

    let side = if cell.right { "right" } else { "left" };
    let node = Node::new("span")
        .class(format!("cell {side} {}", tone_class(cell.tone)))
        .children(parts);
    match cell.width {
        Some(width) => node.with("style", format!("flex:0 0 {width}px")),
        None => node,
    }
}
