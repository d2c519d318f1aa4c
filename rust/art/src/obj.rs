//! Writes a model in the Wavefront OBJ format.

use indexmap::IndexSet;

use crate::part::Model;

/// Numbers are rounded to a multiple of one over this.
const STEPS_PER_UNIT: f64 = 10_000.0;

/// The positions, texture coordinates or normals of a file. Each is listed once, and faces refer
/// to it by its number.
struct Table {
    keyword: &'static str,
    lines: IndexSet<String>,
}

impl Table {
    fn new(keyword: &'static str) -> Self {
        Self {
            keyword,
            lines: IndexSet::new(),
        }
    }

    /// Lists a vector unless it is listed already, and returns its number, counted from 1.
    fn number_of(&mut self, vector: &[f64]) -> usize {
        let mut line = self.keyword.to_owned();
        for component in vector {
            // Adding zero turns -0 into 0.
            let rounded = (component * STEPS_PER_UNIT).round_ties_even() / STEPS_PER_UNIT + 0.0;
            line += &format!(" {rounded}");
        }
        let (index, _is_new) = self.lines.insert_full(line);
        index + 1
    }
}

/// Returns the text of a model's file. Each face has one normal, so the model is shaded flat.
pub fn to_text(model: &Model) -> String {
    let mut positions = Table::new("v");
    let mut uvs = Table::new("vt");
    let mut normals = Table::new("vn");
    let mut face_lines = Vec::new();
    for part in &model.parts {
        // The name is a comment, since Godot would make a group into a surface that is drawn apart.
        face_lines.push(format!("# {}", part.name));
        for face in &part.faces {
            let normal = normals.number_of(&face.normal().to_array());
            let mut line = "f".to_owned();
            for corner in &face.corners {
                let position = positions.number_of(&corner.position.to_array());
                // V runs upwards in this format, and downwards in Godot.
                let uv = uvs.number_of(&[corner.uv.x, 1.0 - corner.uv.y]);
                line += &format!(" {position}/{uv}/{normal}");
            }
            face_lines.push(line);
        }
    }

    let mut lines = vec![
        format!("# {}", model.description),
        "# `make art` writes this file from rust/art/src/models. Make changes there.".to_owned(),
    ];
    lines.extend(positions.lines);
    lines.extend(uvs.lines);
    lines.extend(normals.lines);
    lines.extend(face_lines);
    lines.join("\n") + "\n"
}
