//! One colour a tile, laid over the ground: the resources from far away, or a heat map.

use glam::Vec4;
use history::{EntryKind, History};
use world::{MapSize, Resource, Stock, Tiles, WorldState};

use crate::palette::rgb;
use crate::{Camera, Color, Terrain, resource_color};

/// From few to most. It runs from dark to light, so it reads without colour too.
const RAMP: [Color; 4] = [rgb(0x3b2a6b), rgb(0xa5397a), rgb(0xf2763b), rgb(0xfdeb8f)];
const COLD: Color = Vec4::new(0.1, 0.12, 0.18, 0.62);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    Resource(Resource),
    Visits,
    Deaths,
}

#[derive(Debug, Default)]
pub struct Tint {
    /// RGBA, row by row.
    pub pixels: Vec<[u8; 4]>,
    /// The count at the top of the heat map's ramp.
    pub hottest: u32,
    /// Each chunk's revision as last painted with its resources.
    painted: Vec<Option<u32>>,
    /// Deaths on each tile among this many rare entries.
    deaths: (Vec<u32>, usize),
}

impl Tint {
    pub fn new(size: MapSize) -> Self {
        Self {
            pixels: vec![[0; 4]; size.area()],
            ..Self::default()
        }
    }

    /// How strongly the tint shows without a heat map: as much as the models have faded.
    pub fn strength(camera: &Camera, terrain: &Terrain) -> f32 {
        1.0 - crate::piles::presence(camera, terrain)
    }

    /// Repaints the chunks that changed.
    pub fn paint_resources(&mut self, tiles: &Tiles) {
        self.painted.resize(tiles.revisions().len(), None);
        for (chunk, (painted, &revision)) in
            self.painted.iter_mut().zip(tiles.revisions()).enumerate()
        {
            if painted.replace(revision) != Some(revision) {
                for tile in tiles.chunk_positions(chunk) {
                    self.pixels[tiles.size().index(tile)] = tiles.get(tile).map_or([0; 4], blend);
                }
            }
        }
    }

    pub fn paint_heat(&mut self, heat: Heat, world: &WorldState, history: &History) {
        let Some(tiles) = world.tiles() else { return };
        let counts: Vec<u32> = match heat {
            Heat::Resource(resource) => tiles
                .size()
                .positions()
                .map(|at| tiles.get(at).map_or(0, |stock| stock[resource]))
                .collect(),
            Heat::Visits => tiles
                .size()
                .positions()
                .map(|at| tiles.visits(at))
                .collect(),
            Heat::Deaths => self
                .count_deaths(tiles.size(), world.now().line, history)
                .to_vec(),
        };
        self.hottest = counts.iter().copied().max().unwrap_or(0);
        // By square root, so that one hoard does not wash out the rest.
        let scale = 255.0 / (self.hottest.max(1) as f32).sqrt();
        let colors: [[u8; 4]; 256] =
            std::array::from_fn(|step| bytes(Self::ramp(step as f32 / 255.0).with_w(0.88)));
        for (pixel, count) in self.pixels.iter_mut().zip(counts) {
            *pixel = if count == 0 {
                bytes(COLD)
            } else {
                colors[usize::from(((count as f32).sqrt() * scale) as u8)]
            };
        }
        self.painted.clear();
    }

    fn ramp(share: f32) -> Color {
        let step = share.clamp(0.0, 0.999) * (RAMP.len() - 1) as f32;
        RAMP[step as usize].lerp(RAMP[step as usize + 1], step.fract())
    }

    /// Goes on from the last count, forwards or back.
    fn count_deaths(&mut self, size: MapSize, line: u32, history: &History) -> &[u32] {
        let ((counts, counted), wanted) =
            (&mut self.deaths, history.rare_entries.count_until(line));
        counts.resize(size.area(), 0);
        let deaths = history
            .rare_entries
            .rows(wanted.min(*counted)..wanted.max(*counted))
            .filter(|it| it.kind() == EntryKind::Died);
        for tile in deaths
            .filter_map(|entry| entry.position())
            .filter(|tile| size.contains(*tile))
        {
            counts[size.index(tile)] = counts[size.index(tile)]
                .saturating_add_signed(if wanted > *counted { 1 } else { -1 });
        }
        *counted = wanted;
        counts
    }
}

#[inline]
fn blend(stock: &Stock) -> [u8; 4] {
    let sum: Vec4 = stock
        .iter()
        .map(|(resource, count)| resource_color(resource) * count.min(16) as f32)
        .sum();
    if sum.w == 0.0 {
        [0; 4]
    } else {
        bytes((sum / sum.w).with_w((0.035 * sum.w).min(0.6)))
    }
}

#[inline]
fn bytes(color: Color) -> [u8; 4] {
    (color * 255.0).to_array().map(|channel| channel as u8)
}
