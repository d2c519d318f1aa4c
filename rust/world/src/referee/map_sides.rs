//! Tiles that cover the map turned on its side. Either `msz` or `bct` has its two numbers swapped,
//! and the places of players and eggs tell which.

use protocol::{MapSize, Message, Position};

use super::context::Context;
use super::coordinates::swapped;
use super::quote::Quote;
use crate::{Code, Findings};

/// Compares the reach of the tiles, and of the players and eggs, with the size that was told.
#[derive(Debug, Default)]
pub(super) struct MapSides {
    size: Option<MapSize>,
    /// The `msz`, until the check is settled.
    size_quote: Option<Quote>,
    /// The first `bct` off the map.
    stray_tile: Option<Quote>,
    /// The largest X and the largest Y of any tile.
    tiles_reach: Position,
    /// The largest X and the largest Y of any player or egg.
    entities_reach: Position,
}

impl MapSides {
    /// Notes the size in the first usable `msz`, and the position in each `pnw` and `enw`.
    pub fn message(&mut self, message: &Message<'_>, context: &Context<'_>) {
        match *message {
            Message::MapSize { width, height } if self.size.is_none() => {
                self.size = MapSize::new(width, height);
                self.size_quote = Some(context.quote());
            }
            Message::PlayerJoined { position, .. } | Message::EggLaid { position, .. } => {
                self.entity(position);
            }
            _ => {}
        }
    }

    /// Notes how far a `bct` reaches, and keeps the first one that lies off the map as evidence.
    #[inline]
    pub fn tile(&mut self, position: Position, context: &Context<'_>) {
        extend(&mut self.tiles_reach, position);
        let is_stray = self.size.is_some_and(|size| !size.contains(position));
        if is_stray && self.stray_tile.is_none() {
            self.stray_tile = Some(context.quote());
        }
    }

    /// Notes where a player or an egg is.
    #[inline]
    pub fn entity(&mut self, position: Position) {
        extend(&mut self.entities_reach, position);
    }

    /// Settles the check if a player or an egg has been where only one of the two maps has a tile.
    pub fn review(&mut self, findings: &mut Findings) {
        let Some(size) = self.size_if_turned() else {
            return;
        };
        if !size.contains(self.entities_reach) {
            self.blame_size(findings);
        } else if !size.contains(swapped(self.entities_reach))
            && let Some(tile) = &self.stray_tile
        {
            tile.report(Code::CoordinatesSwapped, findings);
            self.size_quote = None;
        }
    }

    /// With nothing to tell the two apart, one wrong line is likelier than a map full of them.
    pub fn finish(&mut self, findings: &mut Findings) {
        self.review(findings);
        if self.size_if_turned().is_some() {
            self.blame_size(findings);
        }
    }

    fn blame_size(&mut self, findings: &mut Findings) {
        if let Some(quote) = self.size_quote.take() {
            quote.report(Code::MapSidesSwapped, findings);
        }
    }

    /// The size that was told, if the check is open and the tiles end exactly where the turned map
    /// does.
    fn size_if_turned(&self) -> Option<MapSize> {
        let size = self.size?;
        let corner = Position::new(size.width() - 1, size.height() - 1);
        let is_turned = self.tiles_reach != corner && self.tiles_reach == swapped(corner);
        if is_turned && self.size_quote.is_some() {
            Some(size)
        } else {
            None
        }
    }
}

#[inline]
fn extend(reach: &mut Position, position: Position) {
    reach.x = reach.x.max(position.x);
    reach.y = reach.y.max(position.y);
}
