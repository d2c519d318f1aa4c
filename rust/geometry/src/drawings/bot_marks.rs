//! What the selected bot last saw and heard, laid on the board.

use glam::Vec2;
use world::{Offset, Position};

use super::canvas::{Canvas, Quad};
use crate::Color;
use crate::terrain::step_vector;

const SEEN: Color = Color::new(0.62, 0.86, 1.0, 1.0);
const CHANGED: Color = Color::new(1.0, 0.76, 0.26, 1.0);
const HEARD: Color = Color::new(1.0, 0.5, 0.86, 1.0);
/// The shade over a seen tile, which sets its words off from what lies there now.
const SHADE: Color = Color::new(0.04, 0.09, 0.18, 0.38);

const LINE_PIXELS: f32 = 2.0;
/// A seen tile's mark stays this far inside the tile, in tiles.
const TILE_MARGIN: f32 = 0.04;

const TEXT_PIXELS: f32 = 12.0;
const TEXT_ROW_PIXELS: f32 = 13.0;
/// A tile has room for one row of text for each so many pixels of its side.
const TILE_PIXELS_PER_ROW: f32 = 20.0;
/// On smaller tiles than this, only the index is written.
const LEAST_TILE_PIXELS_FOR_CONTENTS: f32 = 60.0;
const LEAST_TILE_PIXELS_FOR_INDEX: f32 = 24.0;

/// The arrow of a sound, in tiles from the listener.
const ARROW_START: f32 = 0.35;
const ARROW_END: f32 = 1.25;
const ARROW_HEAD: f32 = 0.3;
const ARROW_PIXELS: f32 = 5.0;
const DASH_TILES: f32 = 0.25;

/// One tile of an answer to `Look`.
#[derive(Clone, Debug, PartialEq)]
pub struct SeenMark {
    /// The tile.
    pub tile: Position,
    /// Its index in the answer.
    pub index: usize,
    /// What has changed there since, a row for each thing.
    pub changes: Vec<String>,
    /// What else the bot saw there.
    pub contents: Vec<String>,
}

/// One broadcast, as a bot heard it.
#[derive(Clone, Debug, PartialEq)]
pub struct HeardMark {
    /// Where the bot stood.
    pub tile: Position,
    /// The way on the map that its K points.
    pub way: Offset,
    /// What is written at the arrow's tip.
    pub label: String,
    /// The shortest way to the true sender, if that is known.
    pub way_to_sender: Option<Offset>,
    /// The sender's own tile, which that way reaches over an edge of the map or not.
    pub sender_tile: Option<Position>,
    /// What is written there.
    pub sender_label: String,
}

/// Draws an answer to `Look`. Its `caption` goes on the tile `caption_tile`.
pub fn draw_look(
    canvas: &mut Canvas<'_>,
    tiles: &[SeenMark],
    caption: &str,
    caption_tile: Position,
) {
    for mark in tiles {
        let side = 1.0 - 2.0 * TILE_MARGIN;
        let shade = Quad {
            corner: center_of(mark.tile) - side / 2.0,
            across: Vec2::X * side,
            down: Vec2::Y * side,
        };
        canvas.fill(shade, SHADE, None);
        let color = if mark.changes.is_empty() {
            SEEN
        } else {
            CHANGED
        };
        draw_outline(canvas, mark.tile, color);
    }
    for mark in tiles {
        write_contents(canvas, mark);
    }
    canvas.text(center_of(caption_tile), TEXT_PIXELS, Color::ONE, caption);
}

/// Draws an arrow for the direction that a bot was told, and a dashed line to the true sender.
pub fn draw_heard(canvas: &mut Canvas<'_>, mark: &HeardMark) {
    let listener = center_of(mark.tile);
    if let Some(way) = mark.way_to_sender {
        draw_dashes(canvas, listener, listener + step_vector(way));
    }
    let direction = step_vector(mark.way).normalize_or_zero();
    let tip = listener + direction * ARROW_END;
    if direction != Vec2::ZERO {
        draw_line(
            canvas,
            listener + direction * ARROW_START,
            tip,
            ARROW_PIXELS,
            HEARD,
        );
        for side in [direction.perp(), -direction.perp()] {
            let barb = tip + (side * 0.7 - direction) * ARROW_HEAD;
            draw_line(canvas, tip, barb, ARROW_PIXELS, HEARD);
        }
    }
    if let Some(tile) = mark.sender_tile
        && tile != mark.tile
    {
        draw_outline(canvas, tile, HEARD);
        let below = Vec2::Y * 2.0 * TEXT_ROW_PIXELS;
        canvas.text_beside(
            center_of(tile),
            below,
            TEXT_PIXELS,
            HEARD,
            &mark.sender_label,
        );
    }
    let label_place = tip + direction * ARROW_HEAD;
    canvas.text(label_place, TEXT_PIXELS * 1.25, HEARD, &mark.label);
}

fn write_contents(canvas: &mut Canvas<'_>, mark: &SeenMark) {
    let tile_pixels = canvas.tile_pixels();
    if tile_pixels < LEAST_TILE_PIXELS_FOR_INDEX {
        return;
    }
    let index = mark.index.to_string();
    let mut rows = vec![(index.as_str(), SEEN)];
    if tile_pixels >= LEAST_TILE_PIXELS_FOR_CONTENTS {
        rows.extend(mark.changes.iter().map(|row| (row.as_str(), CHANGED)));
        rows.extend(mark.contents.iter().map(|row| (row.as_str(), Color::ONE)));
    }
    let room = (tile_pixels / TILE_PIXELS_PER_ROW) as usize;
    if rows.len() > room.max(1) {
        rows.truncate(room - 1);
        rows.push(("…", Color::ONE));
    }

    let mut top = -TEXT_ROW_PIXELS * (rows.len() - 1) as f32 / 2.0;
    // The first tile is the bot's own, and its words must not cover its face or its id.
    if mark.index == 0 {
        top = 2.5 * TEXT_ROW_PIXELS;
    }
    for (place, (words, color)) in rows.into_iter().enumerate() {
        let shift = Vec2::Y * (top + TEXT_ROW_PIXELS * place as f32);
        canvas.text_beside(center_of(mark.tile), shift, TEXT_PIXELS, color, words);
    }
}

fn draw_outline(canvas: &mut Canvas<'_>, tile: Position, color: Color) {
    let mut corner = Vec2::splat(0.5 - TILE_MARGIN);
    for _side in 0..4 {
        let next_corner = corner.perp();
        let center = center_of(tile);
        draw_line(
            canvas,
            center + corner,
            center + next_corner,
            LINE_PIXELS,
            color,
        );
        corner = next_corner;
    }
}

fn draw_dashes(canvas: &mut Canvas<'_>, from: Vec2, to: Vec2) {
    let direction = (to - from).normalize_or_zero();
    let dashes = (from.distance(to) / (2.0 * DASH_TILES)) as u32;
    for dash in 0..dashes {
        let start = from + direction * DASH_TILES * (2 * dash + 1) as f32;
        draw_line(
            canvas,
            start,
            start + direction * DASH_TILES,
            LINE_PIXELS,
            HEARD,
        );
    }
}

fn draw_line(canvas: &mut Canvas<'_>, from: Vec2, to: Vec2, pixels: f32, color: Color) {
    let width = pixels / canvas.tile_pixels();
    canvas.fill(Quad::along(from, to, width), color, None);
}

fn center_of(tile: Position) -> Vec2 {
    Vec2::new(f32::from(tile.x), f32::from(tile.y)) + 0.5
}
