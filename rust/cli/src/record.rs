//! `zappy_gui record`: writes the first game of a server or a program to a file, and says how it ended.

mod destination;
mod grid;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use network::{Link, LinkOptions, StepQueue};
use session::{Address, Status};
use signal_hook::consts::{SIGINT, SIGTERM};
use sources::LiveHandler;
use world::{Ending, Limit};

use crate::arguments::Record;
use crate::{Failure, input, overlay_port, say, tap};
use destination::{FileDestination, RecordingNews};
use grid::GridRecording;

/// How long the recording runs on after `seg`, for the last answers that make the state whole.
const EPILOGUE: Duration = Duration::from_millis(400);

/// How soon Ctrl-C and a change of the connection are noticed.
const CHECK_EVERY: Duration = Duration::from_millis(20);

/// Records until the game ends or the user stops.
///
/// It fails if the game was cut short or is past a limit. The file is kept all the same.
pub fn run(options: &Record) -> Result<(), Failure> {
    check_writable(&options.output, options.force)?;

    let interrupted = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let (news_sender, news) = channel();
    let destination = FileDestination::new(options.output.clone(), options.force, news_sender);

    let Some(address) = options.server.address() else {
        let recording = GridRecording {
            address: options
                .watching
                .overlay_port
                .ok_or("record needs -p PORT or --overlay-port PORT")?,
            templates: options.watching.templates.read()?,
            destination,
            output: &options.output,
        };
        return recording.run(&news, &interrupted);
    };

    let (drawings, step_sender) = StepQueue::new();
    let _overlay_port = overlay_port::for_bots(&options.watching, step_sender)?;
    let mut handler = LiveHandler::new(destination, address.to_string(), Some(drawings));
    let tap = tap::open(options.watching.tap, &address, &mut handler)?;
    let link_options = LinkOptions {
        passive: options.watching.passive,
        once: true,
        is_eager: tap.is_some(),
    };
    let link = Link::open(address.clone(), link_options, handler);

    let mut progress = Progress::new(&address, &options.output);
    progress.follow(link, &news, &interrupted);
    progress.conclude()
}

/// Fails now, and not when the game starts and nobody is looking.
fn check_writable(output: &Path, force: bool) -> Result<(), Failure> {
    input::check_output(output, force)?;
    if !output.exists() {
        File::create_new(output)
            .and_then(|_| std::fs::remove_file(output))
            .map_err(|error| input::about(output, error))?;
    }
    Ok(())
}

/// What the main thread knows of the recording.
struct Progress<'a> {
    address: &'a Address,
    output: &'a Path,
    /// When to stop, once a team has won.
    stop_at: Option<Instant>,
    ending: Option<Ending>,
    limit: Option<Limit>,
    write_error: Option<io::Error>,
    /// Why the link has given up.
    link_failure: Option<session::Failure>,
}

impl<'a> Progress<'a> {
    fn new(address: &'a Address, output: &'a Path) -> Self {
        Self {
            address,
            output,
            stop_at: None,
            ending: None,
            limit: None,
            write_error: None,
            link_failure: None,
        }
    }

    /// Waits until the recording is over and its file is finished.
    fn follow(&mut self, mut link: Link, news: &Receiver<RecordingNews>, interrupted: &AtomicBool) {
        while !self.is_over() && !interrupted.load(Ordering::Relaxed) {
            if let Ok(item) = news.recv_timeout(CHECK_EVERY) {
                self.hear_news(item);
            }
            while let Some(status) = link.next_status() {
                self.hear_status(status);
            }
        }
        // This ends the game, if nothing else has, and so brings the last news.
        drop(link);
        for item in news.try_iter() {
            self.hear_news(item);
        }
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
            || self.write_error.is_some()
            || self.link_failure.is_some()
            || self.stop_at.is_some_and(|at| Instant::now() >= at)
    }

    fn hear_news(&mut self, news: RecordingNews) {
        match news {
            RecordingNews::Began => say(&format!(
                "recording {} to {}",
                self.address,
                self.output.display()
            )),
            RecordingNews::Won => self.stop_at = Some(Instant::now() + EPILOGUE),
            RecordingNews::PastLimit(limit) => self.limit = Some(limit),
            RecordingNews::WriteFailed(error) => self.write_error = Some(error),
            RecordingNews::Ended(ending) => self.ending = Some(ending),
        }
    }

    fn hear_status(&mut self, status: &Status) {
        match status {
            Status::Waiting(cause) => {
                say(&format!(
                    "{}: {cause}; waiting (Ctrl-C stops)",
                    self.address
                ));
            }
            Status::Failed(cause) => self.link_failure = Some(cause.clone()),
            Status::Connecting | Status::AwaitingWelcome | Status::Ready => {}
        }
    }

    /// Says how it went. Only a game that was won, or that the user stopped, counts as saved.
    fn conclude(self) -> Result<(), Failure> {
        let address = self.address;
        let output = self.output.display();
        if let Some(error) = self.write_error {
            return Err(format!("{output}: cannot write the recording: {error}").into());
        }
        let Some(ending) = self.ending else {
            if let Some(failure) = self.link_failure {
                return Err(format!("{address}: {failure}").into());
            }
            say("stopped before any game began; nothing was written");
            return Ok(());
        };

        let mut problems = Vec::new();
        if let Some(limit) = self.limit {
            problems.push(limit.to_string());
        }
        if ending.is_failure() && ending != Ending::MapTooLarge {
            problems.push(ending.explanation());
        }
        if !problems.is_empty() {
            let problems = problems.join("; ");
            return Err(format!("{address}: {problems}; what it sent is in {output}").into());
        }
        say(&format!("saved {output}: {}", ending.explanation()));
        Ok(())
    }
}
