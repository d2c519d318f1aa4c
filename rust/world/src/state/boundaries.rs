//! Where one game ends and the next begins, in a stream that holds several.
//!
//! An `msz` of the same size may open another game, or answer a request. Only the eggs, teams and
//! players that come after it can tell which. A game's *opening* is what a server sends to a new
//! observer before any player: the size, the tiles, the teams and the first eggs.

use protocol::{MapSize, Message, Request};

use super::WorldState;
use super::teams::OBSERVER_TEAM;

/// Besides its tiles, an opening has no more lines than this before its first player.
const MOST_OTHER_LINES: usize = 4096;
/// An opening may tell the map this many times: unasked, and then when asked.
const MOST_COPIES_OF_MAP: usize = 2;

/// What the stream has shown about where this game began, and where another may begin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Boundaries {
    /// A message has been understood. Before it, a saved terminal may hold a shell's prompt.
    pub has_server_spoken: bool,
    /// The log is a saved terminal, and also holds what its user typed.
    pub has_typed_lines: bool,
    /// A saved terminal shows that its user has connected again.
    has_reconnected: bool,
    opening: Option<PossibleOpening>,
}

/// A repeated `msz` after which no player has been heard of.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PossibleOpening {
    first_line: u32,
    /// Whether this game had listed its teams by then, so that a new name is another game's.
    teams_were_listed: bool,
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

    /// Returns the number of the line at which another game may have begun, while that is in doubt.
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
                let Some(known) = self.size() else {
                    return false;
                };
                let Some(told) = MapSize::new(width, height) else {
                    return false;
                };
                told != known || self.boundaries.has_reconnected
            }
            _ => false,
        }
    }

    #[cold]
    fn is_of_another_game(&self, line: &[u8]) -> bool {
        if self.is_first_of_another_game(line) {
            return true;
        }
        let Some(opening) = self.boundaries.opening else {
            return false;
        };
        protocol::parse(line).is_ok_and(|parsed| self.confirms_opening(opening, &parsed.message))
    }

    /// Returns whether a message that follows a repeated `msz` cannot be of this game. A server
    /// that only says again what it has said gives no such message.
    fn confirms_opening(&self, opening: PossibleOpening, message: &Message<'_>) -> bool {
        let is_over = self.winner().is_some();
        match *message {
            Message::Team { name } => {
                let is_new = !self.teams.has_name(name)
                    && name != OBSERVER_TEAM
                    && !self.teams.is_cut_short(name);
                opening.teams_were_listed && is_new
            }
            Message::EggLaid {
                egg,
                parent: None,
                position,
            } => match self.egg(egg) {
                Some(known) => known.position != position,
                // Within one game, the ids of eggs only rise.
                None => is_over || Some(egg) <= self.eggs.highest_id,
            },
            Message::PlayerJoined {
                id,
                position,
                level,
                ..
            } => match self.player(id) {
                Some(known) => known.position != Some(position) || known.level > Some(level),
                None => is_over || (self.is_known_dead(id) && !self.dialect.reuses_player_ids),
            },
            _ => false,
        }
    }

    /// Notes that the map's size has been told again.
    pub(super) fn note_repeated_size(&mut self) {
        // Some servers tell the size unasked, and again when asked. Before any player has joined,
        // there is no game to tell from the next.
        if !self.player_ids.has_anyone_joined() && self.winner().is_none() {
            return;
        }
        self.boundaries.opening = Some(PossibleOpening {
            first_line: self.now.line,
            teams_were_listed: self.teams.is_any_listed(),
        });
    }

    /// Ends a possible opening once this game has gone on. `message` is `None` if the line is not
    /// understood.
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
        let most_lines =
            MOST_COPIES_OF_MAP * self.size().map_or(0, MapSize::area) + MOST_OTHER_LINES;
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
