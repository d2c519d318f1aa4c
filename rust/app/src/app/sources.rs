//! Starting and leaving a server or a file, and choosing which of its games is shown.

use std::path::PathBuf;
use std::sync::Arc;

use history::{Direction, History, Mode, Transport};
use launch::Source;
use session::Status;
use words::{Text, tr};
use world::rules::{DEFAULT_TIME_UNIT, MAX_TIME_UNIT};

use super::App;
use super::grid_game::GridInput;
use crate::backdrop::backdrop;
use crate::recordings::RecordingList;
use crate::source_state::{SourceState, typed_server};
use crate::tournament::Tournament;
use crate::{Changes, ShownGame, SourcedGame, SystemRequest, WindowRequest};

/// In a presentation, the end screen is shown for this long before the next game takes its place.
const RESULT_SECONDS: f64 = 10.0;

/// How much of an error's text is shown.
const TROUBLE_CHARS: usize = 400;

impl App {
    /// Leaves whatever is watched, and starts to watch a source.
    pub fn start(&mut self, source: Source) {
        self.leave();
        self.source = Some(SourceState::starting(&source, self.clock));
        self.system_requests.push(SystemRequest::Start(source));
    }

    /// Shows a sample game as if it had been read from a file, with no need of a driver.
    pub fn show_sample(&mut self, history: Arc<History>) {
        self.leave();
        let file = Source::File {
            path: PathBuf::from("sample game").into(),
            game: None,
            line: None,
        };
        let mut source = SourceState::starting(&file, self.clock);
        source.set_file_progress(None, 1);
        self.source = Some(source);
        self.show(SourcedGame {
            history,
            copy_name: None,
            why_not_recorded: None,
        });
    }

    /// Returns whether the server can be asked to change its time unit now.
    pub fn can_set_time_unit(&self) -> bool {
        self.connection() == Some(&Status::Ready)
            && !self.options.is_passive
            && !self.is_play_over()
    }

    /// Returns the server's latest time unit, wherever the playhead is. A file has no server.
    pub fn server_time_unit(&self) -> Option<u32> {
        self.connection()?;
        let index = self.games.latest()?.index();
        Some(index.time_scale.rate_at(f64::MAX) as u32)
    }

    pub(super) fn connect(&mut self, host_field: &str, port_field: &str) {
        match typed_server(host_field, port_field) {
            Ok(source) => self.start(source),
            Err(cause) => {
                self.leave();
                self.set_trouble(&cause);
            }
        }
    }

    pub(super) fn open_file(&mut self, path: PathBuf, game: Option<usize>) {
        self.start(Source::File {
            path: path.into(),
            game,
            line: None,
        });
    }

    /// Pauses at the line at which a file was asked to open, once all of it has been read.
    pub(super) fn go_to_opening_line(&mut self) {
        if self.game().is_none() {
            return;
        }
        if let Some(source) = &mut self.source
            && let Some(line) = source.take_opening_line()
        {
            self.pause_at(Transport::Line(line));
        }
    }

    /// Stops watching, which brings the start menu back.
    pub(super) fn leave(&mut self) {
        if self.source.take().is_some() {
            self.system_requests.push(SystemRequest::Stop);
        }
        self.free_shown_and_offered_games();
        if let Some(game) = self.games.held_back.take() {
            self.free(game);
        }
        self.games.tournament = Tournament::default();
        self.games.known_looks.clear();
        self.grid_input = GridInput::default();
        self.trouble = None;
        self.window.menus.clear();
    }

    /// Opens the file's previous or next game.
    pub(super) fn step_game(&mut self, direction: Direction) {
        if let Some(source) = self.neighbouring_game(direction) {
            // It is still the same file, so its teams keep their looks.
            self.games.remember_looks();
            let known_looks = std::mem::take(&mut self.games.known_looks);
            self.start(source);
            self.games.known_looks = known_looks;
        }
    }

    pub(super) fn neighbouring_game(&self, direction: Direction) -> Option<Source> {
        let file = self.source.as_ref()?.file()?;
        let shown_number = self.game()?.history().start.number;
        let number = shown_number.saturating_add_signed(direction.sign().into());
        if !(1..=file.game_count).contains(&number) {
            return None;
        }
        Some(Source::File {
            path: file.path.clone().into(),
            game: Some(number),
            line: None,
        })
    }

