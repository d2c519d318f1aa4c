//! The file that `render` makes.
//!
//! It is written in a hidden folder beside its place, and moved there only once it is whole and on
//! the disk. So a failure leaves nothing half done, and never costs the file that it would replace.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::avi::AviWriter;
use super::ffmpeg::Ffmpeg;
use super::format::Format;
use crate::{Failure, input};

/// Turns frames into a file.
pub trait FrameWriter {
    /// Adds the next frame.
    fn add(&mut self, frame: &[u8]) -> io::Result<()>;

    /// Writes all that is left to write.
    fn finish(&mut self) -> io::Result<()>;
}

/// A picture's one frame is a whole PNG file already.
impl FrameWriter for File {
    fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        self.write_all(frame)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }
}

/// A file in the making. Dropping it removes what has been written.
pub struct Output {
    format: Format,
    destination: PathBuf,
    /// Where the file lies until it is whole.
    draft: PathBuf,
    /// This comes before the folder, so that it stops writing before the folder is removed.
    writer: Box<dyn FrameWriter>,
    _draft_folder: TempDir,
}

impl Output {
    /// Starts the file, for frames of `size` pixels.
    pub fn create(destination: &Path, format: Format, size: [u32; 2]) -> Result<Self, Failure> {
        let absolute = std::path::absolute(destination)?;
        let draft_folder = tempfile::Builder::new()
            .prefix(".zappy-render-")
            .tempdir_in(absolute.parent().unwrap_or(&absolute))
            // The whole error would name the hidden folder.
            .map_err(|error| input::about(destination, error.kind()))?;
        let draft = draft_folder.path().join("draft");
        let writer =
            writer_for(&draft, format, size).map_err(|error| input::about(destination, error))?;
        Ok(Self {
            format,
            destination: destination.to_owned(),
            draft,
            writer,
            _draft_folder: draft_folder,
        })
    }

    /// Returns the kind of file that is made.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Adds the next frame.
    pub fn add(&mut self, frame: &[u8]) -> Result<(), Failure> {
        self.writer
            .add(frame)
            .map_err(|error| input::about(&self.destination, error))
    }

    /// Completes the file and moves it into place.
    pub fn finish(mut self, may_replace: bool) -> Result<(), Failure> {
        self.complete_draft()
            .map_err(|error| input::about(&self.destination, error))?;
        // A long render leaves time for another program to take the name.
        input::check_output(&self.destination, may_replace)?;
        std::fs::rename(&self.draft, &self.destination)
            .map_err(|error| input::about(&self.destination, error))
    }

    fn complete_draft(&mut self) -> io::Result<()> {
        self.writer.finish()?;
        // A network drive or a quota may refuse a write only now.
        File::options().write(true).open(&self.draft)?.sync_all()
    }
}

fn writer_for(path: &Path, format: Format, size: [u32; 2]) -> io::Result<Box<dyn FrameWriter>> {
    let frames_per_second = format.frames_per_second();
    Ok(match format {
        Format::Png => Box::new(File::create(path)?),
        Format::Avi => {
            let file = BufWriter::new(File::create(path)?);
            Box::new(AviWriter::new(file, size, frames_per_second)?)
        }
        Format::Mp4 => Box::new(Ffmpeg::mp4(path, size, frames_per_second)?),
        Format::Gif => Box::new(Ffmpeg::gif(path, size, frames_per_second)?),
    })
}
