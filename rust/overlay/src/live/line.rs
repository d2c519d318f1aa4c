//! Reads one line as the program of a live grid game writes it.

use std::sync::Arc;

use serde::de::{Error, MapAccess};
use serde_json::Value;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::bot_line::parse_line;
use crate::json::{ConfigReader, Field, ImagesByName, ObjectReader, StepKey, StepReader};
use crate::state::StateNames;
use crate::{Change, InputKinds, Setup, Templates};

/// All that one line can say.
#[derive(Default)]
pub(super) struct ProgramLine {
    pub setup: Setup,
    pub templates: Templates,
    /// A line that has changes is a step, even if the list is empty.
    pub changes: Option<Vec<Change>>,
    pub input: Option<InputKinds>,
    pub ends_game: bool,
}

impl From<Vec<Change>> for ProgramLine {
    fn from(changes: Vec<Change>) -> Self {
        Self {
            changes: Some(changes),
            ..Self::default()
        }
    }
}

impl ProgramLine {
    /// Reads a line. The error is for the program's author to read.
    pub fn parse(text: &[u8], state_names: &StateNames) -> Result<Self, String> {
        let reader = LineReader {
            step: StepReader::new(state_names),
            line: Self::default(),
        };
        parse_line(text, reader, state_names)
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum LineKey {
    Config,
    Templates,
    Images,
    Input,
    Changes,
    End,
    Index,
    Sender,
}

struct LineReader<'a> {
    step: StepReader<'a>,
    line: ProgramLine,
}

impl ObjectReader for LineReader<'_> {
    type Key = LineKey;
    type Output = ProgramLine;
    const NAME: &'static str = "a line";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: LineKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let origin = field.origin;
        match key {
            LineKey::Config => self.line.setup.config = field.object::<ConfigReader>()?,
            LineKey::Images => self.line.setup.images = field.nested(ImagesByName { origin })?,
            LineKey::Input => {
                self.line.input = input_kinds(&field.any()?).map_err(A::Error::custom)?;
            }
            LineKey::End => self.read_end(field.any()?).map_err(A::Error::custom)?,
            LineKey::Templates => self.step.read(StepKey::Templates, field)?,
            LineKey::Changes => self.step.read(StepKey::Changes, field)?,
            // These two are checked and then passed over, so a file's steps can be sent as they are.
            LineKey::Index => self.step.read(StepKey::Index, field)?,
            LineKey::Sender => self.step.read(StepKey::Sender, field)?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ProgramLine, String> {
        if self.step.has_changes {
            self.line.changes = Some(self.step.step.changes);
        }
        self.line.templates = self.step.step.templates;
        Ok(self.line)
    }
}

impl LineReader<'_> {
    fn read_end(&mut self, value: Value) -> Result<(), &'static str> {
        match value {
            Value::Null => {}
            Value::Bool(ends_game) => self.line.ends_game = ends_game,
            Value::String(result) => {
                self.line.ends_game = true;
                self.line.setup.result = Some(Arc::from(result));
            }
            _ => return Err("`end` must be true, or the words to show"),
        }
        Ok(())
    }
}

fn input_kinds(value: &Value) -> Result<Option<InputKinds>, &'static str> {
    const MISTAKE: &str =
        "`input` must be true, false, or a list with any of \"click\", \"key\" and \"exit\"";
    let names = match value {
        Value::Null => return Ok(None),
        Value::Bool(true) => return Ok(Some(InputKinds::all())),
        Value::Bool(false) => return Ok(Some(InputKinds::empty())),
        Value::Array(names) => names,
        _ => return Err(MISTAKE),
    };
    let mut kinds = InputKinds::empty();
    for name in names {
        kinds |= match name.as_str() {
            Some("click") => InputKinds::CLICK,
            Some("key") => InputKinds::KEY,
            Some("exit") => InputKinds::EXIT,
            _ => return Err(MISTAKE),
        };
    }
    Ok(Some(kinds))
}
