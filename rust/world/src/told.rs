//! Compares what a server tells a bot with the true state of the game.
//!
//! Each function accepts whatever either the subject or the reference server allows. They are
//! plain functions of their arguments, so a scripted exam and a recorded game can both use them.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use protocol::bot::SeenTile;
use protocol::{Heading, Level, MapSize, Offset, PlayerId, Position, Resource, Stock};

use crate::{North, WorldState, rules};

/// A server that counts whole ticks may count the one that is under way when a command arrives.
/// The other half of a tick is for a server that rounds its times.
const TICKS_OF_ROUNDING: f64 = 1.5;
/// By this share of its cost, a command may be quicker than it should.
const QUICKER_SHARE: f64 = 0.08;
/// By this share of its cost, a command may be slower, since a server that sleeps between ticks
/// loses a little on each.
const SLOWER_SHARE: f64 = 0.25;

/// Where a player stands and which way it looks, on a map whose north is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    /// The map's size.
    pub size: MapSize,
    /// Where the server's north lies, which decides what is left and what is right.
    pub north: North,
    /// The player's tile.
    pub position: Position,
    /// The way that the player faces.
    pub heading: Heading,
}

impl Viewpoint {
    /// Returns a living player's viewpoint, if the server has told enough for it.
    pub fn of(world: &WorldState, id: PlayerId) -> Option<Self> {
        let player = world.player(id)?;
        Some(Self {
            size: world.size()?,
            north: world.compass().north()?,
            position: player.position?,
            heading: world.compass().heading(player.facing?),
        })
    }

    /// Returns the tiles that a player of this level sees, in the order of the answer to `Look`.
    pub fn tiles_in_view(self, level: Level) -> Vec<Position> {
        let count = (u32::from(level.get()) + 1).pow(2);
        (0..count).map(|index| self.tile_in_view(index)).collect()
    }

    /// Returns the way on the map in which the player's right hand points.
    pub fn right_hand(self) -> Heading {
        match self.north {
            North::MinusY => self.heading.right(),
            North::PlusY => self.heading.left(),
        }
    }

    /// Returns the way on the map to so many tiles ahead of the player and to its right.
    pub fn way_to(self, ahead: i32, right: i32) -> Offset {
        self.heading.step() * ahead + self.right_hand().step() * right
    }

    /// Returns the tile that lies so many ahead of the player and to its right.
    pub fn tile_at(self, ahead: i32, right: i32) -> Position {
        self.size.offset(self.position, self.way_to(ahead, right))
    }

    /// Returns the tile that has this index in the answer to `Look`.
    pub fn tile_in_view(self, index: u32) -> Position {
        // Row n starts at the index n², and has its middle n tiles further on.
        let row = index.isqrt();
        let middle = row * row + row;
        self.tile_at(row as i32, index as i32 - middle as i32)
    }

    /// Returns the way on the map to the neighbouring tile that a sound's K names. For 0 it is none.
    pub fn way_of_direction(self, direction: u8) -> Offset {
        match direction {
            1 => self.way_to(1, 0),
            2 => self.way_to(1, -1),
            3 => self.way_to(0, -1),
            4 => self.way_to(-1, -1),
            5 => self.way_to(-1, 0),
            6 => self.way_to(-1, 1),
            7 => self.way_to(0, 1),
            8 => self.way_to(1, 1),
            _ => Offset::ZERO,
        }
    }

    /// Returns the direction from which the player hears a sound that is made on `source`.
    pub fn direction_of(self, source: Position) -> u8 {
        rules::heard_from(self.size, self.north, self.position, self.heading, source)
    }
}

/// Returns what is truly on these tiles, or `None` if the server has not told of one of them.
pub fn true_view(world: &WorldState, tiles: &[Position]) -> Option<Vec<SeenTile>> {
    let mut view = Vec::new();
    for &position in tiles {
        let eggs = world.eggs().filter(|egg| egg.position == position);
        view.push(SeenTile {
            players: world.players_on(position).count() as u32,
            stock: *world.tile(position)?,
            eggs: eggs.count() as u32,
        });
    }
    Some(view)
}

