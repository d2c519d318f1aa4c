//! How a bot gets about: to a tile, to the nearest of a resource, or nowhere in particular.

use protocol::bot::Command;
use protocol::{Heading, Position, Resource};

use crate::bot::Bot;

/// How many steps away a bot looks for a resource.
const SEARCH_STEPS: i32 = 6;

impl Bot<'_> {
    /// Takes a wanted resource from its own tile, or else goes for the nearest.
    pub fn fetch(&mut self, is_wanted: impl Fn(Resource) -> bool) -> Command {
        if let Some(resource) = self.best_on(self.player.position, &is_wanted) {
            return Command::Take(resource);
        }
        // It keeps to its target while that is worth the walk, or it would dither between two.
        let old_target = self.memory().target;
        let is_worth_the_walk = |tile: &Position| self.best_on(*tile, &is_wanted).is_some();
        let old_target = old_target.filter(is_worth_the_walk);
        match old_target.or_else(|| self.tiles_nearby().find(is_worth_the_walk)) {
            Some(target) => self.walk_to(target),
            None => self.wander(),
        }
    }

    /// Returns the step or the turn that brings the bot nearer to a tile.
    pub fn walk_to(&mut self, target: Position) -> Command {
        self.memory().target = Some(target);
        let size = self.game.size();
        let here = self.player.position;
        let ahead = self.player.heading;
        let leads_nearer = |heading: Heading| {
            let next = size.offset(here, heading.step());
            size.distance(next, target) < size.distance(here, target)
        };

        if leads_nearer(ahead) {
            Command::Forward
        } else if leads_nearer(ahead.left()) && !leads_nearer(ahead.right()) {
            Command::Left
        } else {
            // This also begins to turn round, when the target lies behind.
            Command::Right
        }
    }

    /// Mostly walks straight on, and now and then turns or stops to look.
    pub fn wander(&mut self) -> Command {
        self.memory().target = None;
        match self.random.u8(..8) {
            0 => Command::Look,
            1 => Command::Right,
            2 => Command::Left,
            _ => Command::Forward,
        }
    }

    /// Returns the rarest wanted resource on a tile. Stones under a ritual are left alone.
    fn best_on(&self, tile: Position, is_wanted: &impl Fn(Resource) -> bool) -> Option<Resource> {
        let stock = self.game.tile(tile);
        let mut rarest_first = Resource::ALL.into_iter().rev();
        let best = rarest_first.find(|resource| is_wanted(*resource) && stock[*resource] > 0)?;

        let is_under_ritual = || self.game.rituals().any(|ritual| ritual.position == tile);
        if best != Resource::Food && is_under_ritual() {
            return None;
        }
        Some(best)
    }

    /// Goes through the tiles within [`SEARCH_STEPS`], from the nearest.
    fn tiles_nearby(&self) -> impl Iterator<Item = Position> {
        let size = self.game.size();
        let here = self.player.position;
        // The first is the tile that the player stands on.
        size.nearest_first(here, SEARCH_STEPS).skip(1)
    }
}
