//! The lines of a recording after its header. Each is a time, a mark and a text.

/// The mark of the line with which each frame opens. Its text is a [`Checkpoint`].
pub(crate) const CHECKPOINT_MARK: u8 = b'#';

/// A longer text is cut into several lines, so that frames and lines stay small.
const LONGEST_PIECE_BYTES: usize = 1 << 20;

/// What a line of a recording holds. Each value is the mark that stands for it in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Channel {
    /// A line from the server.
    Received = b'<',
    /// A request to the server.
    Sent = b'>',
    /// An overlay's step.
    Drawn = b'+',
    /// What passed on a bot's connection, or what its program printed.
    Overheard = b'b',
    /// A grid game's config, images or result.
    GridSetup = b'=',
    /// A grid game's step.
    GridStep = b'*',
    /// A piece of a long text, which goes on in the next line. Its last piece has its true mark.
    Continued = b'&',
    /// How the game ended, by the name of a [`world::Ending`].
    Ended = b'!',
}

impl Channel {
    /// Returns whether line numbers and checkpoints count the lines of this channel.
    #[inline]
    pub(crate) fn is_counted(self) -> bool {
        matches!(self, Self::Received | Self::GridStep)
    }

    /// Cuts a text of this channel into the lines that hold it, and hands on each with its channel.
    pub fn cut_into_lines(self, mut text: &[u8], mut on_line: impl FnMut(Self, &[u8])) {
        while text.len() > LONGEST_PIECE_BYTES {
            let (piece, rest) = text.split_at(LONGEST_PIECE_BYTES);
            on_line(Self::Continued, piece);
            text = rest;
        }
        on_line(self, text);
    }
}

/// One line of a recording, taken apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub millis: u64,
    pub mark: u8,
    pub text: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Takes apart a line that is given without its newline.
    #[inline]
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let mut millis = 0u64;
        let mut rest = line;
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            let digit = u64::from(digit - b'0');
            millis = millis.saturating_mul(10).saturating_add(digit);
            rest = tail;
        }
        match *rest {
            [b' ', mark, b' ', ref text @ ..] => Some(Self { millis, mark, text }),
            // An editor may have taken the space from the end of the line.
            [b' ', mark] => Some(Self {
                millis,
                mark,
                text: &[],
            }),
            _ => None,
        }
    }
}

/// What a reader needs in order to go on from a frame when the frames before it are damaged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checkpoint {
    /// How many lines from the server, or steps of a grid game, come before the frame.
    pub lines_before: u64,
    /// The server's `msz` line, without which no other line can be shown. It is empty until then.
    pub map_line: String,
}

impl Checkpoint {
    /// Reads a checkpoint from a line. Returns `None` for a line of any other kind.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let entry = Entry::parse(line)?;
        if entry.mark != CHECKPOINT_MARK {
            return None;
        }
        let text = str::from_utf8(entry.text).ok()?.trim();
        let (count, map_line) = text.split_once(' ').unwrap_or((text, ""));
        Some(Self {
            lines_before: count.parse().ok()?,
            map_line: map_line.to_owned(),
        })
    }

    /// Returns the checkpoint as a line, with its newline.
    pub fn line(&self, millis: u64) -> String {
        let mark = char::from(CHECKPOINT_MARK);
        let text = format!("{} {}", self.lines_before, self.map_line);
        format!("{millis} {mark} {}\n", text.trim_end())
    }
}
