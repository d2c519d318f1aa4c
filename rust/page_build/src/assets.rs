//! Gathers what the page takes from the Godot project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use page_assets::{Assets, Batch, ButtonText, Material, Mesh};

use crate::godot_file::{GodotFile, Section, numbers_of};
use crate::{Result, files_in, keys, meshes, name_of, read, shaders, theme};

/// The pictures that are used as textures, from the folder `assets`.
const IMAGES: [&str; 3] = ["palette.svg", "badges.svg", "icons/missing.svg"];

/// Reads the project whose root is given.
pub fn gather(root: &Path) -> Result<Assets> {
    let folder = root.join("assets");
    let mut assets = Assets {
        meshes: meshes::read_all(&folder.join("meshes"))?,
        keys: keys::read(&root.join("project.godot"))?,
        ..Assets::default()
    };
    theme::read_into(&mut assets, &folder.join("theme.tres"))?;

    let mut with_high_quality = Vec::new();
    for path in files_in(&root.join("scenes"), "tscn")? {
        let scene = GodotFile::read(&path)?;
        for node in &scene.sections {
            match node.attribute("type") {
                Some("MeshBatch") => assets.batches.extend(batch_of(&scene, node)),
                Some("CommandButton") => add_button_text(&mut assets, node),
                Some("Drawings") => {
                    assets.grid_backdrop = color_of(node, "backdrop")?;
                    assets.text_outline = color_of(node, "outline_color")?;
                }
                Some("RenderQuality") => {
                    let materials = node.value("materials").unwrap_or_default();
                    with_high_quality.extend(scene.files_named_by(materials));
                }
                _ => {}
            }
        }
    }

    for path in files_in(&folder.join("materials"), "tres")? {
        let material = read_material(root, &path, &with_high_quality)?;
        assets.materials.insert(name_of(&path), material);
    }
    for name in IMAGES {
        let path = folder.join(name);
        assets.images.insert(name_of(&path), svg_url(&path)?);
    }
    for path in files_in(&folder.join("sounds"), "wav")? {
        assets
            .sounds
            .insert(name_of(&path), data_url(&path, "audio/wav")?);
    }
    Ok(assets)
}

/// Returns a URL that holds a whole SVG file.
pub fn svg_url(path: &Path) -> Result<String> {
    data_url(path, "image/svg+xml")
}

fn data_url(path: &Path, media_type: &str) -> Result<String> {
    let encoded = BASE64_STANDARD.encode(read(path)?);
    Ok(format!("data:{media_type};base64,{encoded}"))
}

fn batch_of(scene: &GodotFile, node: &Section) -> Option<Batch> {
    // The only mesh that is not a file is the engine's square.
    let mesh = match scene.file_of(node, "mesh") {
        Some(path) => name_of(&path),
        None => Mesh::QUAD.to_owned(),
    };
    Some(Batch {
        name: node.attribute("name")?.to_owned(),
        mesh,
        material: name_of(&scene.file_of(node, "material_override")?),
        casts_shadow: node.value("cast_shadow") != Some("0"),
    })
}

fn color_of(node: &Section, property: &str) -> Result<[f32; 4]> {
    let numbers = node
        .value(property)
        .and_then(numbers_of)
        .unwrap_or_default();
    numbers
        .try_into()
        .map_err(|_| format!("a scene gives no colour for {property}").into())
}

fn add_button_text(assets: &mut Assets, button: &Section) {
    if let Some(action) = button.text("action")
        && let Some(text) = button.text("text")
    {
        let active_text = button.text("active_text");
        assets
            .button_texts
            .insert(action, ButtonText { text, active_text });
    }
}

fn read_material(root: &Path, path: &Path, with_high_quality: &[PathBuf]) -> Result<Material> {
    let file = GodotFile::read(path)?;
    let resource = file.section("resource")?;
    let Some(shader_path) = file.file_of(resource, "shader") else {
        return Err(format!("{} has no shader", path.display()).into());
    };
    let low = shaders::translate(&root.join(&shader_path))?;
    let mut high = None;
    if with_high_quality
        .iter()
        .any(|listed| path.ends_with(listed))
    {
        let twin = shader_path.display().to_string().replace("_low.", "_high.");
        high = Some(shaders::translate(&root.join(twin))?.shader);
    }

    let mut numbers = low.defaults;
    let mut images = BTreeMap::new();
    for property in &resource.properties {
        let Some(name) = property.name.strip_prefix("shader_parameter/") else {
            continue;
        };
        if let Some(image) = file.files_named_by(&property.value).pop() {
            images.insert(name.to_owned(), name_of(&image));
        } else if let Some(value) = numbers_of(&property.value) {
            numbers.insert(name.to_owned(), value);
        }
    }
    Ok(Material {
        low: low.shader,
        high,
        numbers,
        images,
        priority: resource.value("render_priority").unwrap_or("0").parse()?,
    })
}

#[cfg(test)]
mod tests {
    use page_assets::KeyName;

    use super::*;

    fn project() -> Assets {
        gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap()
    }

    #[test]
    fn every_batch_has_its_mesh_and_its_material() {
        let assets = project();
        assert!(assets.batches.iter().any(|batch| batch.name == "Figures"));
        for batch in &assets.batches {
            assert!(!assets.meshes[&batch.mesh].indices.is_empty(), "{batch:?}");
            for image in assets.materials[&batch.material].images.values() {
                assert!(assets.images.contains_key(image), "{image}");
            }
        }
    }

    #[test]
    fn a_material_overrides_the_defaults_of_its_shader() {
        let materials = project().materials;
        assert_eq!(materials["ring"].numbers["is_ring"], [1.0]);
        assert_eq!(materials["patch"].numbers["is_ring"], [0.0]);
        assert_eq!(materials["patch"].numbers["edge"], [1.0; 4]);
        assert!(materials["ring"].low.is_transparent);
        assert!(!materials["model"].low.is_transparent);
        assert!(materials["model"].high.is_some());
    }

    #[test]
    fn keys_and_labels_are_those_of_the_window() {
        let assets = project();
        let key_of = |action: &str| assets.keys.iter().find(|key| key.action == action).unwrap();
        assert_eq!(key_of("skip_back").key, KeyName::Place("ArrowLeft".into()));
        assert!(key_of("skip_back").shift);
        assert_eq!(key_of("search").key, KeyName::Letter('f'));
        assert!(key_of("search").ctrl);
        assert_eq!(assets.button_texts["log_raw"].text, "Raw");
    }
}
