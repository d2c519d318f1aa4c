//! The ground, in chunks that clones share until one of them writes.

use std::sync::Arc;

use protocol::{MapSize, Position, Stock};

pub const CHUNK_SIDE: u16 = 8;
const CHUNK_AREA: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

#[derive(Clone, Debug, PartialEq)]
struct Chunk {
    stocks: [Stock; CHUNK_AREA],
    /// One bit for each tile that the server has told.
    told: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    size: MapSize,
    columns: usize,
    chunks: Vec<Arc<Chunk>>,
    visits: Vec<Arc<[u32; CHUNK_AREA]>>,
    revisions: Vec<u32>,
    totals: [u64; 7],
    told: usize,
}

impl Tiles {
    pub(crate) fn new(size: MapSize) -> Self {
        let columns = usize::from(size.width().div_ceil(CHUNK_SIDE));
        let count = columns * usize::from(size.height().div_ceil(CHUNK_SIDE));
        let (untold, unvisited) = (
            Chunk {
                stocks: [Stock::default(); CHUNK_AREA],
                told: 0,
            },
            [0; CHUNK_AREA],
        );
        Self {
            size,
            columns,
            chunks: std::iter::repeat_n(Arc::new(untold), count).collect(),
            visits: std::iter::repeat_n(Arc::new(unvisited), count).collect(),
            revisions: vec![0; count],
            totals: [0; 7],
            told: 0,
        }
    }

    #[inline]
    pub fn size(&self) -> MapSize {
        self.size
    }

    /// `None` off the map, and where the server has not told.
    #[inline]
    pub fn get(&self, position: Position) -> Option<&Stock> {
        let (chunk, slot) = self.locate(position)?;
        let chunk = &self.chunks[chunk];
        (chunk.told >> slot & 1 == 1).then(|| &chunk.stocks[slot])
    }

    /// How many times a player has stepped onto the tile.
    pub fn visits(&self, position: Position) -> u32 {
        self.locate(position)
            .map_or(0, |(chunk, slot)| self.visits[chunk][slot])
    }

    /// Each resource over the whole map.
    pub fn totals(&self) -> [u64; 7] {
        self.totals
    }

    /// How many tiles the server has told.
    pub fn told(&self) -> usize {
        self.told
    }

    /// For each chunk, row by row, a number that differs whenever its resources do, within one game.
    pub fn revisions(&self) -> &[u32] {
        &self.revisions
    }

    /// The tiles of one chunk.
    pub fn chunk_positions(&self, chunk: usize) -> impl Iterator<Item = Position> + use<> {
        let (left, top) = (
            (chunk % self.columns) as u16 * CHUNK_SIDE,
            (chunk / self.columns) as u16 * CHUNK_SIDE,
        );
        let (right, bottom) = (
            self.size.width().min(left + CHUNK_SIDE),
            self.size.height().min(top + CHUNK_SIDE),
        );
        (top..bottom).flat_map(move |y| (left..right).map(move |x| Position { x, y }))
    }

    /// The memory that this holds and `other` does not share.
    pub(crate) fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        fn unshared<T>(own: &[Arc<T>], other: Option<&Vec<Arc<T>>>) -> usize {
            let shared = own
                .iter()
                .zip(other.into_iter().flatten())
                .filter(|(a, b)| Arc::ptr_eq(a, b))
                .count();
            // Untouched chunks are all one allocation, and come in runs.
            let distinct = own.chunk_by(Arc::ptr_eq).count();
            size_of_val(own) + (own.len() - shared).min(distinct) * size_of::<T>()
        }
        unshared(&self.chunks, other.map(|tiles| &tiles.chunks))
            + unshared(&self.visits, other.map(|tiles| &tiles.visits))
            + size_of_val(&self.revisions[..])
    }

    /// If the tile changes, returns what it held before, which for an untold tile is nothing.
    #[inline]
    pub(crate) fn set(&mut self, position: Position, stock: Stock, line: u32) -> Option<Stock> {
        let (index, slot) = self.locate(position)?;
        if self.get(position) == Some(&stock) {
            return None;
        }
        let chunk = Arc::make_mut(&mut self.chunks[index]);
        for ((total, old), new) in self
            .totals
            .iter_mut()
            .zip(chunk.stocks[slot].0)
            .zip(stock.0)
        {
            *total = *total + u64::from(new) - u64::from(old);
        }
        self.told += usize::from(chunk.told >> slot & 1 == 0);
        chunk.told |= 1 << slot;
        self.revisions[index] = line;
        Some(std::mem::replace(&mut chunk.stocks[slot], stock))
    }

    #[inline]
    pub(crate) fn visit(&mut self, position: Position) {
        if let Some((chunk, slot)) = self.locate(position) {
            let visits = &mut Arc::make_mut(&mut self.visits[chunk])[slot];
            *visits = visits.saturating_add(1);
        }
    }

    #[inline]
    fn locate(&self, position @ Position { x, y }: Position) -> Option<(usize, usize)> {
        self.size.contains(position).then(|| {
            let chunk = usize::from(y / CHUNK_SIDE) * self.columns + usize::from(x / CHUNK_SIDE);
            (
                chunk,
                usize::from(y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE),
            )
        })
    }
}
