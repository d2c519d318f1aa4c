//! Where a bot has got to, going by its own moves alone.
//!
//! This says exactly where a bot stood at each line of its transcript. The observer's lines cannot,
//! since they may be several moves early or late.

use protocol::{Facing, Heading, MapSize, Offset, Position};
use world::told::Viewpoint;
use world::{Compass, North};

/// The sum of a bot's moves since it joined, as if it had begun at 0,0 and facing up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Walk {
    x: i32,
    y: i32,
    /// How many quarter turns to the right it has made, from 0 to 3.
    turns: u32,
}

impl Walk {
    const TURNS_IN_CIRCLE: u32 = 4;

    pub(crate) fn forward(&mut self) {
        self.step(self.heading());
    }

    pub(crate) fn turn_right(&mut self) {
        self.turns = (self.turns + 1) % Self::TURNS_IN_CIRCLE;
    }

    pub(crate) fn turn_left(&mut self) {
        self.turns = (self.turns + Self::TURNS_IN_CIRCLE - 1) % Self::TURNS_IN_CIRCLE;
    }

    /// Returns what this walk would be after a step, a turn to the left, and a turn to the right.
    pub(crate) fn after_each_move(self) -> [Self; 3] {
        [Self::forward, Self::turn_left, Self::turn_right].map(|make_move| {
            let mut walk = self;
            make_move(&mut walk);
            walk
        })
    }

    /// Moves as an `eject: K` says. K is the side from which the bot came, so it went the other way.
    pub(crate) fn be_pushed(&mut self, came_from: u8) {
        let heading = self.heading();
        match came_from {
            1 => self.step(heading.opposite()),
            3 => self.step(heading.right()),
            5 => self.step(heading),
            7 => self.step(heading.left()),
            _ => {}
        }
    }

    fn heading(self) -> Heading {
        Heading::ALL[(self.turns % Self::TURNS_IN_CIRCLE) as usize]
    }

    fn step(&mut self, heading: Heading) {
        self.x += heading.step().x;
        self.y += heading.step().y;
    }
}

/// A player's tile, and the server's number for the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pose {
    pub position: Position,
    pub facing: Facing,
}

impl Pose {
    /// Returns the pose as a viewpoint. Until the server shows otherwise, north is the usual one.
    pub fn viewpoint(self, size: MapSize, compass: &Compass) -> Viewpoint {
        Viewpoint {
            size,
            north: compass.north().unwrap_or(North::MinusY),
            position: self.position,
            heading: compass.heading(self.facing),
        }
    }
}

/// Ties a bot's walk to the map: at this point of the walk, it had this pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    /// From when it holds.
    pub tick: f64,
    pub walk: Walk,
    pub pose: Pose,
}

impl Origin {
    /// Returns where another point of the walk lies on the map.
    pub fn place(&self, walk: Walk, size: MapSize, compass: &Compass) -> Viewpoint {
        let way = Offset::new(walk.x - self.walk.x, walk.y - self.walk.y);
        let ahead = way.dot(self.walk.heading().step());
        let right = way.dot(self.walk.heading().right().step());

        let mut viewpoint = self.pose.viewpoint(size, compass);
        viewpoint.position = viewpoint.tile_at(ahead, right);
        let turns = (walk.turns + Walk::TURNS_IN_CIRCLE - self.walk.turns) % Walk::TURNS_IN_CIRCLE;
        for _ in 0..turns {
            viewpoint.heading = viewpoint.right_hand();
        }
        viewpoint
    }
}
