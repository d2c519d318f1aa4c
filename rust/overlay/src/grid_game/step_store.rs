//! Keeps a game's steps outside memory, each as one line of JSON, and puts them in order.

use std::fmt::Debug;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use super::GridGameError;
use crate::Step;

/// Sorting takes 16 bytes of memory a step. Steps that come in order take none.
const MOST_STEPS_TO_SORT: usize = 2_000_000;

/// A place for a game's steps, such as a temporary file.
pub trait Storage: Read + Write + Seek + Send + Debug {}

impl<S: Read + Write + Seek + Send + Debug> Storage for S {}

/// Takes steps in the order of the file.
pub(super) struct StepWriter {
    storage: BufWriter<Box<dyn Storage>>,
    count: usize,
    latest_index: i64,
    is_in_order: bool,
}

impl StepWriter {
    /// Makes a writer over `storage`, which must be empty, since it is read back from its start.
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            storage: BufWriter::new(storage),
            count: 0,
            latest_index: i64::MIN,
            is_in_order: true,
        }
    }

    /// Returns whether the steps so far have come in the order in which they run.
    pub fn is_in_order(&self) -> bool {
        self.is_in_order
    }

    /// Stores a step as its index in eight bytes, its JSON and a newline.
    pub fn add(&mut self, step: &Step) -> Result<(), GridGameError> {
        // A step without an index stays right after the one before it.
        let index = step.index.unwrap_or(self.latest_index);
        if index < self.latest_index {
            self.is_in_order = false;
        }
        self.latest_index = index;
        self.count += 1;
        if !self.is_in_order && self.count > MOST_STEPS_TO_SORT {
            return Err(GridGameError::TooLongToSort(MOST_STEPS_TO_SORT));
        }

        self.storage.write_all(&index.to_le_bytes())?;
        serde_json::to_writer(&mut self.storage, step).map_err(io::Error::from)?;
        self.storage.write_all(b"\n")?;
        Ok(())
    }

    /// Ends the writing, and sorts the steps if they need it.
    pub fn finish(self) -> Result<StoredSteps, GridGameError> {
        if self.count == 0 {
            return Err(GridGameError::NoSteps);
        }
        let mut storage = self.storage.into_inner().map_err(io::Error::from)?;
        storage.rewind()?;
        let mut steps = StoredSteps {
            storage: BufReader::new(storage),
            count: self.count,
            sorted: Vec::new(),
            line: Vec::new(),
        };
        if !self.is_in_order {
            steps.sort()?;
        }
        Ok(steps)
    }
}

/// Where a step lies in its storage. Places sort by index, and then in the order of the file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct StepLocation {
    index: i64,
    offset: u64,
}

/// Gives steps back in the order in which they run.
#[derive(Debug)]
pub(super) struct StoredSteps {
    storage: BufReader<Box<dyn Storage>>,
    count: usize,
    /// The place of every step. This is empty when the steps are stored in order.
    sorted: Vec<StepLocation>,
    /// The JSON of the step that was read last.
    line: Vec<u8>,
}

impl StoredSteps {
    /// Returns how many steps were stored in all, which is at least one.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns a step by its number. The numbers must count up from 0, one by one.
    pub fn read(&mut self, number: usize) -> io::Result<Step> {
        if let Some(place) = self.sorted.get(number) {
            self.storage.seek(SeekFrom::Start(place.offset))?;
        } else if number == 0 {
            self.storage.rewind()?;
        }
        self.read_line()?;
        Ok(serde_json::from_slice(&self.line)?)
    }

    fn sort(&mut self) -> io::Result<()> {
        self.sorted.reserve_exact(self.count);
        let mut offset = 0;
        for _ in 0..self.count {
            let index = self.read_line()?;
            self.sorted.push(StepLocation { index, offset });
            offset += (size_of_val(&index) + self.line.len()) as u64;
        }
        self.sorted.sort_unstable();
        Ok(())
    }

    /// Reads the next step's JSON into `line`, and returns the step's index.
    fn read_line(&mut self) -> io::Result<i64> {
        let mut index = [0; size_of::<i64>()];
        self.storage.read_exact(&mut index)?;
        self.line.clear();
        self.storage.read_until(b'\n', &mut self.line)?;
        Ok(i64::from_le_bytes(index))
    }
}
