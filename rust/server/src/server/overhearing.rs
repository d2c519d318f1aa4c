//! Writes the bots' side of the game into the journal, as a tap would record it.

use protocol::PlayerId;
use protocol::bot::{Closer, TrafficEvent};

use super::Server;
use crate::ConnectionId;
use crate::connection::Role;

impl Server {
    /// Adds a line that a player's program has printed to that player's transcript.
    ///
    /// The player may be dead by now, since a program that crashes says why afterwards.
    pub fn note_printed(&mut self, player: PlayerId, line: &[u8]) {
        if let Some(origin) = self.origins.get(&player) {
            self.overhear(origin.connection, TrafficEvent::Printed(line));
        }
    }

    /// Returns the player to whom a client gives orders.
    pub fn player_of(&self, id: ConnectionId) -> Option<PlayerId> {
        match &self.connections.get(&id)?.role {
            Role::Bot(bot) => Some(bot.player),
            _ => None,
        }
    }

    /// Goes through the remote players who have joined while the journal was kept, from the latest,
    /// each with the port of its own machine from which its bot connected.
    pub fn latest_ports(&self) -> impl Iterator<Item = (PlayerId, u16)> {
        let origins = self.origins.iter().rev();
        origins.map(|(player, origin)| (*player, origin.port))
    }

    /// Adds an event to the journal, if one is kept.
    pub(super) fn overhear(&mut self, id: ConnectionId, event: TrafficEvent<'_>) {
        let at = self.replay_time();
        if let Some(journal) = &mut self.journal {
            journal.add_traffic(at, id, event);
        }
    }

    /// Adds the lines of a client's output that begin at the offset `from`.
    pub(super) fn overhear_output(&mut self, id: ConnectionId, from: usize) {
        let at = self.replay_time();
        if let Some(journal) = &mut self.journal {
            journal.add_told(at, id, &self.connections[&id].output[from..]);
        }
    }

    /// Ends the record of a client that has not been closed yet.
    pub(super) fn overhear_close(&mut self, id: ConnectionId, closer: Closer) {
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        if matches!(connection.role, Role::Newcomer { .. } | Role::Bot(_)) {
            let mut framer = std::mem::take(&mut connection.framer);
            framer.finish(|text| self.overhear(id, TrafficEvent::Unfinished(text)));
            self.overhear(id, TrafficEvent::Closed(closer));
        }
    }
}
