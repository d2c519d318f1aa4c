//! Notices what an observer does that would break a real server. This server survives it all.

use protocol::{IdForm, Request};
use simulation::Game;

use crate::Dialect;

/// The reference server garbles a write of this size.
const GARBLED_BYTES: usize = 4096;

/// Something that an observer did which would have broken a real server of the dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// It wrote 4096 bytes or more at once.
    LongWrite,
    /// It wrote requests together with `GRAPHIC`.
    RequestsWithGraphic,
    /// It wrote an id with a `#` to a server that uses none.
    IdInOtherForm,
    /// It asked for a tile off the map.
    TileOffTheMap,
    /// It sent `ppo` to a server that crashes on it.
    PositionRequest,
}

impl Harm {
    /// Returns the harm in a write, whatever its requests are.
    pub(crate) fn of_write(bytes: &[u8], dialect: &Dialect) -> Option<Self> {
        if dialect.ids == IdForm::Bare && bytes.contains(&b'#') {
            Some(Self::IdInOtherForm)
        } else if bytes.len() >= GARBLED_BYTES {
            Some(Self::LongWrite)
        } else {
            None
        }
    }

    /// Returns the harm in one request.
    pub(crate) fn of_request(request: Request, dialect: &Dialect, game: &Game) -> Option<Self> {
        match request {
            Request::Tile(position) if !game.size().contains(position) => Some(Self::TileOffTheMap),
            Request::Position(_) if dialect.crashes_on_ppo => Some(Self::PositionRequest),
            _ => None,
        }
    }
}
