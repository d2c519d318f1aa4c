//! What is known of a whole game beyond its lines: lives, rituals, markers, series and findings.

mod entry;
mod indexer;
mod markers;
mod rejected;
mod series;

use std::cmp::Ordering;
use std::sync::Arc;

use imbl::Vector;
use protocol::{Level, MapSize, PlayerId, Position};
use transcript::{BotId, BotRecord, Refusal};
use world::{Compass, DeathCause, Ending, Findings, Life, Moment, Outcome, RitualId, TeamId};

use crate::{Span, TimeScale};
pub use entry::{Actor, Entry, EntryKind};
pub(crate) use indexer::Indexer;
pub use markers::{Marker, MarkerKind, MarkerList, Markers};
pub(crate) use rejected::LineOutcome;
use rejected::Rejected;
pub use series::{Sample, TeamSample};

/// How long the timeline runs on after the last line, so that the last effects play out.
const TAIL_SECONDS: f64 = 1.5;

/// How long the timeline runs on after a win, so that the winners celebrate.
pub const CELEBRATION_SECONDS: f64 = 6.0;

/// One player, from its joining to its death.
#[derive(Clone, Debug, PartialEq)]
pub struct LifeRecord {
    /// The id that the server gave it. Some servers give that id to another player later.
    pub id: PlayerId,
    /// Its team, if the server ever told it.
    pub team: Option<TeamId>,
    /// The player who laid its egg, if that is known.
    pub parent: Option<Life>,
    /// When it joined.
    pub joined: Moment,
    /// Its death, unless it is still alive at the end of the history.
    pub died: Option<DeathRecord>,
    /// Its bot, where the bots' side was recorded and the match is certain.
    pub bot: Option<BotId>,
}

/// When and why a player died.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeathRecord {
    /// The moment of its `pdi`.
    pub at: Moment,
    /// What its food suggests that it died of.
    pub cause: DeathCause,
}

/// A refused ritual's place among those of its game, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusalId(pub u32);

/// One ritual, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct RitualRecord {
    /// The tile on which it is held.
    pub position: Position,
    /// The level that its players have before it.
    pub level: Level,
    /// Who takes part, in the order of its `pic`.
    pub players: Box<[Life]>,
    /// When it began.
    pub started: Moment,
    /// Its end, unless it is still under way at the end of the history.
    pub ended: Option<RitualEnd>,
}

/// When and how a ritual ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RitualEnd {
    /// The moment at which its players were let go.
    pub at: Moment,
    /// The best knowledge of how it went, which a later line may have corrected.
    pub outcome: Outcome,
}

impl RitualRecord {
    /// Returns how the ritual went, once it has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ended.map(|end| end.outcome)
    }
}

/// Whether more will be added to a history.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Growth {
    /// A file is being read.
    #[default]
    Loading,
    /// A server is being watched. Game time runs on between its lines, and is now at `clock_tick`.
    Live { clock_tick: f64 },
    /// Nothing more will come.
    Done,
}

/// A snapshot of what is known of a whole game.
///
/// Its long lists are persistent vectors, which share their contents with earlier snapshots.
/// So taking a snapshot costs the same however long the game has been.
#[derive(Clone, Debug, Default)]
pub struct Index {
    /// The map's size, once it is told.
    pub size: Option<MapSize>,
    /// The best knowledge of the whole game, so that players face the right way from its start.
    pub compass: Compass,
    /// The teams' names, indexed by [`TeamId`].
    pub teams: Vec<Arc<str>>,
    /// The time unit at each moment.
    pub time_scale: TimeScale,
    /// Whether times are worked out from the actions, as in a log with no clock.
    pub estimated: bool,
    /// Every player that there has been, indexed by [`Life`].
    pub lives: Vector<LifeRecord>,
    /// Every ritual that there has been, indexed by [`RitualId`].
    pub rituals: Vector<RitualRecord>,
    /// Every bot whose connection was recorded, indexed by [`BotId`].
    pub bots: Vector<Arc<BotRecord>>,
    /// Every ritual that those bots were refused, indexed by [`RefusalId`].
    pub refusals: Vector<Refusal>,
    /// The moments that the timeline marks.
    pub markers: Markers,
    /// Figures over time, for charts.
    pub series: Vector<Sample>,
    /// What the server has done wrong.
    pub findings: Findings,
    /// The tick of the last line or drawing.
    pub last_tick: f64,
    /// How the game's stream ended, where that is known.
    pub ending: Option<Ending>,
    /// Whether lives, rituals or time units were left out for being past [`Self::MOST_RECORDS`].
    pub is_full: bool,
    /// The lines that could not be understood. [`Self::why_board_is_wrong`] reads them.
    pub(crate) rejected: Rejected,
    pub(crate) growth: Growth,
    /// Whether lines are coming in as fast as they can be read.
    pub(crate) is_flooded: bool,
}

