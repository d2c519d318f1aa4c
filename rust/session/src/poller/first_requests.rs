//! The requests for what a server leaves out when an observer joins.
//!
//! Most servers tell a newcomer the map, the teams and the time unit, but nothing marks the end of
//! that opening. So the poller waits for a quiet moment, and then asks for what is still missing,
//! one request at a time.

use std::ops::ControlFlow;
use std::time::Duration;

use protocol::Request;
use world::WorldState;

use super::PUSH_WAIT;
use super::queue::Queue;

/// The size comes first, because tiles mean nothing without it.
const FIRST_REQUESTS: [Request; 4] = [
    Request::MapSize,
    Request::AllTiles,
    Request::Teams,
    Request::TimeUnit,
];

/// Play alone may tell this many new tiles. Any more show that the map is still arriving.
const MOST_STRAY_TILES: usize = 8;

/// How far the first requests have got.
#[derive(Debug, Default)]
pub(super) struct FirstRequests {
    /// When the server's opening was last seen to go on.
    quiet_since: Option<Duration>,
    /// How many tiles the server had told by then.
    tiles_told: usize,
    /// How many of [`FIRST_REQUESTS`] have been asked or found needless.
    done: usize,
}

impl FirstRequests {
    /// Wants the next request if it is time to. Breaks once none is left.
    pub fn advance(
        &mut self,
        world: &WorldState,
        queue: &mut Queue,
        now: Duration,
    ) -> ControlFlow<()> {
        self.follow_opening(world, now);
        let is_quiet = self
            .quiet_since
            .is_some_and(|since| now >= since + PUSH_WAIT);
        if !is_quiet || !queue.is_idle() {
            return ControlFlow::Continue(());
        }

        while let Some(&request) = FIRST_REQUESTS.get(self.done) {
            self.done += 1;
            if is_missing(request, world) {
                queue.want(request);
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }

    /// Starts the wait for a quiet moment, and starts it again while unasked tiles keep coming.
    fn follow_opening(&mut self, world: &WorldState, now: Duration) {
        let tiles_told = world.tiles().map_or(0, |tiles| tiles.told());
        let is_map_arriving = self.done == 0 && tiles_told > self.tiles_told + MOST_STRAY_TILES;
        if self.quiet_since.is_none() || is_map_arriving {
            self.quiet_since = Some(now);
            self.tiles_told = tiles_told;
        }
    }
}

/// Returns whether `request` is one of the first requests, and the world still lacks its answer.
pub(super) fn is_missing(request: Request, world: &WorldState) -> bool {
    match request {
        Request::MapSize => world.size().is_none(),
        Request::AllTiles => world
            .tiles()
            .is_some_and(|tiles| tiles.told() < tiles.size().area()),
        Request::Teams => !world.teams().iter().any(|team| team.listed),
        Request::TimeUnit => world.time_unit().is_none(),
        _ => false,
    }
}
