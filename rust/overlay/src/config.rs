//! What a grid game says about its board and its picture.

use serde::Serialize;

use crate::{Kind, Renderable};

/// A rectangle in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Zone {
    /// Its top left corner.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
}

impl Zone {
    /// The tile at the origin.
    pub const FIRST_TILE: Self = Self {
        position: [0.0; 2],
        size: [1.0; 2],
    };

    /// Returns whether a place, in tiles, lies in the zone.
    pub fn contains(self, place: [f32; 2]) -> bool {
        (0..2).all(|axis| (self.position[axis]..self.end(axis)).contains(&place[axis]))
    }

    /// Returns the smallest zone that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        let mut joined = self;
        for axis in 0..2 {
            // Working the size out afresh could round it differently, and a still zone would creep.
            if self.position[axis] <= other.position[axis] && other.end(axis) <= self.end(axis) {
                continue;
            }
            let start = self.position[axis].min(other.position[axis]);
            let end = self.end(axis).max(other.end(axis));
            joined.position[axis] = start;
            joined.size[axis] = end - start;
        }
        joined
    }

    fn end(self, axis: usize) -> f32 {
        self.position[axis] + self.size[axis]
    }
}

/// Where a grid game takes place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zones {
    /// The tiles on which the game is played.
    pub board: Zone,
    /// The board together with its decorations.
    pub whole: Zone,
}

impl Zones {
    /// The zones of a game in which nothing has been drawn, so that no board is ever empty.
    pub const FIRST_TILE: Self = Self {
        board: Zone::FIRST_TILE,
        whole: Zone::FIRST_TILE,
    };

    /// Grows to hold a renderable where it is now.
    pub fn hold(&mut self, renderable: &Renderable) {
        let zone = Zone {
            position: renderable.position,
            size: renderable.look.size,
        };
        self.whole = self.whole.joined(zone);
        if renderable.look.kind != Kind::Decoration {
            self.board = self.board.joined(zone);
        }
    }
}

/// The `config` of a grid game.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// The board's columns and rows.
    pub grid_size: Option<[u32; 2]>,
    /// The side of a tile in pixels. The picture's size follows from it when there is no `resolution`.
    pub tile_size: Option<u32>,
    /// The picture's width and height, in pixels.
    pub resolution: Option<[u32; 2]>,
    /// The board, in place of the grid.
    pub game_zone: Option<Zone>,
    /// What the camera frames beside the board.
    pub decoration_zone: Option<Zone>,
}

impl Config {
    /// The longest side of a picture, in pixels.
    pub(crate) const MOST_PIXELS: u32 = 7680;
    /// The shortest side that a `tileSize` can lead to, in pixels.
    const FEWEST_PIXELS: u32 = 64;

    /// Returns the game's zones. What the config leaves out is taken from `occupied`, the zones
    /// in which renderables were put.
    pub fn zones(&self, occupied: Zones) -> Zones {
        let grid = self.grid_size.map(|size| Zone {
            position: [0.0; 2],
            size: size.map(|tiles| tiles as f32),
        });
        let board = self.game_zone.or(grid).unwrap_or(occupied.board);
        let decorations = self.decoration_zone.unwrap_or(occupied.whole);
        Zones {
            board,
            whole: board.joined(decorations),
        }
    }

    /// Returns the size in pixels of a picture of the zone `whole`, if the config asks for one.
    pub fn picture_size(&self, whole: Zone) -> Option<[u32; 2]> {
        if self.resolution.is_some() {
            return self.resolution;
        }
        let tile_pixels = self.tile_size? as f32;
        let pixels = whole.size.map(|tiles| (tiles * tile_pixels) as u32);
        Some(pixels.map(|side| side.clamp(Self::FEWEST_PIXELS, Self::MOST_PIXELS)))
    }
}
