//! Lets a flat-shaded model do with a third of its vertices, and look exactly the same.
//!
//! A model's file repeats each corner for every face that meets there, since each face has its own
//! normal and colour. But flat shading reads those from a triangle's last vertex only, which is
//! called its *leader* here. The other two may be any vertices that are in the right places.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use glam::{Vec2, Vec3};

/// One corner of one face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlatVertex {
    /// Where it lies in the model.
    pub position: Vec3,
    /// The way that its face looks.
    pub normal: Vec3,
    /// Its x picks the colour, and its y the limb that it moves with.
    pub uv: Vec2,
}

/// A model whose shader takes each triangle's light and colour from its last vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlatMesh {
    /// The vertices.
    pub vertices: Vec<FlatVertex>,
    /// Each triangle, as three indices into `vertices`.
    pub triangles: Vec<[usize; 3]>,
}

/// What vertices have in common that are drawn at the same point, however the model moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    position_bits: [u32; 3],
    limb_bits: u32,
}

impl FlatVertex {
    fn place(self) -> Place {
        Place {
            position_bits: self.position.to_array().map(f32::to_bits),
            limb_bits: self.uv.y.to_bits(),
        }
    }

    fn looks_like(self, other: Self) -> bool {
        self.normal == other.normal && self.uv == other.uv
    }
}

impl FlatMesh {
    /// Returns the same triangles, with their vertices shared as far as flat shading allows.
    pub fn with_shared_vertices(&self) -> Self {
        let triangles = self.triangles_with_few_leaders();
        let mut vertex_at = HashMap::new();
        for &[_, _, leader] in &triangles {
            vertex_at.insert(self.vertices[leader].place(), leader);
        }

        let mut shared = Self::default();
        let mut new_indices = HashMap::new();
        for [first, second, leader] in triangles {
            let first = *vertex_at
                .entry(self.vertices[first].place())
                .or_insert(first);
            let second = *vertex_at
                .entry(self.vertices[second].place())
                .or_insert(second);
            let triangle = [first, second, leader].map(|index| {
                *new_indices.entry(index).or_insert_with(|| {
                    shared.vertices.push(self.vertices[index]);
                    shared.vertices.len() - 1
                })
            });
            shared.triangles.push(triangle);
        }
        shared
    }

    /// Turns each triangle so that one vertex leads a whole face, and each place has few leaders.
    fn triangles_with_few_leaders(&self) -> Vec<[usize; 3]> {
        let mut use_counts = vec![0; self.vertices.len()];
        for &index in self.triangles.as_flattened() {
            use_counts[index] += 1;
        }

        let mut leaders = HashSet::new();
        let mut places_with_leader = HashSet::new();
        let mut turned = Vec::new();
        for &[a, b, c] in &self.triangles {
            // The first of these that differs between two vertices decides.
            let merit = |index: usize| {
                let vertex = self.vertices[index];
                let keeps_look = vertex.looks_like(self.vertices[c]);
                let leads_already = leaders.contains(&index);
                let is_first_in_place = !places_with_leader.contains(&vertex.place());
                (
                    keeps_look,
                    leads_already,
                    use_counts[index],
                    is_first_in_place,
                )
            };
            let mut best = [a, b, c];
            for other in [[b, c, a], [c, a, b]] {
                if merit(other[2]) > merit(best[2]) {
                    best = other;
                }
            }
            let [_, _, leader] = best;
            leaders.insert(leader);
            places_with_leader.insert(self.vertices[leader].place());
            turned.push(best);
        }
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes a row of square faces that each have their own normal. `uv_of` is given a face's
    /// number and a corner's.
    fn strip(faces: u8, uv_of: impl Fn(f32, f32) -> Vec2) -> FlatMesh {
        let mut mesh = FlatMesh::default();
        for face in (0..faces).map(f32::from) {
            let start = mesh.vertices.len();
            let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
            for (number, corner) in (0_u8..).zip(corners) {
                mesh.vertices.push(FlatVertex {
                    position: corner + Vec3::X * face,
                    normal: Vec3::new(face, 0.0, 1.0),
                    uv: uv_of(face, number.into()),
                });
            }
            mesh.triangles.push([start, start + 1, start + 2]);
            mesh.triangles.push([start, start + 2, start + 3]);
        }
        mesh
    }

    /// Checks that sharing changes nothing that is drawn, and returns how many vertices it leaves.
    fn count_after_sharing(mesh: &FlatMesh) -> usize {
        let shared = mesh.with_shared_vertices();
        assert_eq!(shared.triangles.len(), mesh.triangles.len());
        for (old, new) in mesh.triangles.iter().zip(&shared.triangles) {
            let old = old.map(|index| mesh.vertices[index]);
            let new = new.map(|index| shared.vertices[index]);
            assert!(new[2].looks_like(old[2]));
            let [a, b, c] = old.map(FlatVertex::place);
            assert!([[a, b, c], [b, c, a], [c, a, b]].contains(&new.map(FlatVertex::place)));
        }
        shared.vertices.len()
    }

    #[test]
    fn faces_share_the_corners_that_they_meet_in() {
        let mesh = strip(10, |face, _| Vec2::new(face, 0.0));
        assert_eq!(count_after_sharing(&mesh), 22);
    }

    #[test]
    fn faces_of_different_limbs_share_nothing() {
        let mesh = strip(10, |face, _| Vec2::new(0.0, face));
        assert_eq!(count_after_sharing(&mesh), 40);
    }

    #[test]
    fn a_face_with_several_colours_keeps_those_that_it_showed() {
        let mesh = strip(10, |_, corner| Vec2::new(corner, 0.0));
        assert!(count_after_sharing(&mesh) < 40);
    }
}
