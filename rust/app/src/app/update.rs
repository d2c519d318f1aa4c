//! One frame: time passes, the playhead and the camera move, and the picture is built if it changed.

use history::{Mode, Playback, Span};
use launch::RenderCamera;
use session::Area;
use world::Moment;

use super::App;
use crate::changes::ControlInputs;

use crate::director::Director;
use crate::shown_game::Repeat;
use crate::{Changes, SystemRequest, Tab, WindowRequest};

// How quickly the camera closes on its goal: the rate of an exponential approach, for each second.
const USER_GLIDE_RATE: f32 = 12.0;
const DIRECTOR_GLIDE_RATE: f32 = 2.2;

/// What is compared before and after the playhead moves, to learn what must be redrawn.
#[derive(Clone, Copy)]
struct PlaybackState {
    now: Moment,
    span: Span,
    drawing_steps: u32,
    tiles_revision: u32,
}

impl PlaybackState {
    fn of(playback: &Playback) -> Self {
        Self {
            now: playback.now(),
            span: playback.span(),
            drawing_steps: playback.steps(),
            tiles_revision: playback.world().revisions().tiles,
        }
    }
}

impl App {
    /// Lets `seconds` of real time pass, and returns all that has changed since the last call.
    pub fn update(&mut self, seconds: f64) -> Changes {
        self.clock += seconds;
        self.release_held_back_game();
        self.go_to_opening_line();
        self.prepare_start_menu();

        self.advance_playhead(seconds);
        self.replay_win(seconds);
        self.update_grid_game();
        self.frame_rendered_player();
        self.update_view();
        self.move_camera_by_itself(seconds);
        self.update_hovered_tile();
        self.tell_server_what_is_on_screen();
        self.scan_open_log();
        self.build_picture();
        self.finish_frame()
    }

    fn advance_playhead(&mut self, seconds: f64) {
        // A replay waits while a menu is open.
        let seconds = if self.menu().is_some() { 0.0 } else { seconds };
        let Some(game) = self.games.on_board_mut() else {
            return;
        };
        let before = PlaybackState::of(&game.playback);
        game.playback.advance(seconds);
        game.skip_wait_for_players();
        let after = PlaybackState::of(&game.playback);

        // After a rewind, the end screen opens again when the end comes.
        if game.playback.world().winner().is_none() && !game.is_at_early_end() {
            game.is_end_screen_dismissed = false;
        }
        if game.read_index() {
            self.changes.add(Changes::PICTURE | Changes::PANELS);
        }
        if after.now != before.now || after.drawing_steps != before.drawing_steps {
            self.changes.add(Changes::PICTURE);
        }
        if after.tiles_revision != before.tiles_revision {
            self.changes.add(Changes::TILES);
        }
        if after.now != before.now || after.span != before.span {
            self.changes.mark_panels_stale();
        }

        // What a jump passes over, or a late observer is told on joining, did not just happen.
        let has_jumped = self.changes.has(Changes::SEEK) || before.now.line == 0;
        if after.now.line > before.now.line && !has_jumped {
            self.sound_events(before.now.line, after.now.line);
        }
    }

    /// Shows the winning moment again on the board, beside the end screen.
    fn replay_win(&mut self, seconds: f64) {
        let is_wanted =
            self.shows_end_screen() && !self.settings.reduced_motion && !self.is_rendering();
        let repeat = if self.is_presenting() {
            Repeat::Forever
        } else {
            Repeat::Never
        };
        let Some(game) = &mut self.games.shown else {
            return;
        };
        let before = PlaybackState::of(game.pictured());
        let was_replaying = game.is_replaying_win();
        if is_wanted {
            game.advance_win_replay(seconds, repeat);
        } else {
            game.stop_win_replay();
        }

        let after = PlaybackState::of(game.pictured());
        if game.is_replaying_win() != was_replaying {
            self.changes
                .add(Changes::PICTURE | Changes::TILES | Changes::PANELS);
        }
        if after.now != before.now {
            self.changes.add(Changes::PICTURE);
        }
        if after.tiles_revision != before.tiles_revision {
            self.changes.add(Changes::TILES);
        }
    }

    /// Plays a sound for what happened between two lines.
    fn sound_events(&mut self, after_line: u32, until_line: u32) {
        let Some(game) = &self.games.shown else {
            return;
        };
        let is_silent = self.settings.muted || self.options.is_rendering;
        if !is_silent
            && let Some(sound) =
                self.sounds
                    .pick(game.history(), after_line, until_line, self.clock)
        {
            self.window_requests.push(WindowRequest::Play(sound));
        }
    }

