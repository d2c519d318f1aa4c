//! The rows that every list in the interface is made of.

use geometry::TeamLook;
use words::tr;
use world::Resource;

use crate::Command;

/// About how many characters fit across the side panel.
const COLUMNS: usize = 44;
/// The width in pixels of a time such as `59:59.9`.
pub(super) const TIME_WIDTH: f32 = 54.0;

/// The width in pixels of the name in a row that states a fact.
const FACT_NAME_WIDTH: f32 = 92.0;

/// What a text means to the reader. The theme has a colour for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Ordinary text.
    #[default]
    Normal,
    /// Text that matters less, such as a label or a time.
    Muted,
    /// Text that leads somewhere when clicked.
    Link,
    /// A success.
    Good,
    /// Something that may need attention.
    Warning,
    /// A failure.
    Bad,
}

/// A small picture before a cell's text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    /// A team's shape, in its colour.
    Team(TeamLook),
    /// A resource's model.
    Resource(Resource),
}

/// One column's part of a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    /// The words, which are plain text and never markup.
    pub text: String,
    /// The colour of the words.
    pub tone: Tone,
    /// The picture before the words.
    pub icon: Option<Icon>,
    /// The width in pixels. Cells without one share the rest of the row.
    pub width: Option<f32>,
    /// Whether the words end at the right edge.
    pub right: bool,
}

impl Cell {
    /// Makes a cell of ordinary text.
    pub fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    /// Makes a cell for a figure, which lines up on the right.
    pub fn figure(text: impl ToString, width: f32) -> Self {
        Self {
            width: Some(width),
            right: true,
            ..Self::new(text)
        }
    }

    /// Makes a cell that says that the stream has not told a value.
    pub fn unknown() -> Self {
        Self::new(tr!("value-unknown")).toned(Tone::Muted)
    }

    /// Makes a cell for a value that the stream may not have told.
    pub fn or_unknown(value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => Self::new(value),
            None => Self::unknown(),
        }
    }

    /// Gives the cell a tone.
    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Gives the cell an icon.
    pub fn with(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// Gives the cell a width of its own, in pixels.
    pub fn wide(self, width: f32) -> Self {
        Self {
            width: Some(width),
            ..self
        }
    }
}

/// How a whole row looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowStyle {
    /// An ordinary row.
    #[default]
    Plain,
    /// A panel's title, in large type.
    Title,
    /// The start of a section, in small type over a rule.
    Heading,
    /// A highlighted row, such as the one at the playhead.
    Current,
    /// A faded row, which lies after the playhead.
    Future,
}

/// One line of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// The cells, from left to right.
    pub cells: Vec<Cell>,
    /// How the row looks.
    pub style: RowStyle,
    /// What a click or Enter does.
    pub command: Option<Command>,
    /// The whole text, where the cells hold only its start.
    pub whole: Option<String>,
}

impl Row {
    /// Makes an ordinary row.
    pub fn new(cells: impl Into<Vec<Cell>>) -> Self {
        Self {
            cells: cells.into(),
            ..Self::default()
        }
    }

    /// Makes a row of one text, in a tone.
    pub fn text_in(text: impl ToString, tone: Tone) -> Self {
        Self::new([Cell::new(text).toned(tone)])
    }

    /// Makes a panel's title.
    pub fn title(text: impl ToString) -> Self {
        Self::new([Cell::new(text)]).styled(RowStyle::Title)
    }

    /// Makes the row that starts a section.
    pub fn heading(text: &str) -> Self {
        Self::new([Cell::new(text)]).styled(RowStyle::Heading)
    }

    /// Makes a row of a name and its value.
    pub fn fact(name: &str, value: Cell) -> Self {
        Self::new([
            Cell::new(name).toned(Tone::Muted).wide(FACT_NAME_WIDTH),
            value,
        ])
    }

    /// Makes a row that sends a command when clicked, and looks like it.
    pub fn link(text: &str, command: Command) -> Self {
        Self::new([Cell::new(text).toned(Tone::Link)]).on_click(command)
    }

    /// Wraps a text into as many rows as the side panel needs for it.
    pub fn paragraph(text: &str, tone: Tone) -> Vec<Self> {
        let row = |line| Self {
            whole: Some(text.to_owned()),
            ..Self::new([Cell::new(line).toned(tone)])
        };
        textwrap::wrap(text, COLUMNS).into_iter().map(row).collect()
    }

    /// Gives the row a style.
    pub fn styled(self, style: RowStyle) -> Self {
        Self { style, ..self }
    }

    /// Makes a click on the row send a command.
    pub fn on_click(self, command: Command) -> Self {
        Self {
            command: Some(command),
            ..self
        }
    }

    /// Gives the row's whole text, for the clipboard and the tooltip.
    pub fn text(&self) -> String {
        if let Some(whole) = &self.whole {
            return whole.clone();
        }
        let texts = self.cells.iter().map(|cell| cell.text.as_str());
        let filled: Vec<&str> = texts.filter(|text| !text.is_empty()).collect();
        filled.join("  ")
    }
}

/// A list that may be long: only the rows on screen are ever built.
pub struct Listing<'a> {
    /// How many rows the list has.
    pub len: usize,
    /// The row to keep in view.
    pub current: Option<usize>,
    /// Builds the row at an index below `len`.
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
