//! The messages about the map: its size (`msz`) and its tiles (`bct`).
//!
//! Some servers tell of tiles, eggs and players before the size. Those are kept, and checked
//! against the size when it comes.

use std::collections::BTreeMap;
use std::sync::Arc;

use protocol::{MapSize, Position, Stock};

use super::WorldState;
use crate::{Code, Limit, Motion, Observer, Tiles};

/// What is known of the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ground {
    /// The tiles, once the map's size is known.
    pub tiles: Option<Tiles>,
    /// The tiles that were told before the map's size.
    early_tiles: Arc<BTreeMap<Position, Stock>>,
}

impl Ground {
    /// Returns roughly how much memory this holds that `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let mut bytes = self.early_tiles.len() * size_of::<(Position, Stock)>();
        if let Some(tiles) = &self.tiles {
            bytes += tiles.bytes_beyond(other.and_then(|other| other.tiles.as_ref()));
        }
        bytes
    }
}

impl WorldState {
    /// Handles an `msz`.
    pub(super) fn set_size(&mut self, width: u32, height: u32, observer: &mut impl Observer) {
        match MapSize::new(width, height) {
            Some(size) if self.tiles().is_none() => self.create_map(size, observer),
            Some(_) => self.note_repeated_size(),
            None if width == 0 || height == 0 => observer.finding(Code::EmptyMap),
            None => self.exceed(Limit::MapSide { width, height }, observer),
        }
    }

    /// Handles a `bct`.
    #[inline]
    pub(super) fn set_tile(
        &mut self,
        position: Position,
        stock: Stock,
        observer: &mut impl Observer,
    ) {
        if !self.check_on_map(position, observer) {
            return;
        }
        let Some(tiles) = &mut self.ground.tiles else {
            Arc::make_mut(&mut self.ground.early_tiles).insert(position, stock);
            return;
        };
        if let Some(before) = tiles.set(position, stock, self.now.line) {
            self.revisions.tiles = self.now.line;
            self.dialect.sibur.tile_changed(position, &before, &stock);
        }
    }

    /// Returns whether a position is on the map, and reports it if not.
    ///
    /// Before the size is known, any position on the largest map passes.
    #[inline]
    pub(super) fn check_on_map(&self, position: Position, observer: &mut impl Observer) -> bool {
        let is_on_map = match self.size() {
            Some(size) => size.contains(position),
            None => {
                observer.finding(Code::BeforeMapSize);
                position.x.max(position.y) < MapSize::MAX_SIDE
            }
        };
        if !is_on_map {
            observer.finding(Code::OffTheMap);
        }
        is_on_map
    }

    fn create_map(&mut self, size: MapSize, observer: &mut impl Observer) {
        self.ground.tiles = Some(Tiles::new(size));
        let early_tiles = std::mem::take(&mut self.ground.early_tiles);
        for (&position, &stock) in early_tiles.iter() {
            self.set_tile(position, stock, observer);
        }
        let eggs_outside = self.eggs.remove_outside(size);
        let players_outside = self.forget_positions_outside(size);
        self.remove_rituals_outside(size);
        if eggs_outside + players_outside > 0 {
            observer.finding(Code::OffTheMap);
        }
        self.revisions.tiles = self.now.line;
        self.revisions.eggs = self.now.line;
    }

    /// Forgets the position of each player who is off the map, and returns how many there were.
    fn forget_positions_outside(&mut self, size: MapSize) -> usize {
        let mut count = 0;
        for player in self.players.iter_mut() {
            if let Some(position) = player.position
                && !size.contains(position)
            {
                player.position = None;
                count += 1;
            }
            // Its latest move may have begun off the map, too.
            player.motion = Motion::default();
        }
        count
    }
}
