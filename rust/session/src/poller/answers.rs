//! Matches messages to the requests that they answer.
//!
//! The protocol does not number its requests, and an answer looks just like a push. So a message
//! is named here by the request that would ask for it: `plv #7 2` is `Request::Level` of player 7.

use protocol::{MapSize, Message, Request};

use super::Area;

/// Returns the request that a message would answer, if there is one.
#[inline]
pub(crate) fn answered_by(message: &Message<'_>) -> Option<Request> {
    match *message {
        Message::PlayerPosition { id, .. } => Some(Request::Position(id)),
        Message::Tile { position, .. } => Some(Request::Tile(position)),
        Message::Inventory { id, .. } => Some(Request::Inventory(id)),
        Message::PlayerLevel { id, .. } => Some(Request::Level(id)),
        Message::MapSize { .. } => Some(Request::MapSize),
        Message::Team { .. } => Some(Request::Teams),
        Message::TimeUnit { .. } | Message::TimeUnitSet { .. } => Some(Request::TimeUnit),
        _ => None,
    }
}

/// The answers that the requests of one write still wait for.
#[derive(Debug)]
pub(crate) struct Awaited {
    /// The answers that have not come yet, in the order of their requests.
    pub answers: Vec<Request>,
    /// How many answers were awaited at the start.
    total: usize,
    /// Whether the request is `mct`. Only the map's first and last tile are then listed in
    /// `answers`, and every tile that comes between those two is part of the answer.
    is_whole_map: bool,
}

impl Awaited {
    /// Starts to wait for the answers to `requests`, on a map of this `size`.
    pub fn new(requests: &[Request], size: Option<MapSize>) -> Self {
        let is_whole_map = requests == [Request::AllTiles];
        let mut answers = if is_whole_map && let Some(size) = size {
            let map = Area::of_map(size);
            vec![Request::Tile(map.from), Request::Tile(map.to)]
        } else if matches!(requests, [Request::SetTimeUnit(_)]) {
            vec![Request::TimeUnit]
        } else {
            requests.to_vec()
        };
        // On a map of one tile, the first is also the last.
        answers.dedup();
        Self {
            total: answers.len(),
            answers,
            is_whole_map,
        }
    }

    /// Returns whether every answer has come.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.answers.is_empty()
    }

    /// Returns how many answers have come.
    #[inline]
    pub fn received(&self) -> usize {
        self.total - self.answers.len()
    }

    /// Takes note of a message, and returns whether it is part of what is awaited.
    #[inline]
    pub fn take(&mut self, answer: Request) -> bool {
        if self.is_whole_map {
            return self.take_part_of_map(answer);
        }
        let Some(index) = self.answers.iter().position(|awaited| *awaited == answer) else {
            return false;
        };
        self.answers.remove(index);
        true
    }

    #[inline]
    fn take_part_of_map(&mut self, answer: Request) -> bool {
        // The order matters, since a map's last tile before its first is a push.
        if self.answers.first() == Some(&answer) {
            self.answers.remove(0);
            return true;
        }
        self.received() > 0 && matches!(answer, Request::Tile(_))
    }
}
