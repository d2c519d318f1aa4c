//! Keeps the lines that may turn out to have opened the next game.

use world::WorldState;

/// The lines since a repeated `msz`, while it is not known which game they belong to.
#[derive(Debug, Default)]
pub(crate) struct KeptOpening {
    /// The lines, each ended by a newline.
    text: Vec<u8>,
    /// The number of the first of them, in the game under way.
    first_line: Option<u32>,
}

impl KeptOpening {
    /// Keeps a line that `world` has just been given, if it may be part of an opening.
    #[inline]
    pub fn note(&mut self, line: &[u8], world: &WorldState) {
        let first_line = world.possible_opening();
        if first_line != self.first_line {
            self.first_line = first_line;
            self.text.clear();
        }
        if first_line.is_some() {
            self.text.extend_from_slice(line);
            self.text.push(b'\n');
        }
    }

    /// Returns the lines that are kept, without their newlines.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.text.split_inclusive(|byte| *byte == b'\n');
        lines.map(|line| &line[..line.len() - 1])
    }
}
