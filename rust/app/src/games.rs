//! The games that the app holds: the one on show, and any that wait their turn.

use std::sync::Arc;

use history::History;
use indexmap::IndexMap;

use crate::{ShownGame, SourcedGame};

#[derive(Debug, Default)]
pub(crate) struct Games {
    /// The game that is being watched.
    pub shown: Option<ShownGame>,
    /// A newer game that the user may switch to. It began while they were not following live.
    pub offered: Option<SourcedGame>,
    /// A newer game that is held back, so that a presentation can show the last one's winner.
    pub held_back: Option<SourcedGame>,
    /// A still game behind the start menu.
    pub backdrop: Option<ShownGame>,
    /// How many games each team has won since this server was joined, by the team's name.
    pub wins: IndexMap<Arc<str>, u32>,
}

impl Games {
    /// Returns what the board shows: the game, or else the backdrop.
    pub fn on_board(&self) -> Option<&ShownGame> {
        self.shown.as_ref().or(self.backdrop.as_ref())
    }

    /// Returns the same game as [`Self::on_board`], for changing.
    pub fn on_board_mut(&mut self) -> Option<&mut ShownGame> {
        self.shown.as_mut().or(self.backdrop.as_mut())
    }

    /// Returns the latest game that the user knows of, wherever the playhead is.
    pub fn latest(&self) -> Option<&History> {
        match &self.offered {
            Some(offered) => Some(&offered.history),
            None => self.shown.as_ref().map(ShownGame::history),
        }
    }

    /// Returns how many games have had a winner since this server was joined.
    pub fn total_wins(&self) -> u32 {
        self.wins.values().sum()
    }

    /// Adds the shown game's winner to the wins, once it has one, and only once.
    pub fn count_winner(&mut self, clock: f64) {
        let Some(game) = &mut self.shown else {
            return;
        };
        if game.win_counted_at.is_some() {
            return;
        }
        let index = game.history().index();
        if let Some(team) = index.winner() {
            let name = Arc::clone(&index.teams[usize::from(team.0)]);
            *self.wins.entry(name).or_default() += 1;
            game.win_counted_at = Some(clock);
        }
    }

    /// Notes why a game is not being recorded, in whichever place it is held.
    pub fn mark_not_recorded(&mut self, history: &Arc<History>, cause: String) {
        let shown = self.shown.as_mut().map(|game| &mut game.sourced);
        let mut held = [shown, self.offered.as_mut(), self.held_back.as_mut()]
            .into_iter()
            .flatten();
        if let Some(game) = held.find(|game| Arc::ptr_eq(&game.history, history)) {
            game.why_not_recorded = Some(cause);
        }
    }
}
