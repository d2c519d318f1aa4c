//! Badges: a symbol on a coloured shape. Both are cells of the sheet `assets/badges.svg`.

use glam::Vec3;

use crate::{Instance, TeamLook};

/// The shapes, which are the columns of the sheet's second row.
pub(crate) mod shape {
    pub const CIRCLE: u8 = 0;
    pub const SQUARE: u8 = 1;
    pub const DIAMOND: u8 = 2;
    /// How many shapes the sheet has, with those that have no name here.
    pub const COUNT: usize = 7;
}

// Symbols are numbered along the sheet's first row, which holds the digits 1 to 8, and then along
// its third.
const QUESTION_MARK_CELL: u8 = 8;
const CROSS_CELL: u8 = 9;
const ZERO_CELL: u8 = 10;
/// This lies past the sheet's right edge, where nothing is drawn.
const EMPTY_CELL: u8 = 16;

/// What is written on a badge.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbol {
    /// A digit from 0 to 8.
    Digit(u8),
    QuestionMark,
    Cross,
    Blank,
}

impl Symbol {
    #[inline]
    fn cell(self) -> u8 {
        match self {
            Self::Digit(0) => ZERO_CELL,
            Self::Digit(digit) => digit - 1,
            Self::QuestionMark => QUESTION_MARK_CELL,
            Self::Cross => CROSS_CELL,
            Self::Blank => EMPTY_CELL,
        }
    }
}

/// A symbol on a coloured shape. It faces the camera, and covers the badges added before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Badge {
    /// The point in the world on which its lower edge rests.
    pub foot: Vec3,
    /// Its width and height.
    pub size: f32,
    pub look: TeamLook,
    pub symbol: Symbol,
}

impl Badge {
    /// Returns the instance that `badge.gdshader` draws as this badge.
    #[inline]
    pub(super) fn instance(self) -> Instance {
        let symbol = f32::from(self.symbol.cell());
        let shape = f32::from(self.look.shape);
        // The ink is black or white, so one of its channels says which.
        let ink_brightness = self.look.ink().x;
        Instance::at(self.foot, self.size)
            .colored(self.look.color)
            .with_shader_data([symbol, shape, ink_brightness, 0.0])
    }
}
