//! Asks for what this server does not push, and for nothing else.
//!
//! Three parts: [`habits`] learns what is pushed, this module turns that into wanted requests,
//! and [`queue`] sends them at a pace and in batches that the server has shown it can take.

mod debts;
mod habits;
mod queue;
mod sweep;

use std::time::Duration;

use bytes::BytesMut;
use protocol::{MapSize, Message, PlayerId, Quirks, Request};
use world::rules::{ACTION_TICKS, FOOD_TICKS};
use world::{Event, Observer, Outcome, WorldState};

use crate::Requester;
use debts::Debts;
use habits::Habits;
pub(crate) use habits::IdForms;
pub(crate) use queue::{Awaited, answered_by};
use queue::{Kind, Queue};
pub use sweep::Area;
use sweep::TileSweep;

/// How long a server has to push something before it is asked for.
const GRACE: Duration = Duration::from_millis(120);
const SWEEP: Duration = Duration::from_millis(900);
const POSITION_SWEEP: Duration = Duration::from_millis(100);
/// This often, the time unit and the tiles are asked for even of a server that seems to push them.
const AUDIT: Duration = Duration::from_secs(15);
/// Time for one last look at a game that has ended.
const EPILOGUE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Poller {
    passive: bool,
    now: Duration,
    heard_at: Duration,
    habits: Habits,
    queue: Queue,
    owed: Debts,
    /// Since the last write. Its victims are looked for once, however many ejects there were.
    saw_eject: bool,
    tiles: TileSweep,
    /// When the opening burst last grew, and how many tiles it had then; `None` once it is over.
    opening: Option<Opening>,
    next_sweep: Duration,
    next_position_sweep: Duration,
    next_audit: Duration,
    ended_at: Option<Duration>,
}

#[derive(Debug, Default)]
struct Opening {
    quiet_since: Option<Duration>,
    tiles_told: usize,
    asked: usize,
}

impl Poller {
    pub fn new(passive: bool) -> Self {
        Self {
            passive,
            now: Duration::ZERO,
            heard_at: Duration::ZERO,
            habits: Habits::default(),
            queue: Queue::default(),
            owed: Debts::default(),
            saw_eject: false,
            tiles: TileSweep::default(),
            opening: Some(Opening::default()),
            next_sweep: Duration::ZERO,
            next_position_sweep: Duration::ZERO,
            next_audit: Duration::ZERO,
            ended_at: None,
        }
    }

    /// The only way that `sst` is ever sent, since it crashes some servers.
    pub fn set_time_unit(&mut self, ticks_per_second: u32) {
        if !self.passive {
            self.queue
                .want_first(Request::SetTimeUnit(ticks_per_second));
        }
    }

    pub fn focus(&mut self, area: Area) {
        self.tiles.focus(area);
    }

    /// Once the server has had its say, asks in turn for each first request that it left unanswered.
    fn open(&mut self, world: &WorldState) {
        const FIRST_REQUESTS: [Request; 4] = [
            Request::MapSize,
            Request::AllTiles,
            Request::Teams,
            Request::TimeUnit,
        ];
        let Some(opening) = &mut self.opening else {
            return;
        };
        let tiles_told = world.tiles().map_or(0, |tiles| tiles.told());
        if opening.quiet_since.is_none()
            || opening.asked == 0 && tiles_told > opening.tiles_told + 8
        {
            (opening.quiet_since, opening.tiles_told) = (Some(self.now), tiles_told);
        }
        if opening
            .quiet_since
            .is_some_and(|since| self.now < since + GRACE)
            || !self.queue.is_idle()
        {
            return;
        }
        match FIRST_REQUESTS
            .into_iter()
            .enumerate()
            .skip(opening.asked)
            .find(|(_, it)| is_missing(*it, world))
        {
            Some((index, request)) => {
                opening.asked = index + 1;
                self.queue.want(request);
            }
            None => {
                (self.opening, self.next_sweep, self.next_audit) =
                    (None, self.now + SWEEP / 2, self.now + AUDIT)
            }
        }
    }

