//! Which screens, menus and tabs are open, and how large they are drawn.

use geometry::Vec2;
use session::Status;

use super::App;
use crate::board_view::ScreenKind;
use crate::director::Director;
use crate::source_state::SourceState;
use crate::{Menu, Tab, WindowRequest};

/// A game that comes within this time opens without a flash of the start menu.
const START_MENU_DELAY_SECONDS: f64 = 0.4;

/// The end screen waits this long after a win, so that the last ritual's effect can be seen.
const END_SCREEN_DELAY_SECONDS: f64 = 1.2;

/// The smallest screen that the panels fit on, in interface pixels.
pub(super) const SMALLEST_SCREEN: Vec2 = Vec2::new(1024.0, 600.0);

/// The same for a presentation, which has fewer panels and so can have larger type.
const SMALLEST_PRESENTATION_SCREEN: Vec2 = Vec2::new(832.0, 480.0);

/// The interface begins to grow once the window is this many times the smallest screen.
const ROOM_BEFORE_GROWING: f32 = 1.5;

/// The interface's scale is a multiple of this, so that lines stay sharp.
pub(super) const SCALE_STEP: f32 = 0.125;

/// What the user has opened or switched on for the whole window, whatever game it shows.
#[derive(Debug, Default)]
pub(super) struct WindowState {
    /// The open menus. Only the last is visible.
    pub menus: Vec<Menu>,
    pub is_presenting: bool,
    pub is_fullscreen: bool,
    pub lists_gamepad: bool,
}

impl App {
    /// Returns the menu that is on top.
    pub fn menu(&self) -> Option<Menu> {
        self.window.menus.last().copied()
    }

    /// Returns whether the list of keys shows the gamepad's buttons in place of the keyboard's.
    pub fn lists_gamepad(&self) -> bool {
        self.window.lists_gamepad
    }

    /// Returns whether it is in presentation mode.
    pub fn is_presenting(&self) -> bool {
        self.window.is_presenting
    }

    /// Returns whether the window should fill the screen.
    pub fn is_fullscreen(&self) -> bool {
        // A render has the size that was asked for, even as a presentation.
        !self.is_rendering() && (self.window.is_fullscreen || self.window.is_presenting)
    }

    /// Returns whether the start menu shows, perhaps under another menu.
    pub fn shows_start_menu(&self) -> bool {
        if self.game().is_some() || self.is_rendering() || self.shows_waiting_screen() {
            return false;
        }
        let Some(source) = &self.source else {
            return true;
        };
        self.trouble.is_some() || self.clock >= source.started_at + START_MENU_DELAY_SECONDS
    }

    /// Returns whether a presentation is waiting for its first game.
    ///
    /// Spectators then see the empty board, and not the start menu with its errors. So does whoever
    /// waits for the program of a grid game.
    pub fn shows_waiting_screen(&self) -> bool {
        let is_still_trying = self
            .connection()
            .is_some_and(|status| !matches!(status, Status::Failed(_)));
        let awaits_program = self.source.as_ref().is_some_and(SourceState::is_programs);
        (self.is_presenting() || awaits_program) && self.game().is_none() && is_still_trying
    }

    /// Returns whether the timeline, the tabs and the buttons show.
    pub fn shows_tools(&self) -> bool {
        self.game().is_some() && !self.is_presenting() && !self.is_rendering()
    }

    /// Returns whether the game on show is Zappy, and not a grid game.
    pub fn shows_zappy(&self) -> bool {
        self.game().is_some_and(|game| game.terrain.is_some())
    }

    /// Returns whether the screen with the winner and the standings shows.
    ///
    /// A presentation shows it for a game that was cut short, too.
    pub fn shows_end_screen(&self) -> bool {
        let Some(game) = self.game() else {
            return false;
        };
        let is_plain_render = self.is_rendering() && !self.is_presenting();
        if game.is_end_screen_dismissed || is_plain_render {
            return false;
        }
        let Some(win_tick) = game.tick_of_past_win() else {
            return self.is_presenting() && game.is_at_early_end();
        };
        let opens_at = win_tick + END_SCREEN_DELAY_SECONDS * game.playback.rate();
        game.playback.now().tick >= opens_at
    }

    /// Returns whether a presentation shows a live game that nobody has joined yet.
    pub(crate) fn awaits_players(&self) -> bool {
        let is_empty = self.game().is_some_and(|game| {
            let index = game.history().index();
            index.lives.is_empty() && index.winner().is_none()
        });
        is_empty && self.is_presenting() && self.shows_zappy() && self.connection().is_some()
    }

