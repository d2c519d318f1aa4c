//! Which rows of the log are shown.

use history::{Entry, EntryKind, Index};
use world::{Life, Position, TeamId};

/// A group of kinds of event, which is switched on or off as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Joins, deaths and the win.
    Lives,
    /// Takes and drops.
    Items,
    /// Forks, and what becomes of eggs.
    Eggs,
    /// Ejects.
    Ejects,
    /// Rituals and new levels.
    Rituals,
    /// Broadcasts, the server's messages, and the texts that bots draw.
    Messages,
}

impl Topic {
    fn of(kind: EntryKind) -> Self {
        match kind {
            EntryKind::Joined | EntryKind::Died | EntryKind::GameOver => Self::Lives,
            EntryKind::Took | EntryKind::Dropped => Self::Items,
            EntryKind::Forked | EntryKind::EggLaid | EntryKind::EggHatched | EntryKind::EggDied => {
                Self::Eggs
            }
            EntryKind::Ejected => Self::Ejects,
            EntryKind::RitualStarted | EntryKind::RitualEnded | EntryKind::Leveled => Self::Rituals,
            EntryKind::Broadcast | EntryKind::ServerText | EntryKind::Drawn => Self::Messages,
        }
    }
}

/// What a row must be about in order to show. The default shows every event.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// The topics to keep to. With none, every topic shows.
    pub topics: Vec<Topic>,
    /// The team to keep to.
    pub team: Option<TeamId>,
    /// The player to keep to. Every ritual in which it takes part is about it.
    pub player: Option<Life>,
    /// The tile to keep to.
    pub tile: Option<Position>,
    /// Text that must be in the row or in its team's name, in upper or lower case.
    pub text: String,
    /// Whether an event that repeats an earlier row is counted in that row.
    pub folds_repeats: bool,
    /// Whether the rows are the server's own lines. Only `text` filters those.
    pub raw: bool,
}

impl Filter {
    pub(super) fn admits_all(&self) -> bool {
        if self.raw {
            self.text.is_empty()
        } else {
            *self == Self::default()
        }
    }

    /// Tests an event against all but the text, which takes far longer.
    #[inline]
    pub(super) fn admits(&self, entry: &Entry, index: &Index) -> bool {
        let has_topic = self.topics.is_empty() || self.topics.contains(&Topic::of(entry.kind()));
        // Drawn texts would bury the rest, so they show only in a search or among one player's events.
        let is_wanted =
            entry.kind() != EntryKind::Drawn || !self.text.is_empty() || self.player.is_some();
        has_topic
            && is_wanted
            && self.team.is_none_or(|team| entry.team() == Some(team))
            && self.tile.is_none_or(|tile| entry.position() == Some(tile))
            && self
                .player
                .is_none_or(|life| is_about_player(entry, index, life))
    }
}

#[inline]
fn is_about_player(entry: &Entry, index: &Index, life: Life) -> bool {
    if entry.life() == Some(life) {
        return true;
    }
    let ritual = entry.ritual().and_then(|id| index.ritual(id));
    ritual.is_some_and(|ritual| ritual.players.contains(&life))
}
