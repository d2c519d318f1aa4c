//! Remembers where each game that the app holds is kept, so that a copy of it can be saved.

use std::sync::{Arc, Weak};

use app::{SourcedGame, SystemReport};
use history::History;
use sources::Original;

#[derive(Debug, Default)]
pub(crate) struct Originals(Vec<HeldGame>);

#[derive(Debug)]
struct HeldGame {
    /// It is weak, so that the entry can go once the app has let the game go.
    history: Weak<History>,
    original: Original,
    is_failure_reported: bool,
}

impl Originals {
    /// Remembers a new game's original, if it has one, and describes the game for the app.
    pub fn add(&mut self, history: Arc<History>, original: Option<Original>) -> SourcedGame {
        let copy_name = original.as_ref().map(Original::file_name);
        if let Some(original) = original {
            self.0.push(HeldGame {
                history: Arc::downgrade(&history),
                original,
                is_failure_reported: false,
            });
        }
        SourcedGame {
            history,
            copy_name,
            why_not_recorded: None,
        }
    }

    /// Returns where this very game is kept, or `None` if it was added without an original.
    pub fn of(&self, history: &Arc<History>) -> Option<Original> {
        let wanted = Arc::downgrade(history);
        let game = self.0.iter().find(|game| game.history.ptr_eq(&wanted))?;
        Some(game.original.clone())
    }

    /// Reports each game whose recording has failed, once.
    pub fn report_failed_recordings(&mut self, reports: &mut Vec<SystemReport>) {
        self.0.retain(|game| game.history.strong_count() > 0);
        for game in &mut self.0 {
            if !game.is_failure_reported
                && let Some(cause) = game.original.why_not_recorded()
                && let Some(history) = game.history.upgrade()
            {
                reports.push(SystemReport::NotRecording {
                    history,
                    cause: cause.to_owned(),
                });
                game.is_failure_reported = true;
            }
        }
    }
}
