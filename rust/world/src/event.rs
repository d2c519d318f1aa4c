//! What applying a line tells its caller.

use protocol::{Level, Message, Position, Quirks, Resource};

use crate::{Code, Egg, Outcome, Player, Ritual, RitualId, WorldState};

/// A point in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// How many lines of this game have been applied.
    pub line: u32,
    /// The game time since the first line. It never goes back, and many lines may share it.
    pub tick: f64,
}

/// When a line arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    /// It arrived at this tick.
    Tick(f64),
    /// Nobody knows, as in a plain log. The state goes by how long the actions must have taken.
    Estimated,
}

/// Something that has happened in the game. The state already includes it.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A player has appeared, with or without a `pnw`.
    Joined(&'a Player),
    /// A `pnw` has told the team of a player who had appeared without one.
    Announced(&'a Player),
    /// The server has told which egg a player came from.
    ParentKnown(&'a Player),
    /// A player is on another tile. A turn on the spot is not an event.
    Moved {
        /// The player, on its new tile.
        player: &'a Player,
        /// The tile that it has left.
        from: Position,
    },
    /// A player has picked something up.
    Took {
        /// The player. Its inventory changes only when the server tells it again.
        player: &'a Player,
        /// What it has picked up.
        resource: Resource,
    },
    /// A player has put something down.
    Dropped {
        /// The player. Its inventory changes only when the server tells it again.
        player: &'a Player,
        /// What it has put down.
        resource: Resource,
    },
    /// A player has pushed the others off its tile.
    Ejected {
        /// The player who pushed, even on a server whose `pex` names the victims.
        pusher: &'a Player,
    },
    /// A player has sent a message to all the others.
    Broadcast {
        /// The sender.
        player: &'a Player,
        /// The message, which may be any bytes.
        text: &'a [u8],
    },
    /// A player has started to lay an egg.
    Forked(&'a Player),
    /// A player's level has changed. A server's operator can lower one, too.
    Leveled {
        /// The player, at its new level.
        player: &'a Player,
        /// The level that it had.
        from: Level,
    },
    /// A player has starved or disconnected, and is no longer in the state.
    Died(&'a Player),
    /// An egg has appeared.
    EggLaid(&'a Egg),
    /// A player has come out of an egg, which is no longer in the state.
    EggHatched(&'a Egg),
    /// An egg has been destroyed, and is no longer in the state.
    EggDied(&'a Egg),
    /// A ritual has started.
    RitualStarted(&'a Ritual),
    /// A ritual has ended, or has been given up.
    RitualEnded {
        /// The ritual, which is no longer in the state.
        ritual: &'a Ritual,
        /// How it seems to have gone. [`Event::RitualRevised`] may correct this.
        outcome: Outcome,
    },
    /// A later line has shown that an ended ritual went otherwise than it seemed.
    RitualRevised {
        /// The ritual.
        ritual: RitualId,
        /// How it really went.
        outcome: Outcome,
    },
    /// The server has sent a text of its own, which may be any bytes.
    ServerText(&'a [u8]),
    /// A team has won. [`WorldState::winner`] says which.
    GameOver,
}

/// Watches lines being applied. `()` ignores everything, and a pair passes everything to both.
///
/// Observers that see every line mark [`event`](Self::event) as `#[inline(always)]`. Each place that
/// emits an event knows its kind, so the compiler then keeps only the code for that kind.
pub trait Observer {
    /// Receives each message that is understood, with the state as it is before that message.
    #[inline]
    fn message(&mut self, _world: &WorldState, _message: &Message<'_>, _quirks: Quirks) {}

    /// Receives each event, with the state as it is after that event.
    #[inline]
    fn event(&mut self, _world: &WorldState, _event: Event<'_>) {}

    /// Receives something that is wrong with the line being applied.
    #[inline]
    fn finding(&mut self, _code: Code) {}
}

impl Observer for () {}

impl<A: Observer, B: Observer> Observer for (&mut A, &mut B) {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, quirks: Quirks) {
        self.0.message(world, message, quirks);
        self.1.message(world, message, quirks);
    }

    #[inline(always)]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        self.0.event(world, event);
        self.1.event(world, event);
    }

    #[inline]
    fn finding(&mut self, code: Code) {
        self.0.finding(code);
        self.1.finding(code);
    }
}
