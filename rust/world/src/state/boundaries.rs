//! Where one game ends and the next begins, in a stream that holds several.
//!
//! An `msz` of the same size may open another game, or answer a request. Only the eggs, teams and
//! players that come after it can tell which.

use protocol::{EggId, MapSize, Message, Request};

use super::WorldState;

/// Besides its tiles, an opening has no more lines than this before its first player.
const MOST_OTHER_LINES: usize = 4096;

/// What the stream has shown about a game that may follow this one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Boundaries {
    /// A saved terminal shows that its user has connected again.
    has_reconnected: bool,
    opening: Option<PossibleOpening>,
    highest_egg: Option<EggId>,
    pub reuses_player_ids: bool,
}

/// A repeated `msz` after which no player has been heard of.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PossibleOpening {
    first_line: u32,
    teams_were_listed: bool,
}

impl Boundaries {
    pub fn egg_laid(&mut self, egg: EggId) {
        self.highest_egg = self.highest_egg.max(Some(egg));
    }
}

impl WorldState {
    /// Returns whether `line` belongs to another game. That game starts with this line, or at
    /// [`Self::possible_opening`] if there is one.
    #[inline]
    pub fn is_ended_by(&self, line: &[u8]) -> bool {
        // Nearly every line is about a player, a tile or an egg, and need not be parsed twice.
        let may_end_game = match line {
            [b'b', ..] => false,
            [b'p' | b'e', ..] => self.boundaries.opening.is_some(),
            _ => true,
        };
        may_end_game && self.is_of_another_game(line)
    }

    /// Returns the number of a line from which on everything may have been another game's opening.
    #[inline]
    pub fn possible_opening(&self) -> Option<u32> {
        Some(self.boundaries.opening?.first_line)
    }

    /// Returns whether `line` is the very first of another game.
    pub fn is_first_of_another_game(&self, line: &[u8]) -> bool {
        let Ok(parsed) = protocol::parse(line) else {
            return false;
        };
        match parsed.message {
            Message::Greeting => self.has_game(),
            Message::MapSize { width, height } => {
                match (self.size(), MapSize::new(width, height)) {
                    (Some(known), Some(told)) => told != known || self.boundaries.has_reconnected,
                    _ => false,
                }
            }
            _ => false,
        }
    }

    #[cold]
    fn is_of_another_game(&self, line: &[u8]) -> bool {
        if self.is_first_of_another_game(line) {
            return true;
        }
        match (self.boundaries.opening, protocol::parse(line)) {
            (Some(opening), Ok(parsed)) => self.confirms_opening(opening, &parsed.message),
            _ => false,
        }
    }

    /// Returns whether a message that follows a repeated `msz` cannot be of this game. A server
    /// that only says again what it has said gives no such message.
    fn confirms_opening(&self, opening: PossibleOpening, message: &Message<'_>) -> bool {
        let is_over = self.winner.is_some();
        match *message {
            Message::Team { name } => {
                let is_known = self.teams.iter().any(|team| team.name.as_bytes() == name);
                let is_new = !is_known && name != b"GRAPHIC" && !self.is_cut_short(name);
                opening.teams_were_listed && is_new
            }
            Message::EggLaid {
                egg,
                parent: None,
                position,
            } => match self.egg(egg) {
                Some(known) => known.position != position,
                None => is_over || Some(egg) <= self.boundaries.highest_egg,
            },
            Message::PlayerJoined {
                id,
                position,
                level,
                ..
            } => match self.player(id) {
                Some(known) => known.position != Some(position) || known.level > Some(level),
                None => is_over || (self.is_buried(id) && !self.boundaries.reuses_player_ids),
            },
            _ => false,
        }
    }

    /// Notes that the map's size has been told again.
    pub(super) fn note_repeated_size(&mut self) {
        // Some servers tell the size unasked, and again when asked. Before any player has joined,
        // there is no game to tell from the next.
        if self.lives == 0 && self.winner.is_none() {
            return;
        }
        self.boundaries.opening = Some(PossibleOpening {
            first_line: self.now.line,
            teams_were_listed: self.teams.iter().any(|team| team.listed),
        });
    }

    /// Ends a possible opening once this game has gone on. `message` is `None` for a line that is none.
    #[cold]
    pub(super) fn follow_opening(&mut self, first_line: u32, message: Option<&Message<'_>>) {
        let fits_an_opening = matches!(
            message,
            None | Some(
                Message::MapSize { .. }
                    | Message::Tile { .. }
                    | Message::Team { .. }
                    | Message::TimeUnit { .. }
                    | Message::EggLaid { parent: None, .. }
                    | Message::EggRipe { .. }
                    | Message::EggUsed { .. }
                    | Message::ServerText { .. }
                    | Message::UnknownCommand
                    | Message::BadParameter
            )
        );
        // The map may be told twice: unasked, and then when asked.
        let most_lines = 2 * self.size().map_or(0, MapSize::area) + MOST_OTHER_LINES;
        if !fits_an_opening || (self.now.line - first_line) as usize > most_lines {
            self.boundaries.opening = None;
        }
    }

    /// Notes a line that is no message, which in a saved terminal may be one that the user typed.
    pub(super) fn note_foreign_line(&mut self, line: &[u8]) {
        // A terminal may put control codes or a prompt before the greeting.
        let text = line.trim_ascii_end();
        let is_greeting = text.ends_with(b"WELCOME") || text.ends_with(b"BIENVENUE");
        let is_new_connection = is_greeting || Request::parse(line) == Some(Request::Graphic);
        if is_new_connection && self.size().is_some() {
            self.boundaries.has_reconnected = true;
        }
    }
}