    /// Picks the camera's goal where the user does not, and moves it towards its goal.
    fn move_camera_by_itself(&mut self, seconds: f64) {
        // Behind the start menu, as behind the end screen, there is nothing more to direct.
        let is_game_over = self.shows_end_screen() || self.game().is_none();
        let has_director = if self.is_rendering() {
            self.render_camera == RenderCamera::Director
        } else {
            self.window.is_presenting
        };
        // A render jumps between its stills, and each must be shot as if it were the first.
        let is_still = self.is_rendering()
            && self
                .playback()
                .is_some_and(|playback| playback.playhead().mode == Mode::Paused);
        if is_still {
            self.board.director = Director::default();
        }
        let Some(game) = self.games.on_board() else {
            return;
        };
        let board = &mut self.board;
        if board.fill_screen(game, self.window.is_presenting) {
            self.changes.add(Changes::VIEW);
        }
        let world = game.playback.world();
        let is_directed = has_director
            && board.director.has_camera(self.clock)
            && !game.is_following
            && !self.settings.reduced_motion;

        // A render's camera does nothing but what was asked for.
        let may_go_to_winners = has_director || !self.options.is_rendering;
        if is_game_over && may_go_to_winners {
            board.go_to_winners(world, self.window.is_presenting);
        } else {
            board.leave_winners();
            if is_directed {
                board.director.direct(world, &mut board.camera, self.clock);
            }
        }
        board.follow_player(game, &self.settings);

        if !board.camera.is_moving() {
            return;
        }
        if self.settings.reduced_motion || is_still {
            board.camera.arrive();
        } else if is_directed || board.is_on_winners {
            board.camera.glide(seconds as f32, DIRECTOR_GLIDE_RATE);
        } else {
            board.camera.glide(seconds as f32, USER_GLIDE_RATE);
        }
        self.changes.add(Changes::VIEW);
    }

    /// The tile under the pointer changes when the camera moves, too.
    fn update_hovered_tile(&mut self) {
        let Some(game) = &mut self.games.shown else {
            return;
        };
        let hovered = match self.board.pointer {
            Some(pixel) if !self.window.is_presenting => self.board.tile_under(game, pixel),
            _ => None,
        };
        let pointed_place = match self.board.pointer {
            Some(pixel) if game.terrain.is_none() => Some(self.board.camera.place_under(pixel)),
            _ => None,
        };
        if pointed_place != game.pointed_place {
            game.pointed_place = pointed_place;
            self.changes.mark_panels_stale();
        }
        if hovered != game.hovered {
            game.hovered = hovered;
            self.changes.add(Changes::PICTURE);
            self.changes.mark_panels_stale();
        }
    }

    fn tell_server_what_is_on_screen(&mut self) {
        if self.changes.has(Changes::CAMERA)
            && self.connection().is_some()
            && let Some(terrain) = self.game().and_then(|game| game.terrain.as_deref())
        {
            let tiles = self.board.camera.tiles_on_screen(terrain);
            let area = Area {
                from: tiles.first,
                to: tiles.last,
            };
            self.system_requests.push(SystemRequest::FocusOn(area));
        }
    }

    fn scan_open_log(&mut self) {
        let tab = self.tab();
        let Some(game) = &mut self.games.shown else {
            return;
        };
        let has_time_moved = self.changes.has(Changes::PICTURE);
        let has_transcript_changed =
            game.follow_selected_bot(tab == Some(Tab::Bots), has_time_moved);
        if game.scan_open_log(tab) || has_transcript_changed {
            self.changes.mark_panels_stale();
        }
    }

    fn build_picture(&mut self) {
        let screen = self.screen_kind();
        let Some(game) = self.games.on_board_mut() else {
            self.board.instances.clear();
            return;
        };
        game.update_tint(&self.board.camera, self.clock, &mut self.changes);
        if self.changes.has(Changes::PICTURE) {
            game.explain_selection();

            self.board.build_instances(game, &self.settings, screen);
            // A crowd hides the piles of its tile.
            if self.board.instances.note_crowded_tiles() {
                self.changes.add(Changes::TILES);
            }
        }
    }

    fn finish_frame(&mut self) -> Changes {
        if self.messages.remove_expired(self.clock) {
            self.changes.add(Changes::INTERFACE);
        }
        // The minimap shows the camera's frame.
        if self.changes.has(Changes::CAMERA) {
            self.changes.mark_panels_stale();
        }
        // In a video, every frame must be up to date.
        if self.is_rendering() {
            self.changes.hurry_panels();
        }
        let controls = ControlInputs {
            is_loading: self.loading_progress().is_some(),
            shows_start_menu: self.shows_start_menu(),
            shows_results: self.shows_results(),
            playhead_mode: self.playback().map(|playback| playback.playhead().mode),
            selection: self.game().and_then(|game| game.selection),
            tab: self.tab(),
            menu: self.menu(),
        };
        self.changes.finish_frame(controls, self.clock)
    }
}