    fn collect_debts(&mut self, world: &WorldState) {
        if std::mem::take(&mut self.saw_eject) {
            let displaced = world
                .players()
                .filter(|player| world.may_be_displaced(player));
            displaced.for_each(|player| self.owe(Request::Inventory(player.id)));
        }
        for request in self.owed.take_due(self.now) {
            // A position is owed only by a server that showed a move and did not tell it.
            self.habits.withholds_ppo |= matches!(request, Request::Position(_));
            self.queue.want(request);
        }
    }

    fn sweep(&mut self, world: &WorldState) {
        for request in [Request::MapSize, Request::Teams, Request::TimeUnit] {
            if is_missing(request, world) {
                self.queue.want(request);
            }
        }
        let is_audit = self.now >= self.next_audit;
        if is_audit {
            self.next_audit = self.now + AUDIT;
            self.queue.want(Request::TimeUnit);
        }
        if let Some(size) = world.size().filter(|_| {
            is_audit || !self.habits.pushes_top_ups() || is_missing(Request::AllTiles, world)
        }) {
            self.sweep_tiles(size);
        }
        // While nobody is seen to move, only `pin` can safely tell whether they do.
        let moves_known = self.habits.pushes_moves || self.habits.withholds_ppo;
        let tick =
            world.now().tick + (self.now - self.heard_at).as_secs_f64() * world.ticks_per_second();
        for player in world.players() {
            // A server that pushes hunger is never silent about a player for longer than a meal lasts.
            let is_overdue = tick - player.inventory_at
                > f64::from(FOOD_TICKS + ACTION_TICKS)
                    + GRACE.as_secs_f64() * world.ticks_per_second();
            if self.habits.withholds_ppo && !self.habits.pushes_turns {
                self.queue.want(Request::Position(player.id));
            }
            if !(self.habits.pushes_hunger() && moves_known)
                || player.inventory.is_none()
                || is_overdue
            {
                self.queue.want(Request::Inventory(player.id));
            }
            if !self.habits.pushes_levels || player.level.is_none() {
                self.queue.want(Request::Level(player.id));
            }
        }
    }

    fn sweep_tiles(&mut self, size: MapSize) {
        if size.area() <= sweep::TILES_PER_SWEEP && self.queue.is_answered(Kind::AllTiles) {
            self.queue.want(Request::AllTiles);
        } else if !self.queue.has_wanted(Kind::Tile) {
            self.tiles
                .next(size)
                .for_each(|position| self.queue.want(Request::Tile(position)));
        }
    }

    #[inline]
    fn owe(&mut self, request: Request) {
        if !self.passive {
            self.owed.add(request, self.now + GRACE);
        }
    }

    /// An id that acts without having been announced may be a player who joined before the
    /// observer did. The server is asked where it is, which makes it a player if it is one.
    #[inline]
    fn look_for_stranger(&mut self, world: &WorldState, message: &Message<'_>) {
        let (id, request) = match *message {
            Message::Take { id, .. }
            | Message::Drop { id, .. }
            | Message::Eject { id }
            | Message::Fork { id }
            | Message::Broadcast { id, .. } => (id, Request::Inventory(id)),
            Message::Inventory {
                id, position: None, ..
            } => (id, Request::Position(id)),
            _ => return,
        };
        if world.player(id).is_none() && !self.passive && !world.is_buried(id) {
            self.queue.want_once(request);
        }
    }

    fn suspect_untold_move(&mut self, id: PlayerId) {
        self.owe(Request::Position(id));
    }
}

fn is_missing(request: Request, world: &WorldState) -> bool {
    match request {
        Request::MapSize => world.size().is_none(),
        Request::AllTiles => world
            .tiles()
            .is_some_and(|tiles| tiles.told() < tiles.size().area()),
        Request::Teams => !world.teams().iter().any(|team| team.listed),
        _ => world.time_unit().is_none(),
    }
}

