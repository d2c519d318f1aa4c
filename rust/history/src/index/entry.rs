//! One row of the event log, packed so that millions fit.

use protocol::{EggId, Level, PlayerId, Position, Resource};
use transcript::TextId;
use world::{Life, Moment, Player, RitualId, TeamId};

use crate::Column;

// An entry is stored as plain bytes, which an `Option` is not. These values stand for "none".
const NO_LIFE: u32 = u32::MAX;
const NO_POSITION: u16 = u16::MAX;
const NO_TEAM: u8 = u8::MAX;
const NO_LEVEL: u8 = 0;
const NO_RESOURCE: u8 = u8::MAX;

/// What kind of event an [`Entry`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum EntryKind {
    /// A player took a resource.
    Took,
    /// A player set a resource down.
    Dropped,
    /// A player sent a message to everyone.
    Broadcast,
    /// The server said something.
    ServerText,
    /// A bot drew a text on the board.
    Drawn,
    /// A player joined the game.
    Joined,
    /// A player began to lay an egg.
    Forked,
    /// An egg appeared.
    EggLaid,
    /// A player came out of an egg.
    EggHatched,
    /// An egg was destroyed.
    EggDied,
    /// A player pushed the others off its tile.
    Ejected,
    /// A ritual began.
    RitualStarted,
    /// A ritual ended, well or badly.
    RitualEnded,
    /// A player's level changed.
    Leveled,
    /// A player starved or left.
    Died,
    /// A team won.
    GameOver,
}

impl EntryKind {
    /// Returns whether events of this kind are few enough for each to get an effect on the board.
    ///
    /// Takes, drops and texts are most of a game.
    #[inline]
    pub fn is_rare(self) -> bool {
        !matches!(
            self,
            Self::Took | Self::Dropped | Self::Broadcast | Self::ServerText | Self::Drawn
        )
    }

    /// Returns whether events of this kind have a text, which [`Texts::of`](crate::Texts::of) gives.
    pub fn has_text(self) -> bool {
        matches!(self, Self::Broadcast | Self::ServerText | Self::Drawn)
    }
}

/// The player behind an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Actor {
    /// Which life it was. No two players of a game share one.
    pub life: Life,
    /// The id by which the server and the user know it.
    pub id: PlayerId,
}

/// One event of a game, in 32 bytes. The text of a broadcast stays in its line.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Entry {
    /// When it happened.
    pub tick: f64,
    /// The line that told of it, counted from 1.
    pub line: u32,
    life: u32,
    player: u32,
    /// The id of the egg, the ritual or the drawn text, for the kinds that are about one.
    subject: u32,
    x: u16,
    y: u16,
    kind: u8,
    team: u8,
    level: u8,
    resource: u8,
}

impl Entry {
    /// Starts an entry that names no player, place, team or resource.
    #[inline]
    pub(crate) fn new(kind: EntryKind, at: Moment) -> Self {
        Self {
            tick: at.tick,
            line: at.line,
            life: NO_LIFE,
            player: 0,
            subject: 0,
            x: NO_POSITION,
            y: 0,
            kind: kind as u8,
            team: NO_TEAM,
            level: NO_LEVEL,
            resource: NO_RESOURCE,
        }
    }

    /// Names the player, and with it the player's place, team and level.
    #[inline]
    pub(crate) fn with_player(mut self, player: &Player) -> Self {
        self.life = player.life.0;
        self.player = player.id.0;
        self.level = player.level.map_or(NO_LEVEL, Level::get);
        if let Some(position) = player.position {
            self = self.with_position(position);
        }
        self.with_team(player.team)
    }

    #[inline]
    pub(crate) fn with_position(mut self, position: Position) -> Self {
        self.x = position.x;
        self.y = position.y;
        self
    }

    /// An unknown team leaves the entry's team as it is.
    #[inline]
    pub(crate) fn with_team(mut self, team: Option<TeamId>) -> Self {
        if let Some(team) = team {
            self.team = team.0;
        }
        self
    }

    pub(crate) fn with_subject(mut self, id: u32) -> Self {
        self.subject = id;
        self
    }

    #[inline]
    pub(crate) fn with_resource(mut self, resource: Resource) -> Self {
        self.resource = resource as u8;
        self
    }

    /// Returns what kind of event this is.
    #[inline]
    pub fn kind(&self) -> EntryKind {
        EntryKind::from_repr(self.kind).expect("entries are made from a kind")
    }

    /// Returns when it happened.
    pub fn moment(&self) -> Moment {
        Moment {
            line: self.line,
            tick: self.tick,
        }
    }

    /// Returns who did it: for an egg its parent, and for a ritual the first of its players.
    #[inline]
    pub fn player(&self) -> Option<Actor> {
        Some(Actor {
            life: self.life()?,
            id: PlayerId(self.player),
        })
    }

    /// Returns the life of the [player](Self::player) who did it.
    #[inline]
    pub fn life(&self) -> Option<Life> {
        (self.life != NO_LIFE).then_some(Life(self.life))
    }

    /// Returns the team that the event is about.
    #[inline]
    pub fn team(&self) -> Option<TeamId> {
        (self.team != NO_TEAM).then_some(TeamId(self.team))
    }

    /// Returns the tile on which it happened.
    #[inline]
    pub fn position(&self) -> Option<Position> {
        (self.x != NO_POSITION).then_some(Position::new(self.x, self.y))
    }

    /// Returns the player's level once the event had happened.
    pub fn level(&self) -> Option<Level> {
        Level::new(self.level.into())
    }

    /// Returns what was taken or dropped.
    pub fn resource(&self) -> Option<Resource> {
        Resource::new(self.resource.into())
    }

    /// Returns the ritual that began or ended.
    #[inline]
    pub fn ritual(&self) -> Option<RitualId> {
        match self.kind() {
            EntryKind::RitualStarted | EntryKind::RitualEnded => Some(RitualId(self.subject)),
            _ => None,
        }
    }

    pub(crate) fn drawn_text(&self) -> Option<TextId> {
        (self.kind() == EntryKind::Drawn).then_some(self.subject)
    }

    /// Returns the egg that was laid, hatched or destroyed.
    pub fn egg(&self) -> Option<EggId> {
        match self.kind() {
            EntryKind::EggLaid | EntryKind::EggHatched | EntryKind::EggDied => {
                Some(EggId(self.subject))
            }
            _ => None,
        }
    }
}

impl Column<Entry> {
    /// Counts the events at or before a line.
    pub fn count_until(&self, line: u32) -> usize {
        self.partition_point(|entry| entry.line <= line)
    }

    /// Counts the events at or before a tick.
    pub fn count_until_tick(&self, tick: f64) -> usize {
        self.partition_point(|entry| entry.tick <= tick)
    }

    /// Returns the events after one line and up to another. Of more than `most`, the latest.
    pub fn between(
        &self,
        after_line: u32,
        until_line: u32,
        most: usize,
    ) -> impl DoubleEndedIterator<Item = Entry> {
        let end = self.count_until(until_line);
        let start = self.count_until(after_line).max(end.saturating_sub(most));
        self.rows(start..end)
    }
}
