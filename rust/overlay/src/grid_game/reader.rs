//! Reads a grid game's text from start to end, and gathers its parts.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use serde::Deserializer;

use super::layouts::{FirstValue, NextStep, Rest};
use super::step_store::{StepWriter, Storage};
use super::survey::Survey;
use super::{GridGame, GridGameError};
use crate::{Config, Step, Templates, json};

/// One step is in memory as a whole, so its text has a limit.
const MOST_STEP_MIB: usize = 64;

pub(super) fn read(json: impl Read, storage: Box<dyn Storage>) -> Result<GridGame, GridGameError> {
    let step_bytes = Cell::new(0);
    let mut parts = GameParts {
        config: None,
        templates: Templates::default(),
        steps: StepWriter::new(storage),
        survey: Survey::new(),
        step_bytes: &step_bytes,
    };
    let text = StepLimiter {
        text: json,
        step_bytes: &step_bytes,
    };
    parse(text, &mut parts).map_err(locate)?;
    parts.finish()
}

fn parse(text: impl Read, parts: &mut GameParts<'_>) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_reader(BufReader::new(text));
    if parser.deserialize_any(FirstValue { parts })? == Rest::Nothing {
        return parser.end();
    }
    loop {
        match parser.end() {
            // The "trailing characters" are the next step.
            Err(error) if error.is_syntax() => {}
            end_or_failure => return end_or_failure,
        }
        parser.deserialize_any(NextStep::object(parts))?;
    }
}

fn locate(error: serde_json::Error) -> GridGameError {
    if error.is_io() {
        return GridGameError::Unreadable(error.into());
    }
    // At column 0 the parser has only looked past the newline that ends the faulty value.
    let lines_too_far = usize::from(error.column() == 0);
    GridGameError::Invalid {
        line: error.line().saturating_sub(lines_too_far).max(1),
        cause: json::cause_of(&error),
    }
}

/// Fails once too much has been read since the last step ended.
struct StepLimiter<'a, R> {
    text: R,
    step_bytes: &'a Cell<usize>,
}

impl<R: Read> Read for StepLimiter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.step_bytes.get() > MOST_STEP_MIB << 20 {
            return Err(io::Error::other(format!(
                "a step may be up to {MOST_STEP_MIB} MiB"
            )));
        }
        let length = self.text.read(buffer)?;
        self.step_bytes.set(self.step_bytes.get() + length);
        Ok(length)
    }
}

/// What has been read of a game so far.
pub(super) struct GameParts<'a> {
    pub config: Option<Config>,
    pub templates: Templates,
    steps: StepWriter,
    survey: Survey,
    /// How much text has been read since the last step ended.
    step_bytes: &'a Cell<usize>,
}

impl GameParts<'_> {
    /// Takes the file's next step.
    pub fn add(&mut self, step: Step) -> Result<(), GridGameError> {
        self.step_bytes.set(0);
        self.steps.add(&step)?;
        // Playing the steps as they come refuses an overfull game without reading the rest.
        if self.steps.is_in_order() {
            self.survey.play(step)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<GridGame, GridGameError> {
        let was_in_order = self.steps.is_in_order();
        let mut steps = self.steps.finish()?;
        if !was_in_order {
            self.survey = Survey::new();
            for number in 0..steps.count() {
                self.survey.play(steps.read(number)?)?;
            }
        }
        let config = self.config.unwrap_or_default();
        Ok(GridGame {
            zones: config.zones(self.survey.occupied),
            config,
            templates: self.templates,
            steps,
            last_scene: self.survey.scene,
        })
    }
}
