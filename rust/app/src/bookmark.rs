//! A moment of a game with what is selected in it, as a short text for a page's address.

use std::fmt;

use history::{EntryKind, History, Index, Mode, RefusalId, Transport};
use transcript::BotId;
use world::{Life, PlayerId, Position, RitualId};

use crate::{App, Command, Selection, ShownGame};

/// How many events of one line are searched for its broadcast.
const MOST_EVENTS_IN_LINE: usize = 16;

/// A text such as `line=4812&player=3`. Lines are numbered as in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    /// Which of a file's games is meant, counted from 1.
    pub game: Option<usize>,
    /// The line that the playhead is just after, or the step of a grid game. Live has none.
    line: Option<u64>,
    subject: Option<Subject>,
}

/// What is selected, by the names that the user sees.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Player(PlayerId),
    Tile(Position),
    Ritual(RitualId),
    /// The broadcast on this line of the file.
    Broadcast(u64),
    Refusal(RefusalId),
    Bot(BotId),
}

impl Bookmark {
    /// Returns the bookmark of what an app shows.
    pub fn of(app: &App) -> Self {
        let Some(game) = app.game() else {
            return Self::default();
        };
        let start = game.history().start;
        let mut bookmark = Self {
            subject: subject_of(game),
            ..Self::default()
        };
        if app
            .control(&Command::StepGame(history::Direction::Back))
            .visible
        {
            bookmark.game = Some(start.number);
        }
        if game.playback.playhead().mode == Mode::Live {
            return bookmark;
        }
        bookmark.line = Some(match game.history().board {
            Some(_) => game.playback.steps().into(),
            None => start.lines_before + u64::from(game.playback.now().line),
        });
        bookmark
    }

    /// Reads a bookmark's text. People edit addresses, so what is not understood is passed over.
    pub fn parse(text: &str) -> Self {
        let mut bookmark = Self::default();
        for field in text.split('&') {
            let Some((key, value)) = field.split_once('=') else {
                continue;
            };
            match key {
                "game" => bookmark.game = value.parse().ok(),
                "line" => bookmark.line = value.parse().ok(),
                _ => bookmark.subject = parse_subject(key, value).or(bookmark.subject),
            }
        }
        bookmark
    }

    /// Returns the commands that bring a game to the bookmark, or as near to it as the game goes.
    pub fn commands(&self, game: &ShownGame) -> Vec<Command> {
        let history = game.history();
        let mut commands = Vec::new();
        let mut line = game.playback.now().line;
        if let Some(line_in_file) = self.line {
            line = line_in_game(line_in_file, history);
            commands.push(Command::Transport(match history.board {
                Some(_) => Transport::Step(line),
                None => Transport::Line(line),
            }));
        }
        let selection = self.subject.and_then(|subject| subject.find(history, line));
        commands.push(Command::Select(selection));
        commands
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = Vec::new();
        fields.extend(self.game.map(|game| format!("game={game}")));
        fields.extend(self.line.map(|line| format!("line={line}")));
        fields.extend(self.subject.map(|subject| match subject {
            Subject::Player(id) => format!("player={}", id.0),
            Subject::Tile(tile) => format!("tile={},{}", tile.x, tile.y),
            Subject::Ritual(ritual) => format!("ritual={}", ritual.0),
            Subject::Broadcast(line) => format!("broadcast={line}"),
            Subject::Refusal(refusal) => format!("refusal={}", refusal.0),
            Subject::Bot(bot) => format!("connection={}", bot.number()),
        }));
        f.write_str(&fields.join("&"))
    }
}

impl Subject {
    /// Returns what this names in a game whose playhead is at `line`, if the game has such a thing.
    fn find(self, history: &History, line: u32) -> Option<Selection> {
        let index = history.index();
        match self {
            Self::Player(id) => life_with_id(&index, id, line).map(Selection::Player),
            Self::Tile(tile) => {
                let size = index.size?;
                let is_on_map = tile.x < size.width() && tile.y < size.height();
                is_on_map.then_some(Selection::Tile(tile))
            }
            Self::Ritual(ritual) => index.ritual(ritual).and(Some(Selection::Ritual(ritual))),
            Self::Refusal(id) => index.refusal(id).and(Some(Selection::Refusal(id))),
            Self::Bot(bot) => index.bot(bot).and(Some(Selection::Bot(bot))),
            Self::Broadcast(line_in_file) => {
                let line = line_in_game(line_in_file, history);
                let before = line.checked_sub(1)?;
                let mut entries = history.entries.between(before, line, MOST_EVENTS_IN_LINE);
                let entry = entries.find(|entry| entry.kind() == EntryKind::Broadcast)?;
                Some(Selection::Broadcast(entry))
            }
        }
    }
}

fn subject_of(game: &ShownGame) -> Option<Subject> {
    let history = game.history();
    Some(match game.selection? {
        Selection::Player(life) => Subject::Player(history.index().life(life)?.id),
        Selection::Tile(tile) => Subject::Tile(tile),
        Selection::Ritual(ritual) => Subject::Ritual(ritual),
        Selection::Refusal(refusal) => Subject::Refusal(refusal),
        Selection::Bot(bot) => Subject::Bot(bot),
        Selection::Broadcast(entry) => {
            Subject::Broadcast(history.start.lines_before + u64::from(entry.line))
        }
    })
}

fn parse_subject(key: &str, value: &str) -> Option<Subject> {
    match key {
        "player" => Some(Subject::Player(PlayerId(value.parse().ok()?))),
        "tile" => {
            let (x, y) = value.split_once(',')?;
            Some(Subject::Tile(Position::new(
                x.parse().ok()?,
                y.parse().ok()?,
            )))
        }
        "ritual" => Some(Subject::Ritual(RitualId(value.parse().ok()?))),
        "refusal" => Some(Subject::Refusal(RefusalId(value.parse().ok()?))),
        "connection" => Some(Subject::Bot(BotId::numbered(value.parse().ok()?)?)),
        "broadcast" => Some(Subject::Broadcast(value.parse().ok()?)),
        _ => None,
    }
}

/// Converts the number of a file's line to its number in one of the file's games.
pub(crate) fn line_in_game(line_in_file: u64, history: &History) -> u32 {
    let line = line_in_file.saturating_sub(history.start.lines_before);
    u32::try_from(line).unwrap_or(u32::MAX)
}

/// Some servers give an id to several players in turn. The last to have joined by `line` is
/// meant, or else the first to come.
fn life_with_id(index: &Index, id: PlayerId, line: u32) -> Option<Life> {
    let mut found = None;
    for (number, record) in (0..).zip(&index.lives) {
        if record.id == id && (found.is_none() || record.joined.line <= line) {
            found = Some(Life(number));
        }
    }
    found
}
