//! One row of the event log, packed so that millions fit.

use protocol::{Level, PlayerId, Position, Resource};
use world::{Life, Moment, Player, RitualId, TeamId};

use crate::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum EntryKind {
    Took,
    Dropped,
    Broadcast,
    ServerText,
    Joined,
    Forked,
    EggLaid,
    EggHatched,
    EggDied,
    Ejected,
    RitualStarted,
    RitualEnded,
    Leveled,
    Died,
    GameOver,
}

impl EntryKind {
    /// Takes, drops and texts are most of a game. The rest is rare enough to get an effect each.
    #[inline]
    pub fn is_rare(self) -> bool {
        self as u8 > Self::ServerText as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Entry {
    pub tick: f64,
    pub line: u32,
    life: u32,
    player: u32,
    /// The egg or the ritual.
    subject: u32,
    x: u16,
    y: u16,
    kind: u8,
    team: u8,
    level: u8,
    resource: u8,
}

impl Entry {
    #[inline]
    pub(crate) fn new(kind: EntryKind, Moment { line, tick }: Moment) -> Self {
        let (life, x, team) = (u32::MAX, u16::MAX, u8::MAX);
        Self {
            tick,
            line,
            life,
            player: 0,
            subject: 0,
            x,
            y: 0,
            kind: kind as u8,
            team,
            level: 0,
            resource: u8::MAX,
        }
    }

    #[inline]
    pub(crate) fn by(self, player: &Player) -> Self {
        let level = player.level.map_or(0, Level::get);
        Self {
            life: player.life.0,
            player: player.id.0,
            level,
            ..self.at(player.position).of_team(player.team)
        }
    }

    #[inline]
    pub(crate) fn at(self, position: Option<Position>) -> Self {
        position.map_or(self, |Position { x, y }| Self { x, y, ..self })
    }

    #[inline]
    pub(crate) fn of_team(self, team: Option<TeamId>) -> Self {
        team.map_or(self, |team| Self {
            team: team.0,
            ..self
        })
    }

    pub(crate) fn about(self, subject: u32) -> Self {
        Self { subject, ..self }
    }

    #[inline]
    pub(crate) fn with(self, resource: Resource) -> Self {
        Self {
            resource: resource as u8,
            ..self
        }
    }

    #[inline]
    pub fn kind(&self) -> EntryKind {
        EntryKind::from_repr(self.kind).expect("entries are made from a kind")
    }

    pub fn moment(&self) -> Moment {
        Moment {
            line: self.line,
            tick: self.tick,
        }
    }

    /// Who did it: for an egg its parent, and for a ritual the one who began it.
    #[inline]
    pub fn player(&self) -> Option<(Life, PlayerId)> {
        (self.life != u32::MAX).then_some((Life(self.life), PlayerId(self.player)))
    }

    #[inline]
    pub fn team(&self) -> Option<TeamId> {
        (self.team != u8::MAX).then_some(TeamId(self.team))
    }

    #[inline]
    pub fn position(&self) -> Option<Position> {
        (self.x != u16::MAX).then_some(Position {
            x: self.x,
            y: self.y,
        })
    }

    /// The player's level once the event had happened.
    pub fn level(&self) -> Option<Level> {
        Level::new(self.level.into())
    }

    pub fn resource(&self) -> Option<Resource> {
        Resource::new(self.resource.into())
    }

    #[inline]
    pub fn ritual(&self) -> Option<RitualId> {
        matches!(
            self.kind(),
            EntryKind::RitualStarted | EntryKind::RitualEnded
        )
        .then_some(RitualId(self.subject))
    }

    pub fn egg(&self) -> Option<protocol::EggId> {
        let kinds = [
            EntryKind::EggLaid,
            EntryKind::EggHatched,
            EntryKind::EggDied,
        ];
        kinds
            .contains(&self.kind())
            .then_some(protocol::EggId(self.subject))
    }
}

impl Column<Entry> {
    /// How many events lie at or before a line.
    pub fn count_until(&self, line: u32) -> usize {
        self.partition_point(|entry| entry.line <= line)
    }

    /// The latest `most` events of those after one line and up to another.
    pub fn between(
        &self,
        after: u32,
        until: u32,
        most: usize,
    ) -> impl DoubleEndedIterator<Item = Entry> {
        let end = self.count_until(until);
        self.rows(self.count_until(after).max(end.saturating_sub(most))..end)
    }
}
