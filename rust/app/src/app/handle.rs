//! The one handler of commands. It only says which function does each.

use geometry::{Rect, Vec2};
use history::{Direction, Transport};
use launch::Source;
use words::tr;

use super::App;
use crate::board_view::Layout;
use crate::{Changes, Command, ShownGame, StyleChange, WindowRequest};

impl App {
    /// Does what a command asks. One that needs a game does nothing while there is none.
    pub fn handle(&mut self, command: Command) {
        self.changes.add(changes_made_by(&command));
        if self.game().is_some() && !self.is_rendering() && is_user_activity(&command) {
            self.board.director.yield_to_user(self.clock);
        }

        match command {
            // Where games come from.
            Command::Connect { host, port } => self.connect(&host, &port),
            Command::Demo(demo) => self.start(Source::Demo(demo)),
            Command::Open { path, game } => self.open_file(path, game),
            Command::StepGame(direction) => self.step_game(direction),
            Command::WatchNewGame => self.show_offered_game(),
            Command::Leave => self.leave(),
            Command::SetTimeUnit(typed) => self.set_typed_time_unit(&typed),
            Command::Steer(steering) => self.steer_game(steering),
            Command::StepTimeUnit(direction) => self.step_time_unit(direction),

            // Time.
            Command::Transport(transport) => self.move_playhead(transport),
            Command::Replay => {
                let first_tick = self.game().map_or(0.0, ShownGame::first_tick);
                self.move_playhead(Transport::Tick(first_tick));
                self.move_playhead(Transport::Play(Direction::Forward));
            }
            Command::Reveal {
                line,
                selection,
                inspect,
            } => {
                self.move_playhead(Transport::Line(line));
                if let Some(selection) = selection {
                    self.reveal(Some(selection));
                    if inspect {
                        self.open_inspector();
                    }
                }
            }
            Command::RevealRaw(line) => self.reveal_raw_line(line),
            Command::RevealBot { bot, tick } => self.reveal_bot(bot, tick),

            // The board.
            Command::Camera(movement) => self.move_camera(movement),
            Command::Follow => self.change_game(ShownGame::toggle_following),
            Command::Ride => self.toggle_ride(),
            Command::Shape(shape) => self.toggle_shape(shape),
            Command::StepShape => self.step_shape(),
            Command::Aim => self.board.pointer = Some(self.camera().aim()),
            Command::PickAimed => self.click_board(self.camera().aim()),
            Command::Hover(pointer) => self.board.pointer = pointer,
            Command::Pick(pixel) => self.click_board(pixel),
            Command::Select(selection) => self.select(selection),
            Command::StepPlayer(direction) => self.step_player(direction),
            Command::FocusTeam(team) => self.change_game(|game| game.toggle_focus(team)),
            Command::Heat(heat) => self.change_game(|game| game.toggle_heat(heat)),
            Command::Restyle(change) => self.restyle(change),
            Command::ToggleSender(sender) => self.change_game(|game| game.toggle_sender(sender)),

            // A live grid game.
            Command::GameClick {
                pixel,
                button,
                modifiers,
            } => self.click_game(pixel, button, modifiers),
            Command::GameKey(stroke) => self.type_into_game(stroke),
            Command::ReleaseGameKeys => self.release_game_keys(),
            Command::ToggleGameKeys => self.toggle_game_keys(),

            // The panels.
            Command::Tab(tab) => self.toggle_tab(tab),
            Command::Chart(chart) => self.change_settings(|settings| settings.chart = chart),
            Command::LogTopic(topic) => self.change_game(|game| game.toggle_log_topic(topic)),
            Command::LogRaw => self.change_game(ShownGame::toggle_raw_log),
            Command::LogSelection => self.change_game(ShownGame::toggle_log_keeps_to_selection),
            Command::Search => self.open_search(),
            Command::LogSearch(text) => self.change_game(|game| game.search_log(text)),
            Command::TranscriptSearch(text) => {
                self.change_game(|game| game.search_transcript(text));
            }
            // All that it asks for is the change that was noted above.
            Command::Refresh => {}

            // The window.
            Command::Menu(menu) => self.toggle_menu(menu),
            Command::ListGamepad => self.window.lists_gamepad = !self.window.lists_gamepad,
            Command::Back => self.go_back(),
            Command::Present => self.toggle_presenting(),
            Command::Fullscreen => self.window.is_fullscreen = !self.window.is_fullscreen,
            Command::Set(setting) => self.change_settings(|settings| settings.change(setting)),
            Command::DismissEnd => self.dismiss_end_screen(),
            Command::Copy(text) => self.copy_to_clipboard(text),
            Command::Notify(text) => self.notify(text),
            Command::Screen { size, free } => self.set_screen(size, free),
            Command::ScreenScale(scale) => self.grid_view.screen_scale = scale,
            Command::Quit => self.window_requests.push(WindowRequest::Quit),

            // Files.
            Command::ChooseFile => self.window_requests.push(WindowRequest::ChooseFile),
            Command::PickRecording(path) => self.pick_recording(&path),
            Command::OpenRecording => self.open_picked_recording(),
            Command::DeleteRecording => self.delete_picked_recording(),
            Command::ProposeDeletion(scope) => self.propose_deletion(scope),
            Command::ConfirmDeletion => self.confirm_deletion(),
            Command::CancelDeletion => self.cancel_deletion(),
            Command::SaveCopy => self.ask_where_to_copy(),
            Command::SaveCopyTo(path) => self.save_copy(path),
            Command::Share => self.ask_where_to_share(),
            Command::ShareTo(path) => self.share(path),
        }
    }

