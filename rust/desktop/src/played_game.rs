//! Turns the updates of a game that `play` runs into the app's reports.

use app::SystemReport;
use play::{Notice, Update, WatchedGame};
use session::Status;
use words::text;

/// Adds a report for each update since the last call.
///
/// What is said of the bots' programs also goes to the terminal, where it stays and can be copied.
pub(crate) fn take_reports(game: &WatchedGame, reports: &mut Vec<SystemReport>) {
    while let Some(update) = game.next_update() {
        match update {
            Update::Started => reports.push(SystemReport::ConnectionChanged(Status::Ready)),
            Update::Clock(state) => reports.push(SystemReport::GameClockChanged(Some(state))),
            Update::Ended => reports.push(SystemReport::GameClockChanged(None)),
            Update::Notice(notice) => {
                notice.print();
                if let Notice::Failed(failure) = notice {
                    let text = text!(
                        "bot-trouble",
                        failure = failure.to_string(),
                        last_words = failure.last_words()
                    );
                    reports.push(SystemReport::Notice(text));
                }
            }
            Update::Failed(error) => {
                error.print();
                let cause = text!("game-not-played", error = error.to_string());
                reports.push(SystemReport::StartFailed(cause));
            }
        }
    }
}