/// How an answer to `Look` differs from the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookFault {
    /// It has too many tiles, or too few.
    Size,
    /// The resources are wrong on the tile with this index, and right on those before it.
    Resources(usize),
    /// All the resources are right, but the players are wrong on the tile with this index.
    Players(usize),
}

/// Compares an answer to `Look` with the truth.
///
/// Top-ups come at any moment and may go untold, so the truth is given as two views: what was
/// there `before` the command, and what was there `after` it. Without the second, a tile may hold
/// any more resources than it did. Eggs are not compared, since a server need not show them.
pub fn compare_look(
    seen: &[SeenTile],
    before: &[SeenTile],
    after: Option<&[SeenTile]>,
) -> Result<(), LookFault> {
    if seen.len() != before.len() {
        return Err(LookFault::Size);
    }
    for (index, tile) in seen.iter().enumerate() {
        let lacks_some = !tile.stock.covers(&before[index].stock);
        let has_too_many = after.is_some_and(|after| !after[index].stock.covers(&tile.stock));
        if lacks_some || has_too_many {
            return Err(LookFault::Resources(index));
        }
    }
    for (index, tile) in seen.iter().enumerate() {
        if tile.players != before[index].players {
            return Err(LookFault::Players(index));
        }
    }
    Ok(())
}

/// Compares what a player is said to hold with what it held a moment earlier, and returns the
/// first resource that is wrong. Hunger may have taken one food in between.
pub fn compare_inventory(told: &Stock, held: &Stock) -> Result<(), Resource> {
    for (resource, count) in held.iter() {
        let was_digested =
            resource == Resource::Food && count.checked_sub(1) == Some(told[resource]);
        if told[resource] != count && !was_digested {
            return Err(resource);
        }
    }
    Ok(())
}

/// Returns whether a listener may be told this direction for a sound that is made on `source`.
///
/// The rules settle only the axes and the diagonals. A sound from between two of those may come
/// from either, and one that has two shortest ways round the map may come along either.
pub fn is_fair_direction(listener: Viewpoint, source: Position, told: u8) -> bool {
    let size = listener.size;
    let shortest = size.way(listener.position, source);
    for x in equal_ways(shortest.x, size.width()) {
        for y in equal_ways(shortest.y, size.height()) {
            let diagonal = Offset::new(x.signum(), y.signum());
            let axis = match x.abs().cmp(&y.abs()) {
                Ordering::Less => Offset::new(0, y.signum()),
                Ordering::Equal => diagonal,
                Ordering::Greater => Offset::new(x.signum(), 0),
            };
            for step in [diagonal, axis] {
                if listener.direction_of(size.offset(listener.position, step)) == told {
                    return true;
                }
            }
        }
    }
    false
}

/// Returns the shortest ways along one axis. They differ only from halfway round the map.
fn equal_ways(way: i32, side: u16) -> [i32; 2] {
    if way.abs() * 2 == i32::from(side) {
        [way, -way]
    } else {
        [way, way]
    }
}

/// Returns the K of `eject: K` for a victim who was pushed along `pushed`: the side from which it
/// came.
pub fn eject_direction(victim: Viewpoint, pushed: Heading) -> u8 {
    let behind = victim
        .size
        .offset(victim.position, pushed.opposite().step());
    victim.direction_of(behind)
}

/// How the time that something took differs from its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DurationFault {
    /// It was over too soon.
    TooQuick,
    /// It took too long.
    TooSlow,
}

/// Compares the ticks that something took with its cost.
///
/// A measurement includes delays that are not the server's, so `took` spans the least and the
/// most that the server itself may have taken.
pub fn compare_duration(cost: u32, took: RangeInclusive<f64>) -> Result<(), DurationFault> {
    let cost = f64::from(cost);
    if *took.end() < cost * (1.0 - QUICKER_SHARE) - TICKS_OF_ROUNDING {
        return Err(DurationFault::TooQuick);
    }
    if *took.start() > cost * (1.0 + SLOWER_SHARE) + TICKS_OF_ROUNDING {
        return Err(DurationFault::TooSlow);
    }
    Ok(())
}