impl Requester for Poller {
    fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    fn ask(&mut self, world: &WorldState, out: &mut BytesMut) {
        self.open(world);
        let polling = self.opening.is_none() && !self.passive;
        if polling
            && self
                .ended_at
                .is_none_or(|ended| self.now < ended + EPILOGUE)
        {
            self.collect_debts(world);
            if self.now >= self.next_sweep {
                self.next_sweep = self.now + SWEEP;
                self.sweep(world);
            }
            if self.habits.withholds_ppo
                && !self.habits.pushes_moves
                && self.now >= self.next_position_sweep
            {
                self.next_position_sweep = self.now + POSITION_SWEEP;
                world
                    .players()
                    .for_each(|player| self.queue.want(Request::Position(player.id)));
            }
        }
        for request in self.queue.next_batch(self.now, world, polling) {
            request.write(self.habits.forms.of_server(), out);
        }
    }
}

impl Observer for Poller {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, quirks: Quirks) {
        self.heard_at = self.now;
        self.habits.forms.observe(message, quirks);
        let asked = self.queue.observe(world, message, self.now);
        if matches!(message, Message::Eject { .. }) {
            self.saw_eject = true;
        }
        self.look_for_stranger(world, message);
        let Some(request) = answered_by(message) else {
            return;
        };
        let owed = self.owed.pay(request);
        self.habits.learn(world, message, asked, owed, self.now);

        if let Message::Inventory {
            id,
            position,
            stock,
        } = *message
            && let Some(player) = world.player(id)
        {
            self.habits.withholds_ppo |= position.is_none();
            // After an eject the position in `pin` is believed, which spares a `ppo`.
            let untold = match position {
                Some(told) if world.is_false_inventory(player, told, &stock) => false,
                Some(_) => {
                    player.position.is_some()
                        && position != player.position
                        && (!world.may_be_displaced(player) || world.pin_misplaces())
                }
                None => player.position.is_none() || world.may_be_displaced(player),
            };
            if untold {
                self.suspect_untold_move(id);
            }
        }
    }

    #[inline]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        if matches!(
            event,
            Event::Took { .. } | Event::Dropped { .. } | Event::Died(_) | Event::RitualEnded { .. }
        ) {
            self.habits.note_deed(world);
        }
        match event {
            Event::Took { player, .. } | Event::Dropped { player, .. } => {
                self.owe(Request::Inventory(player.id));
                player
                    .position
                    .into_iter()
                    .for_each(|tile| self.owe(Request::Tile(tile)));
            }

            Event::Joined(player) => self.owe(Request::Inventory(player.id)),
            // Some servers spill the inventory where a player dies.
            Event::Died(player) => player
                .position
                .into_iter()
                .for_each(|tile| self.owe(Request::Tile(tile))),
            Event::RitualStarted(ritual) if !self.habits.pushes_moves => {
                let elsewhere = |id: &&PlayerId| {
                    world.player(**id).is_some_and(|it| {
                        it.position != Some(ritual.position) && !world.may_be_displaced(it)
                    })
                };
                ritual
                    .players
                    .iter()
                    .filter(elsewhere)
                    .for_each(|id| self.suspect_untold_move(*id));
            }
            Event::RitualEnded { ritual, outcome }
                if outcome != Outcome::Failed || !self.habits.pushes_levels =>
            {
                self.owe(Request::Tile(ritual.position));
                let unraised = ritual.players.iter().filter_map(|id| world.player(*id));
                unraised
                    .filter(|it| it.level <= Some(ritual.level))
                    .for_each(|it| self.owe(Request::Level(it.id)));
            }
            Event::GameOver => (self.ended_at, self.next_sweep) = (Some(self.now), self.now),
            _ => {}
        }
    }
}
