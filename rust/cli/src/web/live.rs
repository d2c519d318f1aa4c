//! `zappy_gui web -p PORT`: follows a server from game to game, records each and shows it.

use network::{Link, LinkOptions, StepQueue};
use session::Status;
use sources::LiveHandler;
use web::{LiveGames, Page, Site};

use super::recordings::FolderDestination;
use super::{CHECK_EVERY, Interruption, Web};
use crate::{Failure, overlay_port, say, tap};

/// Serves until the user stops it, or the server turns out to be one that cannot be watched.
pub(super) fn run(options: &Web) -> Result<(), Failure> {
    let address = options.server.address().ok_or("web needs -p PORT")?;
    let page = Page::load()?;
    let destination = FolderDestination::new(options.output.as_deref())?;

    let (drawings, step_sender) = StepQueue::new();
    let _overlay_port = overlay_port::for_bots(&options.watching, step_sender)?;
    let interruption = Interruption::watch()?;

    let games = LiveGames::default();
    let site = Site::Live {
        name: address.to_string(),
        games: games.clone(),
    };
    let _server = options.serve(page, site)?;

    let mut handler = LiveHandler::new(destination, address.to_string(), Some(drawings));
    handler.publish_to(games.clone());
    if options.secrets.transcripts {
        handler.publish_transcripts();
    }
    let tap = tap::open(options.watching.tap, &address, &mut handler)?;
    let link_options = LinkOptions {
        passive: options.watching.passive,
        once: false,
        is_eager: tap.is_some(),
    };
    let mut link = Link::open(address.clone(), link_options, handler);
    while !interruption.has_come() {
        while let Some(status) = link.next_status() {
            games.set_status(status);
            match status {
                Status::Waiting(cause) => {
                    say(&format!("{address}: {cause}; waiting (Ctrl-C stops)"));
                }
                Status::Failed(cause) => return Err(format!("{address}: {cause}").into()),
                Status::Connecting | Status::AwaitingWelcome | Status::Ready => {}
            }
        }
        std::thread::sleep(CHECK_EVERY);
    }
    Ok(())
}
