//! The moments that the timeline marks.

use imbl::Vector;
use protocol::Level;
use world::{Life, Moment, RitualId, TeamId};

use super::{RefusalId, count_leading};
use crate::Direction;

/// A moment worth jumping to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// When it happened.
    pub at: Moment,
    /// What happened.
    pub kind: MarkerKind,
}

/// What a marker stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerKind {
    /// This team won.
    Win(TeamId),
    /// A team reached a level for the first time.
    FirstAtLevel {
        /// The team.
        team: TeamId,
        /// The level that it reached.
        level: Level,
        /// The first of its players to be told of that level.
        life: Life,
    },
    /// This ritual failed, or never got a result.
    FailedRitual(RitualId),
    /// The server refused to begin this ritual.
    RefusedRitual(RefusalId),
    /// This player died.
    Death(Life),
}

impl MarkerKind {
    /// Returns a rank. Of two markers that would overlap, the one that ranks higher is shown.
    pub fn importance(self) -> u8 {
        match self {
            Self::Win(_) => u8::MAX,
            Self::FirstAtLevel { level, .. } => 1 + level.get(),
            Self::FailedRitual(_) | Self::RefusedRitual(_) => 1,
            Self::Death(_) => 0,
        }
    }
}

/// Markers of one kind, in order of time.
#[derive(Clone, Debug, Default)]
pub struct MarkerList(Vector<Marker>);

impl MarkerList {
    /// Returns the marker at a place in the list, counted from 0.
    pub fn get(&self, place: usize) -> Option<Marker> {
        self.0.get(place).copied()
    }

    /// Returns the earliest marker.
    pub fn first(&self) -> Option<Marker> {
        self.get(0)
    }

    /// Goes through every marker, from the earliest.
    pub fn iter(&self) -> impl Iterator<Item = Marker> {
        self.0.iter().copied()
    }

    /// Counts the markers at or before a tick.
    pub fn count_until_tick(&self, tick: f64) -> usize {
        count_leading(&self.0, |marker| marker.at.tick <= tick)
    }

    /// Goes through the markers at or before a line, from the latest to the earliest.
    pub fn back_from(&self, line: u32) -> impl Iterator<Item = Marker> {
        let places = 0..self.count_until_line(line);
        places.rev().filter_map(|place| self.get(place))
    }

    fn first_after(&self, line: u32) -> Option<Marker> {
        self.get(self.count_until_line(line))
    }

    fn count_until_line(&self, line: u32) -> usize {
        count_leading(&self.0, |marker| marker.at.line <= line)
    }

    /// Nearly every marker goes at the end. That of a ritual whose result is corrected may not.
    fn insert(&mut self, marker: Marker) {
        let is_latest = self
            .0
            .last()
            .is_none_or(|last| last.at.line <= marker.at.line);
        if is_latest {
            self.0.push_back(marker);
        } else {
            self.0.insert(self.count_until_line(marker.at.line), marker);
        }
    }

    fn remove(&mut self, marker: Marker) {
        let mut places = (0..self.count_until_line(marker.at.line)).rev();
        if let Some(place) = places.find(|place| self.0[*place] == marker) {
            self.0.remove(place);
        }
    }
}

/// All the markers of a game, in one list for each kind.
#[derive(Clone, Debug, Default)]
pub struct Markers {
    /// The game's end. A game has one at most.
    pub wins: MarkerList,
    /// Each team's first time at each level.
    pub first_levels: MarkerList,
    /// The rituals that did not succeed.
    pub failed_rituals: MarkerList,
    /// The rituals that the server refused to begin.
    pub refused_rituals: MarkerList,
    /// The players' deaths.
    pub deaths: MarkerList,
}

impl Markers {
    /// Returns every list, from the most important kind to the least.
    pub fn lists(&self) -> [&MarkerList; 5] {
        [
            &self.wins,
            &self.first_levels,
            &self.failed_rituals,
            &self.refused_rituals,
            &self.deaths,
        ]
    }

    /// Returns the nearest marker of any kind before a line, or after it.
    pub fn nearest(&self, line: u32, direction: Direction) -> Option<Marker> {
        let nearest_of = |list: &MarkerList| match direction {
            Direction::Back => list.back_from(line.checked_sub(1)?).next(),
            Direction::Forward => list.first_after(line),
        };
        let candidates = self.lists().into_iter().filter_map(nearest_of);
        candidates.min_by_key(|marker| marker.at.line.abs_diff(line))
    }

    pub(super) fn add(&mut self, marker: Marker) {
        self.list_of(marker.kind).insert(marker);
    }

    pub(super) fn remove(&mut self, marker: Marker) {
        self.list_of(marker.kind).remove(marker);
    }

    fn list_of(&mut self, kind: MarkerKind) -> &mut MarkerList {
        match kind {
            MarkerKind::Win(_) => &mut self.wins,
            MarkerKind::FirstAtLevel { .. } => &mut self.first_levels,
            MarkerKind::FailedRitual(_) => &mut self.failed_rituals,
            MarkerKind::RefusedRitual(_) => &mut self.refused_rituals,
            MarkerKind::Death(_) => &mut self.deaths,
        }
    }
}
