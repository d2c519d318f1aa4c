//! Finds who pushed, since some servers send `pex` for each victim in place of the pusher.
//!
//! A victim gives itself away by moving in a direction that it does not face, off a tile on which
//! someone faces that way. Its move may be told before its `pex` or after it. In the second case
//! the eject stays *open* while the next lines are about it, and is then *credited* to its pusher,
//! which is when its event is sent.

use protocol::{Heading, Message, PlayerId, Position};

use super::WorldState;
use super::ejects::{AssumedWalk, EJECT_LINES};
use crate::{Code, Gesture, Observer};

/// After this many ejects that showed nothing, `pex` is taken at its word without waiting.
const MOST_WAITS: u32 = 32;
/// No more victims than this are counted as those of one eject.
const MOST_VICTIMS: usize = 256;

/// Whom this server's `pex` has been seen to name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum EjectNaming {
    /// No eject has shown it yet.
    #[default]
    Unknown,
    /// The player who pushes, as the subject says.
    Pusher,
    /// Each player who is pushed.
    Victim,
}

/// An eject whose pusher the next lines will show.
#[derive(Clone, Debug, PartialEq)]
struct OpenEject {
    tile: Position,
    /// Those whom a `pex` has named so far.
    named: Vec<PlayerId>,
    /// The way in which one of them has left the tile.
    heading: Option<Heading>,
}

/// A player's step off the tile of the open eject.
#[derive(Clone, Copy)]
struct Departure {
    tile: Position,
    heading: Heading,
    /// Whether a `pex` of that eject has named the player.
    is_named: bool,
    /// Whether the player cannot have walked that way.
    was_pushed: bool,
}

/// The eject whose pusher is being worked out, and the latest whose pusher was found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pushers {
    open: Option<OpenEject>,
    /// How many ejects have come while it was unknown whom `pex` names.
    waits: u32,
    /// The victims of the latest credited eject whose own `pex` may still come.
    unnamed: Vec<PlayerId>,
    /// The line on which that eject was credited.
    credited_line: u32,
}

impl Pushers {
    /// Returns whether an eject is open.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.open.is_some()
    }
}

impl WorldState {
    /// Handles a `pex`.
    pub(super) fn eject(&mut self, id: PlayerId, observer: &mut impl Observer) {
        let Some(index) = self.find_player(id, observer) else {
            return;
        };
        self.note_change();
        let Some(tile) = self.players[index].position else {
            self.gesture(id, Gesture::Eject, observer);
            return;
        };
        if self.join_open_eject(id) {
            return;
        }
        self.close_eject(None, observer);
        if self.dialect.eject_naming != EjectNaming::Pusher
            && self.credit_earlier_push(id, observer)
        {
            return;
        }
        let should_wait = self.should_wait_for_moves(id, tile);
        self.note_eject(tile);
        if should_wait {
            self.pushers.open = Some(OpenEject {
                tile,
                named: vec![id],
                heading: None,
            });
        } else {
            self.gesture(id, Gesture::Eject, observer);
        }
    }

    /// Looks at the line after an open eject, before that line is applied. The eject is closed
    /// unless the line is still part of it.
    #[cold]
    pub(super) fn follow_open_eject(
        &mut self,
        next: Option<&Message<'_>>,
        observer: &mut impl Observer,
    ) {
        match next {
            Some(Message::Eject { id }) if self.fits_open_eject(*id) => {}
            // An eject also destroys the eggs on its tile.
            Some(Message::EggDied { .. }) => {}
            Some(&Message::PlayerPosition { id, position, .. }) => {
                self.follow_move(id, position, observer);
            }
            _ => self.close_eject(None, observer),
        }
    }

    /// Handles a `pex` that names someone whose push has been told already. Returns whether it did.
    fn credit_earlier_push(&mut self, id: PlayerId, observer: &mut impl Observer) -> bool {
        let is_recent = self.now.line - self.pushers.credited_line <= EJECT_LINES;
        let has_just_moved = self.recent_steps().any(|step| step.player == id);
        if is_recent && !has_just_moved && self.pushers.unnamed.contains(&id) {
            self.pushers.unnamed.retain(|other| *other != id);
            observer.finding(Code::EjectNamesVictim);
            return true;
        }
        let Some(own) = self.recent_steps().rfind(|step| step.player == id) else {
            return false;
        };
        // Everyone whom one eject pushes leaves the same tile in the same direction.
        let alike = |step: &AssumedWalk| step.from == own.from && step.heading == own.heading;
        let pushed: Vec<AssumedWalk> = self.recent_steps().filter(alike).collect();
        let is_proven = pushed
            .iter()
            .any(|step| self.compass().rules_out(step.facing, step.heading));
        if !is_proven && self.dialect.eject_naming != EjectNaming::Victim {
            return false;
        }
        let Some(pusher) = self.facing_player(own.from, own.heading, &[]) else {
            return false;
        };
        self.dialect.eject_naming = EjectNaming::Victim;
        observer.finding(Code::EjectNamesVictim);
        self.pushers.unnamed = pushed.iter().map(|step| step.player).collect();
        self.pushers.unnamed.retain(|other| *other != id);
        self.pushers.credited_line = self.now.line;
        self.note_eject(own.from);
        self.gesture(pusher, Gesture::Eject, observer);
        true
    }