    /// Returns whether [the results](crate::panels::results) take the scoreboard's place: on the
    /// end screen, and while a tournament's next game waits for its players.
    pub fn shows_results(&self) -> bool {
        self.shows_end_screen() || (self.awaits_players() && self.games.tournament.games > 0)
    }

    /// Returns whether the scoreboard shows how many games each team has won.
    pub fn shows_wins(&self) -> bool {
        // Outside a presentation, one game is not yet taken for a series.
        let fewest_wins = if self.is_presenting() { 1 } else { 2 };
        self.games.tournament.won_games >= fewest_wins
    }

    /// Returns the open tab of the side panel, while that panel shows.
    pub fn tab(&self) -> Option<Tab> {
        if self.has_tabs() && !self.shows_end_screen() {
            self.settings.tab
        } else {
            None
        }
    }

    /// Returns how many screen pixels make one interface pixel.
    ///
    /// It grows with the window, and never past where the panels stop fitting. `display_scale` is
    /// what the desktop asks of all programs.
    pub fn interface_scale(&self, window_size: Vec2, display_scale: f32) -> f32 {
        let shows_only_presentation =
            self.is_presenting() && self.menu().is_none() && !self.shows_start_menu();
        let smallest_screen = if shows_only_presentation {
            SMALLEST_PRESENTATION_SCREEN
        } else {
            SMALLEST_SCREEN
        };
        let largest_that_fits = (window_size / smallest_screen).min_element();

        let mut scale = largest_that_fits;
        if !self.is_presenting() {
            let natural = (largest_that_fits / ROOM_BEFORE_GROWING)
                .max(display_scale)
                .max(1.0);
            scale = scale.min(natural * self.settings.interface_scale);
        }
        let steps = (scale / SCALE_STEP).floor().max(1.0);
        steps * SCALE_STEP
    }

    /// Returns which of the window's arrangements is on screen.
    pub(super) fn screen_kind(&self) -> ScreenKind {
        if self.game().is_none() {
            ScreenKind::NoGame
        } else if self.shows_end_screen() {
            ScreenKind::End
        } else if self.is_presenting() {
            ScreenKind::Presentation
        } else {
            ScreenKind::Game
        }
    }

    /// Opens a menu over the others. Asked for the one on top, it closes it.
    pub(super) fn toggle_menu(&mut self, menu: Menu) {
        if self.menu() == Some(menu) {
            self.window.menus.pop();
        } else {
            self.window.menus.push(menu);
        }
    }

    pub(super) fn toggle_presenting(&mut self) {
        self.window.is_presenting = !self.window.is_presenting;
        self.window.menus.clear();
        // The director takes the camera at once, without waiting for the user to let go.
        self.board.director = Director::default();
    }

    /// Does what Esc does: closes whatever is on top, or else opens the menu.
    pub(super) fn go_back(&mut self) {
        if self.menu().is_some() {
            self.window.menus.pop();
        } else if self.proposed_deletion().is_some() {
            self.cancel_deletion();
        } else if self.is_presenting() {
            self.window.is_presenting = false;
        } else if self.shows_end_screen() {
            self.dismiss_end_screen();
        } else if self.game().is_some() {
            self.window.menus.push(Menu::Pause);
        } else {
            // The start menu shows, and a server may still be waited for.
            self.leave();
        }
    }

    pub(super) fn toggle_tab(&mut self, tab: Tab) {
        let new_tab = if self.tab() == Some(tab) {
            None
        } else {
            Some(tab)
        };
        self.change_settings(|settings| settings.tab = new_tab);
        self.dismiss_end_screen();
    }

    pub(super) fn open_tab(&mut self, tab: Tab) {
        self.change_settings(|settings| settings.tab = Some(tab));
    }

    pub(super) fn open_search(&mut self) {
        if self.has_tabs() {
            self.open_tab(Tab::Log);
            self.dismiss_end_screen();
            self.window_requests.push(WindowRequest::FocusSearch);
        }
    }

    pub(super) fn dismiss_end_screen(&mut self) {
        if self.shows_end_screen()
            && let Some(game) = &mut self.games.shown
        {
            game.is_end_screen_dismissed = true;
        }
    }

    fn has_tabs(&self) -> bool {
        self.shows_tools() && self.shows_zappy()
    }
}
