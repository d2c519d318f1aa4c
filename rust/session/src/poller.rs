//! Asks for what this server does not push, and for nothing else.
//!
//! A server *pushes* a message when it sends it without having been asked. No two servers push the
//! same things, and some crash on a request that they do not expect, so the poller learns from the
//! stream what it needs to ask for. A request is wanted for one of three reasons:
//!
//! - It is one of the [`first_requests`], about something that the server left out on joining.
//! - It is part of a *round*, in which the poller asks at a steady pace for whatever is not among
//!   the [`known_pushes`]. This file makes the rounds.
//! - It is one of the [`follow_ups`] to an event, whose effects the server has not told in time.
//!
//! Wanted requests wait in the [`queue`], which sends them as fast as the server answers.

mod answers;
mod expected_pushes;
mod first_requests;
mod follow_ups;
mod id_forms;
mod known_pushes;
mod queue;
mod tile_rotation;

use std::time::Duration;

use bytes::BytesMut;
use protocol::{MapSize, Request};
use world::rules::{ACTION_TICKS, FOOD_TICKS};
use world::{Player, WorldState};

use crate::Requester;
pub(crate) use answers::{Awaited, answered_by};
use expected_pushes::ExpectedPushes;
use first_requests::{FirstRequests, is_missing};
pub(crate) use id_forms::IdForms;
use known_pushes::KnownPushes;
use queue::{Kind, Queue, Unanswered};
pub use tile_rotation::Area;
use tile_rotation::{TILES_PER_ROUND, TileRotation};

/// How long a server has to push something before it is asked for.
const PUSH_WAIT: Duration = Duration::from_millis(120);

/// The time from one round of requests to the next.
const ROUND_INTERVAL: Duration = Duration::from_millis(900);

/// How often positions are asked for, of a server that does not push moves.
const POSITION_INTERVAL: Duration = Duration::from_millis(100);

/// This often, a round asks for the tiles even if the server seems to push them.
const RECHECK_INTERVAL: Duration = Duration::from_secs(15);

/// How long polling goes on once a game has ended, so that its last state is complete.
const POLLING_AFTER_END: Duration = Duration::from_secs(2);

/// The requester that keeps the picture of a game fresh.
#[derive(Debug)]
pub struct Poller {
    /// A passive poller sends the first requests and nothing else.
    is_passive: bool,
    now: Duration,
    last_message_at: Duration,
    /// This is `None` once the first requests are done with, which is when polling starts.
    first_requests: Option<FirstRequests>,
    schedule: Schedule,
    id_forms: IdForms,
    known_pushes: KnownPushes,
    expected_pushes: ExpectedPushes,
    /// Whether there has been an eject whose victims have not been looked for yet.
    has_new_eject: bool,
    tiles: TileRotation,
    queue: Queue,
}

/// When each kind of regular asking is next due.
#[derive(Debug, Default)]
struct Schedule {
    next_round: Duration,
    next_positions: Duration,
    next_recheck: Duration,
    /// When polling stops. It is set when the game ends.
    stops_at: Option<Duration>,
}

impl Poller {
    /// Makes a poller. A `passive` one asks only for what the server leaves out on joining.
    pub fn new(passive: bool) -> Self {
        Self {
            is_passive: passive,
            now: Duration::ZERO,
            last_message_at: Duration::ZERO,
            first_requests: Some(FirstRequests::default()),
            schedule: Schedule::default(),
            id_forms: IdForms::default(),
            known_pushes: KnownPushes::default(),
            expected_pushes: ExpectedPushes::default(),
            has_new_eject: false,
            tiles: TileRotation::default(),
            queue: Queue::default(),
        }
    }

    /// Asks the server to change its speed, unless this poller is passive.
    ///
    /// This is the only way that `sst` is ever sent, since it crashes some servers.
    pub fn set_time_unit(&mut self, ticks_per_second: u32) {
        if !self.is_passive {
            let request = Request::SetTimeUnit(ticks_per_second);
            self.queue.want_first(request);
        }
    }

    /// Tells which tiles are on screen. On a large map they are asked for before the others.
    pub fn focus(&mut self, area: Area) {
        self.tiles.focus(area);
    }

