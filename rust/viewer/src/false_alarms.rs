//! Keeps two kinds of false alarm of the engine off the terminal, and lets every other message through.
//!
//! The engine can only switch all of its errors off or on. So while it may raise one of these, its
//! standard error runs through a pipe, from which a thread copies every other line at once.

use std::io::{self, BufRead, BufReader, Write};
use std::thread::JoinHandle;

use filedescriptor::{FileDescriptor, Pipe, StdioDescriptor};

/// A message is a false alarm if its first line holds both texts of one entry.
const FALSE_ALARMS: [[&str; 2]; 4] = [
    // Godot 4.6's release template says some of these of each control that leaves a container.
    [NOT_CONNECTED, "Signal: 'minimum_size_changed'"],
    [NOT_CONNECTED, "Signal: 'size_flags_changed'"],
    [NOT_CONNECTED, "Signal: 'visibility_changed'"],
    // The engine says this of a driver without a GPU, whichever mode it is asked for.
    [
        "Could not set V-Sync mode",
        "not supported by the graphics driver",
    ],
];
const NOT_CONNECTED: &str = "Attempt to disconnect a nonexistent connection";

/// While this exists, the false alarms are left out of the process's standard error.
pub struct FalseAlarmFilter {
    terminal: FileDescriptor,
    copier: Option<JoinHandle<io::Result<()>>>,
}

impl FalseAlarmFilter {
    /// Starts to filter. In a process without a standard error there is nothing to do.
    pub fn start() -> Option<Self> {
        let pipe = Pipe::new().ok()?;
        let output = FileDescriptor::dup(&io::stderr()).ok()?;
        let terminal = FileDescriptor::redirect_stdio(&pipe.write, StdioDescriptor::Stderr).ok()?;
        let input = BufReader::new(pipe.read);
        Some(Self {
            terminal,
            copier: Some(std::thread::spawn(|| {
                copy_all_but_false_alarms(input, output)
            })),
        })
    }
}

impl Drop for FalseAlarmFilter {
    fn drop(&mut self) {
        // This closes the last end that writes to the pipe, so the copier comes to its end.
        let is_restored =
            FileDescriptor::redirect_stdio(&self.terminal, StdioDescriptor::Stderr).is_ok();
        if is_restored && let Some(copier) = self.copier.take() {
            // It can only have failed to write to standard error, so there is nowhere to say so.
            let _unreported = copier.join();
        }
    }
}

/// Does work that takes controls out of containers.
pub fn without_false_alarms<T>(work: impl FnOnce() -> T) -> T {
    let _filter = FalseAlarmFilter::start();
    work()
}

/// Copies lines, but for each false alarm and the line after it that names its place in the engine.
pub fn copy_all_but_false_alarms(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut follows_false_alarm = false;
    for line in input.split(b'\n') {
        let mut line = line?;
        let words = String::from_utf8_lossy(&line);
        let is_place_of_alarm = follows_false_alarm && words.contains(" at: ");
        follows_false_alarm = is_false_alarm(&words);
        if !follows_false_alarm && !is_place_of_alarm {
            line.push(b'\n');
            output.write_all(&line)?;
        }
    }
    Ok(())
}

fn is_false_alarm(line: &str) -> bool {
    let holds_all = |texts: &[&str; 2]| texts.iter().all(|text| line.contains(text));
    FALSE_ALARMS.iter().any(holds_all)
}
