//! The small map in the corner.

use app::panels::Tone;
use app::{App, CameraMove, Command, ShownGame};
use geometry::{Camera, TILE, TeamLook, Terrain, Vec2};
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::convert::{color, vec2, vector2};
use crate::view::View;
use crate::widgets::{DrawList, Ink, Renderer, drag_of};

// Sizes are in pixels.
const SMALLEST_DOT: f32 = 3.0;
const LARGEST_DOT: f32 = 9.0;
/// A team's shape cannot be made out below this size, so a plain square is drawn.
const SMALLEST_SHAPE: f32 = 6.0;
const VIEW_LINE_WIDTH: f32 = 1.5;

/// The whole map from above, with the camera's frame. It shows once the camera has left the overview.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct Minimap {
    /// The space between the map and the edge of its card, in pixels.
    #[export]
    #[init(val = 4.0)]
    margin: f32,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    renderer: Renderer,
    /// Where the map is drawn within the control.
    map: Rect2,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Minimap {
    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = drag_of(&event) {
            let share = (at - self.map.position) / self.map.size;
            commands::send(&self.base(), Command::Camera(CameraMove::GoTo(vec2(share))));
        }
    }
}

#[godot_api]
impl Minimap {
    /// The user has clicked on the map.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        self.update(&view.app());
    }

    #[func]
    fn _on_camera_moved(&mut self, view: View) {
        self.update(&view.app());
    }
}

impl Minimap {
    fn update(&mut self, app: &App) {
        let is_wanted = app.settings().minimap && app.shows_tools() && app.shows_zappy();
        let is_shown = is_wanted && !app.camera().sees_whole_board();
        self.base_mut().set_visible(is_shown);
        if is_shown
            && let Some(game) = app.game()
            && let Some(terrain) = &game.terrain
        {
            self.paint(game, terrain, app.camera());
        }
    }

    fn paint(&mut self, game: &ShownGame, terrain: &Terrain, camera: &Camera) {
        let room = vec2(self.base().get_size());
        // In pixels for each unit of the world.
        let scale = ((room - 2.0 * self.margin) / terrain.extent()).min_element();
        let size = terrain.extent() * scale;
        let corner = (room - size) / 2.0;
        self.map = Rect2::new(vector2(corner), vector2(size));
        let on_map = |point: Vec2| vector2(corner + point * scale);

        let mut draw_list = DrawList::default();
        draw_list.rect(corner.x, corner.y, size.x, size.y, self.ink.map);
        let dot_size = (scale * TILE).clamp(SMALLEST_DOT, LARGEST_DOT).round();
        for player in game.playback.world().players() {
            if game.is_in_focus(player.team)
                && let Some(tile) = player.position
            {
                let at = on_map(Terrain::center_of(tile)).round();
                paint_player(&mut draw_list, at, dot_size, game.look(player.team));
            }
        }

        let corners = camera.free_area().corners();
        let view = corners.map(|pixel| on_map(camera.ground_under(pixel)));
        for (index, from) in view.iter().enumerate() {
            let to = view[(index + 1) % view.len()];
            draw_list.line(*from, to, VIEW_LINE_WIDTH, self.ink.tone(Tone::Normal));
        }
        self.renderer.show(self.base().clone(), draw_list);
    }
}

fn paint_player(draw_list: &mut DrawList, at: Vector2, size: f32, look: TeamLook) {
    if size >= SMALLEST_SHAPE {
        draw_list.team(at, size, look, 1.0);
    } else {
        draw_list.rect(
            at.x - 1.0,
            at.y - 1.0,
            size - 1.0,
            size - 1.0,
            color(look.color),
        );
    }
}
