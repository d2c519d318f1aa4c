//! Groups the players who share a tile, and shifts them smoothly as others come and go.
//!
//! Nothing is remembered from the last frame. Instead the players are grouped twice: as they were
//! before the steps that are under way, and as they are after. Each is drawn between its two spots.

use foldhash::HashMap;
use glam::{FloatExt, Vec2};
use world::{Level, Player, Position};

use super::formations::{Formation, Spot};
use crate::curves::ease_in_out;
use crate::{PictureInputs, detail};

/// The groups of one frame. It is kept between frames only to reuse its allocations.
#[derive(Debug, Default)]
pub(crate) struct Crowds {
    groups: Vec<Group>,
    /// Where each group is in `groups`.
    group_indices: HashMap<GroupKey, usize>,
    /// One entry for each player, in the order of the world's players.
    members: Vec<Member>,
}

/// A tile has up to two groups, one for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct GroupKey {
    tile: Position,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    /// It takes part in a ritual, or is in the winning team and at level 8.
    InCircle,
    /// It just happens to be on the tile.
    Bystander,
}

#[derive(Clone, Copy, Debug)]
struct Group {
    formation: Formation,
    /// How many players it had before the steps that are under way.
    count_before: u32,
    /// How many players it has after them.
    count_after: u32,
    /// How far along the latest step into or out of it is. Those who stay shift at this pace.
    progress: f32,
}

/// A player's place in a group.
#[derive(Clone, Copy, Debug)]
struct SpotInGroup {
    /// An index into [`Crowds::groups`].
    group: usize,
    /// How many of the group's players come before this one.
    rank: u32,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    before: SpotInGroup,
    after: SpotInGroup,
    /// How far along its own step is, if it is changing groups.
    own_progress: Option<f32>,
}

/// A player's step from one group to another.
struct GroupChange {
    from: GroupKey,
    progress: f32,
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
            let key = group_of(inputs, player);
            self.add_member(key, change_under_way(inputs, player, key));
        }
        self.make_way_for_circles();
    }

    /// Returns the spot of the player at an index among the world's players.
    ///
    /// The player keeps the size that it would have alone, unless its group has no room for that.
    #[inline]
    pub(super) fn spot(&self, player_index: usize, size_alone: f32) -> Spot {
        // From afar, no groups are made.
        let Some(member) = self.members.get(player_index) else {
            return Spot {
                offset: Vec2::ZERO,
                size: size_alone,
            };
        };
        let from = &self.groups[member.before.group];
        let to = &self.groups[member.after.group];
        let before = from.formation.spot(member.before.rank, from.count_before);
        let after = to.formation.spot(member.after.rank, to.count_after);

        let share = ease_in_out(member.own_progress.unwrap_or(to.progress));
        let size_before = before.size.min(size_alone);
        let size_after = after.size.min(size_alone);
        Spot {
            offset: before.offset.lerp(after.offset, share),
            size: size_before.lerp(size_after, share),
        }
    }

    #[inline]
    fn add_member(&mut self, key: GroupKey, change: Option<GroupChange>) {
        let group_after = self.find_or_add_group(key);
        let mut group_before = group_after;
        if let Some(change) = &change {
            group_before = self.find_or_add_group(change.from);
            // The latest step is the least advanced, and it sets the pace of both groups.
            for index in [group_before, group_after] {
                let group = &mut self.groups[index];
                group.progress = group.progress.min(change.progress);
            }
        }
        self.members.push(Member {
            before: SpotInGroup {
                group: group_before,
                rank: self.groups[group_before].count_before,
            },
            after: SpotInGroup {
                group: group_after,
                rank: self.groups[group_after].count_after,
            },
            own_progress: change.map(|change| change.progress),
        });
        self.groups[group_before].count_before += 1;
        self.groups[group_after].count_after += 1;
    }

    #[inline]
    fn find_or_add_group(&mut self, key: GroupKey) -> usize {
        *self.group_indices.entry(key).or_insert_with(|| {
            let formation = match key.role {
                Role::InCircle => Formation::Circle,
                Role::Bystander => Formation::Cluster,
            };
            self.groups.push(Group {
                formation,
                count_before: 0,
                count_after: 0,
                progress: 1.0,
            });
            self.groups.len() - 1
        })
    }

    /// Gives the bystanders who share a tile with a circle a formation that keeps clear of it.
    fn make_way_for_circles(&mut self) {
        for (key, &circle) in &self.group_indices {
            if key.role != Role::InCircle {
                continue;
            }
            let bystanders_key = GroupKey {
                tile: key.tile,
                role: Role::Bystander,
            };
            if let Some(&bystanders) = self.group_indices.get(&bystanders_key) {
                let players_in_circle = self.groups[circle].count_after;
                self.groups[bystanders].formation = Formation::of_bystanders(players_in_circle);
            }
        }
    }
}

#[inline]
fn group_of(inputs: &PictureInputs<'_>, player: &Player) -> GroupKey {
    let is_top_winner = inputs.has_won(player) && player.level == Some(Level::LAST);
    let role = if player.ritual.is_some() || is_top_winner {
        Role::InCircle
    } else {
        Role::Bystander
    };
    GroupKey {
        tile: player.position.unwrap_or_default(),
        role,
    }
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
