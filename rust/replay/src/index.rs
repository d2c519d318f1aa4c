//! What is known of a whole game beyond its lines: lives, rituals, markers, series and findings.

mod entry;
mod indexer;
mod series;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use protocol::{Level, MapSize, PlayerId, Position};
use world::{Compass, Findings, Life, Moment, Outcome, RitualId, TeamId};

use crate::{Span, Tempo};
pub use entry::{Entry, EntryKind};
pub(crate) use indexer::Indexer;
pub use series::{Sample, TeamSample};

/// Time for the last effects to play out after the last line.
const TAIL_SECONDS: f64 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct LifeRecord {
    pub id: PlayerId,
    pub team: Option<TeamId>,
    pub parent: Option<Life>,
    pub joined: Moment,
    pub died: Option<Moment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RitualRecord {
    pub position: Position,
    pub level: Level,
    /// The one who began it comes first.
    pub players: Box<[Life]>,
    pub started: Moment,
    pub ended: Option<(Moment, Outcome)>,
}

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

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Growth {
    #[default]
    Loading,
    /// Game time runs on between lines: it was `tick` at `since`.
    Live {
        since: Instant,
        tick: f64,
    },
    Done,
}

#[derive(Debug, Default)]
pub struct Index {
    pub size: Option<MapSize>,
    /// The best knowledge of the whole game, so that players face the right way from its start.
    pub compass: Compass,
    pub teams: Vec<Arc<str>>,
    pub tempo: Tempo,
    /// Times are worked out from the actions, as in a plain log.
    pub estimated: bool,
    /// Indexed by [`Life`].
    pub lives: Vec<LifeRecord>,
    /// Indexed by [`RitualId`].
    pub rituals: Vec<RitualRecord>,
    /// From the most important kind to the least, each in order of time: the end, first levels,
    /// failed rituals, deaths.
    pub markers: [Vec<Marker>; 4],
    pub series: Vec<Sample>,
    pub findings: Findings,
    /// Where the game is kept on disk.
    pub file: Option<PathBuf>,
    /// The tick of the last line or drawing.
    pub last_tick: f64,
    pub(crate) growth: Growth,
}

impl Index {
    pub fn life(&self, life: Life) -> Option<&LifeRecord> {
        self.lives.get(life.0 as usize)
    }

    pub fn ritual(&self, ritual: RitualId) -> Option<&RitualRecord> {
        self.rituals.get(ritual.0 as usize)
    }

    /// The moment of `seg`.
    pub fn end(&self) -> Option<Moment> {
        self.markers[0].first().map(|marker| marker.at)
    }

    pub fn span(&self) -> Span {
        let after = |tick: f64| tick + TAIL_SECONDS * self.tempo.rate_at(tick);
        let over = self.end().map(|end| after(end.tick).max(self.last_tick));
        match self.growth {
            Growth::Loading => Span { end: self.last_tick, live: false, complete: false },
            Growth::Done => Span { end: over.unwrap_or(after(self.last_tick)), live: false, complete: true },
            Growth::Live { since, tick } => {
                let now = tick + since.elapsed().as_secs_f64() * self.tempo.rate_at(tick);
                Span {
                    end: over.map_or(now, |over| over.min(now)).max(self.last_tick),
                    live: true,
                    complete: false,
                }
            }
        }
    }

    pub(crate) fn add_marker(&mut self, marker: Marker) {
        let markers = &mut self.markers[match marker.kind {
            MarkerKind::End(_) => 0,
            MarkerKind::FirstAtLevel(..) => 1,
            MarkerKind::FailedRitual(_) => 2,
            MarkerKind::Death(_) => 3,
        }];
        markers.insert(markers.partition_point(|other| other.at.line <= marker.at.line), marker);
    }

    /// `ended` is `None` where only the outcome is revised.
    pub(crate) fn set_outcome(&mut self, id: RitualId, ended: Option<Moment>, outcome: Outcome) {
        let Some(ritual) = self.rituals.get_mut(id.0 as usize) else { return };
        let Some(at) = ended.or(ritual.ended.map(|(at, _)| at)) else { return };
        let marker = Marker { at, kind: MarkerKind::FailedRitual(id) };
        let had_failed =
            ritual.ended.replace((at, outcome)).is_some_and(|(_, before)| before != Outcome::Succeeded);
        if outcome != Outcome::Succeeded && !had_failed {
            self.add_marker(marker);
        } else if outcome == Outcome::Succeeded
            && had_failed
            && let Some(index) = self.markers[2].iter().rposition(|other| *other == marker)
        {
            self.markers[2].remove(index);
        }
    }
}