    /// Moves the first requests along, and schedules the rounds once they are done.
    fn want_first_requests(&mut self, world: &WorldState) {
        let Some(first_requests) = &mut self.first_requests else {
            return;
        };
        let progress = first_requests.advance(world, &mut self.queue, self.now);
        if progress.is_break() {
            self.first_requests = None;
            self.schedule.next_round = self.now + ROUND_INTERVAL / 2;
            self.schedule.next_recheck = self.now + RECHECK_INTERVAL;
        }
    }

    /// Wants everything whose time has come.
    fn want_due_requests(&mut self, world: &WorldState) {
        if let Some(stops_at) = self.schedule.stops_at
            && self.now >= stops_at
        {
            return;
        }
        self.want_follow_ups(world);

        if self.now >= self.schedule.next_round {
            self.schedule.next_round = self.now + ROUND_INTERVAL;
            self.want_round(world);
        }

        let needs_positions = self.known_pushes.withholds_positions && !self.known_pushes.moves;
        if needs_positions && self.now >= self.schedule.next_positions {
            self.schedule.next_positions = self.now + POSITION_INTERVAL;
            for player in world.players() {
                self.queue.want(Request::Position(player.id));
            }
        }
    }

    /// Wants whatever is still unknown, or may have changed without the server saying so.
    fn want_round(&mut self, world: &WorldState) {
        for request in [Request::MapSize, Request::Teams] {
            if is_missing(request, world) {
                self.queue.want(request);
            }
        }
        // A server's console changes it in silence, and until that is known every tick is miscounted.
        self.queue.want(Request::TimeUnit);

        let is_recheck = self.now >= self.schedule.next_recheck;
        if is_recheck {
            self.schedule.next_recheck = self.now + RECHECK_INTERVAL;
        }

        let needs_tiles =
            is_recheck || !self.known_pushes.top_ups() || is_missing(Request::AllTiles, world);
        if needs_tiles && let Some(size) = world.size() {
            self.want_tiles(size);
        }

        for player in world.players() {
            self.want_player(world, player);
        }
    }

    /// Wants the whole map in one request where that works, and otherwise its next tiles.
    fn want_tiles(&mut self, size: MapSize) {
        if size.area() <= TILES_PER_ROUND && self.queue.gets_answers(Kind::AllTiles) {
            self.queue.want(Request::AllTiles);
        } else if !self.queue.has_wanted(Kind::Tile) {
            for position in self.tiles.next_tiles(size) {
                self.queue.want(Request::Tile(position));
            }
        }
    }

    /// Wants what the server does not push about one player.
    fn want_player(&mut self, world: &WorldState, player: &Player) {
        if self.known_pushes.withholds_positions && !self.known_pushes.turns {
            self.queue.want(Request::Position(player.id));
        }
        if self.needs_inventory(world, player) {
            self.queue.want(Request::Inventory(player.id));
        }
        if !self.known_pushes.levels || player.level.is_none() {
            self.queue.want(Request::Level(player.id));
        }
    }

    fn needs_inventory(&self, world: &WorldState, player: &Player) -> bool {
        if !self.known_pushes.hunger() || player.inventory.is_none() {
            return true;
        }
        // While nobody is seen to move, only the position in `pin` can safely tell whether they do.
        if !self.known_pushes.moves && !self.known_pushes.withholds_positions {
            return true;
        }
        // A server that pushes hunger tells of each player at least once for each unit of food.
        let push_wait_ticks = PUSH_WAIT.as_secs_f64() * world.ticks_per_second();
        let longest_silence = f64::from(FOOD_TICKS + ACTION_TICKS) + push_wait_ticks;
        self.estimated_tick(world) - player.inventory_at > longest_silence
    }

    /// Returns the server's tick now. The world's own tick stands still between messages.
    fn estimated_tick(&self, world: &WorldState) -> f64 {
        let quiet_seconds = (self.now - self.last_message_at).as_secs_f64();
        world.now().tick + quiet_seconds * world.ticks_per_second()
    }
}

impl Requester for Poller {
    fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    fn ask(&mut self, world: &WorldState, out: &mut BytesMut) {
        self.want_first_requests(world);

        let is_polling = self.first_requests.is_none() && !self.is_passive;
        let unanswered = if is_polling {
            self.want_due_requests(world);
            Unanswered::AskAgain
        } else {
            // The next first request must not wait behind one that this server ignores.
            Unanswered::Forget
        };

        for request in self.queue.next_batch(self.now, world, unanswered) {
            request.write(self.id_forms.of_server(), out);
        }
    }
}
