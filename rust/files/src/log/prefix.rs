//! What a logger writes before each line, such as `[14:02:11.120] INFO received: `.

use protocol::Parsed;

/// How far into a line a message is looked for.
const MAX_PREFIX_BYTES: usize = 256;

/// The words of a prefix that may change from line to line: log levels, and the words of a date.
const CHANGING_WORDS: [&str; 43] = [
    "trace", "debug", "verbose", "info", "notice", "log", "success", "warn", "warning", "error",
    "trc", "dbg", "inf", "wrn", "err", "t", "d", "v", "i", "n", "w", "e", "am", "pm", "jan", "feb",
    "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mon", "tue", "wed",
    "thu", "fri", "sat", "sun",
];

/// The marks that a logger may put around a message, as each opens and closes.
const QUOTES: [(u8, u8); 5] = [
    (b'"', b'"'),
    (b'\'', b'\''),
    (b'`', b'`'),
    (b'[', b']'),
    (b'(', b')'),
];

/// A message somewhere in a line.
pub(super) struct FoundMessage<'a> {
    /// All of the line before the message.
    pub before: &'a [u8],
    pub parsed: Parsed<'a>,
}

/// Finds the first message in a line. It never looks into a bot's words.
pub(super) fn find_message(line: &[u8]) -> Option<FoundMessage<'_>> {
    let line = line.trim_ascii_end();
    for place in 0..line.len().min(MAX_PREFIX_BYTES) {
        let (before, rest) = line.split_at(place);
        let is_in_a_word = before.last().is_some_and(u8::is_ascii_alphanumeric);
        if is_in_a_word || !rest[0].is_ascii_alphabetic() {
            continue;
        }
        if let Ok(parsed) = protocol::parse(unquote(before, rest)) {
            return Some(FoundMessage { before, parsed });
        }
        if opens_words_of_a_bot(rest) {
            return None;
        }
    }
    None
}

/// A broadcast reads `Broadcast TEXT` to the server, `message 3, TEXT` to bots and `pbc` to observers.
fn opens_words_of_a_bot(text: &[u8]) -> bool {
    let is_heard = matches!(text.strip_prefix(b"message "), Some([b'0'..=b'8', ..]));
    is_heard || text.starts_with(b"pbc") || text.starts_with(b"Broadcast")
}

/// Takes the closing quote from a message, if its prefix ends in the opening one.
fn unquote<'a>(prefix: &[u8], text: &'a [u8]) -> &'a [u8] {
    for (opening, closing) in QUOTES {
        if prefix.last() == Some(&opening)
            && let Some(inner) = text.strip_suffix(&[closing])
        {
            // Such a logger may spell out the newline as well.
            return inner.strip_suffix(br"\n").unwrap_or(inner);
        }
    }
    text
}

/// The form of a log's prefix: its words and marks, with any numbers in the places of its numbers.
#[derive(Debug)]
pub(super) struct Prefix {
    parts: Vec<Part>,
    /// The prefix of the latest line that had one of this form.
    latest: Vec<u8>,
}

/// A number, a word or a mark. The spaces between them do not count, since loggers pad with them.
#[derive(Debug)]
enum Part {
    /// Letters and digits with at least one digit, such as `11.120Z` or `7f3a`.
    Number,
    /// One of [`CHANGING_WORDS`].
    ChangingWord(Vec<u8>),
    /// Any other word, or a mark.
    Fixed(Vec<u8>),
}

impl Prefix {
    /// Returns the form of one line's prefix.
    pub fn like(example: &[u8]) -> Self {
        let mut parts = Vec::new();
        let mut rest = example;
        while let Some(text) = take_part(&mut rest) {
            parts.push(Part::like(text));
        }
        Self {
            parts,
            latest: example.trim_ascii_end().to_vec(),
        }
    }

    /// Returns the text of the latest prefix of this form. At first, that is the example's.
    pub fn latest(&self) -> &[u8] {
        &self.latest
    }

    /// Returns what follows the prefix, if the line opens with a prefix of this form.
    pub fn strip_from<'a>(&mut self, line: &'a [u8]) -> Option<&'a [u8]> {
        // Lines that arrive together have the very same prefix.
        if let Some([b' ', rest @ ..]) = line.strip_prefix(self.latest.as_slice()) {
            return Some(unquote(&self.latest, rest.trim_ascii_start()));
        }

        let mut rest = line;
        for part in &self.parts {
            if !part.accepts(take_part(&mut rest)?) {
                return None;
            }
        }
        self.latest.clear();
        self.latest
            .extend_from_slice(&line[..line.len() - rest.len()]);
        Some(unquote(&self.latest, rest.trim_ascii_start()))
    }
}

impl Part {
    fn like(text: &[u8]) -> Self {
        if has_digit(text) {
            Self::Number
        } else if is_changing_word(text) {
            Self::ChangingWord(text.to_vec())
        } else {
            Self::Fixed(text.to_vec())
        }
    }

    fn accepts(&self, text: &[u8]) -> bool {
        match self {
            Self::Number => has_digit(text),
            Self::ChangingWord(usual) => text == usual || is_changing_word(text),
            Self::Fixed(fixed) => text == fixed,
        }
    }
}

/// Takes the text of the next [`Part`] from the front of `rest`.
fn take_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let text = rest.trim_ascii_start();
    let mut length = 1;
    if text.first()?.is_ascii_alphanumeric() {
        while goes_on_at(text, length) {
            length += 1;
        }
    }
    *rest = &text[length..];
    Some(&text[..length])
}

/// A fraction belongs to its number, because some loggers leave it out when it is zero.
fn goes_on_at(text: &[u8], place: usize) -> bool {
    match text[place - 1..] {
        [b'0'..=b'9', b'.' | b',', b'0'..=b'9', ..] => true,
        [_, next, ..] => next.is_ascii_alphanumeric(),
        _ => false,
    }
}

fn has_digit(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

fn is_changing_word(text: &[u8]) -> bool {
    let is_same = |word: &&str| text.eq_ignore_ascii_case(word.as_bytes());
    CHANGING_WORDS.iter().any(is_same)
}
