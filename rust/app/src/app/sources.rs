//! Starting, following and leaving a server or a file, and the recordings on disk.

use std::path::PathBuf;
use std::sync::Arc;

use history::{Direction, History, Mode};
use network::Status;

use super::backdrop::backdrop;
use super::{App, Changes, Request, ShownGame};
use crate::Command;
use crate::library::Library;
use crate::watch::{SourceThreads, Watch, WatchOptions};

/// In a presentation, the next game waits for the last one's end screen this long.
const WINNERS_SECONDS: f64 = 10.0;

impl App {
    /// Blocks until the file is read, which a render needs and a window must not do.
    pub fn finish_loading(&mut self) {
        if let Some(SourceThreads::File { loader, .. }) =
            self.watch.as_mut().map(|watch| &mut watch.source)
        {
            loader.finish();
        }
        self.follow_watch();
    }

    pub(super) fn start(&mut self, watch: impl FnOnce(&WatchOptions) -> Result<Watch, String>) {
        self.leave();
        self.watch_began = self.clock;
        match watch(&self.options) {
            Ok(watch) => self.watch = Some(watch),
            Err(cause) => self.fail(cause),
        }
    }

    pub(super) fn leave(&mut self) {
        if self.game.is_some() {
            self.changes = Changes::all();
        }
        self.discard_games();
        if let Some(history) = self.next_game.take() {
            self.background.discard(history);
        }
        if let Some(mut watch) = self.watch.take() {
            watch.close_overlay_port();
            self.background.discard(watch);
        }
        self.trouble = None;
        self.milestone = None;
        self.menus.clear();
        self.tally.clear();
    }

    /// Lets go of the game on show and the one on offer. Freeing a long game takes many frames.
    fn discard_games(&mut self) {
        if let Some(game) = self.game.take() {
            self.background.discard(game);
        }
        if let Some(history) = self.offered.take() {
            self.background.discard(history);
        }
    }

    pub(super) fn step_game(&mut self, way: Direction) {
        if let Some((path, game)) = self.neighbouring_game(way) {
            self.start(|_| Ok(Watch::file(path, Some(game))));
        }
    }

    pub(crate) fn neighbouring_game(&self, way: Direction) -> Option<(PathBuf, usize)> {
        let Watch {
            source: SourceThreads::File { path, .. },
            feed,
            ..
        } = self.watch.as_ref()?
        else {
            return None;
        };
        let number = self.game()?.history().start.number;
        let number = if way == Direction::Back {
            number - 1
        } else {
            number + 1
        };
        (1..=feed.game_count())
            .contains(&number)
            .then(|| (path.clone(), number))
    }

    pub(super) fn adopt(&mut self, history: Arc<History>) {
        self.count_winner();
        let is_live = self.connection().is_some();
        let game = ShownGame::new(
            history,
            if is_live { Mode::Live } else { Mode::Playing },
            self.hills,
        );
        game.bounds()
            .into_iter()
            .for_each(|bounds| self.camera.show(bounds));
        self.discard_games();
        self.game = Some(game);
        self.milestone = None;
        self.backdrop = None;
        self.library = None;
        (self.director, self.changes) = (Default::default(), Changes::all());
    }

    /// Takes in whatever the reading thread has left.
    pub(super) fn follow_watch(&mut self) {
        while let Some(SourceThreads::Server { link, .. }) =
            self.watch.as_mut().map(|watch| &mut watch.source)
            && let Some(status) = link.next_status().cloned()
        {
            self.take_status(status);
        }
        let Some(feed) = self.watch.as_ref().map(|watch| watch.feed.clone()) else {
            return;
        };
        if let Some(overtaken) = feed
            .take_game()
            .and_then(|history| self.next_game.replace(history))
        {
            self.receive_game(overtaken);
        }
        self.count_winner();
        let tallied_at = self
            .game()
            .and_then(|game| game.tallied_at)
            .filter(|_| self.presenting);
        if let Some(history) = self
            .next_game
            .take_if(|_| tallied_at.is_none_or(|at| self.clock >= at + WINNERS_SECONDS))
        {
            self.receive_game(history);
        }
        feed.take_notices()
            .into_iter()
            .for_each(|notice| self.notify(notice));
        feed.take_failure()
            .into_iter()
            .for_each(|failure| self.fail(failure));
    }

