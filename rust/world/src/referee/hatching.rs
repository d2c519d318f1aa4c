//! Players who come out of eggs. Each `pnw` of a newborn should have an `ebo` beside it, for an egg
//! on its tile.

use protocol::{EggId, Level, Message, Position};

use super::MOST_SEARCHED;
use super::context::Context;
use super::quote::Quote;
use crate::{Code, WorldState};

/// How many lines may part a `pnw` from the message about its egg, which comes before or after it.
const PAIRING_LINES: u32 = 4;

/// With at least this many tiles for each egg, a player is unlikely to stand on one by chance.
const TILES_PER_SPARSE_EGG: usize = 10;

/// A line about something on a tile.
#[derive(Debug)]
struct Placed {
    position: Position,
    quote: Quote,
}

impl Placed {
    fn is_recent(&self, context: &Context<'_>) -> bool {
        context.is_within(PAIRING_LINES, self.quote.line)
    }
}

/// The latest `pnw`, `ebo` and `edi`.
#[derive(Debug, Default)]
pub(super) struct Hatching {
    join: Option<Placed>,
    used_egg: Option<Placed>,
    dead_egg: Option<Placed>,
}

impl Hatching {
    /// Remembers a newborn's `pnw`, an `ebo` or an `edi`, and judges the pair that it may complete.
    pub fn message(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        context: &mut Context<'_>,
    ) {
        match *message {
            Message::PlayerJoined {
                position,
                level: Level::FIRST,
                ..
            } => {
                if seems_hatched(world, position, context) {
                    context.suspect(Code::UntoldHatching);
                }
                let quote = context.quote();
                self.join = Some(Placed { position, quote });
            }
            Message::EggUsed { egg } => {
                context.notes.disprove(Code::UntoldHatching);
                context.notes.disprove(Code::HatchingAsDeath);
                self.used_egg = place_of(world, egg, context);
            }
            Message::EggDied { egg } => self.dead_egg = place_of(world, egg, context),
            _ => return,
        }
        self.pair(context);
    }

    /// Compares the latest `pnw` with the message about an egg beside it.
    fn pair(&mut self, context: &mut Context<'_>) {
        let Some(join) = self.join.as_ref().filter(|join| join.is_recent(context)) else {
            return;
        };
        if let Some(egg) = self.used_egg.take_if(|egg| egg.is_recent(context)) {
            if egg.position == join.position {
                context.notes.disprove(Code::HatchingElsewhere);
            } else {
                context.notes.suspect(Code::HatchingElsewhere, &egg.quote);
            }
            self.join = None;
            return;
        }
        let is_its_egg = |egg: &mut Placed| egg.position == join.position && egg.is_recent(context);
        if let Some(egg) = self.dead_egg.take_if(is_its_egg) {
            // The hatching is told, though with the wrong message.
            context.notes.disprove(Code::UntoldHatching);
            context.notes.suspect(Code::HatchingAsDeath, &egg.quote);
            self.join = None;
        }
    }
}

fn place_of(world: &WorldState, egg: EggId, context: &Context<'_>) -> Option<Placed> {
    Some(Placed {
        position: world.egg(egg)?.position,
        quote: context.quote(),
    })
}

/// Whether a player announced on this tile has just come out of an egg there.
fn seems_hatched(world: &WorldState, position: Position, context: &Context<'_>) -> bool {
    let egg_count = world.eggs().len();
    if !context.notes.is_possible(Code::UntoldHatching) || egg_count > MOST_SEARCHED {
        return false;
    }
    let mut eggs_here = world.eggs().filter(|egg| egg.position == position);
    if context.notes.clock.has_started() {
        return eggs_here.next().is_some();
    }
    // This may be the list sent to a late joiner, in which a player stands on an egg that it laid,
    // or on any by chance.
    let area = world.size().map_or(0, |size| size.area());
    let eggs_are_sparse = egg_count * TILES_PER_SPARSE_EGG <= area;
    eggs_are_sparse && eggs_here.any(|egg| egg.parent.is_none())
}
