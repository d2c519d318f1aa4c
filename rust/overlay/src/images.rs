//! The images of a grid game, as the bytes of their files.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::ImageError;

/// The bytes of an image's file, or the reason why there are none.
pub type ImageFile = Result<Arc<[u8]>, ImageError>;

/// Images by name. An image is never replaced, so every moment of a game keeps its look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Images {
    by_name: BTreeMap<Arc<str>, ImageFile>,
    bytes: usize,
}

impl Images {
    /// The most images in one game.
    pub const MOST: usize = 4096;
    const MOST_BYTES: usize = 256 << 20;

    /// Returns the bytes of an image.
    pub fn get(&self, name: &str) -> ImageFile {
        match self.by_name.get(name) {
            Some(file) => file.clone(),
            None if self.len() == Self::MOST => Err(ImageError::TooMany),
            None => Err(ImageError::Missing),
        }
    }

    /// Returns whether an image of this name has been added, even one that could not be read.
    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Returns how many images have been added.
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    /// Returns whether none has been added.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// Goes through the names and the files, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &ImageFile)> {
        self.by_name.iter()
    }

    /// Adds an image. Adding the same one again does nothing.
    pub fn insert(&mut self, name: Arc<str>, file: ImageFile) -> Result<(), ImageError> {
        match self.by_name.get(&name) {
            Some(known) if *known == file => return Ok(()),
            Some(_) => return Err(ImageError::Replaced),
            None => {}
        }
        let bytes = self.bytes + name.len() + file.as_ref().map_or(0, |bytes| bytes.len());
        if self.len() == Self::MOST || bytes > Self::MOST_BYTES {
            return Err(ImageError::TooMany);
        }
        self.bytes = bytes;
        self.by_name.insert(name, file);
        Ok(())
    }
}

/// Writes each image that has bytes in base64, under its name.
impl Serialize for Images {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (name, file) in &self.by_name {
            if let Ok(bytes) = file {
                let text = Base64Display::new(bytes, &BASE64_STANDARD);
                object.serialize_entry(name, &format_args!("{text}"))?;
            }
        }
        object.end()
    }
}
