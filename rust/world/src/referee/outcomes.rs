//! Deaths and wins that are told too soon or never.

use protocol::{Level, Message, PlayerId, Resource, Verb};

use super::change::ToldInventory;
use super::context::{Context, Notes};
use super::quote::Quote;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, WINNING_PLAYERS};
use crate::{Code, Event, TeamId, WorldState};

/// A server that never tells a death shows it in any player, so a few are enough to watch.
const MOST_WATCHED: usize = 8;

/// A player with no food lives for one unit's time more. The rest allows for a pause and for a slow
/// server.
const STARVING_TICKS: f64 = 3.0 * FOOD_TICKS as f64;

/// A line after which something is due.
#[derive(Debug)]
struct Since {
    quote: Quote,
    /// The ticks of play at that line.
    played: f64,
}

impl Since {
    fn now(context: &Context<'_>) -> Self {
        Self {
            quote: context.quote(),
            played: context.notes.clock.played(),
        }
    }

    fn is_older_than(&self, ticks: f64, notes: &Notes) -> bool {
        notes.clock.played() - self.played > ticks
    }
}

/// A player whose latest inventory has no food.
#[derive(Debug)]
struct Starving {
    player: PlayerId,
    since: Since,
}

/// Waits for the `pdi` of starving players, and for the `seg` of a team that has won.
#[derive(Debug, Default)]
pub(super) struct Outcomes {
    starving: Vec<Starving>,
    /// The latest rise to the last level, until the teams have been counted.
    top_rise: Option<Since>,
}

impl Outcomes {
    /// Ends the watch on starving players at any `pdi`, since one shows that deaths are told.
    pub fn message(&mut self, message: &Message<'_>, context: &mut Context<'_>) {
        if matches!(message, Message::Death { .. }) {
            context.notes.disprove(Code::UntoldDeath);
            self.starving.clear();
        }
    }

    /// Starts to watch a player whose `pin` shows no food, and stops when one shows some.
    #[inline]
    pub fn inventory(&mut self, inventory: &ToldInventory, context: &Context<'_>) {
        let player = inventory.player;
        if inventory.stock[Resource::Food] > 0 {
            self.fed(player);
        } else if context.notes.is_possible(Code::UntoldDeath)
            && self.starving.len() < MOST_WATCHED
            && !self
                .starving
                .iter()
                .any(|starving| starving.player == player)
        {
            let since = Since::now(context);
            self.starving.push(Starving { player, since });
        }
    }

    /// Notes takes of food and rises to the last level, and reports a win that was not earned.
    #[inline(always)]
    pub fn event(&mut self, world: &WorldState, event: Event<'_>, context: &mut Context<'_>) {
        match event {
            Event::Took {
                player,
                resource: Resource::Food,
            } => self.fed(player.id),
            // A leap to the last level is an operator's doing, which need not end the game.
            Event::Leveled { player, from }
                if player.level == Some(Level::LAST)
                    && from.next() == player.level
                    && context.verb == Some(Verb::Plv) =>
            {
                self.top_rise = Some(Since::now(context));
            }
            Event::GameOver => {
                context.notes.disprove(Code::UntoldWin);
                if !world.winner().is_some_and(|team| has_won(world, team)) {
                    context.report(Code::EarlyWin);
                }
            }
            _ => {}
        }
    }

    /// Suspects an untold death or an untold win, once its `pdi` or its `seg` is overdue.
    pub fn review(&mut self, world: &WorldState, notes: &mut Notes) {
        // Players are watched in the order that they ran out of food.
        while let Some(first) = self.starving.first()
            && first.since.is_older_than(STARVING_TICKS, notes)
        {
            let starved = self.starving.remove(0);
            // Where `pin` holds something else, its food says nothing of the player's.
            if !notes.suspicions.is_suspected(Code::InventoryIsTile) {
                notes.suspect(Code::UntoldDeath, &starved.since.quote);
            }
        }

        let is_overdue = |rise: &mut Since| rise.is_older_than(f64::from(ACTION_TICKS), notes);
        if let Some(rise) = self.top_rise.take_if(is_overdue)
            && world.winner().is_none()
            && world.census().iter().any(is_winning)
        {
            notes.suspect(Code::UntoldWin, &rise.quote);
        }
    }

    #[inline]
    fn fed(&mut self, player: PlayerId) {
        // This runs for every inventory, and nearly always nobody is starving.
        if !self.starving.is_empty() {
            self.starving.retain(|starving| starving.player != player);
        }
    }
}

fn has_won(world: &WorldState, team: TeamId) -> bool {
    is_winning(&world.census()[usize::from(team.0)])
}

fn is_winning(players_by_level: &[u32; Level::COUNT]) -> bool {
    players_by_level[Level::LAST.index()] >= WINNING_PLAYERS
}
