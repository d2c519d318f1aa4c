//! Tells observers, bots and the journal what has happened, and hands their bytes to the owner.

use std::time::Duration;

use protocol::ClockMark;
use protocol::bot::{Closer, Reply};
use simulation::{Control, News};

use super::Server;
use crate::connection::{Connection, Role};
use crate::journal::Journal;
use crate::observing::Narrator;
use crate::wording::Line;
use crate::{ConnectionId, JournalLine, Pace};

/// A bot or a newcomer that leaves this much unread is dropped.
const MOST_UNREAD_BYTES: usize = 1 << 20;

/// So is an observer that leaves this much unread, besides what two whole maps take.
const MOST_UNREAD_OBSERVER_BYTES: usize = 8 << 20;

/// A tile's line is no longer than this, unless the tile holds a great deal.
const TILE_LINE_BYTES: usize = 32;

/// Above this time unit, the wait of a reply that is held back would cost a bot several actions.
const HIGHEST_TIME_UNIT_THAT_HOLDS_BACK: u32 = 300;

impl Server {
    /// Returns whether a client's socket should hold small writes back until earlier ones have
    /// been acknowledged, which is known as Nagle's algorithm.
    ///
    /// The reference server's sockets do, so replies that closely follow another player's message
    /// arrive together, up to 40 ms late. Some bots that win on it lose their place without that.
    pub fn holds_back_output(&self, id: ConnectionId) -> bool {
        let role = self.connections.get(&id).map(|connection| &connection.role);
        matches!(role, Some(Role::Bot(_)))
            && !self.options.is_fast
            && self.time_unit() <= HIGHEST_TIME_UNIT_THAT_HOLDS_BACK
    }

    /// Returns the bytes that are waiting to be sent to a client.
    pub fn output(&self, id: ConnectionId) -> &[u8] {
        match self.connections.get(&id) {
            Some(connection) if !self.withholds_from(connection) => &connection.output,
            _ => &[],
        }
    }

