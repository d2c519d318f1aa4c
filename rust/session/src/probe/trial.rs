//! The things that a probe tries.

use protocol::{PlayerId, Position, Request};
use world::WorldState;

/// One test of a server. Its requests are built when its turn comes, from the state then.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trial {
    /// A request that needs nothing from the game.
    Plain(Request),
    /// `mct`, which every tile must answer.
    WholeMap,
    /// A request about the newest player.
    OfAPlayer(fn(PlayerId) -> Request),
    /// `bct` for the map's last corner.
    LastTile,
    /// `sst` with the value that the server already has.
    SameTimeUnit,
    /// Two requests in one write.
    TwoAtOnce,
    /// A word that is no request.
    UnknownCommand,
    /// `bct` for a tile just past the last corner.
    OffTheMap,
}

impl Trial {
    /// The trials that no known server minds, in order.
    pub const SAFE: [Self; 9] = [
        Self::Plain(Request::MapSize),
        Self::Plain(Request::TimeUnit),
        Self::Plain(Request::Teams),
        Self::WholeMap,
        Self::LastTile,
        Self::TwoAtOnce,
        Self::UnknownCommand,
        Self::OfAPlayer(Request::Level),
        Self::OfAPlayer(Request::Inventory),
    ];

    /// The trials that crash some servers, in order.
    pub const RISKY: [Self; 3] = [
        Self::SameTimeUnit,
        Self::OffTheMap,
        Self::OfAPlayer(Request::Position),
    ];

    /// Returns whether the right answer is `suc` or `sbp`.
    pub fn expects_refusal(self) -> bool {
        matches!(self, Self::UnknownCommand | Self::OffTheMap)
    }

    /// Returns the requests to send, or `None` while the game lacks what they need.
    ///
    /// An unknown command is no request, so its list is empty.
    pub fn requests(self, world: &WorldState) -> Option<Vec<Request>> {
        let requests = match self {
            Self::Plain(request) => vec![request],
            Self::WholeMap => {
                world.size()?;
                vec![Request::AllTiles]
            }
            Self::OfAPlayer(request_about) => {
                let newest = world.players().map(|player| player.id).max()?;
                vec![request_about(newest)]
            }
            Self::LastTile => {
                let size = world.size()?;
                let corner = Position::new(size.width() - 1, size.height() - 1);
                vec![Request::Tile(corner)]
            }
            Self::OffTheMap => {
                let size = world.size()?;
                vec![Request::Tile(Position::new(size.width(), size.height()))]
            }
            Self::SameTimeUnit => vec![Request::SetTimeUnit(world.time_unit()?)],
            Self::TwoAtOnce => {
                // A server that has told neither would fail this for the wrong reason.
                world.size()?;
                world.time_unit()?;
                vec![Request::MapSize, Request::TimeUnit]
            }
            Self::UnknownCommand => Vec::new(),
        };
        Some(requests)
    }
}
