//! The kinds of file that `render` makes.

use std::path::Path;

use launch::Encoding;

use super::ffmpeg;
use crate::{Failure, input};

/// A kind of file, as its ending names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Avi,
    Mp4,
    Gif,
}

impl Format {
    const ALL: [Self; 4] = [Self::Png, Self::Avi, Self::Mp4, Self::Gif];

    /// Returns the format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let ending = path.extension().unwrap_or_default();
        for format in Self::ALL {
            if ending.eq_ignore_ascii_case(format.ending()) {
                return Ok(format);
            }
        }
        Err(input::about(
            path,
            "the name must end in .png, .avi, .mp4 or .gif",
        ))
    }

    /// Returns the ending of its files, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Avi => "avi",
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
        }
    }

    /// Returns the form in which the engine is to send its frames.
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Png => Encoding::Png,
            Self::Avi => Encoding::Jpeg,
            Self::Mp4 | Self::Gif => Encoding::Rgb,
        }
    }

    /// Returns how many frames make a second.
    pub fn frames_per_second(self) -> u32 {
        match self {
            Self::Png | Self::Avi | Self::Mp4 => 30,
            Self::Gif => 15,
        }
    }

    /// Returns how many [samples](launch::Clip::samples) it needs before its first frame.
    pub fn samples(self) -> u32 {
        match self {
            Self::Png | Self::Avi | Self::Mp4 => 0,
            Self::Gif => ffmpeg::PALETTE_SAMPLES,
        }
    }

    /// Fails if a program that it needs is not installed.
    pub fn check_tools(self) -> Result<(), Failure> {
        let needs_ffmpeg = matches!(self, Self::Mp4 | Self::Gif);
        if needs_ffmpeg && !ffmpeg::is_installed() {
            let ending = self.ending();
            return Err(format!(
                "a .{ending} needs ffmpeg, which is not on the PATH; install it, or write an .avi"
            )
            .into());
        }
        Ok(())
    }
}
