//! Renderables as strokes on the screen, from the bottom up. They follow the hills where there are any.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use history::STEP_TICKS;
use overlay::{Renderable, Scene, Shape, Zone};

use crate::palette::rgb;
use crate::{Camera, Color, Instance, Rect, TILE, Terrain, ease};

const LINE_WIDTH: f32 = 0.06;
const TEXT_HEIGHT: f32 = 0.42;
const SMALLEST_TEXT_PIXELS: f32 = 11.0;
const MOST_TEXTS: usize = 500;
/// Shapes are cut as finely as the hills are, up to this along a side, and until there are this many pieces.
const MOST_CUTS: f32 = 64.0;
const MOST_PIECES: f32 = 50_000.0;

/// A run of things that the engine draws in one call.
#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    /// Three points a triangle. With an image, `uvs` has one entry a point.
    Triangles {
        image: Option<Arc<str>>,
        points: Vec<Vec2>,
        colors: Vec<Color>,
        uvs: Vec<Vec2>,
    },
    Text {
        center: Vec2,
        pixels: f32,
        color: Color,
        text: Arc<str>,
    },
}

pub struct Canvas<'a> {
    pub camera: &'a Camera,
    pub terrain: Option<&'a Terrain>,
    pub strokes: Vec<Stroke>,
    /// On hills, plain shapes are triangles of the 3D world, so that players stand on them.
    pub on_ground: Vec<Instance>,
    pieces: f32,
}

/// A grid game's empty board.
pub fn draw_board(canvas: &mut Canvas<'_>, Zone { position, size }: Zone) {
    let (corner, size) = (Vec2::from(position), Vec2::from(size));
    canvas.quad(
        None,
        corner,
        Vec2::X * size.x,
        Vec2::Y * size.y,
        rgb(0x38445e),
    );
    let tile_pixels = canvas.camera.scale() * TILE;
    for (across, along) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)]
        .into_iter()
        .filter(|_| tile_pixels >= 6.0)
    {
        for line in 0..=size.dot(across) as u32 {
            canvas.quad(
                None,
                corner + across * (line as f32 - 0.5 / tile_pixels),
                across / tile_pixels,
                along * size,
                rgb(0x4a5878),
            );
        }
    }
}

/// `tick` decides what is shown, and `picture_tick` how far its moves have got.
pub fn draw_scene(
    canvas: &mut Canvas<'_>,
    scene: &Scene,
    tick: f64,
    picture_tick: f64,
    hidden: &[Arc<str>],
) {
    let mut texts = 0;
    let shown = scene.shown_at(tick).into_iter().filter(|it| {
        it.look
            .sender
            .as_ref()
            .is_none_or(|name| !hidden.contains(name))
    });
    let mut shown: Vec<_> = shown
        .map(|renderable| (renderable, scene.template_of(renderable)))
        .collect();
    // Within a layer and a type, images come first and each one's copies together, which makes one call of them.
    shown.sort_by_key(|&(it, template)| {
        (
            it.look.layer,
            it.look.kind,
            template.is_some(),
            template.is_none().then_some(&it.look.asset_path),
        )
    });
    for (renderable, template) in shown {
        let (position, degrees) = in_motion(renderable, picture_tick);
        let (size, turn) = (
            Vec2::from(renderable.look.size),
            Vec2::from_angle(degrees.to_radians()),
        );
        let (center, own) = (
            position + size / 2.0,
            renderable.look.color.map_or(Vec4::ONE, to_color),
        );
        let place = |at: [f32; 2]| center + turn.rotate(Vec2::from(at) * size);
        let rectangle = |canvas: &mut Canvas<'_>, image, at, share: [f32; 2], color| {
            let [across, down] =
                [Vec2::X, Vec2::Y].map(|axis| turn.rotate(axis * size * Vec2::from(share)));
            canvas.quad(
                image,
                place(at) - (across + down) / 2.0,
                across,
                down,
                color,
            );
        };
        let Some(template) = template else {
            rectangle(
                canvas,
                Some(&renderable.look.asset_path),
                [0.0; 2],
                [1.0; 2],
                own,
            );
            continue;
        };
        let paint = |color: &Option<overlay::Color>| color.map_or(own, to_color);
        for shape in template.iter() {
            match shape {
                Shape::Circle { at, radius, color } => {
                    canvas.disc(place(*at), radius * size.abs().min_element(), paint(color))
                }
                Shape::Rectangle { at, size, color } => {
                    rectangle(canvas, None, *at, *size, paint(color))
                }
                Shape::Line {
                    from,
                    to,
                    width,
                    color,
                } => {
                    let aimed = renderable
                        .look
                        .to
                        .map(|to| (Vec2::from(renderable.position) + 0.5, Vec2::from(to) + 0.5));
                    let (from, to) = aimed.unwrap_or((place(*from), place(*to)));
                    let width = width
                        .unwrap_or(LINE_WIDTH)
                        .max(2.5 / (canvas.camera.scale() * TILE));
                    let across = (to - from).normalize_or_zero().perp() * width;
                    canvas.quad(None, from - across / 2.0, to - from, across, paint(color));
                }
                Shape::Text {
                    at,
                    text,
                    height,
                    color,
                } => {
                    let Some(text) = text
                        .as_ref()
                        .or(renderable.look.text.as_ref())
                        .filter(|_| texts < MOST_TEXTS)
                    else {
                        continue;
                    };
                    let pixels =
                        height.unwrap_or(TEXT_HEIGHT) * size.y.abs() * canvas.camera.scale() * TILE;
                    let pixels = if canvas.terrain.is_some() {
                        pixels.clamp(SMALLEST_TEXT_PIXELS, 28.0)
                    } else {
                        pixels.min(400.0)
                    };
                    let center = canvas.project(place(*at));
                    if pixels >= 4.0 && canvas.camera.screen().is_within(pixels * 20.0, center) {
                        texts += 1;
                        canvas.strokes.push(Stroke::Text {
                            center,
                            pixels,
                            color: paint(color),
                            text: Arc::clone(text),
                        });
                    }
                }
            }
        }
    }
}

