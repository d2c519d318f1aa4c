//! The project's assets, with their pictures decoded.

use std::collections::BTreeMap;

use app::graphics::InkColors;
use geometry::Color;
use page_assets::Assets;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlImageElement;

/// All that the page has from the Godot project.
pub struct Resources {
    pub assets: Assets,
    /// The pictures of [`Assets::images`], by the same names.
    pub images: BTreeMap<String, HtmlImageElement>,
    /// The theme's colours.
    pub ink: InkColors,
}

impl Resources {
    /// Reads the JSON that was packed into the page, and waits for its pictures.
    pub async fn load(json: &str) -> Result<Self, JsValue> {
        let assets: Assets = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let mut images = BTreeMap::new();
        for (name, url) in &assets.images {
            let image = HtmlImageElement::new()?;
            image.set_src(url);
            images.insert(name.clone(), image);
        }
        for image in images.values() {
            JsFuture::from(image.decode()).await?;
        }
        let ink = InkColors::read(|name| Color::from(assets.colors[&format!("Ink/colors/{name}")]));
        Ok(Self {
            assets,
            images,
            ink,
        })
    }

    /// Returns a function that gives the constants of one of the theme's types, by name.
    pub fn constants_of(&self, theme_type: &str) -> impl Fn(&str) -> f32 {
        move |name| self.assets.constants[&format!("{theme_type}/constants/{name}")]
    }
}
