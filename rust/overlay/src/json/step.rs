//! Reads a step.

use serde::de::MapAccess;
use serde::{Deserialize, Deserializer};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::template::TemplatesByName;
use super::{Changes, Field, Object, ObjectReader, Origin};
use crate::Step;

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum StepKey {
    Index,
    Changes,
    Templates,
    Sender,
}

/// Reads a step. Every key may be left out.
#[derive(Default)]
pub(crate) struct StepReader {
    pub step: Step,
}

impl ObjectReader for StepReader {
    type Key = StepKey;
    type Output = Step;
    const NAME: &'static str = "a step";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: StepKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let origin = field.origin;
        let step = &mut self.step;
        match key {
            StepKey::Index => {
                step.index = field.value("a whole number", |value| value.whole_number())?;
            }
            StepKey::Changes => step.changes = field.nested(Changes { origin })?,
            StepKey::Templates => step.templates = field.nested(TemplatesByName { origin })?,
            StepKey::Sender => step.sender = field.text()?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Step, String> {
        Ok(self.step)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Object::<StepReader>::new(Origin::Stored))
    }
}
