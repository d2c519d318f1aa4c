//! Renderables as triangles and texts. They follow the hills where there are any.

mod bot_marks;
mod budget;
mod canvas;
mod pointing;
mod shapes;

use std::sync::Arc;

use glam::Vec2;
use overlay::{Kind, Renderable, Scene, Template, Zone};

use world::Player;

use crate::Color;
pub use bot_marks::{HeardMark, SeenMark, draw_heard, draw_look};
use canvas::Quad;
pub use canvas::{Canvas, Stroke, Text, Triangles};
pub use pointing::renderable_at;
use shapes::Placement;

const BOARD_COLOR: Color = Color::new(0.22, 0.267, 0.369, 1.0);
const GRID_LINE_COLOR: Color = Color::new(0.29, 0.345, 0.471, 1.0);

/// With smaller tiles than this, the lines between them are left out.
const FEWEST_TILE_PIXELS_FOR_GRID: f32 = 6.0;

/// Where a player is drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct PlayerPlace<'a> {
    /// The player.
    pub player: &'a Player,
    /// Where its feet are, in tiles.
    pub feet: Vec2,
}

/// Returns whether a renderable is anchored to a player, and not to an earlier one with its id.
pub fn follows(renderable: &Renderable, player: &Player) -> bool {
    renderable.look.player == Some(player.id.0) && renderable.move_start.time >= player.joined_at
}

/// Draws a grid game's empty board.
pub fn draw_board(canvas: &mut Canvas<'_>, board: Zone) {
    let corner = Vec2::from(board.position);
    let size = Vec2::from(board.size);
    let surface = Quad {
        corner,
        across: Vec2::X * size.x,
        down: Vec2::Y * size.y,
    };
    canvas.fill(surface, BOARD_COLOR, None);

    if canvas.tile_pixels() >= FEWEST_TILE_PIXELS_FOR_GRID {
        draw_grid_lines(canvas, corner, size, Vec2::X);
        draw_grid_lines(canvas, corner, size, Vec2::Y);
    }
}

/// Draws the lines that one crosses when going in `direction`, each one pixel wide.
fn draw_grid_lines(canvas: &mut Canvas<'_>, corner: Vec2, size: Vec2, direction: Vec2) {
    // A board can be far larger than the screen.
    let visible = canvas.visible_ground();
    let first = (visible.min - corner).dot(direction).max(0.0) as u32;
    let last = (visible.max - corner).min(size).dot(direction) as u32;

    let width = canvas.tile_pixels().recip();
    for number in first..=last {
        let line = Quad {
            corner: corner + direction * (number as f32 - width / 2.0),
            across: direction * width,
            down: (Vec2::ONE - direction) * size,
        };
        canvas.fill(line, GRID_LINE_COLOR, None);
    }
}

/// Draws a scene over what the canvas holds, but for the drawings of the `hidden` senders.
///
/// `tick` decides what is shown, and `picture_tick` how far its moves have got.
pub fn draw_scene(
    canvas: &mut Canvas<'_>,
    scene: &Scene,
    tick: f64,
    picture_tick: f64,
    hidden: &[Arc<str>],
) {
    let items = from_the_bottom_up(scene, tick, hidden);
    // If the frame's budget runs out, what is left out is then what would most likely be covered.
    canvas.draw_from_the_top_down(|canvas| {
        for item in items.iter().rev() {
            let mut placement = Placement::of(item.renderable, picture_tick);
            if item.renderable.look.player.is_some() {
                let mut places = canvas.players.iter();
                let Some(place) = places.find(|place| follows(item.renderable, place.player))
                else {
                    continue;
                };
                // A position is that of a top left corner, and the feet are in the middle.
                placement.shift(place.feet - 0.5);
            }
            match item.template {
                Some(template) => placement.draw_template(canvas, &template.shapes),
                None => placement.draw_image(canvas),
            }
        }
    });
}

/// A renderable that is to be drawn.
struct Item<'a> {
    renderable: &'a Renderable,
    /// An image has none.
    template: Option<&'a Template>,
}

/// What decides which of two renderables is drawn first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DrawingOrder<'a> {
    layer: i32,
    kind: Kind,
    appearance: Appearance<'a>,
}

/// Images come first and each one's copies together, which makes one call to the engine of them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Appearance<'a> {
    Image(&'a str),
    Template,
}

fn from_the_bottom_up<'a>(scene: &'a Scene, tick: f64, hidden: &[Arc<str>]) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for renderable in scene.shown_at(tick) {
        if let Some(sender) = &renderable.look.sender
            && hidden.contains(sender)
        {
            continue;
        }
        let template = scene.template_of(renderable);
        items.push(Item {
            renderable,
            template,
        });
    }
    // This sort is stable, so the order of creation still breaks ties.
    items.sort_by_key(|item| {
        let look = &item.renderable.look;
        DrawingOrder {
            layer: look.layer,
            kind: look.kind,
            appearance: match item.template {
                Some(_) => Appearance::Template,
                None => Appearance::Image(&look.asset_path),
            },
        }
    });
    items
}
