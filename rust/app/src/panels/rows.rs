//! The rows that every list in the interface is made of.

use geometry::TeamLook;
use world::Resource;

use crate::Command;

/// About how many characters fit across the side panel.
const COLUMNS: usize = 44;
/// Room for `59:59.9`.
pub(super) const TIME_WIDTH: f32 = 54.0;

/// Each is a colour of the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Normal,
    Muted,
    Link,
    Good,
    Warning,
    Bad,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Team(TeamLook),
    Resource(Resource),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    /// Plain text, never markup.
    pub text: String,
    pub tone: Tone,
    pub icon: Option<Icon>,
    /// In pixels. Cells without one share the rest.
    pub width: Option<f32>,
    pub right: bool,
}

impl Cell {
    pub fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    /// Figures line up on the right.
    pub fn figure(text: impl ToString, width: f32) -> Self {
        Self {
            width: Some(width),
            right: true,
            ..Self::new(text)
        }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn with(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    pub fn wide(self, width: f32) -> Self {
        Self {
            width: Some(width),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowStyle {
    #[default]
    Plain,
    Title,
    Heading,
    Current,
    /// It lies after the playhead.
    Future,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub style: RowStyle,
    /// What a click or Enter does.
    pub command: Option<Command>,
    /// The whole text, where the cells hold only its start.
    pub whole: Option<String>,
}

impl Row {
    pub fn new(cells: impl Into<Vec<Cell>>) -> Self {
        Self {
            cells: cells.into(),
            ..Self::default()
        }
    }

    pub fn heading(text: &str) -> Self {
        Self::new([Cell::new(text)]).styled(RowStyle::Heading)
    }

    /// A name and its value.
    pub fn fact(name: &str, value: Cell) -> Self {
        Self::new([Cell::new(name).toned(Tone::Muted).wide(92.0), value])
    }

    pub fn link(text: &str, command: Command) -> Self {
        Self::new([Cell::new(text).toned(Tone::Link)]).on_click(command)
    }

    pub fn paragraph(text: &str, tone: Tone) -> Vec<Self> {
        let row = |line| Self {
            whole: Some(text.to_owned()),
            ..Self::new([Cell::new(line).toned(tone)])
        };
        textwrap::wrap(text, COLUMNS).into_iter().map(row).collect()
    }

    pub fn styled(self, style: RowStyle) -> Self {
        Self { style, ..self }
    }

    pub fn on_click(self, command: Command) -> Self {
        Self {
            command: Some(command),
            ..self
        }
    }

    /// For the clipboard and the tooltip.
    pub fn text(&self) -> String {
        let cells = || {
            self.cells
                .iter()
                .map(|cell| cell.text.as_str())
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join("  ")
        };
        self.whole.clone().unwrap_or_else(cells)
    }
}

/// A list that may be long: only the rows on screen are ever built.
pub struct Listing<'a> {
    pub len: usize,
    /// The row to keep in view.
    pub current: Option<usize>,
    pub row: Box<dyn FnMut(usize) -> Row + 'a>,
}

impl From<Vec<Row>> for Listing<'_> {
    fn from(rows: Vec<Row>) -> Self {
        Self {
            len: rows.len(),
            current: None,
            row: Box::new(move |index| rows[index].clone()),
        }
    }
}

/// What the stream has not told is said to be unknown.
pub(super) fn or_unknown(value: Option<impl ToString>) -> Cell {
    value.map_or_else(|| Cell::new("unknown").toned(Tone::Muted), Cell::new)
}
