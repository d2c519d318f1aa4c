//! Applies lines while gathering findings, and holds the stream against itself and the rules.
//!
//! The reference server never pushes top-ups, greets late joiners in the middle of a ritual, and
//! has a console from which an operator can pause the game or change anything in it. So a tile may
//! hold more than was told, a result may have no start, and one odd line may be nobody's bug. Each
//! check fires only on what survives that doubt.
//!
//! To add a check, give it a [`Code`], write it in the module for its subject, and call it from
//! [`Judge`].

mod change;
mod context;
mod coordinates;
mod forks;
mod freshness;
mod handling;
mod hatching;
mod map_sides;
mod moves;
mod newcomers;
mod outcomes;
mod play_clock;
mod quote;
mod ritual_results;
mod rituals;
mod stocks;
mod suspicion;
mod texts;

use protocol::{Message, Quirks, Request, Resource, Verb};

use crate::{Code, Event, Findings, Observer, When, WorldState};
use change::{Change, ToldInventory, ToldTile};
use context::{Context, Notes};
use coordinates::Coordinates;
use forks::Forks;
use handling::Handling;
use hatching::Hatching;
use map_sides::MapSides;
use newcomers::Newcomers;
use outcomes::Outcomes;
use quote::ShortQuote;
use ritual_results::RitualResults;
use rituals::Rituals;
use stocks::Stocks;
use texts::Texts;

/// What has not come this long after its event is not being pushed.
const PUSH_SECONDS: f64 = 0.09;

/// Checks that search every player or every egg stand down when there are more than this, so that
/// no line is slow.
const MOST_SEARCHED: usize = 1024;

/// Gathers the findings of one game.
#[derive(Debug, Default)]
pub struct Referee {
    notes: Notes,
    checks: Checks,
    is_off_duty: bool,
}

/// What each check remembers between lines.
#[derive(Debug, Default)]
struct Checks {
    coordinates: Coordinates,
    forks: Forks,
    handling: Handling,
    hatching: Hatching,
    map_sides: MapSides,
    newcomers: Newcomers,
    outcomes: Outcomes,
    ritual_results: RitualResults,
    rituals: Rituals,
    stocks: Stocks,
    texts: Texts,
    /// The latest `pex`.
    last_eject: Option<ShortQuote>,
}

impl Referee {
    /// Makes a referee that runs none of its checks, for a game whose findings nobody will see.
    /// It still counts the messages of each type.
    pub fn off_duty() -> Self {
        Self {
            is_off_duty: true,
            ..Self::default()
        }
    }

    /// Does what [`WorldState::apply`] does, and keeps the findings.
    #[inline]
    pub fn apply(
        &mut self,
        world: &mut WorldState,
        text: &[u8],
        when: When,
        observer: &mut impl Observer,
    ) {
        let mut judge = Judge {
            context: Context {
                notes: &mut self.notes,
                line: world.now().line.saturating_add(1),
                text,
                verb: None,
            },
            checks: &mut self.checks,
            is_off_duty: self.is_off_duty,
        };
        world.apply(text, when, &mut (&mut judge, observer));
    }

    /// Notes a request that the observer sent at `tick`, so that its answer does not pass for a
    /// push.
    pub fn asked(&mut self, world: &WorldState, request: &[u8], tick: f64) {
        let Some(request) = Request::parse(request) else {
            return;
        };
        if matches!(request, Request::Position(_)) {
            self.notes.asked_for_positions = true;
        }
        // The extra tick covers a server that pushes once a tick.
        let overdue = tick - 1.0 - PUSH_SECONDS * world.ticks_per_second();
        let findings = &mut self.notes.findings;
        self.checks.handling.asked(request, overdue, findings);
        self.checks.rituals.asked(request, overdue, findings);
    }

    /// Notes that the server has closed the connection after `last_line`.
    pub fn closed(&mut self, world: &WorldState, last_line: &[u8]) {
        if world.winner().is_none() && !last_line.starts_with(b"seg") {
            let findings = &mut self.notes.findings;
            findings.add(Code::ClosedMidGame, world.now().line, last_line);
        }
    }

    /// Settles what was waiting for a later line, when there will be none.
    pub fn finish(&mut self) {
        let notes = &mut self.notes;
        self.checks.handling.finish(notes);
        self.checks.rituals.finish(notes);
        self.checks.coordinates.finish(&mut notes.findings);
        self.checks.map_sides.finish(&mut notes.findings);
        notes.suspicions.finish(&mut notes.findings);
    }

    /// The findings so far. Some more may wait for a later line, or for [`Referee::finish`].
    pub fn findings(&self) -> &Findings {
        &self.notes.findings
    }

    /// All the findings of a game that has no more lines.
    pub fn into_findings(mut self) -> Findings {
        self.finish();
        self.notes.findings
    }
}

/// Passes the messages and the events of one line to the checks that they concern.
struct Judge<'a> {
    context: Context<'a>,
    checks: &'a mut Checks,
    is_off_duty: bool,
}

