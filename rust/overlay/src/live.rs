//! A grid game that a program sends line by line, while it is played.

mod line;

use std::collections::HashSet;
use std::sync::Arc;

use crate::state::StateNames;
use crate::{Change, ImageFormat, Images, InputKinds, Scene, Setup, Step, Templates};
use line::ProgramLine;

/// Templates wait in memory for the next step, which stores them.
const MOST_WAITING_TEMPLATE_BYTES: usize = 64 << 20;

/// Checks the lines of one live game, and turns them into the form that is stored.
#[derive(Debug)]
pub struct LiveGame {
    /// The name of every template so far, but for the built-in ones.
    template_names: HashSet<String>,
    state_names: StateNames,
    /// The templates that have come since the last step.
    waiting_templates: Templates,
    waiting_template_bytes: usize,
    images: Images,
    /// The images that were used before they came. Each is warned of once.
    missed_images: HashSet<Arc<str>>,
    /// The game is played here too, to tell its program when it is past a limit.
    scene: Scene,
    steps_played: usize,
}

/// What comes of a good line.
#[derive(Debug, Default, PartialEq)]
pub struct Accepted {
    /// The JSON of a [`Setup`], to be stored first.
    pub setup: Option<Vec<u8>>,
    /// The JSON of a [`Step`].
    pub step: Option<Vec<u8>>,
    /// The input that the program wants from now on.
    pub input: Option<InputKinds>,
    /// Whether the game is over after this line.
    pub ends_game: bool,
    /// What the program's author should know, though the line was not dropped.
    pub warnings: Vec<String>,
}

impl LiveGame {
    /// Starts a game that has the `templates` of a templates file.
    pub fn new(templates: &Templates) -> Self {
        let mut game = Self {
            template_names: HashSet::new(),
            state_names: StateNames::new(),
            waiting_templates: Templates::default(),
            waiting_template_bytes: 0,
            images: Images::default(),
            missed_images: HashSet::new(),
            scene: Scene::default(),
            steps_played: 0,
        };
        game.define(templates.clone());
        game
    }

    /// Takes the program's next line. A bad one changes nothing, and the error is for its author.
    pub fn receive(&mut self, text: &[u8]) -> Result<Accepted, String> {
        let line = ProgramLine::parse(text, &self.state_names)?;
        self.check_templates(&line)?;
        // This is the last check, and the first change.
        self.add_images(&line.setup.images)?;
        self.define(line.templates);

        let mut accepted = Accepted {
            input: line.input,
            ends_game: line.ends_game,
            ..Accepted::default()
        };
        if line.setup != Setup::default() {
            accepted.setup = Some(line.setup.to_json());
        }
        if let Some(changes) = line.changes {
            self.warn_of_missing_images(&changes, &mut accepted.warnings);
            accepted.step = Some(self.play(changes, &mut accepted.warnings));
        }
        Ok(accepted)
    }

    fn check_templates(&self, line: &ProgramLine) -> Result<(), String> {
        if self.waiting_template_bytes + line.templates.bytes() > MOST_WAITING_TEMPLATE_BYTES
            && !line.templates.is_empty()
        {
            let mebibytes = MOST_WAITING_TEMPLATE_BYTES >> 20;
            return Err(format!(
                "a game may have up to {mebibytes} MiB of templates"
            ));
        }
        for change in line.changes.iter().flatten() {
            if let Some(name) = change.asset_path.as_deref()
                && line.templates.get(name).is_none()
                && !self.template_names.contains(name)
                && ImageFormat::of_name(name).is_none()
            {
                return Err(Templates::unknown_name(name));
            }
        }
        Ok(())
    }

    /// Adds all of the images, or none of them.
    fn add_images(&mut self, added: &Images) -> Result<(), String> {
        if added.is_empty() {
            return Ok(());
        }
        let mut images = self.images.clone();
        for (name, file) in added.iter() {
            images
                .insert(Arc::clone(name), file.clone())
                .map_err(|cause| format!("the image {name:?} {cause}"))?;
        }
        self.images = images;
        Ok(())
    }

    fn define(&mut self, templates: Templates) {
        templates.declare_state(&mut self.state_names);
        self.template_names
            .extend(templates.names().map(str::to_owned));
        self.waiting_template_bytes += templates.bytes();
        self.waiting_templates.extend(templates);
    }

    fn warn_of_missing_images(&mut self, changes: &[Change], warnings: &mut Vec<String>) {
        for change in changes {
            if let Some(name) = &change.asset_path
                && ImageFormat::of_name(name).is_some()
                && !self.images.contains(name)
                && !self.template_names.contains(&**name)
                && self.missed_images.len() < Images::MOST
                && self.missed_images.insert(Arc::clone(name))
            {
                warnings.push(format!(
                    "the image {name:?} shows as a placeholder until it is sent in `images`"
                ));
            }
        }
    }

    /// Plays the next step, and returns its JSON.
    fn play(&mut self, changes: Vec<Change>, warnings: &mut Vec<String>) -> Vec<u8> {
        let step = Step {
            templates: std::mem::take(&mut self.waiting_templates),
            changes,
            ..Step::default()
        };
        self.waiting_template_bytes = 0;
        let json = step.to_json();
        self.scene.play_step(step, self.steps_played);
        self.steps_played += 1;
        if let Some(overflow) = self.scene.take_overflow() {
            warnings.push(format!("some of this step is left out: {overflow}"));
        }
        json
    }
}
