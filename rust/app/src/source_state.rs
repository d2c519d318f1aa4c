//! What the app knows of the server or the file that its games come from.

use std::path::{Path, PathBuf};

use launch::Source;
use server::ClockState;
use session::{Address, Status};
use words::{Text, text, tr};

const DEFAULT_HOST: &str = "localhost";

/// The source that is being watched, as its driver last reported it.
#[derive(Debug)]
pub(crate) struct SourceState {
    /// What the user knows it by: `host:port`, a file's name, or "demo".
    pub name: String,
    pub kind: SourceKind,
    /// When it was started, on the app's clock.
    pub started_at: f64,
}

#[derive(Debug)]
pub(crate) enum SourceKind {
    Server(Status),
    Demo(Status),
    /// A port for grid games. It is ready while one is under way.
    Programs(Status),
    /// A game that `play` runs. It has a clock from its start to its end.
    Play {
        status: Status,
        clock: Option<ClockState>,
    },
    File(FileState),
}

#[derive(Debug)]
pub(crate) struct FileState {
    pub path: PathBuf,
    /// How much has been read, from 0 to 1. It is `None` once reading has ended.
    pub progress: Option<f32>,
    /// How many of its games have been read to their end.
    pub game_count: usize,
    /// The line after which to pause, until the playhead has gone there.
    pub opening_line: Option<u32>,
}

impl SourceState {
    /// Returns the state of a source that has only just been asked for.
    pub fn starting(source: &Source, clock: f64) -> Self {
        let kind = match source {
            Source::Server { .. } => SourceKind::Server(Status::Connecting),
            Source::Demo(_) => SourceKind::Demo(Status::Connecting),
            Source::Play(_) => SourceKind::Play {
                status: Status::Connecting,
                clock: None,
            },
            Source::Programs(_) => SourceKind::Programs(Status::Connecting),
            Source::File { path, line, .. } => SourceKind::File(FileState {
                path: path.into(),
                progress: Some(0.0),
                game_count: 0,
                opening_line: *line,
            }),
        };
        Self {
            name: name_of(source),
            kind,
            started_at: clock,
        }
    }

    /// Returns whether it is a port on which programs send grid games.
    pub fn is_programs(&self) -> bool {
        matches!(self.kind, SourceKind::Programs(_))
    }

    /// Returns whether it is a game that `play` runs.
    pub fn is_play(&self) -> bool {
        matches!(self.kind, SourceKind::Play { .. })
    }

    /// Returns how the connection stands. A file has none.
    pub fn status(&self) -> Option<&Status> {
        match &self.kind {
            SourceKind::Server(status)
            | SourceKind::Demo(status)
            | SourceKind::Play { status, .. }
            | SourceKind::Programs(status) => Some(status),
            SourceKind::File(_) => None,
        }
    }

    /// Notes how the connection stands. A file has none, so for a file this does nothing.
    pub fn set_status(&mut self, new_status: Status) {
        if let SourceKind::Server(status)
        | SourceKind::Demo(status)
        | SourceKind::Play { status, .. }
        | SourceKind::Programs(status) = &mut self.kind
        {
            *status = new_status;
        }
    }

    /// Returns how far the file has been read, or `None` if the source is a server or the demo.
    pub fn file(&self) -> Option<&FileState> {
        match &self.kind {
            SourceKind::File(file) => Some(file),
            SourceKind::Server(_)
            | SourceKind::Demo(_)
            | SourceKind::Play { .. }
            | SourceKind::Programs(_) => None,
        }
    }

    /// Returns the line at which a file is to open, once and only when reading has ended.
    pub fn take_opening_line(&mut self) -> Option<u32> {
        match &mut self.kind {
            SourceKind::File(file) if file.progress.is_none() => file.opening_line.take(),
            _ => None,
        }
    }

    /// Updates the [`FileState`] fields of these names. For a server or the demo it does nothing.
    pub fn set_file_progress(&mut self, progress: Option<f32>, game_count: usize) {
        if let SourceKind::File(file) = &mut self.kind {
            file.progress = progress;
            file.game_count = game_count;
        }
    }
}

fn name_of(source: &Source) -> String {
    match source {
        Source::Server { host, port } => Address::new(host, *port).to_string(),
        Source::Demo(_) => tr!("source-demo"),
        Source::Play(play) => {
            let names: Vec<&str> = play.teams.iter().map(|team| team.name.as_str()).collect();
            names.join(&tr!("source-teams-separator"))
        }
        Source::Programs(address) => format!("port {}", address.port()),
        Source::File { path, .. } => file_name_of(Path::new(path)),
    }
}

pub(crate) fn file_name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// Reads the two fields of the connect dialog. The error is for the user to read.
pub(crate) fn typed_server(host_field: &str, port_field: &str) -> Result<Source, Text> {
    let mut host = host_field.trim();
    let mut port = port_field;
    // People paste `host:port` into the first field. An IPv6 address has colons of its own, and
    // is followed by a port only when it is in brackets.
    if let Some((before, after)) = host.rsplit_once(':')
        && (before.ends_with(']') || !before.contains(':'))
    {
        host = before;
        port = after;
    }
    if host.is_empty() {
        host = DEFAULT_HOST;
    }
    let Ok(port @ 1..) = port.trim().parse::<u16>() else {
        return Err(text!("trouble-bad-port"));
    };
    Ok(Source::Server {
        host: host.to_owned(),
        port,
    })
}