    /// Changes the game on show, if there is one.
    pub(super) fn change_game(&mut self, change: impl FnOnce(&mut ShownGame)) {
        if let Some(game) = &mut self.games.shown {
            change(game);
        }
    }

    fn copy_to_clipboard(&mut self, text: String) {
        self.window_requests.push(WindowRequest::Copy(text));
        self.messages.confirm(&tr!("notice-copied"), self.clock);
    }

    fn set_screen(&mut self, size: Vec2, free: Rect) {
        // Whether the interface may be made larger depends on the window's size.
        if size != self.board.camera.screen().size() {
            self.changes.add(Changes::CONTROLS);
        }
        let layout = Layout {
            screen: self.screen_kind(),
            has_side_panel: self.tab().is_some(),
        };
        self.board.set_screen(size, free, layout);
    }

    fn restyle(&mut self, change: StyleChange) {
        let before = self.board.style.clone();
        let style = &mut self.board.style;
        match change {
            StyleChange::Hills(hills) => style.hills = hills,
            StyleChange::TileSize(size) => style.tile_size = size,
            StyleChange::CameraPitch(pitch) => style.camera_pitch = pitch,
            StyleChange::TeamColors(colors) => style.team_colors = colors,
        }
        if *style == before {
            return;
        }
        if let Some(game) = self.games.on_board_mut() {
            game.set_style(style);
            if style.camera_pitch != before.camera_pitch {
                self.board.show(game);
            }
            self.changes.add(Changes::all());
        }
    }
}

/// Most commands are rare, and simply have everything redrawn. Those that come every frame do not.
fn changes_made_by(command: &Command) -> Changes {
    match command {
        Command::Hover(_)
        | Command::Aim
        | Command::GameClick { .. }
        | Command::GameKey(_)
        | Command::ReleaseGameKeys => Changes::empty(),
        Command::Camera(_) | Command::Screen { .. } => Changes::VIEW,
        Command::Refresh => Changes::PANELS,
        _ => Changes::INTERFACE | Changes::PICTURE,
    }
}

/// Returns whether a command shows that someone is using the window, so the director should let go.
fn is_user_activity(command: &Command) -> bool {
    !matches!(
        command,
        Command::Hover(_)
            | Command::Screen { .. }
            | Command::ScreenScale(_)
            | Command::ReleaseGameKeys
            | Command::Refresh
            | Command::Present
            | Command::Restyle(_)
    )
}
