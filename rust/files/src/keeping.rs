//! Where a recording is made, and copies of it.

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::recorder::encoder;
use super::{EXTENSION, Header};

/// A new file in `folder`, named by date and server. Nothing is ever overwritten.
pub fn create_in(folder: &Path, header: &Header) -> io::Result<(PathBuf, File)> {
    std::fs::create_dir_all(folder)?;
    let date = header
        .started
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%Y-%m-%d_%H-%M-%S");
    let server: String = header
        .server
        .chars()
        .take(60)
        .map(|it| {
            if it.is_ascii_alphanumeric() || it == '.' {
                it
            } else {
                '-'
            }
        })
        .collect();
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 {
            String::new()
        } else {
            format!("_{copy}")
        };
        let path = folder.join(format!("{date}_{server}{suffix}.{EXTENSION}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            result => return result.map(|file| (path, file)),
        }
    }
}

/// Copies a file, replacing `target` only once the copy is whole. A recording that is still being written,
/// or was cut off, becomes a finished one.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if target.canonicalize().ok() == Some(source.canonicalize()?) {
        return Err(io::Error::other("it is the file itself"));
    }
    let mut copy =
        tempfile::NamedTempFile::new_in(std::path::absolute(target)?.parent().unwrap_or(target))?;
    let is_unfinished = |error: io::Error| error.kind() == io::ErrorKind::UnexpectedEof;
    let is_recording = source.extension().is_some_and(|it| it == EXTENSION);
    if is_recording
        && zstd::stream::copy_decode(File::open(source)?, io::sink()).is_err_and(is_unfinished)
    {
        let (mut text, mut line) = (
            io::BufReader::new(zstd::Decoder::new(File::open(source)?)?),
            Vec::new(),
        );
        let mut encoder = encoder(&mut copy)?;
        while text
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
        {
            encoder.write_all(&line)?;
            line.clear();
        }
        encoder.finish()?;
    } else {
        io::copy(&mut File::open(source)?, &mut copy)?;
    }
    copy.as_file()
        .set_permissions(source.metadata()?.permissions())?;
    copy.persist(target).map(drop).map_err(|error| error.error)
}
