//! Writes an AVI file whose frames are JPEG pictures, which needs no other program.
//!
//! An AVI is a tree of chunks. Each has a four-letter name, its length in four bytes, and its
//! contents. The file holds the headers, the list `movi` with one chunk a frame, and an index.

use std::io::{self, Seek, Write};

use super::output::FrameWriter;

/// Lengths in an AVI have four bytes. This leaves room below that for the headers.
const MOST_BYTES: u64 = u32::MAX as u64 - 1024;

const NAME_BYTES: u32 = 4;
const CHUNK_HEADER_BYTES: u32 = 8;
const INDEX_ENTRY_BYTES: u32 = 16;

/// The name of a chunk that holds a compressed frame of stream 0.
const FRAME_CHUNK: &[u8; 4] = b"00dc";
const MOTION_JPEG: &[u8; 4] = b"MJPG";

const FLAG_HAS_INDEX: u32 = 0x10;
const FLAG_KEYFRAME: u32 = 0x10;

/// Writes frames as they come. It remembers only their lengths, for the index.
pub struct AviWriter<W> {
    file: W,
    width: u32,
    height: u32,
    frames_per_second: u32,
    frame_lengths: Vec<u32>,
    /// The length of all the frames' chunks together.
    frames_bytes: u32,
}

impl<W: Write + Seek> AviWriter<W> {
    /// Starts a video in an empty file.
    pub fn new(file: W, [width, height]: [u32; 2], frames_per_second: u32) -> io::Result<Self> {
        let mut writer = Self {
            file,
            width,
            height,
            frames_per_second,
            frame_lengths: Vec::new(),
            frames_bytes: 0,
        };
        // This only makes room. The headers are written again once the frames are counted.
        writer.write_headers()?;
        Ok(writer)
    }

    fn frame_count(&self) -> u32 {
        self.frame_lengths.len() as u32
    }

    fn largest_frame_bytes(&self) -> u32 {
        self.frame_lengths.iter().copied().max().unwrap_or(0)
    }

    /// Writes all that comes before the first frame.
    fn write_headers(&mut self) -> io::Result<()> {
        let stream = [
            chunk(b"strh", &self.stream_header()),
            chunk(b"strf", &self.picture_format()),
        ];
        let headers = [
            chunk(b"avih", &self.main_header()),
            list(b"strl", &stream.concat()),
        ];
        let headers = list(b"hdrl", &headers.concat());

        let frames_list_bytes = NAME_BYTES + self.frames_bytes;
        let index_bytes = self.frame_count() * INDEX_ENTRY_BYTES;
        let file_bytes = NAME_BYTES
            + headers.len() as u32
            + (CHUNK_HEADER_BYTES + frames_list_bytes)
            + (CHUNK_HEADER_BYTES + index_bytes);

        self.file.write_all(&chunk_header(b"RIFF", file_bytes))?;
        self.file.write_all(b"AVI ")?;
        self.file.write_all(&headers)?;
        self.file
            .write_all(&chunk_header(b"LIST", frames_list_bytes))?;
        self.file.write_all(b"movi")
    }

    fn main_header(&self) -> Vec<u8> {
        words(&[
            1_000_000 / self.frames_per_second, // Microseconds a frame
            0,                                  // Most bytes a second: unknown
            0,                                  // Padding
            FLAG_HAS_INDEX,
            self.frame_count(),
            0, // Frames before the first
            1, // Streams
            self.largest_frame_bytes(),
            self.width,
            self.height,
            0, // Reserved
            0, // Reserved
            0, // Reserved
            0, // Reserved
        ])
    }

    fn stream_header(&self) -> Vec<u8> {
        words(&[
            u32::from_le_bytes(*b"vids"),
            u32::from_le_bytes(*MOTION_JPEG),
            0, // Flags
            0, // Priority and language
            0, // Frames before the first
            1, // The seconds in which the next number of frames pass
            self.frames_per_second,
            0, // Start time
            self.frame_count(),
            self.largest_frame_bytes(),
            u32::MAX, // Quality: the default
            0,        // The length of a frame: it varies
            0,        // The top left corner
            two_halves(self.width, self.height),
        ])
    }

    fn picture_format(&self) -> Vec<u8> {
        const OWN_BYTES: u32 = 40;
        const COLOR_PLANES: u32 = 1;
        const BYTES_PER_PIXEL: u32 = 3;
        words(&[
            OWN_BYTES,
            self.width,
            self.height,
            two_halves(COLOR_PLANES, BYTES_PER_PIXEL * u8::BITS),
            u32::from_le_bytes(*MOTION_JPEG),
            self.width * self.height * BYTES_PER_PIXEL,
            0, // Pixels a metre, across
            0, // Pixels a metre, down
            0, // Colours in the palette
            0, // Colours that matter
        ])
    }

    fn write_index(&mut self) -> io::Result<()> {
        let index_bytes = self.frame_count() * INDEX_ENTRY_BYTES;
        self.file.write_all(&chunk_header(b"idx1", index_bytes))?;
        // Offsets count from the name `movi`.
        let mut offset = NAME_BYTES;
        for &length in &self.frame_lengths {
            self.file.write_all(FRAME_CHUNK)?;
            self.file
                .write_all(&words(&[FLAG_KEYFRAME, offset, length]))?;
            offset += chunk_bytes(length);
        }
        Ok(())
    }
}

impl<W: Write + Seek> FrameWriter for AviWriter<W> {
    fn add(&mut self, jpeg: &[u8]) -> io::Result<()> {
        let length = jpeg.len() as u32;
        let frames_bytes = u64::from(self.frames_bytes) + u64::from(chunk_bytes(length));
        let index_bytes = u64::from(self.frame_count() + 1) * u64::from(INDEX_ENTRY_BYTES);
        if frames_bytes + index_bytes > MOST_BYTES {
            return Err(io::Error::other(
                "an .avi holds up to 4 GiB; write an .mp4, or use --from, --to or --speed",
            ));
        }
        self.file.write_all(&chunk(FRAME_CHUNK, jpeg))?;
        self.frame_lengths.push(length);
        self.frames_bytes += chunk_bytes(length);
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.write_index()?;
        self.file.rewind()?;
        self.write_headers()?;
        self.file.flush()
    }
}

/// Returns the whole length of a chunk with contents of that length. It is always even.
fn chunk_bytes(contents_bytes: u32) -> u32 {
    CHUNK_HEADER_BYTES + contents_bytes.next_multiple_of(2)
}

fn chunk_header(name: &[u8; 4], contents_bytes: u32) -> Vec<u8> {
    words(&[u32::from_le_bytes(*name), contents_bytes])
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    let contents_bytes = contents.len() as u32;
    let mut chunk = chunk_header(name, contents_bytes);
    chunk.extend_from_slice(contents);
    chunk.resize(chunk_bytes(contents_bytes) as usize, 0);
    chunk
}

fn list(name: &[u8; 4], chunks: &[u8]) -> Vec<u8> {
    chunk(b"LIST", &[name, chunks].concat())
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

/// Packs two numbers of two bytes each into one word.
fn two_halves(first: u32, second: u32) -> u32 {
    first | second << u16::BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_video_past_4_gib_is_refused_and_does_not_wrap_round() {
        let mut writer = AviWriter::new(io::empty(), [64, 64], 30).unwrap();
        writer.frames_bytes = u32::MAX - 10_000;
        writer.add(&[0; 5000]).unwrap();
        let error = writer.add(&[0; 5000]).unwrap_err();
        assert!(error.to_string().contains("up to 4 GiB"));
        writer.finish().unwrap();
    }
}
