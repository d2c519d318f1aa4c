use app::panels::Tone;
use app::{CameraMove, Changes, Command};
use geometry::Terrain;
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

use crate::commands;
use crate::convert::{color, vec2, vector2};
use crate::frame::Frame;
use crate::widgets::{Easel, Ink, Pen, drag_of};

/// The whole map from above, with the camera's frame. It shows once the camera has left the overview.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct Minimap {
    #[export]
    #[init(val = Color::from_rgb(0.27, 0.37, 0.28))]
    ground: Color,
    /// What is hidden with it.
    #[export]
    card: Option<Gd<Control>>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    easel: Easel,
    map: Rect2,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Minimap {
    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = drag_of(&event) {
            commands::send(Command::Camera(CameraMove::GoTo(vec2(
                (at - self.map.position) / self.map.size,
            ))));
        }
    }
}

#[godot_api]
impl Minimap {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS | Changes::CAMERA, |app| {
            let wanted =
                app.settings().minimap && app.shows_tools() && !app.camera().sees_whole_board();
            let shown = app
                .game()
                .and_then(|game| Some((game, game.terrain.as_deref()?)))
                .filter(|_| wanted);
            self.card
                .iter_mut()
                .for_each(|card| card.set_visible(shown.is_some()));
            let Some((game, terrain)) = shown else { return };

            let (mut pen, size) = (Pen::default(), vec2(self.base().get_size()));
            let scale = (size / terrain.extent()).min_element();
            let corner = (size - terrain.extent() * scale) / 2.0;
            self.map = Rect2::new(vector2(corner), vector2(terrain.extent() * scale));
            pen.rect(
                corner.x,
                corner.y,
                self.map.size.x,
                self.map.size.y,
                self.ground,
            );
            let dot = (scale * geometry::TILE).clamp(3.0, 9.0).round();
            for player in game
                .playback
                .world()
                .players()
                .filter(|player| game.is_in_focus(player.team))
            {
                let Some(at) = player
                    .position
                    .map(|tile| (corner + Terrain::center_of(tile) * scale).round())
                else {
                    continue;
                };
                match game.look(player.team) {
                    look if dot >= 6.0 => pen.team(vector2(at), dot, look, 1.0),
                    look => pen.rect(
                        at.x - 1.0,
                        at.y - 1.0,
                        dot - 1.0,
                        dot - 1.0,
                        color(look.color),
                    ),
                }
            }
            let view = app
                .camera()
                .free_area()
                .corners()
                .map(|pixel| vector2(corner + app.camera().ground_under(pixel) * scale));
            (0..4).for_each(|side| {
                pen.line(
                    view[side],
                    view[(side + 1) % 4],
                    1.5,
                    self.ink.tone(Tone::Normal),
                )
            });
            self.easel.show(self.base().clone(), pen);
        });
    }
}
