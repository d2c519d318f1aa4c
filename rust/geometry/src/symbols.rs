//! Cells of the badge sheet. Those below 8 are the digits 1 to 8.

pub const QUESTION: u8 = 8;
pub const CROSS: u8 = 9;
pub const ZERO: u8 = 10;
pub const BLANK: u8 = 15;
