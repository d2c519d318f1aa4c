//! What lies on each tile of the map.
//!
//! The map is cut into squares called chunks. A clone shares every chunk with its original until
//! one of them writes to it, so keeping many states of a large map takes little memory.

use std::sync::Arc;

use protocol::{MapSize, Position, Resource, Stock};

/// The number of tiles along a chunk's side. With 8, a `u64` has one bit for each of its tiles.
const CHUNK_SIDE: u16 = 8;
const CHUNK_AREA: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// The resources on the tiles of one chunk, row by row.
#[derive(Clone, Debug, PartialEq)]
struct Chunk {
    stocks: [Stock; CHUNK_AREA],
    /// One bit for each tile, which is set once the server has told that tile.
    told_bits: u64,
}

impl Chunk {
    #[inline]
    fn is_told(&self, slot: usize) -> bool {
        self.told_bits & (1 << slot) != 0
    }
}

/// Where a tile is stored.
#[derive(Clone, Copy)]
struct TileSlot {
    /// The index of its chunk.
    chunk: usize,
    /// Its index within that chunk.
    slot: usize,
}

/// The resources on every tile, and how often players have stepped there.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    size: MapSize,
    chunks_per_row: usize,
    chunks: Vec<Arc<Chunk>>,
    /// The visits to each chunk's tiles. They are kept apart, so that a step copies no resources.
    visits: Vec<Arc<[u32; CHUNK_AREA]>>,
    /// The line that last changed each chunk's resources.
    revisions: Vec<u32>,
    totals: [u64; Resource::ALL.len()],
    told_count: usize,
}

impl Tiles {
    /// Makes a map of which no tile has been told.
    pub(crate) fn new(size: MapSize) -> Self {
        let chunks_per_row = usize::from(size.width().div_ceil(CHUNK_SIDE));
        let chunk_count = chunks_per_row * usize::from(size.height().div_ceil(CHUNK_SIDE));
        // At first, all the chunks are the same allocation.
        let untold = Arc::new(Chunk {
            stocks: [Stock::default(); CHUNK_AREA],
            told_bits: 0,
        });
        let unvisited = Arc::new([0; CHUNK_AREA]);
        Self {
            size,
            chunks_per_row,
            chunks: vec![untold; chunk_count],
            visits: vec![unvisited; chunk_count],
            revisions: vec![0; chunk_count],
            totals: Default::default(),
            told_count: 0,
        }
    }

    /// Returns the map's size.
    #[inline]
    pub fn size(&self) -> MapSize {
        self.size
    }

    /// Returns what lies on a tile, or `None` if it is off the map or the server has not told.
    #[inline]
    pub fn get(&self, position: Position) -> Option<&Stock> {
        self.stock_at(self.address(position)?)
    }

    /// Returns how many times a player has stepped onto a tile.
    pub fn visits(&self, position: Position) -> u32 {
        match self.address(position) {
            Some(address) => self.visits[address.chunk][address.slot],
            None => 0,
        }
    }

    /// Returns how much of each resource lies on the whole map, in the protocol's order.
    pub fn totals(&self) -> [u64; Resource::ALL.len()] {
        self.totals
    }

    /// Returns how many tiles the server has told.
    pub fn told(&self) -> usize {
        self.told_count
    }

    /// Returns the line that last changed each chunk's resources, with the chunks row by row.
    ///
    /// Comparing these finds the chunks in which two states of one game differ.
    pub fn revisions(&self) -> &[u32] {
        &self.revisions
    }

    /// Goes through the tiles of the chunk that has this index in [`Self::revisions`].
    pub fn chunk_positions(&self, chunk: usize) -> impl Iterator<Item = Position> + use<> {
        let left = (chunk % self.chunks_per_row) as u16 * CHUNK_SIDE;
        let top = (chunk / self.chunks_per_row) as u16 * CHUNK_SIDE;
        // The last chunk of a row or a column may reach past the map's edge.
        let right = self.size.width().min(left + CHUNK_SIDE);
        let bottom = self.size.height().min(top + CHUNK_SIDE);
        (top..bottom).flat_map(move |y| (left..right).map(move |x| Position { x, y }))
    }

    /// Returns roughly how much memory this holds that `other` does not share.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let other_chunks = other.map_or(&[][..], |other| &other.chunks);
        let other_visits = other.map_or(&[][..], |other| &other.visits);
        unshared_bytes(&self.chunks, other_chunks)
            + unshared_bytes(&self.visits, other_visits)
            + size_of_val(self.revisions.as_slice())
    }

    /// Stores what `line` says lies on a tile.
    ///
    /// If that is news, returns what the tile held before. An untold tile held nothing.
    #[inline(always)]
    pub(crate) fn set(&mut self, position: Position, stock: Stock, line: u32) -> Option<Stock> {
        let address = self.address(position)?;
        match self.stock_at(address) {
            Some(held) if *held == stock => return None,
            Some(_) => {}
            None => self.told_count += 1,
        }
        let chunk = Arc::make_mut(&mut self.chunks[address.chunk]);
        let before = std::mem::replace(&mut chunk.stocks[address.slot], stock);
        chunk.told_bits |= 1 << address.slot;
        for (kind, total) in self.totals.iter_mut().enumerate() {
            *total = *total + u64::from(stock.0[kind]) - u64::from(before.0[kind]);
        }
        self.revisions[address.chunk] = line;
        Some(before)
    }

    /// Counts a player's step onto a tile.
    #[inline(always)]
    pub(crate) fn visit(&mut self, position: Position) {
        if let Some(address) = self.address(position) {
            let visits = Arc::make_mut(&mut self.visits[address.chunk]);
            visits[address.slot] = visits[address.slot].saturating_add(1);
        }
    }

    #[inline]
    fn stock_at(&self, address: TileSlot) -> Option<&Stock> {
        let chunk = &self.chunks[address.chunk];
        if chunk.is_told(address.slot) {
            Some(&chunk.stocks[address.slot])
        } else {
            None
        }
    }

    /// Returns where a tile is stored, or `None` if it is off the map.
    #[inline]
    fn address(&self, position: Position) -> Option<TileSlot> {
        if !self.size.contains(position) {
            return None;
        }
        let side = usize::from(CHUNK_SIDE);
        let x = usize::from(position.x);
        let y = usize::from(position.y);
        Some(TileSlot {
            chunk: (y / side) * self.chunks_per_row + x / side,
            slot: (y % side) * side + x % side,
        })
    }
}

/// Returns the size of a list of chunks, and of those of its chunks that are not also in `others`.
fn unshared_bytes<T>(chunks: &[Arc<T>], others: &[Arc<T>]) -> usize {
    let pairs = chunks.iter().zip(others);
    let shared = pairs.filter(|(own, other)| Arc::ptr_eq(own, other)).count();
    // Chunks that were never written are all one allocation, so each run of them counts once.
    let distinct = chunks.chunk_by(Arc::ptr_eq).count();
    let unshared = (chunks.len() - shared).min(distinct);
    size_of_val(chunks) + unshared * size_of::<T>()
}
