//! What is remembered between runs, as JSON in the user's config folder.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use history::Direction;
use serde::{Deserialize, Serialize};

use crate::{ChartKind, Setting, Tab};

const RECENT_SERVERS: usize = 3;
const INTERFACE_SCALES: std::ops::RangeInclusive<f32> = 0.75..=2.0;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u32,
    /// `None` picks by the renderer.
    pub quality: Option<Quality>,
    pub interface_scale: f32,
    pub volume: f32,
    pub muted: bool,
    pub day_cycle: bool,
    pub grid: bool,
    pub labels: bool,
    pub minimap: bool,
    pub reduced_motion: bool,
    pub tab: Option<Tab>,
    pub chart: ChartKind,
    /// The latest first, each as `host:port`.
    pub recent_servers: Vec<String>,
    /// What a later version wrote, kept for it.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            quality: None,
            interface_scale: 1.0,
            volume: 0.6,
            muted: false,
            day_cycle: true,
            grid: true,
            labels: true,
            minimap: true,
            reduced_motion: false,
            tab: None,
            chart: ChartKind::default(),
            recent_servers: Vec::new(),
            unknown: serde_json::Map::new(),
        }
    }
}

/// A file that could not be read as settings.
#[derive(Debug)]
pub(crate) struct Broken {
    pub message: String,
    /// It is out of the way, so saving harms nothing.
    pub set_aside: bool,
}

impl Settings {
    pub(crate) fn load(path: &Path) -> Result<Self, Broken> {
        let read = || -> io::Result<Self> {
            let mut json = String::new();
            let mut text = encoding_rs_io::DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(std::fs::File::open(path)?);
            (&mut text).take(MAX_FILE_BYTES).read_to_string(&mut json)?;
            Ok(serde_json::from_str(&json)?)
        };
        match read() {
            Ok(settings) => Ok(settings.clamped()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(match set_aside(path) {
                Ok(kept) => Broken {
                    message: format!(
                        "Settings could not be read ({error}). The file is kept as {}",
                        kept.display()
                    ),
                    set_aside: true,
                },
                Err(_) => Broken {
                    message: format!(
                        "Settings could not be read, and will not be saved: {}: {error}",
                        path.display()
                    ),
                    set_aside: false,
                },
            }),
        }
    }

    /// Written beside the file and moved over it, so that a crash never leaves half.
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        // A link into a dotfiles folder stays a link.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", serde_json::to_string_pretty(self)?)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    }

    pub(crate) fn change(&mut self, setting: Setting) {
        let step = |way, size: f32| if way == Direction::Back { -size } else { size };
        match setting {
            Setting::Quality(quality) => self.quality = Some(quality),
            Setting::InterfaceScale(way) => self.interface_scale += step(way, 0.125),
            Setting::Volume(way) => {
                (self.volume, self.muted) = (
                    ((self.volume + step(way, 0.1)) * 10.0).round() / 10.0,
                    false,
                )
            }
            Setting::Muted => self.muted ^= true,
            Setting::DayCycle => self.day_cycle ^= true,
            Setting::Grid => self.grid ^= true,
            Setting::Labels => self.labels ^= true,
            Setting::Minimap => self.minimap ^= true,
            Setting::ReducedMotion => self.reduced_motion ^= true,
        }
        *self = self.clone().clamped();
    }

    pub(crate) fn remember_server(&mut self, server: String) {
        self.recent_servers.retain(|known| *known != server);
        self.recent_servers.insert(0, server);
        self.recent_servers.truncate(RECENT_SERVERS);
    }

    fn clamped(self) -> Self {
        let interface_scale = self
            .interface_scale
            .clamp(*INTERFACE_SCALES.start(), *INTERFACE_SCALES.end());
        Self {
            interface_scale,
            volume: self.volume.clamp(0.0, 1.0),
            ..self
        }
    }
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..1000).map(|number| path.with_extension(format!("broken-{number}.json")));
    let free = names
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    std::fs::rename(path, &free).map(|()| free)
}
