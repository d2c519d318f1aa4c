//! Turns a file's bytes into UTF-8 text, whatever they are compressed with.

mod frames;
mod integrity;
// Both of these files offer a `ZstdStream`, a `FrameDecoder` and `start_of_frame`.
#[cfg_attr(not(target_family = "wasm"), path = "unpack/zstd_native.rs")]
#[cfg_attr(target_family = "wasm", path = "unpack/zstd_browser.rs")]
mod zstd_codec;

use std::io::{self, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::FileError;
use crate::counting_reader::{CountingReader, Reader};
use zstd_codec::ZstdStream;

pub(crate) use frames::VerifiedFrames;
pub(crate) use integrity::{Fault, Integrity};

/// How much of a file is looked at to tell what it is.
const GLANCE_BYTES: usize = 4096;
/// How much of a binary file is searched for a recording's frames, in case its start is damaged.
const SEARCHED_BYTES: usize = 256 * 1024;
/// A recording that is compressed once more has two layers.
const MOST_LAYERS: usize = 2;

/// The first bytes of a zstd frame.
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// The compressors whose files get an error that names them, each with its files' first bytes.
const OTHER_COMPRESSORS: [(&str, &[u8]); 5] = [
    ("xz", b"\xfd7zXZ\0"),
    ("bzip2", b"BZh9"),
    ("zip", b"PK\x03\x04"),
    ("7-Zip", b"7z\xbc\xaf"),
    ("lz4", b"\x04\x22\x4d\x18"),
];

/// A file's text, of which the start has been read.
pub(crate) struct Text {
    /// The first few thousand bytes.
    pub start: Vec<u8>,
    /// All that follows them.
    pub rest: Reader,
    /// What the decoders find wrong, as the text is read.
    pub integrity: Integrity,
    /// How the innermost layer is packed.
    pub packing: Packing,
    /// Whether damage to any layer may come to light only at the end of the text.
    pub is_verified_last: bool,
}

impl Text {
    /// Returns whether the text is so short that nothing follows its start.
    pub fn is_all_in_start(&self) -> bool {
        self.start.len() < GLANCE_BYTES
    }
}

/// How some bytes are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// They are not.
    None,
    /// They are the small frames of a recording, each of which is verified before it is read.
    RecordingFrames,
    /// They are any other zstd data, such as a recording of format 1.
    Zstd,
    /// They are gzip data.
    Gzip,
}

impl Packing {
    /// Returns whether damage may come to light only when the text has been read to its end.
    fn is_verified_last(self) -> bool {
        matches!(self, Self::Zstd | Self::Gzip)
    }

    fn of(start: &[u8]) -> Result<Self, FileError> {
        for (name, magic) in OTHER_COMPRESSORS {
            if start.starts_with(magic) {
                return Err(FileError::OtherCompression(name));
            }
        }
        Ok(if start.starts_with(GZIP_MAGIC) {
            Self::Gzip
        } else if frames::are_in(start) {
            Self::RecordingFrames
        } else if opens_with_zstd(start) {
            Self::Zstd
        } else {
            Self::None
        })
    }
}

/// Puts the right decoders in front of a file, and reads the start of its text.
pub(crate) fn unpack(source: CountingReader) -> Result<Text, FileError> {
    let integrity = Integrity::default();
    let mut bytes: Reader = Box::new(source);
    let mut packing = Packing::None;
    let mut is_verified_last = false;
    for _ in 0..MOST_LAYERS {
        let start = read_start(&mut bytes)?;
        let layer = Packing::of(&start)?;
        let packed = io::Cursor::new(start).chain(bytes);
        bytes = match layer {
            Packing::None => Box::new(packed),
            Packing::RecordingFrames => Box::new(VerifiedFrames::new(packed)?),
            Packing::Zstd => integrity.watch(ZstdStream::new(packed)?),
            Packing::Gzip => integrity.watch(MultiGzDecoder::new(BufReader::new(packed))),
        };
        if layer != Packing::None {
            packing = layer;
        }
        if !layer.is_verified_last() {
            break;
        }
        is_verified_last = true;
    }

    let mut rest = in_utf8(bytes);
    let mut start = Vec::new();
    read_more(&mut rest, &mut start, GLANCE_BYTES)?;
    Ok(Text {
        start,
        rest,
        integrity,
        packing,
        is_verified_last,
    })
}

/// Takes away a byte order mark, and turns UTF-16 that has one into UTF-8.
#[cfg(not(target_family = "wasm"))]
fn in_utf8(bytes: Reader) -> Reader {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Box::new(decoder.utf8_passthru(true).strip_bom(true).build(bytes))
}

/// A browser takes UTF-8 only. The library's tables for other encodings are a tenth of a page's size.
#[cfg(target_family = "wasm")]
fn in_utf8(bytes: Reader) -> Reader {
    bytes
}

/// Returns whether some bytes are something else than UTF-8 text, which may stop in mid-character.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let is_invalid = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
    is_invalid || bytes.contains(&0)
}

/// Returns whether some bytes open with a frame, or with a skippable one as those of `pzstd` do.
fn opens_with_zstd(start: &[u8]) -> bool {
    start.starts_with(ZSTD_MAGIC) || matches!(start, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// Reads enough to tell how some bytes are packed. Text from a slow pipe is not waited for longer.
fn read_start(bytes: &mut Reader) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    read_more(bytes, &mut start, GLANCE_BYTES)?;
    if is_binary(&start) {
        read_more(bytes, &mut start, SEARCHED_BYTES)?;
    }
    Ok(start)
}

/// Appends `count` bytes to `buffer`, or all that are left. Returns how many that was.
fn read_more(reader: &mut impl Read, buffer: &mut Vec<u8>, count: usize) -> io::Result<usize> {
    reader.take(count as u64).read_to_end(buffer)
}
