//! Turns any file of games into a recording for the visitors of a web page.

use std::io::{self, Write};
use std::path::Path;

use history::{GameSplitter, Record};
use overlay::GridGame;
use protocol::Message;
use world::WorldState;

use crate::audience::Audience;
use crate::entry::Entry;
use crate::log::BLANK;
use crate::recorder::{FrameWriter, Framing};
use crate::{Channel, FileError, GridPart, Header, Log, OpenedFile, read_grid_parts};

/// What a recording that was made from a plain log has in place of a server's address.
const UNKNOWN_SERVER: &str = "unknown";

/// How much work goes into compressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Somebody is waiting for the result.
    Quick,
    /// The result is kept. It is about a fifth smaller than a `.zappy` file.
    Thorough,
}

/// What was learnt of a file by repacking it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repacked {
    /// How many games it holds.
    pub games: usize,
    /// Which of its lines are missing or in doubt. The new recording no longer shows that.
    pub note: Option<String>,
}

impl Effort {
    fn framing(self, audience: Audience) -> Framing {
        let (full_frame_bytes, level) = match self {
            Self::Quick => (256 << 10, 3),
            Self::Thorough => (1 << 20, 7),
        };
        Framing {
            full_frame_bytes,
            full_level: level,
            early_level: level,
            audience,
        }
    }
}

impl OpenedFile {
    /// Writes what `audience` may read of the file's games to `out`, one whole frame in each `write_all`.
    ///
    /// Every line keeps its number and its time. What a plain log holds before a game or after a win,
    /// such as a shell's prompts, becomes blank lines. A grid game takes its images along, from
    /// the folder of `file`, which is the path that it was opened by.
    pub fn repack(
        self,
        file: &Path,
        effort: Effort,
        audience: Audience,
        out: impl Write,
    ) -> Result<Repacked, FileError> {
        let frames = FrameWriter::new(out, &self.header_to_write(), effort.framing(audience))?;
        let writer = RecordWriter {
            frames,
            error: None,
        };
        match self {
            Self::Zappy(mut log) => repack_log(&mut log, writer),
            Self::Grid(game) => repack_grid_game(*game, file, writer),
            Self::GridRecording(mut log) => repack_grid_recording(&mut log, writer),
        }
    }

    /// Returns the file's own header, or a new one if it has none.
    fn header_to_write(&self) -> Header {
        match self {
            Self::Zappy(log) => log
                .header()
                .cloned()
                .unwrap_or_else(|| Header::now(UNKNOWN_SERVER)),
            Self::Grid(_) => Header::of_grid_game(),
            Self::GridRecording(log) => log.header().cloned().unwrap_or_else(Header::of_grid_game),
        }
    }
}

fn repack_grid_game(
    game: GridGame,
    file: &Path,
    mut writer: RecordWriter<impl Write>,
) -> Result<Repacked, FileError> {
    read_grid_parts(game, file, |part| {
        match part {
            GridPart::Setup(setup) => writer.add(Record::GridSetup {
                line: &setup.to_json(),
                millis: writer.frames.latest_millis(),
            }),
            GridPart::Step { step, millis } => writer.add(Record::GridStep {
                line: &step.to_json(),
                millis,
            }),
        }
        writer.error.is_none()
    })?;
    writer.finish()?;
    Ok(Repacked {
        games: 1,
        note: None,
    })
}

fn repack_grid_recording(
    log: &mut Log,
    mut writer: RecordWriter<impl Write>,
) -> Result<Repacked, FileError> {
    while log.read_some(|record| writer.add(record))? {
        writer.check()?;
    }
    writer.finish()?;
    Ok(Repacked {
        games: 1,
        note: log.note(),
    })
}

fn repack_log(log: &mut Log, mut writer: RecordWriter<impl Write>) -> Result<Repacked, FileError> {
    // The games are followed to count them, and to refuse a file that a page could not show.
    let mut games = GameSplitter::new(|_| WorldState::default());
    let is_plain_log = log.header().is_none();
    let mut shell_lines = ShellLines::default();
    let mut has_map = false;

    loop {
        let has_more = log.read_some(|record| {
            if is_plain_log && shell_lines.is_one(record, &games.current) {
                writer.add(BLANK);
            } else {
                writer.add(record);
            }
            games.push(record, &mut (), |_, ended| {
                has_map |= ended.size().is_some();
            });
        })?;
        writer.check()?;
        if !log.goes_on(has_more, games.has_seen_a_game())? {
            break;
        }
    }

    let last_game = &games.current;
    if !has_map && last_game.size().is_none() {
        return Err(match last_game.exceeded() {
            Some(limit) => FileError::TooLarge(limit),
            None => FileError::no_map(),
        });
    }
    writer.finish()?;
    Ok(Repacked {
        // A greeting with nothing after it is no game.
        games: games.start.number - usize::from(!last_game.has_game()),
        note: log.note(),
    })
}

/// Tells a shell's lines in a plain log from the server's. The shell's are nobody else's business.
#[derive(Default)]
struct ShellLines {
    /// Whether a server has greeted, and its game has not been won yet.
    is_greeted: bool,
}

impl ShellLines {
    /// Returns whether a record is no message, and comes before a game or after its win.
    fn is_one(&mut self, record: Record<'_>, world: &WorldState) -> bool {
        let Record::Received { line, .. } = record else {
            return false;
        };
        // The text of a recording may have been pasted into the log, with its transcripts.
        if Entry::parse(line).is_some_and(|entry| entry.mark == Channel::Overheard as u8) {
            return true;
        }
        if world.winner().is_some() {
            self.is_greeted = false;
        } else if self.is_greeted || world.has_game() {
            return false;
        }
        let Ok(parsed) = protocol::parse(line) else {
            return true;
        };
        self.is_greeted = parsed.message == Message::Greeting;
        false
    }
}

/// Writes records as the lines of a recording. After an error it writes no more, and keeps the error.
struct RecordWriter<W> {
    frames: FrameWriter<W>,
    error: Option<io::Error>,
}

impl<W: Write> RecordWriter<W> {
    fn add(&mut self, record: Record<'_>) {
        match record {
            Record::Received { line, millis } => self.write(millis, Channel::Received, line),
            Record::Sent { line, millis } => self.write(Some(millis), Channel::Sent, line),
            Record::Drawn { line, millis } => self.write(Some(millis), Channel::Drawn, line),
            Record::Overheard { line, millis } => {
                self.write(Some(millis), Channel::Overheard, line);
            }
            Record::GridSetup { line, millis } => self.write_long(millis, Channel::GridSetup, line),
            Record::GridStep { line, millis } => self.write_long(millis, Channel::GridStep, line),
            Record::Ended(ending) => {
                let millis = self.frames.latest_millis();
                self.write(Some(millis), Channel::Ended, ending.to_string().as_bytes());
            }
        }
    }

    /// Fails if any write since the last check has.
    fn check(&mut self) -> io::Result<()> {
        match self.error.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    fn finish(mut self) -> io::Result<()> {
        self.check()?;
        self.frames.finish()
    }

    fn write_long(&mut self, millis: u64, channel: Channel, text: &[u8]) {
        channel.cut_into_lines(text, |channel, line| {
            self.write(Some(millis), channel, line);
        });
    }

    fn write(&mut self, millis: Option<u64>, channel: Channel, line: &[u8]) {
        if self.error.is_none() {
            self.error = self.frames.add(millis, channel, line).err();
        }
    }
}
