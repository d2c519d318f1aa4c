//! What the user does in a live grid game, as its program is told.

use serde::{Serialize, Serializer};

use crate::Id;

/// One thing that the user has done. Its `Serialize` is the line that a program gets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Input {
    /// A button of the mouse was pressed and let go on one spot.
    Click {
        /// Which button it was.
        button: Button,
        /// The column and the row of the tile, which may lie off the board.
        tile: [i32; 2],
        /// The exact spot, in tiles.
        position: [f32; 2],
        /// The top renderable there.
        id: Option<Id>,
        /// The keys that were held.
        modifiers: Modifiers,
    },
    /// A key went down or came up.
    Key(KeyStroke),
    /// The viewer is closing, or is leaving the game.
    Exit,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    /// The left one.
    Left,
    /// The wheel.
    Middle,
    /// The right one.
    Right,
}

/// A key going down or coming up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct KeyStroke {
    /// Which way it moved.
    pub action: KeyAction,
    /// Its name in lower case, such as `a`, `space` or `left`.
    pub key: String,
    /// The other keys that were held.
    pub modifiers: Modifiers,
}

/// Which way a key moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyAction {
    /// It went down.
    Press,
    /// It came up.
    Release,
}

/// Which of the keys that modify others are held. It is written as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub ctrl: bool,
    /// Alt, or Option on a Mac.
    pub alt: bool,
    /// The Windows key, or Command on a Mac.
    pub meta: bool,
}

impl Serialize for Modifiers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut names = Vec::new();
        if self.shift {
            names.push("shift");
        }
        if self.ctrl {
            names.push("ctrl");
        }
        if self.alt {
            names.push("alt");
        }
        if self.meta {
            names.push("meta");
        }
        names.serialize(serializer)
    }
}

bitflags::bitflags! {
    /// The kinds of input that a program has asked for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct InputKinds: u8 {
        /// Clicks on the board.
        const CLICK = 1;
        /// Presses and releases of keys.
        const KEY = 1 << 1;
        /// The closing of the viewer.
        const EXIT = 1 << 2;
    }
}

impl Input {
    /// Returns the kind that a program must have asked for to be told of this.
    pub fn kind(&self) -> InputKinds {
        match self {
            Self::Click { .. } => InputKinds::CLICK,
            Self::Key(_) => InputKinds::KEY,
            Self::Exit => InputKinds::EXIT,
        }
    }
}
