//! How much room the recordings take, and how much a deletion would free.

use protocol::printable;
use words::{decimal, tr};

use crate::source_state::file_name_of;
use crate::{App, DeletionScope};

/// An automatic recording's name is shown whole.
const FILE_NAME_CHARS: usize = 90;
const KILOBYTE: u64 = 1_000;
const MEGABYTE: u64 = 1_000_000;
const GIGABYTE: u64 = 1_000_000_000;

/// Says how many recordings are listed and how large they are together. It is empty if there are none.
pub fn recordings_total(app: &App) -> String {
    let Some(list) = &app.recordings else {
        return String::new();
    };
    let count = list.recordings.len();
    if count == 0 {
        return String::new();
    }
    let size = size_text(list.files().map(|file| file.bytes).sum());
    tr!("recordings-total", count = count, size = size)
}

/// Returns the question that comes before a deletion, while one is being asked.
pub fn deletion_question(app: &App) -> Option<String> {
    let list = app.recordings.as_ref()?;
    let scope = list.deletion?;
    let files = list.files_in(scope);
    let size = size_text(files.iter().map(|file| file.bytes).sum());
    if scope == DeletionScope::Picked {
        let name = file_name_of(list.picked()?);
        let name = printable(name.as_bytes(), FILE_NAME_CHARS);
        return Some(tr!("recordings-delete-one", file = name, size = size));
    }
    let count = files.len();
    Some(tr!("recordings-delete-many", count = count, size = size))
}

fn size_text(bytes: u64) -> String {
    let in_unit = |unit: u64| decimal(bytes as f64 / unit as f64, 1);
    if bytes >= GIGABYTE {
        tr!("size-gigabytes", amount = in_unit(GIGABYTE))
    } else if bytes >= MEGABYTE {
        tr!("size-megabytes", amount = in_unit(MEGABYTE))
    } else {
        tr!("size-kilobytes", amount = bytes.div_ceil(KILOBYTE))
    }
}

#[cfg(test)]
mod tests {
    use words::{Language, in_language};

    use super::*;

    #[test]
    fn a_size_is_given_in_the_unit_that_suits_it() {
        assert_eq!(size_text(1), "1 kB");
        assert_eq!(size_text(12_345_678), "12.3 MB");
        let french = in_language(Language::French, || size_text(2_500_000_000));
        assert_eq!(french, "2,5\u{a0}Go");
    }
}
