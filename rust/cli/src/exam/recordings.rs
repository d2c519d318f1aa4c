//! Saves, for each failure, what the observer was told in its play.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use exam::{Check, Direction, Evidence, OBSERVER, Results};
use files::{Channel, Header, Recorder};

use crate::say;

/// A saved recording, and the moment of its failure.
pub struct Recording {
    /// Where it lies.
    pub path: PathBuf,
    /// The number of the server's line after which the failure was seen.
    pub line: usize,
}

impl Recording {
    /// Returns the command that opens the recording at the failure.
    pub fn command(&self) -> String {
        let path = self.path.to_string_lossy();
        format!(
            "zappy_gui {} --line {}",
            shell_words::quote(&path),
            self.line
        )
    }
}

/// The recordings of an exam's failures.
#[derive(Default)]
pub struct Recordings(BTreeMap<Check, Recording>);

impl Recordings {
    /// Saves a recording for each failure that an observer saw. Trouble is told, and stops nothing.
    pub fn save(results: &Results, folder: Option<&Path>) -> Self {
        let mut recordings = Self::default();
        if let Err(error) = recordings.save_all(results, folder) {
            say(&format!("the recordings could not be saved: {error}"));
        }
        recordings
    }

    /// Returns the recording of a check's failure.
    pub fn of(&self, check: Check) -> Option<&Recording> {
        self.0.get(&check)
    }

    fn save_all(&mut self, results: &Results, folder: Option<&Path>) -> io::Result<()> {
        let mut failures: Vec<_> = results.failures().collect();
        failures.retain(|(_, failure)| failure.evidence.observed_lines > 0);
        if failures.is_empty() {
            return Ok(());
        }
        let folder = match folder {
            Some(folder) => folder.to_owned(),
            None => tempfile::Builder::new()
                .prefix("zappy-exam-")
                .tempdir()?
                .keep(),
        };
        std::fs::create_dir_all(&folder)?;

        for (check, failure) in failures {
            let path = folder.join(format!("{check}.{}", files::EXTENSION));
            write(File::create(&path)?, &failure.evidence)?;
            let line = failure.evidence.observed_lines;
            self.0.insert(check, Recording { path, line });
        }
        Ok(())
    }
}

fn write(file: File, evidence: &Evidence) -> io::Result<()> {
    let (report_error, errors) = channel();
    let mut recorder = Recorder::new(&Header::now("exam"));
    recorder.start(file, move |error| {
        report_error
            .send(error)
            .expect("the errors are read after the recorder has ended");
    });
    for entry in &evidence.transcript.entries {
        let channel = match entry.direction {
            Direction::Received if entry.who == OBSERVER => Channel::Received,
            Direction::Sent if entry.who == OBSERVER => Channel::Sent,
            _ => continue,
        };
        // One write may hold several requests.
        for line in entry.text.split(|byte| *byte == b'\n') {
            recorder.add(entry.at.as_millis() as u64, channel, line);
        }
    }
    // This finishes the file.
    drop(recorder);
    errors.try_recv().map_or(Ok(()), Err)
}