    /// Returns whether only the next lines can show the pusher, who may be anyone on the tile.
    fn should_wait_for_moves(&mut self, id: PlayerId, tile: Position) -> bool {
        match self.dialect.eject_naming {
            EjectNaming::Pusher => return false,
            EjectNaming::Victim => {}
            EjectNaming::Unknown if self.pushers.waits == MOST_WAITS => return false,
            EjectNaming::Unknown => self.pushers.waits += 1,
        }
        self.players_on(tile).any(|other| other.id != id)
    }

    /// Returns whether a `pex` for this player may name one more victim of the open eject.
    fn fits_open_eject(&self, id: PlayerId) -> bool {
        let Some(open) = &self.pushers.open else {
            return false;
        };
        let Some(player) = self.player(id) else {
            return false;
        };
        player.position == Some(open.tile)
            && !open.named.contains(&id)
            && open.named.len() < MOST_VICTIMS
    }

    /// Adds one more named player to the open eject. Returns whether it belongs there.
    fn join_open_eject(&mut self, id: PlayerId) -> bool {
        let fits = self.fits_open_eject(id);
        if fits && let Some(open) = &mut self.pushers.open {
            open.named.push(id);
        }
        fits
    }

    /// Looks at a `ppo` that follows the open eject, and closes the eject unless more may follow.
    fn follow_move(&mut self, id: PlayerId, to: Position, observer: &mut impl Observer) {
        let Some(departure) = self.departure(id, to) else {
            self.close_eject(None, observer);
            return;
        };
        if !departure.is_named {
            // Someone other than the named player was pushed, so `pex` is right.
            if departure.was_pushed && self.dialect.eject_naming == EjectNaming::Unknown {
                self.dialect.eject_naming = EjectNaming::Pusher;
            }
            self.close_eject(None, observer);
            return;
        }
        let Departure { tile, heading, .. } = departure;
        if departure.was_pushed && self.facing_player(tile, heading, &[id]).is_some() {
            self.dialect.eject_naming = EjectNaming::Victim;
        }
        if self.dialect.eject_naming != EjectNaming::Victim {
            return;
        }
        observer.finding(Code::EjectNamesVictim);
        if let Some(open) = &mut self.pushers.open {
            open.heading = Some(heading);
        }
        let is_only_pusher_left = self.only_player_on(tile, &[id]).is_some();
        if is_only_pusher_left {
            self.close_eject(Some(id), observer);
        }
    }

    /// Credits the open eject, if there is one. `leaving` is a victim whose move is not yet
    /// applied.
    fn close_eject(&mut self, leaving: Option<PlayerId>, observer: &mut impl Observer) {
        let Some(open) = self.pushers.open.take() else {
            return;
        };
        if self.dialect.eject_naming != EjectNaming::Victim {
            for id in open.named {
                self.gesture(id, Gesture::Eject, observer);
            }
            return;
        }
        let pusher = match open.heading {
            // A server may name the pusher as well as its victims.
            Some(heading) => self
                .facing_player(open.tile, heading, &open.named)
                .or_else(|| self.facing_player(open.tile, heading, leaving.as_slice())),
            None => self.only_player_on(open.tile, &open.named),
        };
        if let Some(pusher) = pusher {
            self.gesture(pusher, Gesture::Eject, observer);
        }
    }

    /// Describes a move that is not yet applied, if it is one step off the open eject's tile.
    fn departure(&self, id: PlayerId, to: Position) -> Option<Departure> {
        let open = self.pushers.open.as_ref()?;
        let player = self.player(id)?;
        if player.position != Some(open.tile) {
            return None;
        }
        let heading = Heading::of_step(self.size()?.way(open.tile, to))?;
        let compass = self.compass();
        Some(Departure {
            tile: open.tile,
            heading,
            is_named: open.named.contains(&id),
            was_pushed: player
                .facing
                .is_some_and(|facing| compass.rules_out(facing, heading)),
        })
    }

    /// Returns a player on a tile who faces one way, other than those in `except`.
    fn facing_player(
        &self,
        tile: Position,
        heading: Heading,
        except: &[PlayerId],
    ) -> Option<PlayerId> {
        for player in self.players_on(tile) {
            let faces = player.facing.map(|facing| self.compass().heading(facing));
            if faces == Some(heading) && !except.contains(&player.id) {
                return Some(player.id);
            }
        }
        None
    }

    /// Returns the one player on a tile who is not in `except`, if there is just one.
    fn only_player_on(&self, tile: Position, except: &[PlayerId]) -> Option<PlayerId> {
        let mut others = self
            .players_on(tile)
            .filter(|player| !except.contains(&player.id));
        let first = others.next()?;
        if others.next().is_some() {
            return None;
        }
        Some(first.id)
    }
}
