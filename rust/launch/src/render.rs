//! How the command and the engine talk during `zappy_gui render`.
//!
//! The engine draws, and sends each frame down its standard output. The command writes the file.
//! So the engine never sees the output's path, and every write is checked in one place.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};

/// This opens the line of each [`Report`]. The engine may print other lines between them.
const REPORT_PREFIX: &str = "zappy-report ";

/// The frames that the engine is to draw before it quits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Render {
    /// What the frames show.
    pub subject: Subject,
    /// Where the camera looks.
    pub camera: RenderCamera,
    /// The width and height of each frame, in pixels.
    pub size: [u32; 2],
    /// The form in which the command wants each frame.
    pub encoding: Encoding,
}

/// Where the camera of a render looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RenderCamera {
    /// It shows the whole board.
    #[default]
    Overview,
    /// It goes to the rituals that matter, as in a presentation.
    Director,
    /// It follows the player who has this id.
    Player(u32),
    /// It rides with the player who has this id.
    Eyes(u32),
    /// It shows the map going on past its edges.
    Repeated,
    /// It shows the map folded into a torus.
    Torus,
}

/// The part of a game that is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// One frame.
    Picture {
        /// The line of the file, or the step of a grid game, after which it is taken. The default is the last.
        line: Option<u64>,
    },
    /// A stretch of the game as it plays.
    Video(Clip),
}

impl Subject {
    /// Returns the line of the file after which nothing is shown, if there is one.
    pub fn last_line(&self) -> Option<u64> {
        match *self {
            Self::Picture { line } => line,
            Self::Video(_) => None,
        }
    }
}

/// A stretch of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Where it starts, in seconds of game time.
    pub from: f64,
    /// Where it ends, in seconds of game time. The default is the game's end.
    pub to: Option<f64>,
    /// How fast it plays, where 1 is normal.
    pub speed: f64,
    /// How many stills from all over the clip come before its first frame.
    ///
    /// A GIF's colours are chosen from them, so that its frames need not wait in memory.
    pub samples: u32,
}

/// The form of one frame's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// A whole PNG file.
    Png,
    /// A whole JPEG file.
    Jpeg,
    /// Three bytes a pixel, row by row from the top.
    Rgb,
}

/// What the engine tells the command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// The file is damaged, or may not hold the moment that was asked for. This comes before any
    /// frame, so that the command can read the file itself and tell the user what is wrong.
    FileInDoubt,
    /// A frame follows this report's line.
    Frame {
        /// Its length.
        bytes: usize,
        /// How much of the work is done, from 0 to 1.
        progress: f32,
    },
    /// The render cannot go on, for the reason given.
    Failed(String),
    /// The last frame has been sent.
    Done,
}

impl Report {
    /// Sends this report as one line.
    pub fn send(&self, pipe: &mut impl Write) -> io::Result<()> {
        // The newline in front ends any line that the engine has left unfinished.
        writeln!(pipe, "\n{REPORT_PREFIX}{}", serde_json::to_string(self)?)?;
        pipe.flush()
    }

    /// Sends a frame after its report.
    pub fn send_frame(frame: &[u8], progress: f32, pipe: &mut impl Write) -> io::Result<()> {
        let bytes = frame.len();
        Self::Frame { bytes, progress }.send(pipe)?;
        pipe.write_all(frame)?;
        pipe.flush()
    }

    /// Waits for the next report, and puts the frame that comes with it in `frame`.
    ///
    /// Returns `None` once the engine has closed the pipe.
    pub fn receive(pipe: &mut impl BufRead, frame: &mut Vec<u8>) -> io::Result<Option<Self>> {
        for line in pipe.split(b'\n') {
            let line = line?;
            let Some(json) = line.strip_prefix(REPORT_PREFIX.as_bytes()) else {
                continue;
            };
            let report = serde_json::from_slice(json)?;
            if let Self::Frame { bytes, .. } = report {
                frame.resize(bytes, 0);
                pipe.read_exact(frame)?;
            }
            return Ok(Some(report));
        }
        Ok(None)
    }
}
