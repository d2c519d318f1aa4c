//! The games that the app holds: the one on show, and any that wait their turn.

use std::sync::Arc;

use geometry::KnownLook;
use history::History;

use crate::tournament::Tournament;
use crate::{ShownGame, SourcedGame};

/// No more teams' looks than this are remembered, however long a server runs.
const MOST_KNOWN_LOOKS: usize = 256;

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
    /// The tally of the games that have ended since this server was joined.
    pub tournament: Tournament,
    /// The looks of the teams of this server's or this file's earlier games.
    pub known_looks: Vec<KnownLook>,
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

    /// Adds the shown game to the tournament once it has been won or cut short, and only once.
    pub fn count_result(&mut self, clock: f64) {
        let Some(game) = &mut self.shown else {
            return;
        };
        if game.result_counted_at.is_some() {
            return;
        }
        if game.history().index().winner().is_some() || game.is_cut_short() {
            self.tournament.add(game);
            game.result_counted_at = Some(clock);
        }
    }

    /// Returns the number of the game on show among the server's games, counted from 1.
    pub fn shown_number(&self) -> u32 {
        let is_counted = self
            .shown
            .as_ref()
            .is_some_and(|game| game.result_counted_at.is_some());
        self.tournament.games + u32::from(!is_counted)
    }

    /// Remembers the looks of the shown game's teams, so that they keep them in later games.
    pub fn remember_looks(&mut self) {
        let Some(game) = &self.shown else {
            return;
        };
        let index = game.history().index();
        for (name, look) in index.teams.iter().zip(&game.looks) {
            let is_new = self.known_looks.iter().all(|known| known.name != **name);
            if is_new && self.known_looks.len() < MOST_KNOWN_LOOKS {
                self.known_looks.push(KnownLook {
                    name: name.to_string(),
                    look: *look,
                });
            }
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
