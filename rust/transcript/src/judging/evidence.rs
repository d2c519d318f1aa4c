//! Says whether one player could have done or been told something, going by the observer's lines.

use protocol::bot::SeenTile;
use protocol::{Level, MapSize, Position, Stock};
use world::WorldState;
use world::told::{Viewpoint, compare_inventory, is_fair_direction};

use crate::observation::{Deed, Observation, Observed, TextHash};
use crate::recent::{PlayerPast, Recent};
use crate::timeline::Window;

/// What the observer was told of one player, and of the game around it, during one window.
pub(crate) struct Evidence<'a> {
    pub world: &'a WorldState,
    pub size: MapSize,
    pub recent: &'a Recent,

    pub past: &'a PlayerPast,
    pub window: Window,
}

impl Evidence<'_> {
    /// Returns whether the player accounts for an observation, if it stood at `viewpoint`.
    pub fn explains(&self, observation: &Observation, viewpoint: Viewpoint) -> bool {
        match &observation.what {
            Observed::Joined { .. } | Observed::Named(_) => true,
            Observed::Moved | Observed::Saw { .. } | Observed::Heard { .. }
                if self.past.has_jumped =>
            {
                true
            }
            Observed::Moved => self.stands_at(viewpoint),
            Observed::Did(deed) => self.did(*deed),
            Observed::Saw { tiles, level, .. } => self.sees(
                tiles,
                &viewpoint.tiles_in_view(self.level_of_look(tiles, *level)),
            ),
            Observed::Holds { stock, .. } => self.holds(stock) != Some(false),
            Observed::Heard {
                direction, text, ..
            } => self.hears(*direction, *text, &[viewpoint]) != Some(false),
            Observed::Ended(_) => self.did(Deed::Died),
        }
    }

    /// Returns the level at which an answer to `Look` was made. That is the one that the bot was told,
    /// unless an operator has given its player another, which the answer's size fits.
    pub fn level_of_look(&self, seen: &[SeenTile], told: Level) -> Level {
        let fits = |level: &Level| (usize::from(level.get()) + 1).pow(2) == seen.len();
        self.past
            .levels
            .during(&self.window)
            .find(fits)
            .unwrap_or(told)
    }

    pub fn stands_at(&self, viewpoint: Viewpoint) -> bool {
        let mut poses = self.past.poses.during(&self.window);
        poses.any(|pose| pose.viewpoint(self.size, self.world.compass()) == viewpoint)
    }

    /// Returns whether these tiles, in this order, may have looked so.
    pub fn sees(&self, seen: &[SeenTile], tiles: &[Position]) -> bool {
        let fits = |(seen, tile): (&SeenTile, &Position)| {
            self.recent
                .tile(self.world, *tile, &self.window)
                .allow(seen)
        };
        let sees_itself = seen.first().is_some_and(|own_tile| own_tile.players > 0);
        sees_itself && seen.len() == tiles.len() && seen.iter().zip(tiles).all(fits)
    }

    /// Returns whether the answer fits with each row run from right to left, which is the usual
    /// mistake. A server may make it for some facings only.
    pub fn sees_in_another_order(&self, seen: &[SeenTile], tiles: &[Position]) -> bool {
        let mut mirrored = tiles.to_vec();
        for row in 0..tiles.len().isqrt() {
            mirrored[row * row..(row + 1) * (row + 1)].reverse();
        }
        self.sees(seen, &mirrored)
    }

    /// Returns whether nothing has been told to change on a tile since the window began.
    pub fn is_tile_quiet(&self, tile: Position) -> bool {
        !self
            .recent
            .has_tile_changed_since(tile, *self.window.start())
    }

    /// Returns whether the player held this, or `None` if the observer cannot know.
    pub fn holds(&self, told: &Stock) -> Option<bool> {
        // A server that tells inventories only when asked may have told none near the moment.
        self.past.inventories.set_during(&self.window).next()?;
        let mut inventories = self.past.inventories.during(&self.window);
        Some(inventories.any(|held| compare_inventory(told, &held).is_ok()))
    }

    /// Returns whether a broadcast of this text came from that direction, or `None` if the observer
    /// was told of none.
    pub fn hears(&self, direction: u8, text: TextHash, viewpoints: &[Viewpoint]) -> Option<bool> {
        let mut sounds = self.sounds(text).peekable();
        sounds.peek()?;
        Some(sounds.any(|source| {
            let is_fair = |listener: &Viewpoint| is_fair_direction(*listener, source, direction);
            viewpoints.iter().any(is_fair)
        }))
    }

    pub fn inventory_in_words(&self) -> String {
        let held = self.past.inventories.during(&self.window).last();
        let counts = held.unwrap_or_default().0.map(|count| count.to_string());
        format!("`pin` has {}", counts.join(" "))
    }

    pub fn direction_in_words(&self, text: TextHash, listener: Viewpoint) -> String {
        let source = self.sounds(text).next().unwrap_or(listener.position);
        let direction = listener.direction_of(source);
        format!("from {source} to {}, K is {direction}", listener.position)
    }

    /// The subject has the sender hear its own broadcast, so the player's own count too.
    fn sounds(&self, text: TextHash) -> impl Iterator<Item = Position> {
        self.recent.sounds(text, &self.window)
    }

    fn did(&self, deed: Deed) -> bool {
        let mut deeds = self.past.deeds.set_during(&self.window);
        deeds.any(|done| done == deed)
    }
}
