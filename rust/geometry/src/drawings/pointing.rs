//! Finds the renderable that is seen at a place.

use std::sync::Arc;

use glam::Vec2;
use overlay::{Renderable, Scene};

use super::from_the_bottom_up;
use super::shapes::Placement;

/// Returns the top renderable whose shapes or image cover `place`, which is in tiles.
///
/// The other arguments are those of [`draw_scene`](super::draw_scene), so what is found is what is drawn.
pub fn renderable_at<'a>(
    place: Vec2,
    scene: &'a Scene,
    tick: f64,
    picture_tick: f64,
    hidden: &[Arc<str>],
) -> Option<&'a Renderable> {
    for item in from_the_bottom_up(scene, tick, hidden).iter().rev() {
        let placement = Placement::of(item.renderable, picture_tick);
        let is_hit = match item.template {
            Some(template) => placement.template_covers(place, &template.shapes),
            None => placement.box_covers(place),
        };
        // One that follows a player is pointed at by pointing at that player.
        if is_hit && item.renderable.look.player.is_none() {
            return Some(item.renderable);
        }
    }
    None
}
