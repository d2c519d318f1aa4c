//! What applying a line tells its caller.

use protocol::{Level, Message, Position, Quirks, Resource};

use crate::{Code, Egg, Outcome, Player, Ritual, RitualId, WorldState};

/// A point in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// How many lines of this game have been applied.
    pub line: u32,
    pub tick: f64,
}

/// When a line arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Tick(f64),
    /// A plain log has no clock: go by how long the actions in it must have taken.
    Estimated,
}

/// Something that happened in the game. The state already includes it.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Joined(&'a Player),
    /// The `pnw` of a player who had joined without one.
    Announced(&'a Player),
    /// The server has told which egg a player came from.
    ParentKnown(&'a Player),
    Moved {
        player: &'a Player,
        from: Position,
    },
    Took {
        player: &'a Player,
        resource: Resource,
    },
    Dropped {
        player: &'a Player,
        resource: Resource,
    },
    Ejected {
        pusher: &'a Player,
    },
    Broadcast {
        player: &'a Player,
        text: &'a [u8],
    },
    Forked(&'a Player),
    Leveled {
        player: &'a Player,
        from: Level,
    },
    Died(&'a Player),
    EggLaid(&'a Egg),
    EggHatched(&'a Egg),
    EggDied(&'a Egg),
    RitualStarted(&'a Ritual),
    RitualEnded {
        ritual: &'a Ritual,
        outcome: Outcome,
    },
    /// A later line has shown that an ended ritual went otherwise than it seemed.
    RitualRevised {
        ritual: RitualId,
        outcome: Outcome,
    },
    ServerText(&'a [u8]),
    GameOver,
}

/// Watches lines being applied. `()` ignores everything, and a pair passes everything to both.
pub trait Observer {
    /// Each understood message, with the state as it is before the message.
    #[inline]
    fn message(&mut self, _world: &WorldState, _message: &Message<'_>, _quirks: Quirks) {}

    #[inline]
    fn event(&mut self, _world: &WorldState, _event: Event<'_>) {}

    /// Something wrong with the line being applied.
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

    #[inline]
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
