//! What a player sees, and where it hears a sound from.

use protocol::bot::SeenTile;
use protocol::{Heading, Offset, Position};

use super::Game;
use crate::Player;

impl Game {
    /// Returns a player's own tile, and then a row for each of its levels, from left to right.
    pub(super) fn look(&self, player: &Player) -> Vec<SeenTile> {
        let ahead = player.heading.step();
        let right = player.heading.right().step();
        let mut tiles = Vec::new();
        for row in 0..=i32::from(player.level.get()) {
            for column in -row..=row {
                let way = ahead * row + right * column;
                tiles.push(self.seen_tile(self.size().offset(player.position, way)));
            }
        }
        tiles
    }

    fn seen_tile(&self, position: Position) -> SeenTile {
        let occupants = self.ground.occupants(position);
        let mut seen = SeenTile {
            players: occupants.players,
            stock: *self.tile(position),
            eggs: 0,
        };
        if self.rules().exposes_eggs {
            seen.eggs = occupants.eggs;
        }
        seen
    }
}

/// Returns the number of the direction in which a way leads, for a player with this heading.
///
/// It is 0 for no way at all, 1 for ahead, and counts on counter-clockwise to 8.
pub(super) fn direction_of(way: Offset, heading: Heading) -> u8 {
    /// The borders between the directions, as steps ahead and to the left. Direction 1 lies
    /// between the first two. They pass through the corners of the tiles round the player.
    const BORDERS: [Offset; 9] = [
        Offset::new(3, -1),
        Offset::new(3, 1),
        Offset::new(1, 3),
        Offset::new(-1, 3),
        Offset::new(-3, 1),
        Offset::new(-3, -1),
        Offset::new(-1, -3),
        Offset::new(1, -3),
        Offset::new(3, -1),
    ];
    let ahead = way.dot(heading.step());
    let left = way.dot(heading.left().step());
    // On the reference server, a way along a border counts as being past it.
    let is_past = |border: Offset| border.x * left >= border.y * ahead;

    for (direction, borders) in (1..).zip(BORDERS.windows(2)) {
        if is_past(borders[0]) && !is_past(borders[1]) {
            return direction;
        }
    }
    0
}
