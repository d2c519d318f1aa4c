//! Runs the engine, and passes the frames that it draws to the output.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};

use launch::Report;

use super::format::Format;
use super::output::Output;
use super::screen::Screen;
use crate::interruption::Interruption;
use crate::{Failure, say};

/// A log gets a line of progress every so many percent.
const LOGGED_PERCENT: u32 = 10;

/// How the engine's frames ended.
enum FramesOutcome {
    /// The engine said that it had sent them all.
    Complete,
    /// The engine gave up, for this reason.
    Failed(String),
    /// The engine went away without a word.
    CutShort,
}

/// Starts the engine with `command`, on a screen of `size` pixels, and adds its frames to `output`.
///
/// `check_file` runs only if the engine doubts its file or fails. Its own failure then comes first,
/// since it names the cause more exactly.
pub fn draw(
    mut command: Command,
    size: [u32; 2],
    output: &mut Output,
    interruption: &Interruption,
    mut check_file: impl FnMut() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let screen = Screen::find(size)?;
    screen.show_on(&mut command);

    let [width, height] = size;
    command.args(["--audio-driver", "Dummy", "--disable-vsync"]);
    command.args(["--resolution", &format!("{width}x{height}")]);
    // Each frame moves the game on by the same time, however long it takes to draw.
    command.args([
        "--fixed-fps",
        &output.format().frames_per_second().to_string(),
    ]);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());

    let mut engine = command
        .spawn()
        .map_err(|error| format!("cannot start the engine: {error}"))?;
    let frames = engine.stdout.take().expect("standard output is piped");
    let log = engine.stderr.take().expect("standard error is piped");
    let log_thread = std::thread::spawn(|| relay_log(log));

    let ending = pass_frames(frames, output, interruption, &mut check_file);
    // Once the frames are here, the engine has nothing left to save, and is slow to tidy up.
    if !matches!(ending, Ok(FramesOutcome::CutShort)) {
        stop(&mut engine);
    }
    let status = engine.wait()?;
    let first_error = log_thread.join().unwrap_or_default();
    let cause = match ending? {
        FramesOutcome::Complete => return Ok(()),
        FramesOutcome::Failed(cause) => cause,
        FramesOutcome::CutShort => {
            let reason = first_error.as_deref().unwrap_or("no reason given");
            format!("the engine stopped ({status}): {reason}")
        }
    };
    check_file()?;
    Err(cause.into())
}

/// Ends a program that was started here, and waits until it is gone.
pub fn stop(process: &mut Child) {
    // These fail only if it has gone already, which is all that is wanted.
    if process.kill().is_ok() {
        drop(process.wait());
    }
}

fn pass_frames(
    frames: ChildStdout,
    output: &mut Output,
    interruption: &Interruption,
    mut check_file: impl FnMut() -> Result<(), Failure>,
) -> Result<FramesOutcome, Failure> {
    let mut frames = BufReader::new(frames);
    let mut frame = Vec::new();
    let mut progress_line = ProgressLine::new();
    while !interruption.has_come() {
        match Report::receive(&mut frames, &mut frame) {
            Ok(Some(Report::Frame { progress, .. })) => {
                output.add(&frame)?;
                if output.format() != Format::Png {
                    progress_line.show(progress);
                }
            }
            Ok(Some(Report::FileInDoubt)) => check_file()?,
            Ok(Some(Report::Done)) => return Ok(FramesOutcome::Complete),
            Ok(Some(Report::Failed(cause))) => return Ok(FramesOutcome::Failed(cause)),
            // The engine's status and its log say more than the broken pipe can.
            Ok(None) | Err(_) => return Ok(FramesOutcome::CutShort),
        }
    }
    Err("interrupted".into())
}

/// Passes on what the engine has to tell the user, and returns the first error of its own.
fn relay_log(log: ChildStderr) -> Option<String> {
    let mut first_error = None;
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        if let Some(notice) = line.strip_prefix("zappy_gui: ") {
            say(notice);
        } else if line.contains("ERROR") {
            first_error.get_or_insert_with(|| line.into_owned());
        }
    }
    first_error
}

/// Shows how far a video is: one line that is rewritten on a terminal, and a few lines in a log.
struct ProgressLine {
    is_on_terminal: bool,
    shown_percent: Option<u32>,
}

impl ProgressLine {
    fn new() -> Self {
        Self {
            is_on_terminal: io::stderr().is_terminal(),
            shown_percent: None,
        }
    }

    fn show(&mut self, share: f32) {
        let mut percent = (share * 100.0) as u32;
        if !self.is_on_terminal {
            percent -= percent % LOGGED_PERCENT;
        }
        if self.shown_percent == Some(percent) {
            return;
        }
        self.shown_percent = Some(percent);
        let end = if self.is_on_terminal { '\r' } else { '\n' };
        print_progress(&format!("zappy_gui: rendering {percent}%{end}"));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_on_terminal && self.shown_percent.is_some() {
            print_progress("\n");
        }
    }
}

fn print_progress(text: &str) {
    // A log that cannot be written is no reason to give up the video.
    drop(io::stderr().write_all(text.as_bytes()));
}
