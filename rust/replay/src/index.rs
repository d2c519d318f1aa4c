//! What is known of a whole game beyond its lines: lives, rituals, markers, series and findings.

mod entry;
mod indexer;
mod markers;
mod series;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use protocol::{Level, MapSize, PlayerId, Position};
use world::{Compass, DeathCause, Findings, Life, Moment, Outcome, RitualId, TeamId};

use crate::{Span, Tempo};
pub use entry::{Entry, EntryKind};
pub(crate) use indexer::Indexer;
pub use markers::{Marker, MarkerKind, Markers};
pub use series::{Sample, TeamSample};

/// Time for the last effects to play out after the last line, and for the winners to celebrate.
const TAIL_SECONDS: f64 = 1.5;
pub const CELEBRATION_SECONDS: f64 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct LifeRecord {
    pub id: PlayerId,
    pub team: Option<TeamId>,
    pub parent: Option<Life>,
    pub joined: Moment,
    pub died: Option<(Moment, DeathCause)>,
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
    pub markers: Markers,
    pub series: Vec<Sample>,
    pub findings: Findings,
    /// Where the game is kept on disk.
    pub file: Option<PathBuf>,
    /// The tick of the last line or drawing.
    pub last_tick: f64,
    pub(crate) growth: Growth,
    /// Lines are coming in as fast as they can be read.
    pub(crate) is_flooded: bool,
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
        self.markers.end.map(|marker| marker.at)
    }

    /// The playhead runs on past the game's end while effects play out. Clocks stop there.
    pub fn within_game(&self, tick: f64) -> f64 {
        let last = matches!(self.growth, Growth::Done).then_some(self.last_tick);
        self.end()
            .map(|end| end.tick)
            .or(last)
            .map_or(tick, |last| tick.min(last))
    }

    pub fn span(&self) -> Span {
        let after = |tick: f64, seconds: f64| tick + seconds * self.tempo.rate_at(tick);
        let over = self
            .end()
            .map(|end| after(end.tick, CELEBRATION_SECONDS).max(self.last_tick));
        match self.growth {
            Growth::Loading => Span {
                end: self.last_tick,
                live: false,
                complete: false,
            },
            Growth::Done => Span {
                end: over.unwrap_or(after(self.last_tick, TAIL_SECONDS)),
                live: false,
                complete: true,
            },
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

    /// `ended` is `None` where only the outcome is revised.
    pub(crate) fn set_outcome(&mut self, id: RitualId, ended: Option<Moment>, outcome: Outcome) {
        let Some(ritual) = self.rituals.get_mut(id.0 as usize) else {
            return;
        };
        let Some(at) = ended.or(ritual.ended.map(|(at, _)| at)) else {
            return;
        };
        let marker = Marker {
            at,
            kind: MarkerKind::FailedRitual(id),
        };
        let had_failed = ritual
            .ended
            .replace((at, outcome))
            .is_some_and(|(_, before)| before != Outcome::Succeeded);
        if outcome != Outcome::Succeeded && !had_failed {
            self.markers.add(marker);
        } else if outcome == Outcome::Succeeded
            && had_failed
            && let Some(index) = self
                .markers
                .failed_rituals
                .iter()
                .rposition(|other| *other == marker)
        {
            self.markers.failed_rituals.remove(index);
        }
    }
}
