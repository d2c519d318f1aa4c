//! Reads a templates file.

use std::io::Read;
use std::path::Path;

use overlay::Templates;

use crate::FileError;
use crate::counting_reader::CountingReader;
use crate::unpack::unpack;

const MOST_BYTES: u64 = 16 << 20;

/// Reads a file that holds one JSON object, with each template under its name.
pub fn read_templates(path: &Path) -> Result<Templates, FileError> {
    let text = unpack(CountingReader::open(path)?)?;
    let mut json = text.start;
    text.rest.take(MOST_BYTES).read_to_end(&mut json)?;
    if json.len() as u64 > MOST_BYTES {
        return Err(FileError::TemplatesTooLarge);
    }
    if text.integrity.fault().is_some() {
        return Err(FileError::Damaged);
    }
    if json.trim_ascii().is_empty() {
        return Err(FileError::Empty);
    }
    Ok(Templates::parse(&json)?)
}
