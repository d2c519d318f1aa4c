//! The panels that are pictures: the chart, the timeline's bar and the minimap.
//!
//! Each is laid out here as a [`Graphic`], which is plain shapes and words. A front only paints it.
//! Lengths are in interface pixels, from the panel's top left corner.

mod chart;
mod minimap;
mod sizes;
mod timeline_bar;

use geometry::{Color, Rect, TeamLook, Vec2};

use crate::panels::Tone;
pub use chart::ChartLayout;
pub use minimap::Minimap;
pub use sizes::{ChartSizes, MinimapSizes, TimelineSizes};
pub use timeline_bar::{TimelineHint, TimelineTrack};

/// The columns and rows of `assets/badges.svg`.
pub const BADGE_CELLS: Vec2 = Vec2::new(8.0, 3.0);
/// The row of that sheet that holds the teams' shapes. The first is a disc.
const SHAPES_ROW: f32 = 1.0;

/// The theme's colours.
#[derive(Clone, Copy, Debug)]
pub struct InkColors {
    /// The colour of each [`Tone`], in the order of their declaration.
    pub tones: [Color; 6],
    /// The colour of rules, axes and empty bars.
    pub rule: Color,
    /// The colour of a panel's background.
    pub card: Color,
    /// The colour of the minimap's ground.
    pub map: Color,
}

impl InkColors {
    /// Asks for each colour of the theme's type `Ink` by its name.
    pub fn read(color: impl Fn(&str) -> Color) -> Self {
        Self {
            tones: ["normal", "muted", "accent", "good", "warning", "bad"].map(&color),
            rule: color("rule"),
            card: color("card"),
            map: color("map"),
        }
    }

    /// Returns the colour of a tone.
    pub fn tone(&self, tone: Tone) -> Color {
        self.tones[tone as usize]
    }
}

/// What one panel shows. The shapes are painted first, then the badges, and then the labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graphic {
    /// The shapes, from the bottom up.
    pub shapes: Vec<Shape>,
    /// The badges, from the bottom up.
    pub badges: Vec<Badge>,
    /// The words.
    pub labels: Vec<Label>,
}

/// An outline that is filled with one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// What is filled.
    pub outline: Outline,
    /// What it is filled with.
    pub color: Color,
}

/// The form of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A rectangle along the axes.
    Rect(Rect),
    /// A triangle.
    Triangle([Vec2; 3]),
    /// A straight line.
    Line {
        /// Its two ends.
        ends: [Vec2; 2],
        /// How thick it is.
        width: f32,
    },
}

/// A cell of `assets/badges.svg`, in a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Badge {
    /// Where its middle goes.
    pub center: Vec2,
    /// Its width and height.
    pub size: f32,
    /// Its column and row in the sheet.
    pub cell: Vec2,
    /// The colour that replaces the sheet's white.
    pub color: Color,
}

/// One line of small text, which is cut with an ellipsis if it does not fit its room.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The words, which are plain text and never markup.
    pub text: String,
    /// The colour of the words.
    pub tone: Tone,
    /// The middle of the left edge of its room.
    pub start: Vec2,
    /// The width of its room.
    pub width: f32,
    /// Where the words lie in that room.
    pub align: Align,
}

/// Where a [`Label`]'s words lie in their room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// They start at the left edge.
    Left,
    /// They are in the middle.
    Center,
    /// They end at the right edge.
    Right,
}

impl Graphic {
    fn fill(&mut self, outline: Outline, color: Color) {
        self.shapes.push(Shape { outline, color });
    }

    /// Adds a rectangle whose top left corner is at `x` and `y`.
    fn rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        let min = Vec2::new(x, y);
        let max = min + Vec2::new(width, height);
        self.fill(Outline::Rect(Rect { min, max }), color);
    }

    fn badge(&mut self, center: Vec2, size: f32, cell: Vec2, color: Color) {
        self.badges.push(Badge {
            center,
            size,
            cell,
            color,
        });
    }

    fn dot(&mut self, center: Vec2, size: f32, color: Color) {
        self.badge(center, size, Vec2::new(0.0, SHAPES_ROW), color);
    }

    /// Adds a team's shape in its colour.
    fn team(&mut self, center: Vec2, size: f32, look: TeamLook) {
        self.badge(center, size, team_cell(look), look.color);
    }
}

/// Returns the column and row of a team's shape in `assets/badges.svg`.
pub fn team_cell(look: TeamLook) -> Vec2 {
    Vec2::new(look.shape.into(), SHAPES_ROW)
}
