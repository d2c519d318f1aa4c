//! Streams frames to ffmpeg, which encodes them as they come.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread::JoinHandle;

use super::output::FrameWriter;

const PROGRAM: &str = "ffmpeg";

/// A GIF's 256 colours are chosen from this many stills, which come before its first frame.
pub const PALETTE_SAMPLES: u32 = 16;

/// Returns whether ffmpeg can be started.
pub fn is_installed() -> bool {
    Command::new(PROGRAM).arg("-version").output().is_ok()
}

/// A running ffmpeg that takes RGB frames. Dropping it stops ffmpeg.
pub struct Ffmpeg {
    process: Child,
    /// The thread that waits for the first error that ffmpeg prints.
    first_error: Option<JoinHandle<Option<String>>>,
}

impl Ffmpeg {
    /// Starts an H.264 video that browsers and phones play.
    pub fn mp4(path: &Path, size: [u32; 2], frames_per_second: u32) -> io::Result<Self> {
        let mut command = reading_frames(size, frames_per_second);
        // The pixel format that players expect needs even sides.
        command.args([
            "-vf",
            "scale=trunc(iw/2)*2:trunc(ih/2)*2",
            "-pix_fmt",
            "yuv420p",
        ]);
        command.args(["-crf", "20", "-movflags", "+faststart", "-f", "mp4"]);
        Self::start(command, path)
    }

    /// Starts a GIF. Its first [`PALETTE_SAMPLES`] frames only choose its colours.
    pub fn gif(path: &Path, size: [u32; 2], frames_per_second: u32) -> io::Result<Self> {
        // A palette made from the frames themselves would be ready only after the last of them,
        // and ffmpeg would hold them all in memory until then.
        let filters = format!(
            "split[first][second];\
             [first]trim=end_frame={PALETTE_SAMPLES},palettegen[palette];\
             [second]trim=start_frame={PALETTE_SAMPLES},setpts=PTS-STARTPTS[frames];\
             [frames][palette]paletteuse=dither=none:diff_mode=rectangle"
        );
        let mut command = reading_frames(size, frames_per_second);
        command.args(["-vf", &filters, "-f", "gif"]);
        Self::start(command, path)
    }

    fn start(mut command: Command, path: &Path) -> io::Result<Self> {
        // Without this, ffmpeg would read a meaning into some names.
        let mut target = OsString::from("file:");
        target.push(path);
        let mut process = command
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let errors = process.stderr.take().expect("standard error is piped");
        Ok(Self {
            process,
            first_error: Some(std::thread::spawn(|| first_error(errors))),
        })
    }
}

impl FrameWriter for Ffmpeg {
    fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        let input = self
            .process
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let written = input.write_all(frame);
        if written.is_err() {
            // ffmpeg has stopped, and its own reason says more than "broken pipe".
            self.finish()?;
        }
        written
    }

    fn finish(&mut self) -> io::Result<()> {
        // Waiting closes ffmpeg's input, which tells it that the video is over.
        let status = self.process.wait()?;
        // After a write that fails late, some versions print the error and still exit with 0.
        if let Some(thread) = self.first_error.take()
            && let Ok(Some(error)) = thread.join()
        {
            return Err(io::Error::other(format!("ffmpeg failed: {error}")));
        }
        if !status.success() {
            return Err(io::Error::other(format!("ffmpeg failed ({status})")));
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        super::engine_run::stop(&mut self.process);
    }
}

fn reading_frames([width, height]: [u32; 2], frames_per_second: u32) -> Command {
    let mut command = Command::new(PROGRAM);
    // It is to print only errors, and to stop at the first.
    command.args(["-loglevel", "level+error", "-xerror"]);
    command.args(["-f", "rawvideo", "-pixel_format", "rgb24"]);
    command.args(["-video_size", &format!("{width}x{height}")]);
    command.args(["-framerate", &frames_per_second.to_string()]);
    command.args(["-i", "pipe:0"]);
    command
}

/// Reads all that ffmpeg prints, so that it never waits for us, and returns its first error.
fn first_error(errors: ChildStderr) -> Option<String> {
    let mut first = None;
    for line in BufReader::new(errors).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        // The system's libraries may print warnings too, but only ffmpeg's errors have a level.
        let error = line.split_once("[error] ").or(line.split_once("[fatal] "));
        if let Some((_, error)) = error {
            first.get_or_insert_with(|| error.trim().to_owned());
        }
    }
    first
}