    /// Keeps the start menu's recordings and backdrop while it shows.
    pub(super) fn follow_start_menu(&mut self) {
        if !self.shows_start_menu() && !self.awaits_a_show() {
            return;
        }
        if self.backdrop.is_none() {
            let backdrop = backdrop(self.hills);
            backdrop
                .bounds()
                .into_iter()
                .for_each(|bounds| self.camera.show(bounds));
            (self.backdrop, self.changes) = (Some(backdrop), Changes::all());
        }
        // The recording of a game that has just been left is listed once it is finished.
        if self.library.is_none()
            && !self.background.is_discarding()
            && let Some(folder) = &self.options.recordings
        {
            self.library = Some(Library::read(folder));
            self.changes |= Changes::PANELS | Changes::CONTROLS;
        }
        if self.library.as_ref().is_some_and(Library::take_changed) {
            self.panels_stale = true;
        }
    }

    /// Counts a live game's winner, once.
    fn count_winner(&mut self) {
        let is_live = self.connection().is_some();
        let Some(game) = self
            .game
            .as_mut()
            .filter(|game| is_live && game.tallied_at.is_none())
        else {
            return;
        };
        let index = game.playback.history().index();
        if let Some(team) = index.winner() {
            *self
                .tally
                .entry(Arc::clone(&index.teams[usize::from(team.0)]))
                .or_default() += 1;
            game.tallied_at = Some(self.clock);
        }
    }

    pub(super) fn handle_library(&mut self, command: Command) {
        let Some(library) = &mut self.library else {
            return;
        };
        let delete_pending = std::mem::take(&mut library.delete_pending);
        match (command, library.picked.clone()) {
            (Command::PickRecording(path), _) => library.picked = Some(path),
            (Command::OpenRecording, Some(path)) => self.handle(Command::Open { path, game: None }),
            (Command::DeleteRecording, Some(_)) if !delete_pending => library.delete_pending = true,
            (Command::DeleteRecording, Some(path)) => {
                if let Err(error) = library.delete_picked() {
                    self.notify(format!("{} was not deleted: {error}", path.display()));
                }
            }
            _ => {}
        }
    }

    /// Shows a newer game, unless the user has taken the playhead of the one on show.
    fn receive_game(&mut self, history: Arc<History>) {
        let is_touched = self.game().is_some_and(|game| game.touched);
        if !is_touched {
            self.adopt(history);
        } else if self.connection().is_some() {
            if let Some(passed_over) = self.offered.replace(history) {
                self.background.discard(passed_over);
            }
            self.changes |= Changes::CONTROLS | Changes::PANELS;
        } else {
            self.background.discard(history);
        }
    }

    fn take_status(&mut self, status: Status) {
        let Some((name, is_demo)) = self
            .watch
            .as_ref()
            .map(|watch| (watch.name.clone(), watch.is_demo()))
        else {
            return;
        };
        self.changes |= Changes::PANELS | Changes::CONTROLS;
        match status {
            Status::Waiting(cause) => self.fail(format!("{name}: {cause}. Waiting for it…")),
            Status::Failed(cause) => self.fail(format!("{name}: {cause}.")),
            Status::Ready => {
                self.trouble = None;
                if !is_demo && self.settings.recent_servers.first() != Some(&name) {
                    self.settings.remember_server(name);
                    self.save_settings();
                }
            }
            Status::Connecting | Status::AwaitingWelcome => {}
        }
    }

    fn fail(&mut self, cause: String) {
        let cause = protocol::printable(cause.as_bytes(), 400);
        if self.trouble.as_ref() != Some(&cause) {
            self.requests.push(Request::ConnectionError(cause.clone()));
        }
        self.trouble = Some(cause);
        self.changes |= Changes::PANELS | Changes::CONTROLS;
    }
}
