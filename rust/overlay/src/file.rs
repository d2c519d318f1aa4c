//! A whole grid game in one JSON file.

use serde::Deserialize;

use crate::{Change, Kind, Scene, Step, Templates};

#[derive(Debug, thiserror::Error)]
pub enum GridGameError {
    #[error("{0}")]
    Malformed(#[from] serde_json::Error),
    #[error("the file holds no steps")]
    NoSteps,
    #[error(
        "the game has more than {} renderables at once, or {} of one sender",
        Scene::MOST_RENDERABLES,
        Scene::MOST_PER_SENDER
    )]
    TooManyRenderables,
}

/// A rectangle in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    #[serde(default)]
    pub position: [f32; 2],
    pub size: [f32; 2],
}

impl Zone {
    fn joined(self, other: Self) -> Self {
        let end = |zone: Self, axis: usize| zone.position[axis] + zone.size[axis];
        let position = [0, 1].map(|axis| self.position[axis].min(other.position[axis]));
        Self {
            position,
            size: [0, 1].map(|axis| end(self, axis).max(end(other, axis)) - position[axis]),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    #[serde(alias = "grid_size")]
    pub grid_size: Option<[u16; 2]>,
    /// Pixels a tile, from which the picture's size follows when there is no `resolution`.
    #[serde(alias = "tile_size")]
    pub tile_size: Option<u16>,
    pub resolution: Option<[u16; 2]>,
    #[serde(alias = "game_zone")]
    pub game_zone: Option<Zone>,
    #[serde(alias = "decoration_zone")]
    pub decoration_zone: Option<Zone>,
}

#[derive(Debug, Default, Deserialize)]
pub struct GridGame {
    /// In the order in which they run.
    pub steps: Vec<Step>,
    #[serde(default)]
    templates: Templates,
    #[serde(default)]
    pub config: Config,
}

impl GridGame {
    /// Whether a file that starts like this is JSON, and not a log that opens with a `[user@host]` prompt.
    pub fn is_opened_by(start: &[u8]) -> bool {
        let mut marks = start.iter().filter(|byte| !byte.is_ascii_whitespace());
        matches!(
            (marks.next(), marks.next()),
            (Some(b'{'), _) | (Some(b'['), None | Some(b'{' | b']'))
        )
    }

    /// Reads a list of steps, an object with `steps`, or one step a line.
    pub fn parse(json: &[u8]) -> Result<Self, GridGameError> {
        #[derive(Deserialize)]
        struct Glance {
            changes: Option<serde::de::IgnoredAny>,
        }

        let documents = || serde_json::Deserializer::from_slice(json);
        let mut game = if json.trim_ascii_start().starts_with(b"[") {
            Self {
                steps: serde_json::from_slice(json)?,
                ..Self::default()
            }
        } else if documents()
            .into_iter::<Glance>()
            .next()
            .transpose()?
            .is_some_and(|first| first.changes.is_some())
        {
            Self {
                steps: documents().into_iter().collect::<Result<_, _>>()?,
                ..Self::default()
            }
        } else {
            serde_json::from_slice(json)?
        };
        // A step without an index stays right after the one before it.
        let mut index = i64::MIN;
        for step in &mut game.steps {
            index = *step.index.get_or_insert(index);
        }
        game.steps.sort_by_key(|step| step.index);
        let first = game.steps.first_mut().ok_or(GridGameError::NoSteps)?;
        first.templates.extend(std::mem::take(&mut game.templates));
        Ok(game)
    }

    /// The scene after the first `count` steps. Step N runs at time N - 1.
    pub fn scene_after(self, count: usize) -> Result<Scene, GridGameError> {
        let mut scene = Scene::default();
        self.steps
            .into_iter()
            .take(count)
            .enumerate()
            .for_each(|(time, step)| scene.apply(step, time as f64));
        if scene.has_overflowed() {
            Err(GridGameError::TooManyRenderables)
        } else {
            Ok(scene)
        }
    }

    /// The board, and the whole picture with its decorations. What the config leaves out is
    /// taken from where things are put.
    pub fn zones(&self) -> (Zone, Zone) {
        let origin = Zone {
            position: [0.0; 2],
            size: [1.0; 2],
        };
        let mut known = foldhash::HashMap::default();
        let (mut board, mut whole) = (origin, origin);
        for Change {
            id,
            position,
            size,
            kind,
            ..
        } in self.steps.iter().flat_map(|step| &step.changes)
        {
            let (zone, held_kind) = known.entry(id).or_insert((origin, Kind::default()));
            *zone = Zone {
                position: position.unwrap_or(zone.position),
                size: size.unwrap_or(zone.size),
            };
            *held_kind = kind.unwrap_or(*held_kind);
            whole = whole.joined(*zone);
            if *held_kind != Kind::Decoration {
                board = board.joined(*zone);
            }
        }
        let grid = self.config.grid_size.map(|size| Zone {
            position: [0.0; 2],
            size: size.map(f32::from),
        });
        let board = self.config.game_zone.or(grid).unwrap_or(board);
        (
            board,
            board.joined(self.config.decoration_zone.unwrap_or(whole)),
        )
    }

    /// The size of the picture in pixels, where the config gives one.
    pub fn resolution(&self) -> Option<[u32; 2]> {
        let by_tiles = |pixels: u16| {
            self.zones()
                .1
                .size
                .map(|tiles| (tiles * f32::from(pixels)).clamp(64.0, 7680.0) as u32)
        };
        self.config
            .resolution
            .map(|size| size.map(u32::from))
            .or_else(|| self.config.tile_size.map(by_tiles))
    }
}
