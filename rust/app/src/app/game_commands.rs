//! The commands that move the playhead, the camera or the selection of the game on show.

use geometry::Vec2;
use history::{Direction, Mode, Transport};

use transcript::BotId;

use super::App;
use crate::{CameraMove, Changes, Selection, ShownGame, Tab, WindowRequest};

impl App {
    pub(super) fn move_playhead(&mut self, transport: Transport) {
        // "Back to live" means the game that is being played now.
        if transport == Transport::End && self.games.offered.is_some() {
            self.show_offered_game();
            return;
        }
        let is_live = self.connection().is_some();
        let Some(game) = &mut self.games.shown else {
            return;
        };

        let marker = game.playback.command(transport);
        // Even if the server has gone, the end is where its next game is waited for.
        if transport == Transport::End && is_live {
            game.playback.follow_end();
        }
        game.has_user_taken_playhead = game.playback.playhead().mode != Mode::Live;
        self.changes.add(Changes::SEEK | Changes::TILES);

        if let Some(marker) = marker {
            self.reveal(Selection::of(marker.kind));
        }
    }

    /// Goes to a line, and shows it in the log among the server's other lines.
    pub(super) fn reveal_raw_line(&mut self, line: u32) {
        if self.game().is_none() {
            return;
        }
        self.move_playhead(Transport::Line(line));
        self.change_game(ShownGame::show_whole_raw_log);
        self.open_tab(Tab::Log);
    }

    /// Selects a bot and shows its transcript, paused at a tick if one is given.
    pub(super) fn reveal_bot(&mut self, bot: BotId, tick: Option<f64>) {
        let Some(selection) = self.game().map(|game| game.selection_of_bot(bot)) else {
            return;
        };
        if let Some(tick) = tick {
            self.move_playhead(Transport::Tick(tick));
            self.move_playhead(Transport::Pause);
        }
        self.reveal(Some(selection));
        if let Some(game) = &self.games.shown {
            self.board.come_close_to_bot(game);
        }
        self.open_tab(Tab::Bots);
    }

    /// Opens the inspector, unless the Bots tab is open and has something to say of the selection.
    fn describe_selection(&mut self) {
        let is_player_with_bot = self
            .game()
            .is_some_and(|game| game.selected_life().is_some() && game.selected_bot().is_some());
        if self.tab() != Some(Tab::Bots) || !is_player_with_bot {
            self.open_inspector();
        }
    }

    pub(super) fn move_camera(&mut self, movement: CameraMove) {
        if self.steer_ride(movement) {
            return;
        }
        if let Some(game) = &mut self.games.shown {
            self.board.move_camera(game, movement);
        }
    }

    /// Selects something, brings the camera to it, and describes it in the inspector.
    pub(super) fn select(&mut self, selection: Option<Selection>) {
        if selection.is_none() {
            self.end_ride_to_show(None);
            self.change_game(|game| game.select(None));
            return;
        }
        self.reveal(selection);
        self.describe_selection();
    }

    pub(super) fn step_player(&mut self, direction: Direction) {
        let next = self
            .game()
            .and_then(|game| game.neighbouring_player(direction));
        self.select(next.map(Selection::Player));
    }

    pub(super) fn click_board(&mut self, pixel: Vec2) {
        let Some(game) = &mut self.games.shown else {
            return;
        };
        let figure = self.board.click(game, pixel);
        self.window_requests
            .push(WindowRequest::Picked(figure.map(|figure| figure.id)));

        if game.selection.is_some() && !self.window.is_presenting {
            // The end screen would cover the inspector.
            game.is_end_screen_dismissed = true;
            self.describe_selection();
        }
    }

    /// Selects something and brings the camera to it.
    pub(super) fn reveal(&mut self, selection: Option<Selection>) {
        self.end_ride_to_show(selection);
        if let Some(game) = &mut self.games.shown {
            self.board.reveal(game, selection);
        }
    }

    pub(super) fn open_inspector(&mut self) {
        if self.game().is_some() {
            self.open_tab(Tab::Inspect);
        }
    }
}
