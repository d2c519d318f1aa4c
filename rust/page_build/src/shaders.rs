//! Translates the engine's shaders for WebGL2.
//!
//! Godot's shading language is GLSL with other declarations and some built-in variables. So the
//! declarations are rewritten here, and the functions are set as they are into the two files of
//! `web/shaders`, which supply those variables.

use std::collections::BTreeMap;
use std::path::Path;

use page_assets::{Culling, Shader};

use crate::godot_file::numbers_of;
use crate::{Result, read_text};

const VERTEX_FRAME: &str = include_str!("../../../web/shaders/spatial.vert");
const FRAGMENT_FRAME: &str = include_str!("../../../web/shaders/spatial.frag");
/// The line of each frame that the shader's own code replaces.
const PLACE_OF_CODE: &str = "// {{code}}";

/// A shader for WebGL2, where a uniform cannot be given a value in its declaration.
pub struct Translation {
    pub shader: Shader,
    /// The numbers with which the uniforms were declared.
    pub defaults: BTreeMap<String, Vec<f32>>,
}

/// The stages that a line belongs to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Both,
    Vertex,
    Fragment,
}

#[derive(Default)]
struct Translator {
    vertex: String,
    fragment: String,
    render_modes: String,
    defaults: BTreeMap<String, Vec<f32>>,
    /// The stage of the function that is being read.
    stage: Stage,
}

/// Translates a `.gdshader` file of the type `spatial`.
pub fn translate(path: &Path) -> Result<Translation> {
    let source = read_with_includes(path)?;
    let mut translator = Translator::default();
    for line in source.lines() {
        translator.add_line(line, &source);
    }
    Ok(translator.finish())
}

fn read_with_includes(path: &Path) -> Result<String> {
    let mut source = String::new();
    for line in read_text(path)?.lines() {
        match line.strip_prefix("#include ") {
            Some(name) => {
                source += &read_with_includes(&path.with_file_name(name.trim_matches('"')))?;
            }
            None => source += line,
        }
        source.push('\n');
    }
    Ok(source)
}

impl Translator {
    fn add_line(&mut self, line: &str, source: &str) {
        if line.starts_with("shader_type") || line.trim_start().starts_with("//") {
            return;
        }
        if let Some(modes) = line.strip_prefix("render_mode") {
            self.render_modes += modes;
        } else if let Some(uniform) = line.trim_start_matches("global ").strip_prefix("uniform ") {
            self.add_uniform(uniform);
        } else if let Some(varying) = line.strip_prefix("varying ") {
            self.add_varying(varying, source);
        } else {
            self.add_code(line);
        }
    }

    /// Takes a declaration such as `float glow : hint_range(0.0, 1.0) = 0.0;`.
    fn add_uniform(&mut self, uniform: &str) {
        let declaration = uniform.split([':', '=', ';']).next().unwrap_or_default();
        if let Some((_, default)) = uniform.split_once('=')
            && let Some(mut numbers) = numbers_of(default.trim_end_matches(';'))
        {
            // `vec4(1.0)` gives one number for all four.
            if let [only] = numbers[..]
                && let Some(length) = declaration
                    .strip_prefix("vec")
                    .and_then(|rest| rest[..1].parse().ok())
            {
                numbers = vec![only; length];
            }
            self.defaults
                .insert(last_word(declaration).to_owned(), numbers);
        }
        self.add_code(&format!("uniform {declaration};"));
    }

    /// Takes a declaration such as `flat vec3 sun;`.
    fn add_varying(&mut self, varying: &str, source: &str) {
        let declaration = varying.trim_start_matches("flat ");
        let flat = if declaration == varying { "" } else { "flat " };
        let name = last_word(declaration.trim_end_matches(';'));

        // The engine also lets `fragment` hand a value on to `light`, which GLSL does by a global.
        let after_fragment = source.split_once("void fragment(").unwrap_or_default().1;
        if after_fragment.contains(&format!("\t{name} = ")) {
            self.fragment += &format!("{declaration}\n");
            return;
        }
        self.vertex += &format!("{flat}out {declaration}\n");
        self.fragment += &format!("{flat}in {declaration}\n");
    }

    fn add_code(&mut self, line: &str) {
        if line.starts_with("void vertex(") {
            self.stage = Stage::Vertex;
        } else if line.starts_with("void fragment(") || line.starts_with("void light(") {
            self.stage = Stage::Fragment;
        }
        if self.stage != Stage::Fragment {
            self.vertex += &format!("{line}\n");
        }
        if self.stage != Stage::Vertex {
            self.fragment += &format!("{line}\n");
        }
        if line == "}" {
            self.stage = Stage::Both;
        }
    }

    fn finish(mut self) -> Translation {
        let has_mode = |mode: &str| self.render_modes.contains(mode);
        let culling = if has_mode("cull_disabled") {
            Culling::Disabled
        } else if has_mode("cull_front") {
            Culling::Front
        } else {
            Culling::Back
        };
        if has_mode("skip_vertex_transform") {
            self.vertex += "#define SKIPS_VERTEX_TRANSFORM\n";
        }
        if self.vertex.contains("POSITION") {
            self.vertex += "#define SETS_POSITION\n";
        }
        let shader = Shader {
            vertex: VERTEX_FRAME.replace(PLACE_OF_CODE, &self.vertex),
            fragment: FRAGMENT_FRAME.replace(PLACE_OF_CODE, &self.fragment),
            culling,
            is_transparent: self.fragment.contains("ALPHA"),
            tests_depth: !has_mode("depth_test_disabled"),
        };
        Translation {
            shader,
            defaults: self.defaults,
        }
    }
}

fn last_word(text: &str) -> &str {
    text.split_whitespace().last().unwrap_or_default()
}
