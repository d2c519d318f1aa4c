//! The sources of the models in `assets/meshes` and of the sounds in `assets/sounds`.
//!
//! To change a model, edit its constants in `src/models/`. To change a sound, edit its notes in
//! `src/sounds.rs`. Then run `make art`, and commit the files that it writes with your change.
//!
//! A model is a list of named parts. Each part starts as one of the shapes of `src/shapes.rs`,
//! upright at the origin, and is then stretched, leaned, turned and moved into place.
//!
//! A tile is 2 units wide, and angles are in radians. Models face +z with +y up, so a model's own
//! left is +x.

mod models;
mod obj;
mod palette;
mod part;
mod shapes;
mod sounds;
mod synthesizer;

use std::path::PathBuf;

pub use palette::Color;

/// A generated model or sound.
pub struct Asset {
    /// Where the file belongs, relative to the `assets` folder.
    pub path: PathBuf,
    /// The contents of the file.
    pub bytes: Vec<u8>,
}

/// Generates every model, as a Wavefront OBJ file.
pub fn meshes() -> Vec<Asset> {
    let mut assets = Vec::new();
    for model in models::all() {
        assets.push(Asset {
            path: format!("meshes/{}.obj", model.name).into(),
            bytes: obj::to_text(&model).into_bytes(),
        });
    }
    assets
}

/// Generates every sound, as a WAV file.
pub fn sounds() -> Vec<Asset> {
    let mut assets = Vec::new();
    for sound in sounds::ALL {
        assets.push(Asset {
            path: format!("sounds/{}.wav", sound.name).into(),
            bytes: sound.to_wav().expect("a short sound fits in memory"),
        });
    }
    assets
}
