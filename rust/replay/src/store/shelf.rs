//! Finished pages. The newest stay in memory; older ones go to a temporary file, packed once that is large.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use parking_lot::Mutex;

/// About 70,000 lines with their events. An older page reads back in microseconds.
const FRESH_BYTES: usize = 2 << 20;
/// About 20 million lines. Packing and unpacking take longer than everything else done with a line.
const PLAIN_BYTES: u64 = 512 << 20;
const READ_KEPT: usize = 8;
const PACKING_LEVEL: i32 = 1;

pub(crate) type Bytes = Arc<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageId(usize);

#[derive(Clone, Debug)]
struct Slot {
    place: Place,
    /// Its length once unpacked, if it is packed.
    unpacks_to: Option<usize>,
}

#[derive(Clone, Debug)]
enum Place {
    /// Fresh, or the disk is full or cannot be written.
    Memory(Bytes),
    Disk {
        offset: u64,
        length: usize,
    },
}

#[derive(Debug, Default)]
struct Slots {
    all: Vec<Slot>,
    first_fresh: usize,
    fresh_bytes: usize,
    read: VecDeque<(PageId, Bytes)>,
}

#[derive(Debug, Default)]
pub(crate) struct Shelf {
    slots: Mutex<Slots>,
    /// With how much of it is in use.
    file: Mutex<Option<(File, u64)>>,
}

impl Shelf {
    /// Only the history's one writer calls this. Readers are never kept waiting while it packs.
    pub fn put(&self, page: Vec<u8>) -> PageId {
        let mut slots = self.slots.lock();
        let id = PageId(slots.all.len());
        slots.fresh_bytes += page.len();
        slots.all.push(Slot {
            place: Place::Memory(Arc::new(page)),
            unpacks_to: None,
        });
        while slots.fresh_bytes > FRESH_BYTES {
            let oldest = slots.first_fresh;
            let Place::Memory(page) = slots.all[oldest].place.clone() else {
                break;
            };
            slots.all[oldest] =
                parking_lot::MutexGuard::unlocked(&mut slots, || self.store(&page, PLAIN_BYTES));
            (slots.first_fresh, slots.fresh_bytes) = (oldest + 1, slots.fresh_bytes - page.len());
        }
        id
    }

    pub fn get(&self, id: PageId) -> Bytes {
        let slots = self.slots.lock();
        let slot = match (
            &slots.all[id.0],
            slots.read.iter().find(|(held, _)| *held == id),
        ) {
            (
                Slot {
                    place: Place::Memory(page),
                    unpacks_to: None,
                },
                _,
            )
            | (_, Some((_, page))) => {
                return Arc::clone(page);
            }
            (slot, None) => slot.clone(),
        };
        drop(slots);
        let page = self
            .load(slot)
            .expect("the history's own temporary file reads back");
        let read = &mut self.slots.lock().read;
        read.truncate(READ_KEPT - 1);
        read.push_front((id, Arc::clone(&page)));
        page
    }

    fn store(&self, page: &Bytes, plain_until: u64) -> Slot {
        let has_room = self
            .file
            .lock()
            .as_ref()
            .is_none_or(|(_, used)| *used < plain_until);
        if has_room && let Ok(place) = self.append(page) {
            return Slot {
                place,
                unpacks_to: None,
            };
        }
        let Ok(packed) = zstd::bulk::compress(page, PACKING_LEVEL) else {
            return Slot {
                place: Place::Memory(Arc::clone(page)),
                unpacks_to: None,
            };
        };
        let place = self
            .append(&packed)
            .unwrap_or_else(|_| Place::Memory(Arc::new(packed.to_vec())));
        Slot {
            place,
            unpacks_to: Some(page.len()),
        }
    }

    fn load(&self, Slot { place, unpacks_to }: Slot) -> io::Result<Bytes> {
        let bytes = match place {
            Place::Memory(bytes) => bytes,
            Place::Disk { offset, length } => {
                let (mut file, mut bytes) = (self.file.lock(), vec![0; length]);
                let (file, _) = file.as_mut().ok_or(io::ErrorKind::NotFound)?;
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                Arc::new(bytes)
            }
        };
        unpacks_to.map_or(Ok(Arc::clone(&bytes)), |length| {
            zstd::bulk::decompress(&bytes, length).map(Arc::new)
        })
    }

    fn append(&self, bytes: &[u8]) -> io::Result<Place> {
        let mut file = self.file.lock();
        let (file, used) = match &mut *file {
            Some(file) => file,
            none => none.insert((temporary_file()?, 0)),
        };
        let offset = file.seek(SeekFrom::Start(*used))?;
        file.write_all(bytes)?;
        *used += bytes.len() as u64;
        Ok(Place::Disk {
            offset,
            length: bytes.len(),
        })
    }
}

/// Many systems keep /tmp in memory, and /var/tmp on the disk.
fn temporary_file() -> io::Result<File> {
    match std::env::var_os("TMPDIR") {
        Some(_) => tempfile::tempfile(),
        None => tempfile::tempfile_in("/var/tmp").or_else(|_| tempfile::tempfile()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_read_back_from_before_and_after_packing_begins() {
        let (shelf, pages) = (
            Shelf::default(),
            [1, 2, 3].map(|byte| Arc::new(vec![byte; 1000])),
        );
        let slots = pages.each_ref().map(|page| shelf.store(page, 1500));
        assert_eq!(
            slots.each_ref().map(|slot| slot.unpacks_to),
            [None, None, Some(1000)]
        );
        assert_eq!(slots.map(|slot| shelf.load(slot).unwrap()), pages);
    }
}
