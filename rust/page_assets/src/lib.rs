//! The window's models, shaders, keys and labels, in the form in which the page is given them.
//!
//! `page_build` reads the Godot project into an [`Assets`], and packs it into the page as JSON.
//! So the page has no copy of any of these, and follows every change to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// All that the page takes from the Godot project. A file goes by its name without the ending.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Assets {
    /// The scenes' `MeshBatch` nodes.
    pub batches: Vec<Batch>,
    /// The files of `assets/meshes`, and [`Mesh::QUAD`].
    pub meshes: BTreeMap<String, Mesh>,
    /// The files of `assets/materials`.
    pub materials: BTreeMap<String, Material>,
    /// The pictures that the board is drawn with, each as a `data:` URL.
    pub images: BTreeMap<String, String>,
    /// The files of `assets/sounds`, each as a `data:` URL.
    pub sounds: BTreeMap<String, String>,
    /// The colour behind a grid game.
    pub grid_backdrop: [f32; 4],
    /// The colour of the outline round a bot's text.
    pub text_outline: [f32; 4],
    /// The keys of the InputMap.
    pub keys: Vec<Key>,
    /// What the scenes write on the button of each action.
    pub button_texts: BTreeMap<String, ButtonText>,
    /// The theme's colours, by names such as `Ink/colors/accent`.
    pub colors: BTreeMap<String, [f32; 4]>,
    /// The theme's constants, by names such as `ChartView/constants/margin`.
    pub constants: BTreeMap<String, f32>,
}

/// A node that draws any number of copies of one mesh.
#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    /// The node's name.
    pub name: String,
    /// The name of its mesh.
    pub mesh: String,
    /// The name of its material.
    pub material: String,
    /// Whether it casts a shadow at the high quality.
    pub casts_shadow: bool,
}

/// A model.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three places in `vertices` for each triangle. They go clockwise, seen from outside.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The name of the engine's own square, which has a side of 1 and faces +z.
    pub const QUAD: &str = "quad";
}

/// A corner of a model.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Vertex {
    /// Where it is.
    pub position: [f32; 3],
    /// The direction in which its triangle faces.
    pub normal: [f32; 3],
    /// Its place in the palette, from the top left corner.
    pub uv: [f32; 2],
}

/// A shader with the values of its uniforms.
#[derive(Debug, Serialize, Deserialize)]
pub struct Material {
    /// The shader for the low quality.
    pub low: Shader,
    /// The shader for the high quality, if that is another one.
    pub high: Option<Shader>,
    /// The numbers of each uniform that has a value.
    pub numbers: BTreeMap<String, Vec<f32>>,
    /// The name of the image that each sampler shows.
    pub images: BTreeMap<String, String>,
    /// Materials are drawn in the order of this, the opaque ones first.
    pub priority: i32,
}

/// One of the engine's shaders, translated for WebGL2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shader {
    /// The GLSL of the vertex stage.
    pub vertex: String,
    /// The GLSL of the fragment stage.
    pub fragment: String,
    /// Which triangles are left out.
    pub culling: Culling,
    /// Whether it can be seen through. If so, it leaves the depth as it is.
    pub is_transparent: bool,
    /// Whether nearer things hide it.
    pub tests_depth: bool,
}

/// Which triangles a shader leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Culling {
    /// Those that face away.
    Back,
    /// Those that face the camera.
    Front,
    /// None.
    Disabled,
}

/// One key of an action.
#[derive(Debug, Serialize, Deserialize)]
pub struct Key {
    /// The action's name.
    pub action: String,
    /// Which key it is.
    pub key: KeyName,
    /// What a QWERTY keyboard has printed on it.
    pub label: String,
    /// Whether Shift is down too.
    pub shift: bool,
    /// Whether Ctrl is down too.
    pub ctrl: bool,
}

/// How a key is known.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyName {
    /// By its place on the keyboard, as a `KeyboardEvent`'s `code` names it.
    Place(String),
    /// By the letter that it types, wherever the layout has that.
    Letter(char),
}

/// The words on a button.
#[derive(Debug, Serialize, Deserialize)]
pub struct ButtonText {
    /// The usual words.
    pub text: String,
    /// The words while its command is switched on, if they differ.
    pub active_text: Option<String>,
}