    /// Hears that the first bytes of a client's output have been sent.
    pub fn consume_output(&mut self, id: ConnectionId, length: usize) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.output.drain(..length);
        }
        self.answer_requests(id);
    }

    /// Returns a client's output, and counts it as sent.
    pub fn take_output(&mut self, id: ConnectionId) -> Vec<u8> {
        let output = self.output(id).to_vec();
        self.consume_output(id, output.len());
        output
    }

    /// Begins to keep what an observer who joined now would be told after its `GRAPHIC`, and what
    /// passes on the bots' connections.
    pub fn start_journal(&mut self) {
        let mut opening = Vec::new();
        let mut narrator = Narrator {
            game: &self.game,
            dialect: &self.options.dialect,
            time_unit: self.clock.time_unit(),
            out: &mut opening,
        };
        narrator.tell_opening();

        let mut journal = Journal::default();
        journal.add(self.replay_time(), &opening);
        self.journal = Some(journal);
    }

    /// Ceases to keep the journal.
    pub fn stop_journal(&mut self) {
        self.journal = None;
    }

    /// Hands over the journal's new lines, each with its [`Self::replay_time`] and no newline.
    pub fn read_journal(&mut self, on_line: impl FnMut(Duration, JournalLine<'_>)) {
        if let Some(journal) = &mut self.journal {
            journal.drain(on_line);
        }
    }

    /// Tells every observer some text, which must be one line.
    pub fn announce(&mut self, text: &str) {
        Line::start("smg", &mut self.shared_lines).text(text).end();
        self.share_lines();
    }

    /// Changes how many ticks pass in a second, and tells every observer.
    pub(super) fn set_time_unit(&mut self, time_unit: u32) {
        self.clock.set_time_unit(time_unit, self.game.now());
        let mut narrator = Narrator {
            game: &self.game,
            dialect: &self.options.dialect,
            time_unit,
            out: &mut self.shared_lines,
        };
        narrator.tell_time_unit();
        self.share_lines();
    }

    /// Passes on all that has happened since the last call. Returns whether anything had.
    pub(super) fn publish(&mut self) -> bool {
        let has_told_bots = self.tell_bots();
        let old_count = self.news.len();
        // Telling a bot may get it dropped, so the news is taken afterwards.
        self.game.take_news(&mut self.news);
        if self.news.len() == old_count {
            return has_told_bots;
        }

        let all_news = std::mem::take(&mut self.news);
        let new_news = &all_news[old_count..];
        self.tell_observers(new_news);
        if let Some(bots) = &mut self.built_in_bots {
            bots.hear(&self.game, new_news);
        }
        for news in new_news {
            self.react_to(news);
        }
        self.news = all_news;
        true
    }

    /// A game that has stopped at an event keeps that event from the bots.
    pub(super) fn withholds_from(&self, connection: &Connection) -> bool {
        matches!(self.pace, Pace::Stopped(_)) && !connection.is_observer()
    }

    /// Closes a client at once, without what it has left unread.
    pub(super) fn drop_client(&mut self, id: ConnectionId) {
        self.close(id, Closer::Server);
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.output = Vec::new();
        }
    }

    /// Drops a client whose output has piled up past its limit.
    pub(super) fn drop_if_not_reading(&mut self, id: ConnectionId) {
        let connection = &self.connections[&id];
        let most_bytes = if connection.is_observer() {
            MOST_UNREAD_OBSERVER_BYTES + 2 * TILE_LINE_BYTES * self.game.size().area()
        } else {
            MOST_UNREAD_BYTES
        };
        if connection.output.len() > most_bytes {
            self.drop_client(id);
        }
    }

    /// Returns whether any bot was told anything.
    fn tell_bots(&mut self) -> bool {
        let mut has_told = false;
        let mut to_close = Vec::new();
        let mut to_drop = Vec::new();
        let at = self.replay_time();
        for told in self.game.take_told() {
            let Some(&id) = self.connections_of_players.get(&told.id) else {
                continue;
            };
            let connection = self.connections.get_mut(&id).expect("a bot has one");
            if connection.output.len() > MOST_UNREAD_BYTES {
                to_drop.push(id);
                continue;
            }
            let told_before = connection.output.len();
            told.reply.write(&mut connection.output);
            if let Some(journal) = &mut self.journal {
                journal.add_told(at, id, &connection.output[told_before..]);
            }
            has_told = true;

            if told.reply == Reply::Dead {
                to_close.push(id);
            }
            if told.is_answer
                && let Role::Bot(bot) = &mut connection.role
            {
                bot.thinking.note_answer(&self.clock);
            }
        }
        for id in to_close {
            self.close(id, Closer::Server);
        }
        for id in to_drop {
            self.drop_client(id);
        }
        has_told
    }

    fn tell_observers(&mut self, all_news: &[News]) {
        if self.journal.is_none() && !self.has_observer() {
            return;
        }
        let mut narrator = Narrator {
            game: &self.game,
            dialect: &self.options.dialect,
            time_unit: self.clock.time_unit(),
            out: &mut self.shared_lines,
        };
        for news in all_news {
            narrator.push(news);
        }
        self.share_lines();
    }

    /// Copies the shared lines to the journal and to every observer.
    fn share_lines(&mut self) {
        let at = self.replay_time();
        if let Some(journal) = &mut self.journal {
            journal.add(at, &self.shared_lines);
        }
        let mut far_behind = Vec::new();
        for (&id, connection) in &mut self.connections {
            if connection.is_observer() {
                if self.options.is_fast {
                    ClockMark(at).write(&mut connection.output);
                }
                connection.output.extend_from_slice(&self.shared_lines);
                if connection.output.len() > MOST_UNREAD_OBSERVER_BYTES {
                    far_behind.push(id);
                }
            }
        }
        self.shared_lines.clear();
        for id in far_behind {
            self.drop_if_not_reading(id);
        }
    }

    /// Does what a piece of news asks of the server itself.
    fn react_to(&mut self, news: &News) {
        if let Some(cause) = self.stop_on.cause_in(news)
            && self.game.winner().is_none()
        {
            self.pace = Pace::Stopped(cause);
        }
        match *news {
            News::EggLaid {
                parent: Some(parent),
                ..
            } => {
                if let Some(parent) = self.game.player(parent)
                    && parent.control == Control::Remote
                {
                    self.expected_bots.note_fork(parent.team, self.clock.real());
                }
            }
            News::Won { .. } => {
                for id in std::mem::take(&mut self.connections_of_players).into_values() {
                    self.close(id, Closer::Server);
                }
            }
            _ => {}
        }
    }
}
