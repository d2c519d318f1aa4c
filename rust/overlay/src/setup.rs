//! What a grid game has beside its steps.

use std::sync::Arc;

use serde::de::MapAccess;
use serde::{Deserialize, Deserializer, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::json::{ConfigReader, Field, ImagesByName, Object, ObjectReader, Origin};
use crate::{Config, Images};

/// News of a grid game that holds for all of it, wherever the playhead is.
///
/// Its `Serialize` and `Deserialize` are the form in which recordings keep it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Setup {
    /// A config, which replaces any earlier one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config: Option<Config>,
    /// More images.
    #[serde(skip_serializing_if = "Images::is_empty")]
    pub images: Images,
    /// The words with which the game's program has ended it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Arc<str>>,
}

impl Setup {
    /// Returns the form that is stored, on one line.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a set-up holds only what JSON can spell")
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum SetupKey {
    Config,
    Images,
    Result,
}

#[derive(Default)]
struct SetupReader {
    setup: Setup,
}

impl ObjectReader for SetupReader {
    type Key = SetupKey;
    type Output = Setup;
    const NAME: &'static str = "a set-up";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: SetupKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let origin = field.origin;
        match key {
            SetupKey::Config => self.setup.config = field.object::<ConfigReader>()?,
            SetupKey::Images => self.setup.images = field.nested(ImagesByName { origin })?,
            SetupKey::Result => self.setup.result = field.text()?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Setup, String> {
        Ok(self.setup)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Object::<SetupReader>::new(Origin::Stored))
    }
}
