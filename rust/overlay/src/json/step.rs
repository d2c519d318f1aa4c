//! Reads a step.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::MapAccess;
use serde::{Deserialize, Deserializer};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::template::TemplatesByName;
use super::{Changes, Field, Object, ObjectReader, Origin};
use crate::{Change, StateNames, Step};

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum StepKey {
    Index,
    Changes,
    Templates,
    Sender,
    BotPort,
    Note,
}

/// Reads a step. Every key may be left out.
#[derive(Default)]
pub(crate) struct StepReader<'a> {
    pub step: Step,
    pub has_changes: bool,
    /// What a bot writes on itself.
    pub note: Option<Arc<str>>,
    /// The attributes of the templates so far, which include the step's own once they are read.
    pub state_names: Cow<'a, StateNames>,
}

impl<'a> StepReader<'a> {
    /// Makes a reader for a step that follows templates with these attributes.
    pub fn new(state_names: &'a StateNames) -> Self {
        Self {
            state_names: Cow::Borrowed(state_names),
            ..Self::default()
        }
    }
}

impl ObjectReader for StepReader<'_> {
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
            StepKey::Changes => {
                self.has_changes = true;
                step.changes = field.nested(Changes {
                    origin,
                    state_names: &self.state_names,
                })?;
            }
            StepKey::Templates => {
                step.templates = field.nested(TemplatesByName { origin })?;
                if !step.templates.are_only_shapes() {
                    step.templates.declare_state(self.state_names.to_mut());
                }
            }
            StepKey::Sender => step.sender = field.text()?,
            StepKey::BotPort => step.bot_port = field.whole_number(0..=u16::MAX)?,
            StepKey::Note => self.note = field.text()?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Step, String> {
        self.step.changes.extend(self.note.map(Change::note));
        Ok(self.step)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Object::<StepReader>::new(Origin::Stored))
    }
}