impl Judge<'_> {
    #[inline]
    fn tile(&mut self, world: &WorldState, tile: ToldTile) {
        let context = &mut self.context;
        context.notes.freshness.note(world, tile.position);
        self.checks.map_sides.tile(tile.position, context);
        self.checks.coordinates.tile(tile.position, context);
        self.checks.handling.tile(&tile, context);
        self.checks.stocks.tile(&tile, context);
        self.checks.rituals.tile(world, &tile, context);
        context.notes.last_tile = Some(tile);
    }

    #[inline]
    fn inventory(&mut self, world: &WorldState, inventory: ToldInventory) {
        let context = &mut self.context;
        self.checks.handling.inventory(&inventory, context);
        self.checks.stocks.inventory(world, &inventory, context);
        self.checks.outcomes.inventory(&inventory, context);
        context.notes.last_inventory = Some(inventory);
        if inventory.change == Change::Lost(Resource::Food) {
            self.game_went_on(world);
        }
    }

    /// Handles the messages that are too rare for speed to matter.
    fn rare_message(&mut self, world: &WorldState, message: &Message<'_>) {
        let context = &mut self.context;
        let checks = &mut *self.checks;
        checks.texts.message(message, context);
        checks.map_sides.message(message, context);
        checks.coordinates.message(world, message, context);
        checks
            .newcomers
            .message(message, &checks.coordinates, context);
        checks.hatching.message(world, message, context);
        checks.forks.message(world, message, context);
        checks.outcomes.message(message, context);
        checks.ritual_results.message(world, message, context);
        checks.rituals.message(world, message, context);
    }

    /// Moves the play clock on, and now and then settles what has waited long enough.
    #[inline]
    fn game_went_on(&mut self, world: &WorldState) {
        let notes = &mut *self.context.notes;
        notes.clock.advance(world.now().tick);
        if !notes.clock.take_review() {
            return;
        }
        self.checks.outcomes.review(world, notes);
        self.checks.coordinates.review(&mut notes.findings);
        self.checks.map_sides.review(&mut notes.findings);
        let played = notes.clock.played();
        notes.suspicions.review(played, &mut notes.findings);
    }
}

impl Observer for Judge<'_> {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        let context = &mut self.context;
        context.verb = message.verb();
        if let Some(verb) = context.verb {
            context.notes.findings.count_message(verb);
        }
        if self.is_off_duty {
            return;
        }
        if !matches!(context.verb, Some(Verb::Plv | Verb::Pie | Verb::Bct)) {
            self.checks
                .rituals
                .settle_rises(&mut context.notes.findings);
        }
        match *message {
            Message::Tile { position, stock } => {
                let tile = ToldTile::new(world, position, stock, context.line);
                self.tile(world, tile);
            }
            Message::Inventory {
                id,
                position,
                stock,
            } => {
                let Some(player) = world.player(id) else {
                    return;
                };
                let coordinates = &mut self.checks.coordinates;
                coordinates.inventory(world, player, position, context);
                let inventory = ToldInventory::new(player, position, stock, context.line);
                self.inventory(world, inventory);
            }
            Message::PlayerPosition {
                id,
                position,
                facing,
            } => {
                let checks = &mut *self.checks;
                checks.map_sides.entity(position);
                if let Some(newcomer) = checks.newcomers.take(id) {
                    newcomer.judge_first_move(
                        world,
                        position,
                        facing,
                        &mut checks.coordinates,
                        context,
                    );
                }
            }
            Message::Eject { .. } => {
                self.checks.last_eject = Some(ShortQuote::new(context.line, context.text));
                context.notes.disprove(Code::UntoldEject);
            }
            // These are judged by their events.
            Message::Take { .. } | Message::Drop { .. } | Message::Broadcast { .. } => {}
            _ => self.rare_message(world, message),
        }
    }

    #[inline(always)]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        if self.is_off_duty {
            return;
        }
        let context = &mut self.context;
        let checks = &mut *self.checks;
        checks.handling.event(world, event, context);
        checks.rituals.event(world, event, context);
        checks.outcomes.event(world, event, context);
        let actor = match event {
            Event::Moved { player, from } => {
                moves::judge(world, player, from, &mut checks.coordinates, context);
                player
            }
            Event::Took { player, .. } => {
                context.notes.disprove(Code::UntoldTake);
                checks.coordinates.handled(world, player, context);
                player
            }
            Event::Dropped { player, .. } => {
                context.notes.disprove(Code::UntoldDrop);
                checks.coordinates.handled(world, player, context);
                player
            }
            Event::Broadcast { player, text } => {
                texts::judge_free_text(text, context);
                player
            }
            Event::Ejected { pusher } => pusher,
            _ => return,
        };
        checks.forks.acted(actor.id, context);
        self.game_went_on(world);
    }

    #[inline]
    fn finding(&mut self, code: Code) {
        // The state notices some faults only on a later line than the one to show.
        match (code, &self.checks.last_eject) {
            (Code::MissingResult, _) => self.checks.rituals.result_is_missing(),
            (Code::EjectNamesVictim, Some(eject)) => {
                eject.report(code, &mut self.context.notes.findings);
            }
            // The event of the level that the state has worked out comes next, and leads to the
            // ritual.
            (Code::UntoldLevel, _) => {}
            _ => self.context.report(code),
        }
    }
}
