//! Decides which events only repeat an earlier row of the log.
//!
//! An event never folds past another row about the same player, so each player's story keeps its order.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use history::{Entry, EntryKind, Texts};
use world::rules::RITUAL_TICKS;
use world::{Level, Life, Position, Resource, TeamId};

/// A row takes in repeats for this many ticks, so that its time stays near theirs.
const MOST_TICKS_IN_ROW: f64 = RITUAL_TICKS as f64;

/// The rows that can still take in repeats.
#[derive(Clone, Debug, Default)]
pub(super) struct Folds {
    /// Each living player's latest row. The server's own messages are under `None`.
    latest_of_player: HashMap<Option<Life>, OpenRow>,
    /// Each team's latest row of joins, and its latest of deaths at the first level.
    latest_of_team: HashMap<Sameness, OpenRow>,
    /// The latest row of all.
    latest: Option<OpenRow>,
}

#[derive(Clone, Copy, Debug)]
struct OpenRow {
    /// Its place among the rows.
    place: usize,
    tick: f64,
    sameness: Option<Sameness>,
}

/// What must be equal for one event to repeat another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sameness {
    /// One player takes this resource again.
    Take(Option<Resource>),
    /// One player drops this resource again.
    Drop(Option<Resource>),
    /// One player ejects again.
    Eject,
    /// One player, or the server, says the text with this hash again.
    Text(u64),
    /// Players of one team join.
    Join(Option<TeamId>),
    /// Players of one team die at the first level. Some bots spend such players by the dozen.
    EarlyDeath(Option<TeamId>),
    /// Players of one team reach one level on one tile, one right after the other.
    Rise(Option<TeamId>, Option<Level>, Option<Position>),
}

impl Folds {
    /// Returns the place of the row that an event repeats. If there is none, the event is taken
    /// to become the row at `next_place`.
    pub fn row_repeated_by(
        &mut self,
        entry: &Entry,
        next_place: usize,
        texts: &mut Texts<'_>,
    ) -> Option<usize> {
        let sameness = sameness_of(entry, texts);
        let players_row = self.latest_of_player.get(&entry.life()).copied();
        let candidate = match sameness {
            Some(Sameness::Take(_) | Sameness::Drop(_) | Sameness::Eject | Sameness::Text(_)) => {
                players_row
            }
            Some(Sameness::Rise(..)) => self.latest,
            Some(of_team) => self.latest_of_team.get(&of_team).copied(),
            None => None,
        };
        let repeated = candidate.filter(|row| {
            let keeps_order = players_row.is_none_or(|own| own.place <= row.place);
            row.sameness == sameness && entry.tick - row.tick <= MOST_TICKS_IN_ROW && keeps_order
        });

        let row = repeated.unwrap_or(OpenRow {
            place: next_place,
            tick: entry.tick,
            sameness,
        });
        if repeated.is_none() {
            self.latest = Some(row);
        }
        if let Some(of_team @ (Sameness::Join(_) | Sameness::EarlyDeath(_))) = sameness {
            self.latest_of_team.insert(of_team, row);
        }
        if entry.kind() == EntryKind::Died {
            self.latest_of_player.remove(&entry.life());
        } else {
            self.latest_of_player.insert(entry.life(), row);
        }
        repeated.map(|row| row.place)
    }
}

/// Returns `None` for the kinds of event of which each deserves a row.
fn sameness_of(entry: &Entry, texts: &mut Texts<'_>) -> Option<Sameness> {
    match entry.kind() {
        EntryKind::Took => Some(Sameness::Take(entry.resource())),
        EntryKind::Dropped => Some(Sameness::Drop(entry.resource())),
        EntryKind::Ejected => Some(Sameness::Eject),
        EntryKind::Broadcast | EntryKind::ServerText | EntryKind::Drawn => {
            let text = texts.of(entry);
            Some(Sameness::Text(FixedState::default().hash_one(text)))
        }
        EntryKind::Joined => Some(Sameness::Join(entry.team())),
        EntryKind::Died if entry.level() == Some(Level::FIRST) => {
            Some(Sameness::EarlyDeath(entry.team()))
        }
        EntryKind::Leveled => Some(Sameness::Rise(
            entry.team(),
            entry.level(),
            entry.position(),
        )),
        EntryKind::Forked
        | EntryKind::EggLaid
        | EntryKind::EggHatched
        | EntryKind::EggDied
        | EntryKind::RitualStarted
        | EntryKind::RitualEnded
        | EntryKind::Died
        | EntryKind::GameOver => None,
    }
}
