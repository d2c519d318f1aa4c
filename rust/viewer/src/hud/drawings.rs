use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use app::{App, Changes, Command};
use geometry::{Canvas, Stroke};
use godot::classes::{Control, IControl, Image, ImageTexture, RenderingServer, Texture2D};
use godot::global::Error;
use godot::prelude::*;

use crate::board::MeshBatch;
use crate::commands;
use crate::convert::{color, text, vector2};
use crate::frame::Frame;

const MOST_TEXT_CHARS: usize = 200;
const MOST_IMAGES: usize = 4096;
const OUTLINE: Color = Color::from_rgba(0.05, 0.06, 0.09, 0.75);

/// What bots draw on the board, and the whole of a grid game.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct Drawings {
    /// Stands in for an image that cannot be read.
    #[export]
    placeholder: OnEditor<Gd<Texture2D>>,
    /// Behind a grid game.
    #[export]
    backdrop: Color,
    /// Draws the shapes that lie on the hills.
    #[export]
    on_ground: OnEditor<Gd<MeshBatch>>,
    strokes: Vec<Stroke>,
    images: HashMap<Arc<str>, Gd<Texture2D>>,
    is_grid_game: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Drawings {
    fn draw(&mut self) {
        let (item, Some(font)) = (
            self.base().get_canvas_item(),
            self.base().get_theme_default_font(),
        ) else {
            return;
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
                Stroke::Triangles {
                    image,
                    points,
                    colors,
                    uvs,
                } => {
                    let texture = image.as_ref().map_or(Rid::Invalid, |name| {
                        self.images.get(name).unwrap_or(&self.placeholder).get_rid()
                    });
                    let [points, uvs]: [PackedVector2Array; 2] =
                        [points, uvs].map(|list| list.iter().copied().map(vector2).collect());
                    let (indices, colors) = (
                        PackedInt32Array::new(),
                        colors.iter().copied().map(color).collect(),
                    );
                    RenderingServer::singleton()
                        .canvas_item_add_triangle_array_ex(item, &indices, &points, &colors)
                        .uvs(&uvs)
                        .texture(texture)
                        .done();
                }
                Stroke::Text {
                    center,
                    pixels,
                    color: own,
                    text: words,
                } => {
                    let (words, size) = (
                        text(&protocol::printable(words.as_bytes(), MOST_TEXT_CHARS)),
                        *pixels as i32,
                    );
                    let width = font.get_string_size_ex(&words).font_size(size).done().x;
                    let at = (vector2(*center) + Vector2::new(-width / 2.0, pixels * 0.36)).round();
                    if !self.is_grid_game {
                        font.draw_string_outline_ex(item, at, &words)
                            .font_size(size)
                            .size(4)
                            .modulate(OUTLINE)
                            .done();
                    }
                    font.draw_string_ex(item, at, &words)
                        .font_size(size)
                        .modulate(color(*own))
                        .done();
                }
            }
        }
    }
}

#[godot_api]
impl Drawings {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::GAME, |app| {
            self.images.clear();
            self.is_grid_game = app.game().is_some() && !app.shows_zappy();
            self.base()
                .get_viewport()
                .into_iter()
                .for_each(|mut viewport| viewport.set_disable_3d(self.is_grid_game));
            self.base_mut().queue_redraw();
        });
        Frame::on(&frame, Changes::PICTURE, |app| self.sketch(app));
    }
}

impl Drawings {
    fn sketch(&mut self, app: &App) {
        let board = app.game().and_then(|game| game.history().board.as_ref());
        let mut canvas = Canvas::new(
            app.camera(),
            app.game().and_then(|game| game.terrain.as_deref()),
        );
        if let Some(game) = app
            .game()
            .filter(|_| board.is_some() || !app.is_presenting())
        {
            board
                .into_iter()
                .for_each(|board| geometry::draw_board(&mut canvas, board.game));
            let (scene, tick) = (game.playback.scene(), game.playback.now().tick);
            geometry::draw_scene(
                &mut canvas,
                scene,
                tick,
                game.playback.picture_tick(),
                &game.hidden_senders,
            );
        }
        self.on_ground.bind_mut().show_instances(&canvas.on_ground);
        let strokes = canvas.strokes;
        if strokes == self.strokes {
            return;
        }
        for stroke in &strokes {
            let Stroke::Triangles {
                image: Some(name), ..
            } = stroke
            else {
                continue;
            };
            if !self.images.contains_key(name) && self.images.len() < MOST_IMAGES {
                let texture = load_image(board.map(|board| board.folder.as_path()), name)
                    .unwrap_or_else(|cause| {
                        let notice = format!(
                            "The image \"{}\" {cause}.",
                            protocol::printable(name.as_bytes(), MOST_TEXT_CHARS)
                        );
                        eprintln!("zappy_gui: {notice}");
                        commands::send(Command::Notify(notice));
                        self.placeholder.clone()
                    });
                self.images.insert(Arc::clone(name), texture);
            }
        }
        self.strokes = strokes;
        self.base_mut().queue_redraw();
    }
}

fn load_image(folder: Option<&Path>, name: &str) -> Result<Gd<Texture2D>, &'static str> {
    let bytes = PackedByteArray::from(files::read_image(
        folder.ok_or("is not a template, and bots cannot load files")?,
        name,
    )?);
    let mut image = Image::new_gd();
    let loaded = match name
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .to_lowercase()
        .as_str()
    {
        "png" => image.load_png_from_buffer(&bytes),
        "jpg" | "jpeg" => image.load_jpg_from_buffer(&bytes),
        "webp" => image.load_webp_from_buffer(&bytes),
        "svg" => image.load_svg_from_buffer(&bytes),
        _ => Error::ERR_FILE_UNRECOGNIZED,
    };
    let texture = (loaded == Error::OK && image.generate_mipmaps() == Error::OK)
        .then(|| ImageTexture::create_from_image(&image));
    texture
        .flatten()
        .map(Gd::upcast)
        .ok_or("is not a PNG, JPEG, WebP or SVG image")
}
