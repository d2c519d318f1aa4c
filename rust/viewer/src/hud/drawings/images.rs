//! A grid game's images, each loaded once.

use std::collections::HashMap;

use std::sync::Arc;

use app::{App, panels};
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use history::GridBoard;
use overlay::{ImageError, ImageFormat};
use words::tr;

const MOST_IMAGES: usize = overlay::Images::MOST;

/// An SVG that asks for a longer side than this is drawn smaller.
const LONGEST_SVG_SIDE: f32 = 2048.0;

/// An SVG is first drawn at this scale, to learn its size cheaply.
const SVG_TRIAL_SCALE: f32 = 1.0 / 16.0;

/// The images of one game, by name.
#[derive(Default)]
pub(super) struct Images {
    /// An image that could not be loaded has no texture, and is not tried again.
    textures: HashMap<Arc<str>, Option<Gd<Texture2D>>>,
    pixels: usize,
    has_told_of_too_many: bool,
    /// How many images the game had when it was last looked at.
    known_count: usize,
    /// The images that the game did not have when they were asked for.
    missing: Vec<Arc<str>>,
}

/// Returns the board of the grid game on show.
pub(super) fn board_of(app: &App) -> Option<&GridBoard> {
    app.game()?.history().board.as_ref()
}

impl Images {
    /// Forgets the failure of each missing image that a live game has sent since. Returns whether
    /// there was any.
    pub fn retry_if_more_have_come(&mut self, app: &App) -> bool {
        let Some(board) = board_of(app) else {
            return false;
        };
        if board.image_count() == self.known_count {
            return false;
        }
        self.known_count = board.image_count();
        let mut has_any_come = false;
        for name in self
            .missing
            .extract_if(.., |name| board.image(name).is_ok())
        {
            self.textures.remove(&name);
            has_any_come = true;
        }
        has_any_come
    }

    /// Returns an image that has been loaded.
    pub fn get(&self, name: &str) -> Option<&Gd<Texture2D>> {
        self.textures.get(name)?.as_ref()
    }

    /// Loads one of a game's images, the first time that it is asked for.
    ///
    /// The error is a notice for the user, and comes only once.
    pub fn load(&mut self, board: Option<&GridBoard>, name: &Arc<str>) -> Result<(), String> {
        if self.textures.contains_key(name) || self.has_told_of_too_many {
            return Ok(());
        }
        if self.textures.len() == MOST_IMAGES {
            self.has_told_of_too_many = true;
            return Err(tr!("too-many-images", most = MOST_IMAGES));
        }
        let texture = self.read_texture(board, name);
        self.textures.insert(Arc::clone(name), texture.clone().ok());
        if let Err(cause) = texture {
            if cause == ImageError::Missing {
                self.missing.push(Arc::clone(name));
            }
            return Err(panels::image_notice(name, cause));
        }
        Ok(())
    }

    fn read_texture(
        &mut self,
        board: Option<&GridBoard>,
        name: &str,
    ) -> Result<Gd<Texture2D>, ImageError> {
        let bytes = board.ok_or(ImageError::NoFolder)?.image(name)?;
        let format = ImageFormat::check(name, &bytes)?;
        let mut image = decode(format, &bytes[..].into())?;

        let pixels = image.get_width() as usize * image.get_height() as usize;
        if self.pixels + pixels > ImageFormat::MOST_PIXELS_IN_GAME {
            return Err(ImageError::NoRoom);
        }
        self.pixels += pixels;
        decoded(image.generate_mipmaps())?;
        let texture = ImageTexture::create_from_image(&image).ok_or(ImageError::UnknownFormat)?;
        Ok(texture.upcast())
    }
}

fn decode(format: ImageFormat, bytes: &PackedByteArray) -> Result<Gd<Image>, ImageError> {
    let mut image = Image::new_gd();
    match format {
        ImageFormat::Png => decoded(image.load_png_from_buffer(bytes))?,
        ImageFormat::Jpeg => decoded(image.load_jpg_from_buffer(bytes))?,
        ImageFormat::Webp => decoded(image.load_webp_from_buffer(bytes))?,
        ImageFormat::Svg => {
            decoded(
                image
                    .load_svg_from_buffer_ex(bytes)
                    .scale(SVG_TRIAL_SCALE)
                    .done(),
            )?;
            let longest_side = image.get_width().max(image.get_height()) as f32 / SVG_TRIAL_SCALE;
            let scale = (LONGEST_SVG_SIDE / longest_side).min(1.0);
            decoded(image.load_svg_from_buffer_ex(bytes).scale(scale).done())?;
        }
    }
    Ok(image)
}

fn decoded(outcome: Error) -> Result<(), ImageError> {
    if outcome == Error::OK {
        Ok(())
    } else {
        Err(ImageError::UnknownFormat)
    }
}
