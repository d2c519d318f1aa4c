//! A grid game's images, each decoded once by the browser.

use std::collections::HashMap;
use std::sync::Arc;

use app::{App, Command, panels};
use geometry::Vec2;
use overlay::{ImageError, ImageFormat};
use web_sys::{HtmlImageElement, WebGl2RenderingContext as Gl};

use super::texture::{Filter, Texture};
use crate::dom::{self, FlatCanvas};
use crate::{commands, system};

/// Every GPU has room for a picture with this side. A larger image is made smaller.
const LONGEST_SIDE: f32 = 2048.0;

/// The images of one game, by name.
pub struct Images {
    gl: Gl,
    /// Stands in for an image that cannot be shown.
    placeholder: Texture,
    images: HashMap<Arc<str>, Image>,
    pixels: usize,
}

enum Image {
    Decoding(HtmlImageElement),
    Ready(Texture),
    Failed(ImageError),
}

impl Images {
    /// Starts with no image.
    pub fn new(gl: &Gl, placeholder: &HtmlImageElement) -> Self {
        Self {
            gl: gl.clone(),
            placeholder: Texture::of_canvas(gl, &canvas_of(placeholder).element, Filter::Mipmaps),
            images: HashMap::new(),
            pixels: 0,
        }
    }

    /// Lets go of every image.
    pub fn clear(&mut self) {
        self.images.clear();
        self.pixels = 0;
    }

    /// Returns an image of the game on show, or `None` while the browser decodes it.
    pub fn get(&mut self, app: &App, name: &Arc<str>) -> Option<&Texture> {
        let is_wanted = match self.images.get(name) {
            None => self.images.len() < overlay::Images::MOST,
            // A live game may have sent it since.
            Some(Image::Failed(ImageError::Missing)) => bytes_of(app, name).is_ok(),
            Some(_) => false,
        };
        if is_wanted {
            let image =
                start_decoding(app, name).map_or_else(|cause| fail(name, cause), Image::Decoding);
            self.images.insert(Arc::clone(name), image);
        }
        match self.images.get(name) {
            Some(Image::Decoding(_)) => None,
            Some(Image::Ready(texture)) => Some(texture),
            Some(Image::Failed(_)) | None => Some(&self.placeholder),
        }
    }

    /// Uploads the images that the browser has finished with. Returns whether there were any.
    pub fn take_in_decoded(&mut self) -> bool {
        let mut has_any = false;
        for (name, image) in &mut self.images {
            if let Image::Decoding(element) = image
                && element.complete()
            {
                has_any = true;
                system::revoke_url(&element.src());
                let texture = upload(&self.gl, element, &mut self.pixels);
                *image = texture.map_or_else(|cause| fail(name, cause), Image::Ready);
            }
        }
        has_any
    }
}

/// Returns a canvas that shows a decoded image, at a size that any GPU takes.
pub fn canvas_of(image: &HtmlImageElement) -> FlatCanvas {
    let size = Vec2::new(image.natural_width() as f32, image.natural_height() as f32);
    let canvas = FlatCanvas::new(size * (LONGEST_SIDE / size.max_element()).min(1.0));
    let width = canvas.element.width().into();
    let height = canvas.element.height().into();
    // An image that cannot be drawn leaves the canvas empty.
    let _ = canvas
        .context
        .draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, width, height);
    canvas
}

fn bytes_of(app: &App, name: &str) -> Result<Arc<[u8]>, ImageError> {
    let board = app.game().and_then(|game| game.history().board.as_ref());
    board.ok_or(ImageError::NoFolder)?.image(name)
}

fn start_decoding(app: &App, name: &str) -> Result<HtmlImageElement, ImageError> {
    let bytes = bytes_of(app, name)?;
    // An SVG that is shown as an image can run no script, and can fetch nothing.
    let media_type = match ImageFormat::check(name, &bytes)? {
        ImageFormat::Png => "image/png",
        ImageFormat::Jpeg => "image/jpeg",
        ImageFormat::Webp => "image/webp",
        ImageFormat::Svg => "image/svg+xml",
    };
    let url =
        system::blob_url(&bytes[..].into(), media_type).map_err(|_| ImageError::Unreadable)?;
    let element: HtmlImageElement = dom::create("img");
    element.set_src(&url);
    Ok(element)
}

fn upload(
    gl: &Gl,
    image: &HtmlImageElement,
    pixels_so_far: &mut usize,
) -> Result<Texture, ImageError> {
    if image.natural_width() == 0 {
        return Err(ImageError::UnknownFormat);
    }
    let canvas = canvas_of(image).element;
    let pixels = canvas.width() as usize * canvas.height() as usize;
    if *pixels_so_far + pixels > ImageFormat::MOST_PIXELS_IN_GAME {
        return Err(ImageError::NoRoom);
    }
    *pixels_so_far += pixels;
    Ok(Texture::of_canvas(gl, &canvas, Filter::Mipmaps))
}

fn fail(name: &str, cause: ImageError) -> Image {
    commands::send(Command::Notify(panels::image_notice(name, cause)));
    Image::Failed(cause)
}
