//! Reads a grid game's text from start to end, and gathers its parts.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use serde::Deserializer;

use super::layouts::{FirstValue, NextStep, Rest};
use super::step_store::{StepWriter, Storage};
use super::supply::TemplateSupply;
use super::survey::Survey;
use super::{GridGame, GridGameError};
use crate::{Config, Images, StateNames, Step, Templates};

/// One step is in memory as a whole, so its text has a limit.
const MOST_STEP_MIB: usize = 64;

pub(super) fn read(
    json: impl Read,
    storage: Box<dyn Storage>,
    templates: &Templates,
) -> Result<GridGame, GridGameError> {
    let step_bytes = Cell::new(0);
    let mut parts = GameParts {
        config: None,
        images: Images::default(),
        state_names: StateNames::new(),
        supply: TemplateSupply::default(),
        is_survey_void: false,
        steps: StepWriter::new(storage),
        survey: Survey::new(),
        step_bytes: &step_bytes,
    };
    parts.share(templates.clone());
    let text = StepLimiter {
        text: json,
        step_bytes: &step_bytes,
    };
    parse(text, &mut parts).map_err(GridGameError::of_json)?;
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
    pub images: Images,
    /// The attributes of all the templates so far.
    pub state_names: StateNames,
    supply: TemplateSupply,
    /// Whether templates have come that change what the steps before them did.
    is_survey_void: bool,
    steps: StepWriter,
    survey: Survey,
    /// How much text has been read since the last step ended.
    step_bytes: &'a Cell<usize>,
}

impl GameParts<'_> {
    /// Takes templates that are defined outside any step.
    pub fn share(&mut self, templates: Templates) {
        if self.survey.has_begun() && !templates.are_only_shapes() {
            self.is_survey_void = true;
        }
        templates.declare_state(&mut self.state_names);
        self.supply.templates.extend(templates);
    }

    /// Takes the file's next step.
    pub fn add(&mut self, step: Step) -> Result<(), GridGameError> {
        self.step_bytes.set(0);
        self.steps.add(&step)?;
        // Playing the steps as they come refuses an overfull game without reading the rest.
        if self.steps.is_in_order() {
            self.survey.play(self.supply.added_to(step))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<GridGame, GridGameError> {
        let was_in_order = self.steps.is_in_order();
        let mut steps = self.steps.finish()?;
        if !was_in_order || self.is_survey_void {
            self.survey = Survey::new();
            self.supply = TemplateSupply::new(self.supply.templates);
            for number in 0..steps.count() {
                let step = self.supply.added_to(steps.read(number)?);
                self.survey.play(step)?;
            }
        }
        let config = self.config.unwrap_or_default();
        Ok(GridGame {
            zones: config.zones(self.survey.occupied),
            config,
            images: self.images,
            templates: self.supply.templates,
            steps,
            last_scene: self.survey.scene,
        })
    }
}