    pub(super) fn set_trouble(&mut self, cause: &Text) {
        let cause = Text::new(|| protocol::printable(cause.as_bytes(), TROUBLE_CHARS));
        if self.trouble.as_ref() != Some(&cause) {
            self.window_requests
                .push(WindowRequest::ConnectionError(cause.english().to_owned()));
        }
        self.trouble = Some(cause);
        self.changes.add(Changes::INTERFACE);
    }

    pub(super) fn set_typed_time_unit(&mut self, typed: &str) {
        match typed.trim().parse() {
            Ok(time_unit @ 1..=MAX_TIME_UNIT) => self.set_time_unit(time_unit),
            _ => self.notify(tr!("notice-bad-time-unit", most = MAX_TIME_UNIT)),
        }
    }

    /// Halves or doubles the server's time unit.
    pub(super) fn step_time_unit(&mut self, direction: Direction) {
        let current = self.server_time_unit().unwrap_or(DEFAULT_TIME_UNIT);
        let wanted = match direction {
            Direction::Back => current.div_ceil(2),
            Direction::Forward => current.saturating_mul(2),
        };
        self.set_time_unit(wanted.clamp(1, MAX_TIME_UNIT));
    }

    fn set_time_unit(&mut self, time_unit: u32) {
        if self.can_set_time_unit() {
            self.system_requests
                .push(SystemRequest::SetTimeUnit(time_unit));
            // It may be a complaint about what was typed before.
            self.messages.clear_notice();
        }
    }

    /// Takes a new game from the source.
    pub(super) fn receive_game(&mut self, game: SourcedGame) {
        // Only one game is ever held back. One that is overtaken still gets its turn, and its win.
        if let Some(overtaken) = self.games.held_back.replace(game) {
            self.show_or_offer(overtaken);
        }
        self.release_held_back_game();
    }

    /// Counts a live game's result, and lets the next game in unless that result is still being shown.
    pub(super) fn release_held_back_game(&mut self) {
        self.count_live_result();
        let ended_at = self.game().and_then(|game| game.result_counted_at);
        let is_result_recent =
            ended_at.is_some_and(|ended_at| self.clock < ended_at + RESULT_SECONDS);
        if self.is_presenting() && is_result_recent {
            return;
        }
        if let Some(game) = self.games.held_back.take() {
            self.show_or_offer(game);
        }
    }

    pub(super) fn show_offered_game(&mut self) {
        if let Some(game) = self.games.offered.take() {
            self.show(game);
        }
    }

    /// Puts a still game on the board and lists the recordings, while there is nothing to watch.
    pub(super) fn prepare_start_menu(&mut self) {
        if !self.shows_start_menu() && !self.shows_waiting_screen() {
            return;
        }
        if self.games.backdrop.is_none() {
            let backdrop = backdrop(&self.board.style);
            self.board.show(&backdrop);
            self.games.backdrop = Some(backdrop);
            self.changes.add(Changes::all());
        }
        if self.recordings.is_none() {
            self.recordings = Some(RecordingList::default());
            self.system_requests.push(SystemRequest::ListRecordings);
        }
    }

    /// A newer game never takes the board from someone who is looking into the one on show.
    fn show_or_offer(&mut self, game: SourcedGame) {
        let is_user_busy = self
            .game()
            .is_some_and(|shown| shown.has_user_taken_playhead);
        if !is_user_busy {
            self.show(game);
        } else if self.connection().is_some() {
            if let Some(passed_over) = self.games.offered.replace(game) {
                self.free(passed_over);
            }
            self.changes.add(Changes::INTERFACE);
        } else {
            // A file's other games can be opened again at any time.
            self.free(game);
        }
    }

    fn show(&mut self, game: SourcedGame) {
        self.count_live_result();
        self.games.remember_looks();
        self.free_shown_and_offered_games();
        self.games.backdrop = None;
        self.recordings = None;

        let mode = if self.connection().is_some() {
            Mode::Live
        } else {
            Mode::Playing
        };
        let mut game = ShownGame::new(game, mode, &self.board.style);
        game.known_looks.clone_from(&self.games.known_looks);
        self.board.show(&game);
        self.games.shown = Some(game);
        self.changes.add(Changes::all());
    }

    fn count_live_result(&mut self) {
        if self.connection().is_some() {
            self.games.count_result(self.clock);
        }
    }

    fn free_shown_and_offered_games(&mut self) {
        if let Some(game) = self.games.shown.take() {
            self.free(game.sourced);

            self.changes.add(Changes::all());
        }
        if let Some(game) = self.games.offered.take() {
            self.free(game);
        }
    }

    fn free(&mut self, game: SourcedGame) {
        self.system_requests.push(SystemRequest::Free(game.history));
    }
}