impl Index {
    /// How many lives, rituals, refusals and changes of the time unit one game's index holds, of each.
    ///
    /// It bounds the index's memory. Later ones are still drawn and logged, but have no marker and
    /// no explanation.
    pub const MOST_RECORDS: usize = 500_000;

    /// Returns the record of a player's life.
    pub fn life(&self, life: Life) -> Option<&LifeRecord> {
        self.lives.get(life.0 as usize)
    }

    /// Returns the record of a ritual.
    pub fn ritual(&self, ritual: RitualId) -> Option<&RitualRecord> {
        self.rituals.get(ritual.0 as usize)
    }

    /// Returns the record of a bot.
    pub fn bot(&self, bot: BotId) -> Option<&BotRecord> {
        Some(self.bots.get(bot.0 as usize)?)
    }

    /// Goes through the bots, in the order in which they connected.
    pub fn all_bots(&self) -> impl Iterator<Item = (BotId, &BotRecord)> {
        (0..)
            .map(BotId)
            .zip(self.bots.iter().map(|record| &**record))
    }

    /// Returns the record of a refused ritual.
    pub fn refusal(&self, refusal: RefusalId) -> Option<&Refusal> {
        self.refusals.get(refusal.0 as usize)
    }

    /// Returns the moment at which the first player joins, which is when the game's clock starts.
    pub fn first_join(&self) -> Option<Moment> {
        self.lives.front().map(|life| life.joined)
    }

    /// Returns the moment at which a team won.
    pub fn end(&self) -> Option<Moment> {
        self.markers.wins.first().map(|marker| marker.at)
    }

    /// Returns the team that wins, wherever any playhead is.
    pub fn winner(&self) -> Option<TeamId> {
        match self.markers.wins.first()?.kind {
            MarkerKind::Win(team) => Some(team),
            _ => None,
        }
    }

    /// Returns the tick that a clock shows. The playhead runs on past the game's end while effects
    /// play out, but clocks stop there.
    pub fn within_game(&self, tick: f64) -> f64 {
        if let Some(end) = self.end() {
            return tick.min(end.tick);
        }
        match self.growth {
            Growth::Done => tick.min(self.last_tick),
            Growth::Loading | Growth::Live { .. } => tick,
        }
    }

    /// Returns how far the timeline goes. In a live game, it goes up to `live_tick`.
    pub(crate) fn span(&self, live_tick: f64) -> Span {
        let celebration_end = self.end().map(|end| {
            self.tick_after(end.tick, CELEBRATION_SECONDS)
                .max(self.last_tick)
        });
        let end = match self.growth {
            Growth::Loading => self.last_tick,
            Growth::Live { .. } => {
                let furthest = celebration_end.unwrap_or(f64::INFINITY);
                live_tick.min(furthest).max(self.last_tick)
            }
            Growth::Done => {
                celebration_end.unwrap_or_else(|| self.tick_after(self.last_tick, TAIL_SECONDS))
            }
        };
        Span {
            end,
            live: matches!(self.growth, Growth::Live { .. }),
            complete: matches!(self.growth, Growth::Done),
        }
    }

    /// Returns the tick that comes so many seconds after another.
    pub(crate) fn tick_after(&self, tick: f64, seconds: f64) -> f64 {
        tick + seconds * self.time_scale.rate_at(tick)
    }
}

/// Counts the items at the start of a sorted list for which `is_before` holds, by binary search.
pub(crate) fn count_leading<T: Clone>(list: &Vector<T>, is_before: impl Fn(&T) -> bool) -> usize {
    let search = list.binary_search_by(|item| {
        if is_before(item) {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    });
    // No item is ever equal, so the search gives the place between the two groups.
    search.unwrap_or_else(|place| place)
}
