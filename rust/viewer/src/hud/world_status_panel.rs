use analysis::short;
use app::Changes;
use app::panels::Tone;
use godot::classes::{Control, IControl};
use godot::prelude::*;
use world::Resource;

use crate::frame::Frame;
use crate::widgets::{Easel, Ink, Pen, Writing};

/// How much of each resource lies on the ground, beside its model.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct WorldStatusPanel {
    /// How fast the models turn, in radians a second of game time.
    #[export]
    #[init(val = 0.5)]
    turn_speed: f64,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    pub easel: Easel,
    base: Base<Control>,
}

#[godot_api]
impl IControl for WorldStatusPanel {
    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn get_tooltip(&self, at: Vector2) -> GString {
        Resource::new((at.x / self.cell_width()) as u32).map_or_else(GString::new, |it| {
            format!("All the {it} on the ground").as_str().into()
        })
    }
}

#[godot_api]
impl WorldStatusPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            let Some(game) = app.game() else { return };
            let (mut pen, ink, width, y) = (
                Pen::default(),
                &*self.ink,
                self.cell_width(),
                self.base().get_size().y / 2.0,
            );
            let turn = if app.settings().reduced_motion {
                0.6
            } else {
                (0.6 + game.seconds() * self.turn_speed) as f32
            };
            for (resource, total) in Resource::ALL.into_iter().zip(
                game.playback
                    .world()
                    .tiles()
                    .map_or([0; 7], |tiles| tiles.totals()),
            ) {
                let x = resource as usize as f32 * width;
                pen.model(ink, resource, Vector2::new(x + 16.0, y), 18.0, turn);
                pen.write(
                    x + 32.0,
                    y,
                    width - 30.0,
                    Writing::new(short(total as f32), ink.normal, ink.tone(Tone::Normal)),
                );
            }
            self.easel.show(self.base().clone(), pen);
        });
    }
}

impl WorldStatusPanel {
    fn cell_width(&self) -> f32 {
        self.base().get_size().x / Resource::ALL.len() as f32
    }
}
