//! The three layouts of a grid game: a list of steps, an object with `steps`, and one step
//! a line. In the last, a first line may hold just `config`, `templates` and `images`.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::reader::GameParts;
use crate::json::{
    Any, ConfigReader, Field, ImagesByName, Object, ObjectReader, Origin, StepKey, StepReader,
};

/// What may follow the first value of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    /// The value held all the steps.
    Nothing,
    /// Steps follow one by one.
    Steps,
}

/// Reads the first value of a file, which settles the file's layout.
pub(super) struct FirstValue<'p, 'a> {
    pub parts: &'p mut GameParts<'a>,
}

impl<'de> Visitor<'de> for FirstValue<'_, '_> {
    type Value = Rest;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of steps, an object with `steps`, or one step a line")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Rest, A::Error> {
        StepList { parts: self.parts }.visit_seq(list)?;
        Ok(Rest::Nothing)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Rest, A::Error> {
        let Object {
            reader: step,
            origin,
        } = NextStep::object(self.parts);
        let reader = FirstObject {
            step,
            has_steps: false,
        };
        Object { reader, origin }.visit_map(object)
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum FirstKey {
    Steps,
    Config,
    Templates,
    Images,
    Index,
    Changes,
    Sender,
}

/// Reads a file's first object. Only its keys tell whether it is the game or the game's first step.
struct FirstObject<'p, 'a> {
    step: NextStep<'p, 'a>,
    has_steps: bool,
}

impl ObjectReader for FirstObject<'_, '_> {
    type Key = FirstKey;
    type Output = Rest;
    const NAME: &'static str = "a game or its first step";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: FirstKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        match key {
            FirstKey::Steps => {
                self.has_steps = true;
                self.step.share_templates();
                field.nested(StepList {
                    parts: self.step.parts,
                })?;
            }
            FirstKey::Config => self.step.parts.config = field.object::<ConfigReader>()?,
            FirstKey::Images => {
                let origin = field.origin;
                self.step.parts.images = field.nested(ImagesByName { origin })?;
            }
            FirstKey::Templates => self.step.read(StepKey::Templates, field)?,
            FirstKey::Index => self.step.read(StepKey::Index, field)?,
            FirstKey::Changes => self.step.read(StepKey::Changes, field)?,
            FirstKey::Sender => self.step.read(StepKey::Sender, field)?,
        }
        if self.has_steps && self.is_step() {
            return Err(A::Error::custom(
                "`index`, `changes` and `sender` belong inside a step, and not beside `steps`",
            ));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Rest, String> {
        if self.is_step() {
            self.step.finish()?;
            return Ok(Rest::Steps);
        }
        self.step.share_templates();
        Ok(if self.has_steps {
            Rest::Nothing
        } else {
            Rest::Steps
        })
    }
}

impl FirstObject<'_, '_> {
    /// Returns whether the object has had a key that only a step has.
    fn is_step(&self) -> bool {
        let step = &self.step.reader.step;
        self.step.reader.has_changes || step.index.is_some() || step.sender.is_some()
    }
}

/// Reads one step into the game.
pub(super) struct NextStep<'p, 'a> {
    parts: &'p mut GameParts<'a>,
    reader: StepReader<'static>,
}

impl<'p, 'a> NextStep<'p, 'a> {
    /// Returns the visitor to hand to the parser.
    pub fn object(parts: &'p mut GameParts<'a>) -> Object<Self> {
        let reader = Self {
            parts,
            reader: StepReader::default(),
        };
        Object {
            reader,
            origin: Origin::User,
        }
    }

    /// Makes the templates that have been read the whole game's, since this object is no step.
    fn share_templates(&mut self) {
        let templates = std::mem::take(&mut self.reader.step.templates);
        self.parts.share(templates);
    }
}

impl ObjectReader for NextStep<'_, '_> {
    type Key = StepKey;
    type Output = ();
    const NAME: &'static str = StepReader::NAME;

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: StepKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        // The reader has the game's attributes on loan, and adds those of any templates to them.
        self.reader.state_names = Cow::Owned(std::mem::take(&mut self.parts.state_names));
        let outcome = self.reader.read(key, field);
        self.parts.state_names = std::mem::take(&mut self.reader.state_names).into_owned();
        outcome
    }

    fn finish(self) -> Result<(), String> {
        if !self.reader.has_changes {
            return Err("a step is missing its `changes`".to_owned());
        }
        let step = self.reader.finish()?;
        self.parts.add(step).map_err(|error| error.to_string())
    }
}

/// Reads a list of steps into the game.
struct StepList<'p, 'a> {
    parts: &'p mut GameParts<'a>,
}

impl<'de> Visitor<'de> for StepList<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`steps`: a list of steps")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list
            .next_element_seed(Any(NextStep::object(self.parts)))?
            .is_some()
        {}
        Ok(())
    }
}
