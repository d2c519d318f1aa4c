//! Plays a series' games on several threads, in the order of the schedule.

use std::collections::VecDeque;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use parking_lot::Mutex;
use play::BotFailure;
use series::{Fixture, Summary};
use sources::FileResults;
use world::Ending;

use super::folder::{SeriesFolder, draft_in, recording_of};
use super::progress::Progress;
use crate::Failure;
use crate::interruption::Interruption;

/// Why a game has no result. Unlike a [`Failure`], it can be sent between threads.
type GameError = Box<dyn std::error::Error + Send + Sync>;

/// What to play, and how.
pub(super) struct Runner<'a> {
    /// What all the games have in common, and every team.
    pub setup: &'a launch::Play,
    pub fixtures: Vec<Fixture>,
    pub games_per_round: usize,
    pub jobs: usize,
    pub may_stop_early: bool,
}

/// Why a series is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conclusion {
    AllPlayed,
    /// The answer was clear before the last game.
    Settled,
    Interrupted,
}

/// What the threads share.
struct Work<'a> {
    folder: &'a Path,
    /// The games that no thread has begun yet.
    queue: Mutex<VecDeque<Fixture>>,
    /// Once this is set, the games under way are given up.
    stop: &'a AtomicBool,
}

/// What a thread says of one fixture.
struct Report {
    fixture: Fixture,
    game: Result<FinishedGame, GameError>,
}

struct FinishedGame {
    results: FileResults,
    failures: Vec<BotFailure>,
}

impl Runner<'_> {
    /// Plays the fixtures that the folder lacks. It fails at the first game that cannot be played.
    pub fn run(
        &self,
        folder: &mut SeriesFolder,
        interruption: &Interruption,
    ) -> Result<Conclusion, Failure> {
        let mut queue = VecDeque::from(self.fixtures.clone());
        queue.retain(|fixture| folder.game(fixture).is_none());
        let mut progress = Progress::new(self.fixtures.len(), self.fixtures.len() - queue.len());
        let work = Work {
            folder: &folder.path.clone(),
            queue: Mutex::new(queue),
            stop: interruption.flag(),
        };
        self.stop_if_settled(folder, &work);

        let threads = self.jobs.min(work.queue.lock().len());
        let gathered = std::thread::scope(|scope| {
            let (sender, reports) = channel();
            for _ in 0..threads {
                let sender = sender.clone();
                let work = &work;
                scope.spawn(move || self.play_games(work, &sender));
            }
            // The reports end when the last thread has dropped its sender.
            drop(sender);
            self.gather(&reports, folder, &work, &mut progress)
        });
        progress.finish();
        gathered?;

        if self
            .fixtures
            .iter()
            .all(|fixture| folder.game(fixture).is_some())
        {
            Ok(Conclusion::AllPlayed)
        } else if interruption.has_come() {
            Ok(Conclusion::Interrupted)
        } else {
            Ok(Conclusion::Settled)
        }
    }

    fn gather(
        &self,
        reports: &Receiver<Report>,
        folder: &mut SeriesFolder,
        work: &Work<'_>,
        progress: &mut Progress,
    ) -> Result<(), Failure> {
        for Report { fixture, game } in reports {
            match game {
                Ok(game) => {
                    progress.count(&fixture, &game.failures);
                    folder.add(&fixture, game.results);
                    self.stop_if_settled(folder, work);
                }
                Err(cause) => {
                    work.stop.store(true, Ordering::Relaxed);
                    return Err(format!("{}: {cause}", fixture.file_stem()).into());
                }
            }
        }
        Ok(())
    }

    /// Calls off the rounds that have not begun, if the answer is clear.
    ///
    /// Only whole rounds from the start are looked at, and rounds that have begun are finished.
    /// Otherwise short games, which end first, would count for more than long ones.
    fn stop_if_settled(&self, folder: &SeriesFolder, work: &Work<'_>) {
        if !self.may_stop_early {
            return;
        }
        let mut games: Vec<_> = self
            .fixtures
            .iter()
            .map_while(|fixture| folder.game(fixture))
            .collect();
        games.truncate(games.len() - games.len() % self.games_per_round);
        if !Summary::of(games).is_settled {
            return;
        }

        let mut queue = work.queue.lock();
        let Some(next) = queue.front().copied() else {
            return;
        };
        let is_round_under_way = !next.index.is_multiple_of(self.games_per_round);
        queue.retain(|fixture| is_round_under_way && fixture.round == next.round);
    }

    fn play_games(&self, work: &Work<'_>, reports: &Sender<Report>) {
        while !work.stop.load(Ordering::Relaxed) {
            let Some(fixture) = work.queue.lock().pop_front() else {
                return;
            };
            if let Some(game) = self.play_game(&fixture, work).transpose() {
                // Nobody listens once another game has failed.
                let _ = reports.send(Report { fixture, game });
            }
        }
    }

    /// Plays one game into the folder. A game that was given up is `None`, and leaves no file.
    fn play_game(
        &self,
        fixture: &Fixture,
        work: &Work<'_>,
    ) -> Result<Option<FinishedGame>, GameError> {
        let mut setup = self.setup.clone();
        setup.teams = fixture
            .teams
            .map(|team| self.setup.teams[team].clone())
            .into();
        setup.server.seed = fixture.seed;

        let draft = draft_in(work.folder)?;
        let outcome = play::play_one(&setup, Some(&draft), work.stop, |_| {})?;
        if outcome.ending == Ending::StoppedByUser {
            return Ok(None);
        }
        // A file with a game's name is never played again, so it must be whole after a power cut too.
        // Windows syncs only a file that is open for writing.
        File::options().write(true).open(&draft)?.sync_all()?;
        let recording = recording_of(work.folder, fixture);
        draft.persist(&recording)?;
        Ok(Some(FinishedGame {
            results: FileResults::of_file(&recording)?,
            failures: outcome.failures,
        }))
    }
}
