//! The zoom levels at which details appear.
//!
//! Each is how many pixels wide a tile is on screen. The smaller the number, the farther the
//! camera. They are listed from far to near.

use crate::curves::Interval;

/// From here on, the players who share a tile stand apart. Before, nobody could tell.
pub(crate) const FORMATIONS: f32 = 6.0;

/// Below this a tile is a speck: players are plain pawns, and first rituals are not shown.
pub(crate) const SPECK: f32 = 7.0;

/// From here on, events throw sparks.
pub(crate) const SPARKS: f32 = 8.0;

/// From here on, players and eggs have a shadow under them.
pub(crate) const SHADOWS: f32 = 10.0;

/// From here on, players get the full model if there are at most [`FEW_PLAYERS`] of them.
pub(crate) const FULL_MODELS_FOR_FEW: f32 = 12.0;

/// How many players still count as few.
pub(crate) const FEW_PLAYERS: usize = 150;

/// Across these sizes, resources change from a tint on the ground to models.
pub(crate) const PILES_APPEAR: Interval = Interval::new(17.0, 21.0);

/// From here on, rituals are drawn in full, and resources fly when they are taken or dropped.
pub(crate) const SMALL_EFFECTS: f32 = 22.0;

/// From here on, a large pile is a heap. Before, it is one larger piece, as a heap could not be made out.
pub(crate) const HEAPS: f32 = 22.0;

/// From here on, a very large pile has its number.
pub(crate) const HOARD_NUMBERS: f32 = 22.0;

/// From here on, players get the full model however many there are.
pub(crate) const FULL_MODELS: f32 = 24.0;

/// From here on, every level gets badges however crowded the board is.
pub(crate) const BADGES_FOR_ALL_LEVELS: f32 = 44.0;

/// From here on, a pile of two or three shows each piece.
pub(crate) const PILE_PIECES: f32 = 64.0;

/// From here on, resources have their full colour. Before, they fade so that players stand out.
pub(crate) const PILE_FULL_COLOR: f32 = 76.0;

/// From here on, players have their ids.
pub(crate) const IDS: f32 = 70.0;

/// From here on, every pile of more than one has its number.
pub(crate) const PILE_NUMBERS: f32 = 100.0;

/// From here on, each player has its own badge. Before, equals on one tile share a badge.
pub(crate) const BADGE_FOR_EACH_PLAYER: f32 = 170.0;
