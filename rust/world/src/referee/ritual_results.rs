//! The R of `pie` against the levels told beside it.

use protocol::{Message, Position, RitualReport};

use super::context::Context;
use super::quote::Quote;
use crate::{Code, WorldState};

/// How many lines may part a `pie` from the `plv` of a player who rose, which comes before or after
/// it.
const PAIRING_LINES: u32 = 8;

/// A `pie`.
#[derive(Debug)]
struct ToldResult {
    position: Position,
    is_failure: bool,
    quote: Quote,
}

/// A `plv` that raised a player by one level.
#[derive(Clone, Copy, Debug)]
struct Rise {
    position: Position,
    line: u32,
}

/// The latest result and the latest rise.
#[derive(Debug, Default)]
pub(super) struct RitualResults {
    result: Option<ToldResult>,
    rise: Option<Rise>,
}

impl RitualResults {
    /// Pairs a `pie` with a nearby `plv` that raises a player on its tile. A failure beside a rise
    /// is a sign that the server has its results reversed.
    pub fn message(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        context: &mut Context<'_>,
    ) {
        if !context.notes.is_possible(Code::RitualResultReversed) {
            return;
        }
        match *message {
            Message::RitualEnded { position, report } => {
                let is_failure = match report {
                    RitualReport::Number(number) => number == 0,
                    RitualReport::Word { success } => !success,
                    RitualReport::Unreadable => return,
                };
                self.result = Some(ToldResult {
                    position,
                    is_failure,
                    quote: context.quote(),
                });
            }
            Message::PlayerLevel { id, level } => {
                if let Some(player) = world.player(id)
                    && let Some(position) = player.position
                    && player.level.and_then(|before| before.next()) == Some(level)
                {
                    let line = context.line;
                    self.rise = Some(Rise { position, line });
                }
            }
            _ => return,
        }
        self.pair(context);
    }

    fn pair(&mut self, context: &mut Context<'_>) {
        let Some(rise) = self.rise else {
            return;
        };
        let is_beside_rise = |result: &mut ToldResult| {
            result.position == rise.position
                && result.quote.line.abs_diff(rise.line) <= PAIRING_LINES
        };
        let Some(result) = self.result.take_if(is_beside_rise) else {
            return;
        };
        if result.is_failure {
            context
                .notes
                .suspect(Code::RitualResultReversed, &result.quote);
        } else {
            context.notes.disprove(Code::RitualResultReversed);
        }
    }
}
