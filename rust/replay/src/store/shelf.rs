//! Finished pages. The newest stay in memory; older ones are packed into a temporary file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use parking_lot::Mutex;

/// About a million lines with their events, so that most games are never packed.
const FRESH_BYTES: usize = 26 << 20;
const UNPACKED_KEPT: usize = 24;
/// Packing speed matters more here than size.
const PACKING_LEVEL: i32 = -1;

pub(crate) type Bytes = Arc<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageId(usize);

#[derive(Debug)]
enum Slot {
    Fresh(Bytes),
    OnDisk {
        offset: u64,
        packed: usize,
        length: usize,
    },
    /// Where the disk is full or cannot be written.
    InMemory {
        packed: Bytes,
        length: usize,
    },
}

#[derive(Debug, Default)]
struct Slots {
    all: Vec<Slot>,
    first_fresh: usize,
    fresh_bytes: usize,
    unpacked: VecDeque<(PageId, Bytes)>,
}

#[derive(Debug, Default)]
pub(crate) struct Shelf {
    slots: Mutex<Slots>,
    file: Mutex<Option<File>>,
}

impl Shelf {
    /// Only the history's one writer calls this. Readers are never kept waiting while it packs.
    pub fn put(&self, page: Vec<u8>) -> PageId {
        let mut slots = self.slots.lock();
        let id = PageId(slots.all.len());
        slots.fresh_bytes += page.len();
        slots.all.push(Slot::Fresh(Arc::new(page)));
        while slots.fresh_bytes > FRESH_BYTES {
            let oldest = slots.first_fresh;
            let Slot::Fresh(page) = &slots.all[oldest] else { break };
            let page = Arc::clone(page);
            slots.all[oldest] = parking_lot::MutexGuard::unlocked(&mut slots, || self.pack(&page));
            (slots.first_fresh, slots.fresh_bytes) = (oldest + 1, slots.fresh_bytes - page.len());
        }
        id
    }

    pub fn get(&self, id: PageId) -> Bytes {
        let mut slots = self.slots.lock();
        if let Some((_, page)) = slots.unpacked.iter().find(|(held, _)| *held == id) {
            return Arc::clone(page);
        }
        let (packed, length) = match slots.all[id.0] {
            Slot::Fresh(ref page) => return Arc::clone(page),
            Slot::InMemory { ref packed, length } => (Ok(Arc::clone(packed)), length),
            Slot::OnDisk { offset, packed, length } => (self.read(offset, packed).map(Arc::new), length),
        };
        let page = packed.and_then(|packed| zstd::bulk::decompress(&packed, length));
        let page = Arc::new(page.expect("the history's own temporary file reads back"));
        slots.unpacked.truncate(UNPACKED_KEPT - 1);
        slots.unpacked.push_front((id, Arc::clone(&page)));
        page
    }

    fn pack(&self, page: &Bytes) -> Slot {
        let (Ok(mut packed), length) = (zstd::bulk::compress(page, PACKING_LEVEL), page.len()) else {
            return Slot::Fresh(Arc::clone(page));
        };
        match self.append(&packed) {
            Ok(offset) => Slot::OnDisk { offset, packed: packed.len(), length },
            Err(_) => {
                packed.shrink_to_fit();
                Slot::InMemory { packed: Arc::new(packed), length }
            }
        }
    }

    fn append(&self, packed: &[u8]) -> io::Result<u64> {
        let mut file = self.file.lock();
        let file = match &mut *file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(packed).map(|()| offset)
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut packed) = (self.file.lock(), vec![0; length]);
        let file = file.as_mut().ok_or(io::ErrorKind::NotFound)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut packed).map(|()| packed)
    }
}
