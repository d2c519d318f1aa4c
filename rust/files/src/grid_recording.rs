//! Grid games and their recordings: a file's parts with its images, and a recording read to a step.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use history::{Record, STEP_MILLIS, Summary};
use overlay::{Config, GridGame, ImageFile, ImageFormat, Images, Scene, Setup, Step, Zones};

use crate::image::read_image;
use crate::{FileError, Log, is_standard_input};

/// One piece of a grid game's file, as a history or a recording takes it.
#[derive(Debug)]
pub enum GridPart {
    /// The config, or one image.
    Setup(Setup),
    /// A step.
    Step {
        /// The step itself.
        step: Step,
        /// When it plays at normal speed.
        millis: u64,
    },
}

/// Goes through a game's parts, until `on_part` returns false. Each image comes before its first use.
///
/// Images are read from the folder of `file`, the game's own file. A pipe has none, and so only
/// the images that the game's text holds.
pub fn read_grid_parts(
    game: GridGame,
    file: &Path,
    mut on_part: impl FnMut(GridPart) -> bool,
) -> Result<(), FileError> {
    let setup = game.setup();
    let mut names_seen: HashSet<Arc<str>> = HashSet::new();
    names_seen.extend(setup.images.iter().map(|(name, _)| Arc::clone(name)));
    let mut goes_on = on_part(GridPart::Setup(setup));

    let mut folder = None;
    if file.is_file() && !is_standard_input(file) {
        folder = std::path::absolute(file)?.parent().map(Path::to_owned);
    }
    for (number, step) in game.into_steps().enumerate() {
        if !goes_on {
            break;
        }
        let step = step?;
        for change in &step.changes {
            if let Some(folder) = &folder
                && let Some(name) = &change.asset_path
                && names_seen.len() < Images::MOST
                && Path::new(&**name).extension().is_some()
                && names_seen.insert(Arc::clone(name))
            {
                goes_on &= on_part(GridPart::Setup(setup_with_image(folder, name)));
            }
        }
        let millis = number as u64 * STEP_MILLIS;
        goes_on &= on_part(GridPart::Step { step, millis });
    }
    Ok(())
}

fn setup_with_image(folder: &Path, name: &Arc<str>) -> Setup {
    let mut setup = Setup::default();
    // One image is within the limits of a whole game.
    let _ = setup
        .images
        .insert(Arc::clone(name), checked_image(folder, name));
    setup
}

/// A game may be shared, so a file that it names is taken only if that is an image.
fn checked_image(folder: &Path, name: &str) -> ImageFile {
    let bytes = read_image(folder, name)?;
    ImageFormat::check(name, &bytes)?;
    Ok(bytes.into())
}

/// A grid game's recording, played up to one of its steps.
#[derive(Debug)]
pub struct PlayedGrid {
    /// What the steps have left.
    pub scene: Scene,
    /// How many steps were played.
    pub steps: usize,
    /// The size of its picture in pixels, if its config gives one.
    pub resolution: Option<[u32; 2]>,
}

impl Log {
    /// Plays a grid game's recording to its end, or until `most_steps` have been played.
    pub fn play_grid_game(&mut self, most_steps: Option<usize>) -> Result<PlayedGrid, FileError> {
        let most_steps = most_steps.unwrap_or(usize::MAX);
        let mut scene = Scene::default();
        let mut steps = 0;
        let mut config = Config::default();
        let mut occupied = Zones::FIRST_TILE;
        loop {
            let has_more = self.read_some(|record| {
                if let Some(setup) = record.grid_setup()
                    && let Some(latest) = setup.config
                {
                    config = latest;
                }
                if steps < most_steps
                    && let Some(step) = record.grid_step()
                {
                    scene.play_step_within(step, steps, &mut occupied);
                    steps += 1;
                }
            })?;
            if !has_more || steps == most_steps {
                break;
            }
        }
        self.stop_early()?;
        Ok(PlayedGrid {
            scene,
            steps,
            resolution: config.picture_size(config.zones(occupied).whole),
        })
    }

    /// Reads a grid game's recording for a list of games.
    pub fn summarize_grid_game(&mut self) -> Result<Summary, FileError> {
        let mut summary = Summary {
            is_grid_game: true,
            ..Summary::default()
        };
        while self.read_some(|record| match record {
            Record::GridStep { millis, .. } => summary.seconds = millis as f64 / 1000.0,
            Record::Ended(ending) => summary.ending = Some(ending),
            _ => {}
        })? {}

        Ok(summary)
    }
}
