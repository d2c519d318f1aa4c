//! Moves finished instances, for the views in which the world wraps.

use glam::{Mat3, Vec3};

use super::{Instance, ORIGIN_COLUMN};

/// Where a solid model's shader data has [`faded`](super::ModelStyle::faded).
const FADED: usize = 2;

impl Instance {
    /// Puts the model somewhere else, turned as it was.
    #[inline]
    pub(crate) fn moved_to(mut self, origin: Vec3) -> Self {
        for (row, coordinate) in self.rows.iter_mut().zip(origin.to_array()) {
            row[ORIGIN_COLUMN] = coordinate;
        }
        self
    }

    /// Makes the model larger or smaller about its origin.
    #[inline]
    pub(crate) fn enlarged(mut self, factor: f32) -> Self {
        for row in &mut self.rows {
            for number in &mut row[..ORIGIN_COLUMN] {
                *number *= factor;
            }
        }
        self
    }

    /// Turns the model about its origin.
    pub(crate) fn rotated(mut self, rotation: Mat3) -> Self {
        for column in 0..ORIGIN_COLUMN {
            let axis = rotation * Vec3::from(self.rows.map(|row| row[column]));
            for (row, coordinate) in self.rows.iter_mut().zip(axis.to_array()) {
                row[column] = coordinate;
            }
        }
        self
    }

    /// Darkens a solid model by a share. Its shader takes a negative fading to mean that.
    #[inline]
    pub(crate) fn dimmed(mut self, share: f32) -> Self {
        if share > 0.0 {
            self.shader_data[FADED] = -share;
        }
        self
    }

    /// Returns how far a solid model is darkened for lying outside what is lit, from 0 to 1.
    pub fn dimness(&self) -> f32 {
        (-self.shader_data[FADED]).max(0.0)
    }
}
