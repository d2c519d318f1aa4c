//! What holds for the whole of a grid game: its zones, its config and its images.

use std::sync::Arc;

use overlay::{Config, ImageFile, Images, Setup, Zones};
use parking_lot::Mutex;

/// The flat board of a grid game. In a live game, it grows as the program sends more.
#[derive(Debug)]
pub struct GridBoard {
    contents: Mutex<Contents>,
}

#[derive(Debug)]
struct Contents {
    config: Config,
    /// The zones that hold every place where a renderable has been.
    occupied: Zones,
    images: Images,
    result: Option<Arc<str>>,
}

impl GridBoard {
    pub(super) fn new() -> Self {
        let contents = Contents {
            config: Config::default(),
            occupied: Zones::FIRST_TILE,
            images: Images::default(),
            result: None,
        };
        Self {
            contents: Mutex::new(contents),
        }
    }

    /// Returns where the game takes place.
    pub fn zones(&self) -> Zones {
        let contents = self.contents.lock();
        contents.config.zones(contents.occupied)
    }

    /// Returns the game's latest config.
    pub fn config(&self) -> Config {
        self.contents.lock().config.clone()
    }

    /// Returns the bytes of an image's file. One that is missing may still come in a live game.
    pub fn image(&self, name: &str) -> ImageFile {
        self.contents.lock().images.get(name)
    }

    /// Returns how many images there are so far. When it grows, missing ones may have come.
    pub fn image_count(&self) -> usize {
        self.contents.lock().images.len()
    }

    /// Returns the words with which the game's program has ended it.
    pub fn result(&self) -> Option<Arc<str>> {
        self.contents.lock().result.clone()
    }

    pub(super) fn set_up(&self, setup: Setup) {
        let mut contents = self.contents.lock();
        if let Some(config) = setup.config {
            contents.config = config;
        }
        if setup.result.is_some() {
            contents.result = setup.result;
        }
        for (name, file) in setup.images.iter() {
            if let Err(cause) = contents.images.insert(Arc::clone(name), file.clone()) {
                // The cause is kept in the image's place. If even that does not fit, the game has
                // its full count of images, which `image` reports by itself.
                let _ = contents.images.insert(Arc::clone(name), Err(cause));
            }
        }
    }

    pub(super) fn set_occupied(&self, occupied: Zones) {
        self.contents.lock().occupied = occupied;
    }
}
