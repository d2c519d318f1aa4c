//! The node that shows what bots draw on the board, and the whole of a grid game.

mod images;
mod lettering;

use app::{App, Command, panels};
use geometry::{Stroke, Triangles};
use godot::classes::{Control, IControl, RenderingServer, Texture2D};
use godot::prelude::*;

use crate::board::MeshBatch;
use crate::commands::{self, ZappyCommand};
use crate::convert::{color, vector2};
use crate::view::View;
use images::{Images, board_of};
use lettering::Lettering;

/// What bots draw on the board, and the whole of a grid game.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct Drawings {
    /// Stands in for an image that cannot be read.
    #[export]
    placeholder: OnEditor<Gd<Texture2D>>,
    /// The colour behind a grid game.
    #[export]
    backdrop: Color,
    /// The colour round the letters of a bot's text.
    #[export]
    outline_color: Color,
    /// Draws the shapes that lie on the hills.
    #[export]
    on_ground: Option<Gd<MeshBatch>>,
    /// The shapes and texts on the screen. Later ones are drawn over earlier ones.
    strokes: Vec<Stroke>,
    images: Images,
    is_grid_game: bool,
    /// Whether the user has been told, in this game, that a frame left something out.
    has_told_of_omissions: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Drawings {
    fn draw(&mut self) {
        let item = self.base().get_canvas_item();
        let Some(font) = self.base().get_theme_default_font() else {
            return;
        };
        let lettering = Lettering {
            item,
            font,
            // A bot's text must be legible on any ground. A grid game chooses its own colours.
            is_outlined: !self.is_grid_game,
            outline_color: self.outline_color,
        };
        if self.is_grid_game {
            RenderingServer::singleton().canvas_item_add_rect(
                item,
                self.base().get_rect(),
                self.backdrop,
            );
        }
        for stroke in &self.strokes {
            match stroke {
                Stroke::Triangles(triangles) => self.draw_triangles(item, triangles),
                Stroke::Text(text) => lettering.draw(text),
            }
        }
    }
}

#[godot_api]
impl Drawings {
    /// Something cannot be drawn, and the user should be told.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_game_changed(&mut self, view: View) {
        self.start_game(&view.app());
    }

    #[func]
    fn _on_picture_changed(&mut self, view: View) {
        self.show_picture(&view.app());
    }
}

impl Drawings {
    fn start_game(&mut self, app: &App) {
        self.images = Images::default();
        // Images are loaded only when the strokes change. Clearing them makes the new game load
        // its own, even if its strokes equal those of the last game.
        self.strokes.clear();
        self.has_told_of_omissions = false;
        self.is_grid_game = app.game().is_some() && !app.shows_zappy();
        // A grid game is flat and covers the window, so drawing the island would be wasted.
        if let Some(mut viewport) = self.base().get_viewport() {
            viewport.set_disable_3d(self.is_grid_game);
        }
        self.base_mut().queue_redraw();
    }

    fn show_picture(&mut self, app: &App) {
        let canvas = app.lay_out_drawings();
        if canvas.is_incomplete() && !self.has_told_of_omissions {
            self.has_told_of_omissions = true;
            tell_user(&self.base(), panels::too_much_to_draw());
        }
        if let Some(batch) = &mut self.on_ground
            && batch.is_instance_valid()
        {
            batch.bind_mut().show_instances(&canvas.on_ground);
        }
        let has_new_images = self.images.retry_if_more_have_come(app);
        if canvas.strokes == self.strokes && !has_new_images {
            return;
        }
        self.strokes = canvas.strokes;
        self.load_images(app);
        self.base_mut().queue_redraw();
    }

    fn load_images(&mut self, app: &App) {
        let board = board_of(app);

        for stroke in &self.strokes {
            if let Stroke::Triangles(triangles) = stroke
                && let Some(name) = &triangles.image
                && let Err(notice) = self.images.load(board, name)
            {
                tell_user(&self.base(), notice);
            }
        }
    }

    /// `item` is this control's id in the engine's renderer, where a `Rid` names each resource.
    fn draw_triangles(&self, item: Rid, triangles: &Triangles) {
        let texture = match &triangles.image {
            Some(name) => self.images.get(name).unwrap_or(&self.placeholder).get_rid(),
            None => Rid::Invalid,
        };
        let points = triangles.points.iter().copied().map(vector2).collect();
        let colors = triangles.colors.iter().copied().map(color).collect();
        let uvs = triangles.uvs.iter().copied().map(vector2).collect();
        // With no indices, the engine takes the points three by three.
        let indices = PackedInt32Array::new();
        RenderingServer::singleton()
            .canvas_item_add_triangle_array_ex(item, &indices, &points, &colors)
            .uvs(&uvs)
            .texture(texture)
            .done();
    }
}

/// Shows a notice in the window, and in the terminal for a render that has no window.
fn tell_user(control: &Gd<Control>, notice: String) {
    eprintln!("zappy_gui: {notice}");
    commands::send(control, Command::Notify(notice));
}
