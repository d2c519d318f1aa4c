//! Groups the players who share a tile, and shifts them smoothly as others come and go.
//!
//! Nothing is remembered from the last frame. Instead the players are grouped twice: as they were
//! before the steps that are under way, and as they are after. Each is drawn between its two spots.

use foldhash::HashMap;
use glam::{FloatExt, Vec2};
use world::{Level, Player, Position};

use super::formations::{Formation, Role, Spot};
use crate::curves::ease_in_out;
use crate::{PictureInputs, detail};

/// A tile with this many players is crowded.
const FEWEST_IN_A_CROWD: u32 = 4;

/// The groups of one frame. It is kept between frames only to reuse its allocations.
#[derive(Debug, Default)]
pub(crate) struct Crowds {
    groups: Vec<Group>,
    /// Where each tile's group is in `groups`.
    group_indices: HashMap<Position, usize>,
    /// One entry for each player, in the order of the world's players.
    members: Vec<Option<Member>>,
}

/// The players of one tile.
#[derive(Clone, Copy, Debug)]
struct Group {
    tile: Position,
    /// How they stood before the steps that are under way.
    before: Formation,
    /// How they stand after them.
    after: Formation,
    /// How far along the latest step into or out of it is. Those who stay shift at this pace.
    progress: f32,
}

/// Where a player is, and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct GroupKey {
    tile: Position,
    role: Role,
}

/// A player's place in a group.
#[derive(Clone, Copy, Debug)]
struct SpotInGroup {
    /// An index into [`Crowds::groups`].
    group: usize,
    role: Role,
    /// How many of the group's players with that role come before this one.
    rank: u32,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    before: SpotInGroup,
    after: SpotInGroup,
    /// How far along its own step is, if it is changing groups or roles.
    own_progress: Option<f32>,
}

/// A player's step from one group or role to another.
struct GroupChange {
    from: GroupKey,
    progress: f32,
}

/// How many players stand on a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeadCount {
    pub tile: Position,
    pub players: u32,
}

impl Crowds {
    /// Forgets the last frame's groups, and makes those of this one.
    pub fn regroup(&mut self, inputs: &PictureInputs<'_>) {
        self.groups.clear();
        self.group_indices.clear();
        self.members.clear();
        // From afar, the players on a tile cannot be told apart.
        if inputs.tile_pixels() < detail::FORMATIONS {
            return;
        }
        for player in inputs.world.players() {
            // A player whose place is not known is not drawn, and joins no group.
            let Some(tile) = player.position else {
                self.members.push(None);
                continue;
            };
            let key = group_of(inputs, player, tile);
            self.add_member(key, change_under_way(inputs, player, key));
        }
    }

    /// Returns the spot of the player at an index among the world's players.
    ///
    /// The player keeps the size that it would have alone, unless its group has no room for that.
    #[inline]
    pub(super) fn spot(&self, player_index: usize, size_alone: f32) -> Spot {
        // From afar, no groups are made.
        let Some(Some(member)) = self.members.get(player_index) else {
            return Spot {
                offset: Vec2::ZERO,
                size: size_alone,
            };
        };
        let from = &self.groups[member.before.group];
        let to = &self.groups[member.after.group];
        let before = from.before.spot(member.before.role, member.before.rank);
        let after = to.after.spot(member.after.role, member.after.rank);

        let share = ease_in_out(member.own_progress.unwrap_or(to.progress));
        let size_before = before.size.min(size_alone);
        let size_after = after.size.min(size_alone);
        Spot {
            offset: before.offset.lerp(after.offset, share),
            size: size_before.lerp(size_after, share),
        }
    }

    /// Lists the tiles with so many players that they are hard to count, and cover what lies there.
    pub fn crowded_tiles(&self) -> impl Iterator<Item = HeadCount> {
        let counts = self.groups.iter().map(|group| HeadCount {
            tile: group.tile,
            players: group.after.count(),
        });
        counts.filter(|count| count.players >= FEWEST_IN_A_CROWD)
    }

    /// Returns whether a tile is one of the [crowded ones](Self::crowded_tiles).
    pub fn is_crowded(&self, tile: Position) -> bool {
        let group = self
            .group_indices
            .get(&tile)
            .map(|index| &self.groups[*index]);
        group.is_some_and(|group| group.after.count() >= FEWEST_IN_A_CROWD)
    }

    #[inline]
    fn add_member(&mut self, key: GroupKey, change: Option<GroupChange>) {
        let group_after = self.find_or_add_group(key.tile);
        let mut group_before = group_after;
        let mut role_before = key.role;
        if let Some(change) = &change {
            group_before = self.find_or_add_group(change.from.tile);
            role_before = change.from.role;
            // The latest step is the least advanced, and it sets the pace of both groups.
            for index in [group_before, group_after] {
                let group = &mut self.groups[index];
                group.progress = group.progress.min(change.progress);
            }
        }
        self.members.push(Some(Member {
            before: SpotInGroup {
                group: group_before,
                role: role_before,
                rank: self.groups[group_before].before.add(role_before),
            },
            after: SpotInGroup {
                group: group_after,
                role: key.role,
                rank: self.groups[group_after].after.add(key.role),
            },
            own_progress: change.map(|change| change.progress),
        }));
    }

    #[inline]
    fn find_or_add_group(&mut self, tile: Position) -> usize {
        *self.group_indices.entry(tile).or_insert_with(|| {
            self.groups.push(Group {
                tile,
                before: Formation::default(),
                after: Formation::default(),
                progress: 1.0,
            });
            self.groups.len() - 1
        })
    }
}

#[inline]
fn group_of(inputs: &PictureInputs<'_>, player: &Player, tile: Position) -> GroupKey {
    let is_top_winner = inputs.has_won(player) && player.level == Some(Level::LAST);
    let role = if player.ritual.is_some() || is_top_winner {
        Role::InCircle
    } else {
        Role::Bystander
    };
    GroupKey { tile, role }
}

/// Returns the step by which a player is joining its group, unless it has already arrived.
#[inline]
fn change_under_way(
    inputs: &PictureInputs<'_>,
    player: &Player,
    group: GroupKey,
) -> Option<GroupChange> {
    let mut from = group;
    let start_tick;
    if let Some(ritual) = inputs.ritual_of(player)
        && ritual.started.tick >= player.motion.tick
    {
        // The last thing that it did was to step into the circle on its own tile.
        from.role = Role::Bystander;
        start_tick = ritual.started.tick;
    } else {
        from.tile = player.motion.from?;
        start_tick = player.motion.tick;
    }
    let progress = inputs.step_progress(start_tick);
    let is_under_way = from != group && progress < 1.0;
    is_under_way.then_some(GroupChange { from, progress })
}
