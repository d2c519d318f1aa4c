//! The files in `assets` are what their sources generate.
//!
//! Sines differ in their last digit between machines, so numbers are compared and not bytes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use art::{Asset, Color};
use hound::WavReader;
use strum::IntoEnumIterator;

/// A number in a mesh may be rounded the other way in its fourth decimal.
const MESH_TOLERANCE: f32 = 0.000_15;
/// A sample may be rounded the other way too.
const SAMPLE_TOLERANCE: u16 = 1;

fn assets_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

fn all_assets() -> impl Iterator<Item = Asset> {
    art::meshes().into_iter().chain(art::sounds())
}

fn advice(asset: &Asset) -> String {
    format!(
        "assets/{} is not what rust/art generates: run `make art`",
        asset.path.display()
    )
}

fn committed_bytes(asset: &Asset) -> Vec<u8> {
    fs::read(assets_folder().join(&asset.path))
        .unwrap_or_else(|error| panic!("{} ({error})", advice(asset)))
}

/// Returns the position, texture coordinates and normal of each corner of each triangle, in a row.
fn mesh_numbers(mut obj: &[u8]) -> Vec<f32> {
    let no_materials = |_: &Path| Err(tobj::LoadError::OpenFileFailed);
    let (models, _materials) =
        tobj::load_obj_buf(&mut obj, &tobj::GPU_LOAD_OPTIONS, no_materials).unwrap();
    assert_eq!(
        models.len(),
        1,
        "the viewer draws each model as one surface"
    );

    let mesh = &models[0].mesh;
    let mut numbers = Vec::new();
    for &index in &mesh.indices {
        let index = index as usize;
        numbers.extend(mesh.positions.as_chunks::<3>().0[index]);
        numbers.extend(mesh.texcoords.as_chunks::<2>().0[index]);
        numbers.extend(mesh.normals.as_chunks::<3>().0[index]);
    }
    numbers
}

fn meshes_agree(first: &[u8], second: &[u8]) -> bool {
    let first = mesh_numbers(first);
    let second = mesh_numbers(second);
    let mut pairs = first.iter().zip(&second);
    first.len() == second.len() && pairs.all(|(a, b)| (a - b).abs() <= MESH_TOLERANCE)
}

fn sounds_agree(first: &[u8], second: &[u8]) -> bool {
    let first = WavReader::new(first).unwrap();
    let second = WavReader::new(second).unwrap();
    if first.spec() != second.spec() || first.len() != second.len() {
        return false;
    }
    let mut pairs = first.into_samples::<i16>().zip(second.into_samples());
    pairs.all(|(a, b)| a.unwrap().abs_diff(b.unwrap()) <= SAMPLE_TOLERANCE)
}

#[test]
fn the_meshes_agree_with_their_sources() {
    for mesh in art::meshes() {
        assert!(
            meshes_agree(&committed_bytes(&mesh), &mesh.bytes),
            "{}",
            advice(&mesh)
        );
    }
}

#[test]
fn the_sounds_agree_with_their_sources() {
    for sound in art::sounds() {
        assert!(
            sounds_agree(&committed_bytes(&sound), &sound.bytes),
            "{}",
            advice(&sound)
        );
    }
}

#[test]
fn the_comparison_of_meshes_forgives_only_the_last_digit() {
    let triangle = |x: &str| {
        format!("v 0 0 0\nv 0 0 1\nv {x} 0 0\nvt 0 1\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\n").into_bytes()
    };
    assert!(meshes_agree(&triangle("0.5"), &triangle("0.5001")));
    assert!(!meshes_agree(&triangle("0.5"), &triangle("0.5002")));
}

#[test]
fn every_mesh_and_sound_has_a_source() {
    let generated: BTreeSet<PathBuf> = all_assets().map(|asset| asset.path).collect();
    for folder in ["meshes", "sounds"] {
        for entry in fs::read_dir(assets_folder().join(folder)).unwrap() {
            let path = Path::new(folder).join(entry.unwrap().file_name());
            let extension = path.extension().unwrap_or_default();
            if extension == "obj" || extension == "wav" {
                assert!(
                    generated.contains(&path),
                    "assets/{} has no source in rust/art",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn each_color_points_at_the_palette_column_of_its_name() {
    const PALETTE_PIXELS: f64 = 128.0;
    const COLUMN_PIXELS: f64 = 4.0;

    let palette = fs::read_to_string(assets_folder().join("palette.svg")).unwrap();
    for color in Color::iter() {
        let left = color.uv().x * PALETTE_PIXELS - COLUMN_PIXELS / 2.0;
        let id = format!(r#"id="{color}""#);
        let x = format!(r#" x="{left}""#);
        let is_there = palette
            .lines()
            .any(|line| line.contains(&id) && line.contains(&x));
        assert!(is_there, "assets/palette.svg has no column with {id} at{x}");
    }
}
