//! Lays out the small map in the corner.

use geometry::{Rect, TILE, TeamLook, Terrain, Vec2};

use super::{Graphic, InkColors, MinimapSizes, Outline};
use crate::panels::Tone;
use crate::{App, CameraMove, Command};

const VIEW_LINE_WIDTH: f32 = 1.5;

/// The whole map from above, with the players and the camera's frame.
#[derive(Clone, Debug, Default)]
pub struct Minimap {
    /// What to paint.
    pub graphic: Graphic,
    /// Where the map lies within the panel.
    map: Rect,
}

impl Minimap {
    /// Returns whether the minimap shows, which is once the camera has left the overview.
    pub fn is_shown(app: &App) -> bool {
        let is_wanted = app.settings().minimap && app.shows_tools() && app.shows_zappy();
        is_wanted && !app.camera().sees_whole_board()
    }

    /// Lays out the game on show in a part of the panel. A grid game has no minimap.
    pub fn of(app: &App, room: Rect, sizes: &MinimapSizes, ink: &InkColors) -> Option<Self> {
        let game = app.game()?;
        let terrain = game.terrain.as_deref()?;
        // In pixels for each unit of the world.
        let scale = (room.size() / terrain.extent()).min_element();
        let size = terrain.extent() * scale;
        let corner = room.center() - size / 2.0;
        let on_map = |point: Vec2| corner + point * scale;
        let map = Rect {
            min: corner,
            max: corner + size,
        };

        let mut graphic = Graphic::default();
        graphic.fill(Outline::Rect(map), ink.map);
        let dot_size = (scale * TILE)
            .clamp(sizes.smallest_dot, sizes.largest_dot)
            .round();
        for player in game.playback.world().players() {
            if game.is_in_focus(player.team)
                && let Some(tile) = player.position
            {
                let at = on_map(Terrain::center_of(tile)).round();
                add_player(&mut graphic, sizes, at, dot_size, game.look(player.team));
            }
        }

        let camera = app.camera();
        let corners = camera.free_area().corners();
        let view = corners.map(|pixel| on_map(camera.ground_under(pixel)));
        for (index, from) in view.iter().enumerate() {
            let side = Outline::Line {
                ends: [*from, view[(index + 1) % view.len()]],
                width: VIEW_LINE_WIDTH,
            };
            graphic.fill(side, ink.tone(Tone::Normal));
        }
        Some(Self { graphic, map })
    }

    /// Returns the command that a press at a point of the panel sends.
    pub fn command_at(&self, at: Vec2) -> Command {
        Command::Camera(CameraMove::GoTo((at - self.map.min) / self.map.size()))
    }
}

fn add_player(graphic: &mut Graphic, sizes: &MinimapSizes, at: Vec2, size: f32, look: TeamLook) {
    if size >= sizes.smallest_shape {
        graphic.team(at, size, look);
    } else {
        graphic.rect(at.x - 1.0, at.y - 1.0, size - 1.0, size - 1.0, look.color);
    }
}