fn to_color(color: overlay::Color) -> Color {
    Vec4::from(color.0.map(f32::from)) / 255.0
}

fn in_motion(renderable: &Renderable, tick: f64) -> (Vec2, f32) {
    let (position, rotation) = (Vec2::from(renderable.position), renderable.rotation);
    let (from, from_rotation, since) = renderable.moved;
    let left = 1.0 - ease(((tick - since) / STEP_TICKS) as f32);
    (
        position.lerp(from.into(), left),
        rotation + ((from_rotation - rotation + 180.0).rem_euclid(360.0) - 180.0) * left,
    )
}

impl<'a> Canvas<'a> {
    pub fn new(camera: &'a Camera, terrain: Option<&'a Terrain>) -> Self {
        Self {
            camera,
            terrain,
            strokes: Vec::new(),
            on_ground: Vec::new(),
            pieces: 0.0,
        }
    }

    /// From tiles to pixels.
    #[inline]
    fn project(&self, at: Vec2) -> Vec2 {
        let at = at * TILE;
        self.camera.project(Vec3::new(
            at.x,
            self.terrain.map_or(0.0, |terrain| terrain.height_at(at)),
            at.y,
        ))
    }

    fn quad(
        &mut self,
        image: Option<&Arc<str>>,
        corner: Vec2,
        across: Vec2,
        down: Vec2,
        color: Color,
    ) {
        let cells_a_tile =
            |terrain: &Terrain| terrain.cells[0] as f32 / f32::from(terrain.size.width());
        let fineness = self
            .terrain
            .filter(|_| self.pieces < MOST_PIECES)
            .map_or(0.0, cells_a_tile);
        let cuts = (Vec2::new(across.length(), down.length()) * fineness)
            .ceil()
            .clamp(Vec2::ONE, Vec2::splat(MOST_CUTS));
        self.pieces += cuts.element_product();
        for cell in (0..cuts.y as u32)
            .flat_map(|y| (0..cuts.x as u32).map(move |x| Vec2::new(x as f32, y as f32)))
        {
            let uvs = Rect {
                min: cell / cuts,
                max: (cell + 1.0) / cuts,
            }
            .corners();
            let places = uvs.map(|uv| corner + across * uv.x + down * uv.y);
            if self.overlaps_screen(Rect::around(places.map(|at| self.project(at)))) {
                for half in [[0, 1, 2], [0, 2, 3]] {
                    self.triangle(
                        image,
                        half.map(|index| places[index]),
                        half.map(|index| uvs[index]),
                        color,
                    );
                }
            }
        }
    }

    fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let tile_pixels = self.camera.scale() * TILE;
        let (middle, pixels) = (self.project(center), (radius * tile_pixels).max(1.5));
        if !self.camera.screen().is_within(pixels, middle) {
            return;
        }
        let sides = (pixels.sqrt() * 4.0).clamp(5.0, 48.0) as u32;
        let (step, mut spoke) = (
            Vec2::from_angle(TAU / sides as f32),
            Vec2::X * pixels / tile_pixels,
        );
        for _ in 0..sides {
            let next = step.rotate(spoke);
            let last = std::mem::replace(&mut spoke, next);
            self.triangle(
                None,
                [center, center + last, center + next],
                [Vec2::ZERO; 3],
                color,
            );
        }
    }

    fn overlaps_screen(&self, rect: Rect) -> bool {
        rect.max.cmpge(Vec2::ZERO).all() && rect.min.cmple(self.camera.screen().max).all()
    }

    /// `places` are in tiles.
    #[inline]
    fn triangle(
        &mut self,
        wanted: Option<&Arc<str>>,
        places: [Vec2; 3],
        in_image: [Vec2; 3],
        color: Color,
    ) {
        if self.terrain.is_some() && wanted.is_none() {
            return self
                .on_ground
                .push(Instance::triangle(places.map(|at| at * TILE)).colored(color));
        }
        if !matches!(self.strokes.last(), Some(Stroke::Triangles { image, .. }) if image.as_ref() == wanted)
        {
            self.strokes.push(Stroke::Triangles {
                image: wanted.cloned(),
                points: Vec::new(),
                colors: Vec::new(),
                uvs: Vec::new(),
            });
        }
        let pixels = places.map(|at| self.project(at));
        if let Some(Stroke::Triangles {
            points,
            colors,
            uvs,
            ..
        }) = self.strokes.last_mut()
        {
            points.extend(pixels);
            colors.extend([color; 3]);
            uvs.extend(in_image.iter().filter(|_| wanted.is_some()));
        }
    }
}
