//! Keeps a history's old pages in a temporary file, so that a long game does not fill the memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use history::{HistoryOptions, Page, PageArchive};
use parking_lot::Mutex;

use crate::queued_archive::QueuedArchive;

/// Pages are compressed only once the file holds this much, which is about 20 million lines.
/// Compressing takes longer than everything else that is done with a line.
const UNCOMPRESSED_BYTES: u64 = 512 << 20;

const COMPRESSION_LEVEL: i32 = 1;

/// Returns the options for a history whose old pages go to the disk.
pub fn archived_on_disk() -> HistoryOptions {
    let archive = QueuedArchive::new(DiskArchive::new(UNCOMPRESSED_BYTES));
    HistoryOptions {
        archive: Some(Box::new(archive)),
        ..HistoryOptions::default()
    }
}

/// Keeps pages in a temporary file, or in memory when that cannot be written.
#[derive(Debug)]
pub struct DiskArchive {
    pages: Mutex<Vec<ArchivedPage>>,
    /// Made when the first page comes, which in a short game is never.
    file: Mutex<Option<PageFile>>,
    /// How large the file may grow before pages are compressed.
    uncompressed_bytes: u64,
}

#[derive(Clone, Debug)]
struct ArchivedPage {
    location: Location,
    /// The page's own length, if what is stored is compressed.
    expands_to: Option<usize>,
}

#[derive(Clone, Debug)]
enum Location {
    Disk {
        offset: u64,
        length: usize,
    },
    /// The disk is full or cannot be written.
    Memory(Page),
}

#[derive(Debug)]
struct PageFile {
    file: File,
    /// Where the next page goes. A write that failed may have left bytes past this.
    used_bytes: u64,
}

impl PageArchive for DiskArchive {
    fn add(&self, page: Page) {
        let archived = self.store(page);
        self.pages.lock().push(archived);
    }

    fn read(&self, number: usize) -> Page {
        self.try_read(number)
            .expect("the history's own temporary file reads back")
    }
}

impl DiskArchive {
    /// Makes an empty archive, which compresses pages once its file holds `uncompressed_bytes`. The
    /// file is not made until the first page comes.
    pub fn new(uncompressed_bytes: u64) -> Self {
        Self {
            pages: Mutex::default(),
            file: Mutex::default(),
            uncompressed_bytes,
        }
    }

    /// Returns the page that was added as this `number`, counted from 0.
    pub fn try_read(&self, number: usize) -> io::Result<Page> {
        let archived = self.pages.lock()[number].clone();
        self.load(archived)
    }

    /// Tries the disk, then the disk with compression, and then memory, so no page is ever lost.
    fn store(&self, page: Page) -> ArchivedPage {
        let used_bytes = self.file.lock().as_ref().map_or(0, |file| file.used_bytes);
        if used_bytes < self.uncompressed_bytes
            && let Ok(location) = self.write_to_disk(&page)
        {
            return ArchivedPage {
                location,
                expands_to: None,
            };
        }

        let Ok(mut compressed) = zstd::bulk::compress(&page, COMPRESSION_LEVEL) else {
            return ArchivedPage {
                location: Location::Memory(page),
                expands_to: None,
            };
        };
        let location = self.write_to_disk(&compressed).unwrap_or_else(|_| {
            compressed.shrink_to_fit();
            Location::Memory(Arc::new(compressed))
        });
        ArchivedPage {
            location,
            expands_to: Some(page.len()),
        }
    }

    fn load(&self, archived: ArchivedPage) -> io::Result<Page> {
        let stored = match archived.location {
            Location::Memory(bytes) => bytes,
            Location::Disk { offset, length } => Arc::new(self.read_from_disk(offset, length)?),
        };
        match archived.expands_to {
            Some(length) => zstd::bulk::decompress(&stored, length).map(Arc::new),
            None => Ok(stored),
        }
    }

    fn write_to_disk(&self, bytes: &[u8]) -> io::Result<Location> {
        let mut slot = self.file.lock();
        let page_file = match slot.as_mut() {
            Some(page_file) => page_file,
            None => slot.insert(PageFile {
                file: temporary_file()?,
                used_bytes: 0,
            }),
        };
        let offset = page_file.used_bytes;
        page_file.file.seek(SeekFrom::Start(offset))?;
        page_file.file.write_all(bytes)?;
        page_file.used_bytes += bytes.len() as u64;
        Ok(Location::Disk {
            offset,
            length: bytes.len(),
        })
    }

    fn read_from_disk(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut slot = self.file.lock();
        let page_file = slot.as_mut().ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = vec![0; length];
        page_file.file.seek(SeekFrom::Start(offset))?;
        page_file.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// Many systems keep /tmp in memory and /var/tmp on the disk, so the second is tried first.
pub(crate) fn temporary_file() -> io::Result<File> {
    if std::env::var_os("TMPDIR").is_some() {
        return tempfile::tempfile();
    }
    tempfile::tempfile_in("/var/tmp").or_else(|_| tempfile::tempfile())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_read_back_from_before_and_after_compression_begins() {
        let archive = DiskArchive::new(1500);
        let pages = [1, 2, 3].map(|byte| Arc::new(vec![byte; 1000]));
        for page in &pages {
            archive.add(Arc::clone(page));
        }
        let lengths: Vec<_> = archive
            .pages
            .lock()
            .iter()
            .map(|page| page.expands_to)
            .collect();
        assert_eq!(lengths, [None, None, Some(1000)]);
        assert_eq!([0, 1, 2].map(|number| archive.read(number)), pages);
    }
}
