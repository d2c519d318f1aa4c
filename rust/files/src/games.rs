//! Reads a log game by game.

use std::ops::ControlFlow;

use history::{GameConsumer, GameSplitter, GameStart};

use crate::{FileError, Log};

impl Log {
    /// Reads up to `last_line`, or to the end, or until `on_game_end` breaks.
    ///
    /// `on_game_end` gets each game, the last one too. Returns how many lines were read.
    /// Afterwards [`Log::note`] tells of any doubt about those lines.
    pub fn read_games<Consumer: GameConsumer>(
        &mut self,
        new_consumer: impl FnMut(GameStart) -> Consumer,
        last_line: Option<u64>,
        mut on_game_end: impl FnMut(GameStart, Consumer) -> ControlFlow<()>,
    ) -> Result<u64, FileError> {
        let mut games = GameSplitter::new(new_consumer);
        let last_line = last_line.unwrap_or(u64::MAX);
        let mut is_stopped = false;
        loop {
            let has_more = self.read_some(|record| {
                if !is_stopped && games.lines() < last_line {
                    games.push(record, &mut (), |start, game| {
                        is_stopped = on_game_end(start, game).is_break();
                    });
                }
            })?;
            if is_stopped || games.lines() >= last_line {
                self.stop_early()?;
                break;
            }
            if !self.goes_on(has_more, games.has_seen_a_game())? {
                break;
            }
        }

        // A greeting with nothing after it is no game, unless a line of it was asked for.
        let lines = games.lines();
        let is_a_game = games.start.number == 1 || games.current.world().has_game();
        if !is_stopped && (is_a_game || lines >= last_line) {
            // There is nothing left to stop, whatever the answer is.
            let _ = on_game_end(games.start, games.current);
        }
        Ok(lines)
    }
}
