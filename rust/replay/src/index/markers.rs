//! The moments that the timeline marks.

use protocol::Level;
use world::{Life, Moment, RitualId, TeamId};

use crate::Way;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub at: Moment,
    pub kind: MarkerKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerKind {
    End(TeamId),
    FirstAtLevel(TeamId, Level, Life),
    FailedRitual(RitualId),
    Death(Life),
}

impl MarkerKind {
    /// Of two markers that would overlap, the weightier is shown.
    pub fn weight(self) -> u8 {
        match self {
            Self::End(_) => u8::MAX,
            Self::FirstAtLevel(_, level, _) => 1 + level.get(),
            Self::FailedRitual(_) => 1,
            Self::Death(_) => 0,
        }
    }
}

/// Each kind in order of time.
#[derive(Debug, Default)]
pub struct Markers {
    pub end: Option<Marker>,
    pub first_levels: Vec<Marker>,
    pub failed_rituals: Vec<Marker>,
    pub deaths: Vec<Marker>,
}

impl Markers {
    pub fn by_kind(&self) -> [&[Marker]; 4] {
        [
            self.end.as_slice(),
            &self.first_levels,
            &self.failed_rituals,
            &self.deaths,
        ]
    }

    /// Splits one kind into those up to a line and those after it.
    pub fn split_after(markers: &[Marker], line: u32) -> (&[Marker], &[Marker]) {
        markers.split_at(markers.partition_point(|marker| marker.at.line <= line))
    }

    /// The nearest of any kind before a line, or after it.
    pub fn nearest(&self, line: u32, way: Way) -> Option<Marker> {
        let nearest = self.by_kind().into_iter().filter_map(|markers| match way {
            Way::Back => Self::split_after(markers, line.checked_sub(1)?).0.last(),
            Way::Forward => Self::split_after(markers, line).1.first(),
        });
        nearest
            .min_by_key(|marker| marker.at.line.abs_diff(line))
            .copied()
    }

    pub(super) fn add(&mut self, marker: Marker) {
        let markers = match marker.kind {
            MarkerKind::End(_) => return self.end = Some(marker),
            MarkerKind::FirstAtLevel(..) => &mut self.first_levels,
            MarkerKind::FailedRitual(_) => &mut self.failed_rituals,
            MarkerKind::Death(_) => &mut self.deaths,
        };
        markers.insert(Self::split_after(markers, marker.at.line).0.len(), marker);
    }
}
