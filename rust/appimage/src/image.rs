//! Finds the SquashFS image behind the runtime, and unpacks it.

use std::fs::{self, File, Permissions};
use std::io::{self, BufReader};
use std::os::unix::fs::{FileExt, PermissionsExt, symlink};
use std::path::Path;

use backhand::{FilesystemReader, InnerNode, Node, SquashfsFileReader};

use crate::Result;

/// Where a 64-bit ELF header says at which byte the table of sections starts.
const SECTION_TABLE_FIELD: u64 = 0x28;
/// Where it says how many entries that table has.
const SECTION_COUNT_FIELD: u64 = 0x3c;
const SECTION_ENTRY_BYTES: u64 = 64;

/// The files that an AppImage holds.
pub struct Image {
    /// The byte of the AppImage at which they start.
    pub offset: u64,
    length: u64,
    filesystem: FilesystemReader<'static>,
}

impl Image {
    /// Reads the list of files of the AppImage at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let offset = end_of_program(&file)?;
        let length = file.metadata()?.len();
        let filesystem = FilesystemReader::from_reader_with_offset(BufReader::new(file), offset)
            .map_err(|_| format!("{} is cut short or damaged; get it again", path.display()))?;
        Ok(Self {
            offset,
            length,
            filesystem,
        })
    }

    /// Returns a name that tells this image from other builds: when it was made, and its length.
    pub fn id(&self) -> String {
        format!("{}-{}", self.filesystem.mod_time, self.length)
    }

    /// Writes every file into `folder`, which must not exist yet.
    pub fn unpack(&self, folder: &Path) -> Result<()> {
        // The root comes first, and each folder before what it holds.
        for node in self.filesystem.files() {
            let path = folder.join(node.fullpath.strip_prefix("/")?);
            self.unpack_node(node, &path)
                .map_err(|error| format!("cannot unpack {}: {error}", path.display()))?;
        }
        Ok(())
    }

    fn unpack_node(&self, node: &Node<SquashfsFileReader>, path: &Path) -> io::Result<()> {
        match &node.inner {
            InnerNode::Dir(_) => fs::create_dir(path),
            InnerNode::Symlink(link) => symlink(&link.link, path),
            InnerNode::File(packed) => {
                let mut file = File::create_new(path)?;
                io::copy(&mut self.filesystem.file(packed).reader(), &mut file)?;
                file.set_permissions(Permissions::from_mode(node.header.permissions.into()))
            }
            _ => Err(io::Error::other("it is not a file, a folder or a link")),
        }
    }
}

/// Returns where the runtime ends, which is at the end of its table of sections.
fn end_of_program(file: &File) -> io::Result<u64> {
    let mut table_start = [0; size_of::<u64>()];
    file.read_exact_at(&mut table_start, SECTION_TABLE_FIELD)?;
    let mut section_count = [0; size_of::<u16>()];
    file.read_exact_at(&mut section_count, SECTION_COUNT_FIELD)?;
    let table_bytes = u64::from(u16::from_le_bytes(section_count)) * SECTION_ENTRY_BYTES;
    Ok(u64::from_le_bytes(table_start) + table_bytes)
}
