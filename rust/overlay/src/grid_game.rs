//! A whole grid game in one JSON text.
//!
//! The text is read once, as a stream, and refused at its first fault. Its steps may come in any
//! order and its config last, so the steps wait in a [`Storage`] until the end. Memory holds one
//! step and one scene, however long the game is.

mod layouts;
mod reader;
mod step_store;
mod supply;
mod survey;

use std::io::{self, Read};

use words::tr;

use crate::{Config, Images, Overflow, Renderable, Scene, Setup, Step, Templates, Zones, json};
pub use step_store::Storage;
use step_store::StoredSteps;
use supply::TemplateSupply;

/// Why a grid game cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum GridGameError {
    /// The text is not a grid game, or is past a limit.
    #[error("{}", tr!("grid-invalid", line = line, cause = cause))]
    Invalid {
        /// The line at fault, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The text could not be read.
    #[error("{0}")]
    Unreadable(io::Error),
    /// The steps could not be put in their storage, or read back.
    #[error("{}", tr!("grid-storage", cause = .0.to_string()))]
    Storage(#[from] io::Error),
    /// The text has no step.
    #[error("{}", tr!("grid-no-steps"))]
    NoSteps,
    /// There are too many steps to sort.
    #[error("{}", tr!("grid-too-long", most = .0))]
    TooLongToSort(usize),
    /// The game shows too much at once.
    #[error("{0}")]
    Overflow(#[from] Overflow),
}

impl GridGameError {
    /// Says where the parser has stopped, and why.
    pub(crate) fn of_json(error: serde_json::Error) -> Self {
        if error.is_io() {
            return Self::Unreadable(error.into());
        }
        // At column 0 the parser has only looked past the newline that ends the faulty value.
        let lines_too_far = usize::from(error.column() == 0);
        Self::Invalid {
            line: error.line().saturating_sub(lines_too_far).max(1),
            cause: json::cause_of(&error),
        }
    }
}

/// A grid game that has been read and checked, and whose steps can be played once.
#[derive(Debug)]
pub struct GridGame {
    config: Config,
    /// The images that the text itself holds.
    images: Images,
    /// The templates that are defined outside any step.
    templates: Templates,
    zones: Zones,
    steps: StoredSteps,
    /// Checking the game has played it to its end, which need not be done twice.
    last_scene: Scene,
}

impl GridGame {
    /// Returns whether a file that starts like this is JSON, and not a log that opens with a
    /// `[user@host]` prompt.
    pub fn is_opened_by(start: &[u8]) -> bool {
        let mut marks = start.iter().filter(|byte| !byte.is_ascii_whitespace());
        match marks.next() {
            Some(b'{') => true,
            Some(b'[') => matches!(marks.next(), None | Some(b'{' | b']')),
            _ => false,
        }
    }

    /// Reads a list of steps, an object with `steps`, or one step a line. The steps are kept in
    /// `storage`, which must be empty.
    pub fn read(json: impl Read, storage: impl Storage + 'static) -> Result<Self, GridGameError> {
        Self::read_with(json, storage, &Templates::default())
    }

    /// Reads a game that may also use the `templates` of a templates file. Its own take precedence.
    pub fn read_with(
        json: impl Read,
        storage: impl Storage + 'static,
        templates: &Templates,
    ) -> Result<Self, GridGameError> {
        reader::read(json, Box::new(storage), templates)
    }

    /// Returns the images that its text holds, and its config with the zones that it turned out to need.
    pub fn setup(&self) -> Setup {
        let config = Config {
            game_zone: Some(self.zones.board),
            decoration_zone: Some(self.zones.whole),
            ..self.config.clone()
        };
        Setup {
            config: Some(config),
            images: self.images.clone(),
            result: None,
        }
    }

    /// Returns how many steps the game has. There is at least one.
    pub fn step_count(&self) -> usize {
        self.steps.count()
    }

    /// Returns where the game takes place.
    pub fn zones(&self) -> Zones {
        self.zones
    }

    /// Returns the size of its picture in pixels, if its config gives one.
    pub fn resolution(&self) -> Option<[u32; 2]> {
        self.config.picture_size(self.zones.whole)
    }

    /// Returns the steps in the order in which they run. The first defines the game's templates.
    pub fn into_steps(self) -> impl Iterator<Item = Result<Step, GridGameError>> {
        let mut steps = self.steps;
        let mut supply = TemplateSupply::new(self.templates);
        (0..steps.count()).map(move |number| Ok(supply.added_to(steps.read(number)?)))
    }

    /// Returns what is shown after the first `count` steps, from the bottom up.
    pub fn shown_after(self, count: usize) -> Result<Vec<Renderable>, GridGameError> {
        let scene = if count == self.step_count() {
            self.last_scene
        } else {
            self.scene_after(count)?
        };
        Ok(scene.shown_after_steps(count))
    }

    fn scene_after(self, count: usize) -> Result<Scene, GridGameError> {
        let mut scene = Scene::default();
        for (number, step) in self.into_steps().take(count).enumerate() {
            scene.play_step(step?, number);
        }
        Ok(scene)
    }
}
