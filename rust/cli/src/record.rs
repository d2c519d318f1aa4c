//! `zappy_gui record`.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use files::{Header, Recorder};
use history::GameStart;
use network::{Link, LinkOptions, Status};
use network::{OverlayPort, StepQueue};
use signal_hook::consts::{SIGINT, SIGTERM};
use sources::{Destination, LiveHandler};
use world::WorldState;

use crate::arguments::Record;
use crate::{Failure, input, say};

/// Time after `seg` for the last answers, which make the final state whole.
const EPILOGUE: Duration = Duration::from_millis(400);
const CHECK_EVERY: Duration = Duration::from_millis(20);

enum News {
    Began,
    Over,
    WriteFailed(std::io::Error),
}

/// Writes the first game to one file, which is made only once there is a game to put in it.
struct FileDestination {
    path: Option<PathBuf>,
    force: bool,
    over: bool,
    news: Sender<News>,
}

impl Destination for FileDestination {
    type Game = WorldState;

    fn new_game(_: GameStart) -> WorldState {
        WorldState::default()
    }

    /// Also one with no map: a recording of it shows `check` what is wrong.
    fn has_begun(world: &WorldState) -> bool {
        world.has_game()
    }

    fn began(&mut self, _: &WorldState, _: &Header, recorder: &mut Recorder) {
        let news = self.news.clone();
        let create = |path: PathBuf| {
            if self.force || path.exists() && !path.is_file() {
                File::create(path)
            } else {
                File::create_new(path)
            }
        };
        drop(self.news.send(match self.path.take().map(create) {
            Some(Ok(file)) => {
                recorder.start(file, move |error| drop(news.send(News::WriteFailed(error))));
                News::Began
            }
            Some(Err(error)) => News::WriteFailed(error),
            None => News::Over,
        }));
    }

    fn caught_up(&mut self, world: &mut WorldState) {
        if world.winner().is_some() && !std::mem::replace(&mut self.over, true) {
            drop(self.news.send(News::Over));
        }
    }
}

pub fn run(
    Record {
        server,
        output,
        force,
        watching,
    }: &Record,
) -> Result<(), Failure> {
    input::check_output(output, *force)?;
    if !output.exists() {
        // Fail now, and not when the game starts and nobody is looking.
        File::create_new(output)
            .and_then(|_| std::fs::remove_file(output))
            .map_err(|error| input::about(output, error))?;
    }
    let address = server.address().ok_or("record needs -p PORT")?;
    let (inbox, step_sender) = StepQueue::new();
    let bind = |port| {
        OverlayPort::bind(port, step_sender)
            .map_err(|error| format!("overlay port {port}: {error}"))
    };
    let _overlay = watching.overlay_port.map(bind).transpose()?;
    let interrupted = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }

    let (sender, news) = channel();
    let destination = FileDestination {
        path: Some(output.clone()),
        force: *force,
        over: false,
        news: sender,
    };
    let handler = LiveHandler::new(destination, address.to_string(), Some(inbox));
    let mut link = Link::open(
        address.clone(),
        LinkOptions {
            passive: watching.passive,
            once: true,
        },
        handler,
    );
    let (mut began, mut stop_at, mut failure) = (false, None, None);
    let mut hear = |news: News, stop_at: &mut Option<Instant>| {
        match news {
            News::Began => {
                began = true;
                say(&format!("recording {address} to {}", output.display()));
            }
            News::Over => *stop_at = stop_at.or(Some(Instant::now() + EPILOGUE)),
            News::WriteFailed(error) => {
                return Err(input::about(
                    output,
                    format!("cannot write the recording: {error}"),
                ));
            }
        }
        Ok(())
    };
    while failure.is_none()
        && !interrupted.load(Ordering::Relaxed)
        && stop_at.is_none_or(|at| Instant::now() < at)
    {
        news.recv_timeout(CHECK_EVERY)
            .map_or(Ok(()), |news| hear(news, &mut stop_at))?;
        while let Some(status) = link.next_status() {
            match status {
                Status::Waiting(cause) => {
                    say(&format!("{address}: {cause}; waiting (Ctrl-C stops)"))
                }
                Status::Failed(cause) => failure = Some(cause.clone()),
                _ => {}
            }
        }
    }
    drop(link);
    news.try_iter()
        .try_for_each(|news| hear(news, &mut stop_at))?;
    match failure {
        _ if began => say(&format!("saved {}", output.display())),
        Some(failure) => return Err(format!("{address}: {failure}").into()),
        None => say("stopped before any game began; nothing was written"),
    }
    Ok(())
}
