//! Reads images that come inside JSON.

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::{Error, MapAccess, Visitor};

use super::Origin;
use super::value::shortened;
use crate::{ImageFormat, Images};

/// Reads an object with the contents of each image under its name: base64, or an SVG's own text.
pub(crate) struct ImagesByName {
    pub origin: Origin,
}

impl<'de> Visitor<'de> for ImagesByName {
    type Value = Images;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`images`: an object with the contents of each image under its name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Images, A::Error> {
        let mut images = Images::default();
        while let Some(name) = object.next_key::<Arc<str>>()? {
            let refused = |cause: &dyn fmt::Display| {
                A::Error::custom(format_args!("the image {:?} {cause}", shortened(&name)))
            };
            let Some(bytes) = decode(object.next_value()?) else {
                return Err(refused(&"is neither base64 nor the text of an SVG"));
            };
            if self.origin == Origin::User {
                ImageFormat::check(&name, &bytes).map_err(|cause| refused(&cause))?;
            }
            images
                .insert(Arc::clone(&name), Ok(bytes.into()))
                .map_err(|cause| refused(&cause))?;
        }
        Ok(images)
    }
}

fn decode(mut text: String) -> Option<Vec<u8>> {
    // Base64 has no `<`, so the two forms cannot be confused.
    if text.trim_start().starts_with('<') {
        return Some(text.into_bytes());
    }
    // The `base64` command breaks its output into lines.
    text.retain(|character| !character.is_ascii_whitespace());
    BASE64_STANDARD.decode(text).ok()
}
