//! Finds who pushed, since some servers send `pex` for each victim in place of the pusher.
//!
//! A victim gives itself away by moving in a direction that it does not face, off a tile on which
//! someone faces that way. Its move may be told before its `pex` or after it.

use protocol::{Heading, Message, PlayerId, Position};

use super::WorldState;
use super::ejects::{EJECT_LINES, Step};
use crate::{Code, Gesture, Observer, Player};

/// After this many ejects that showed nothing, `pex` is taken at its word without waiting.
const MOST_WAITS: u32 = 32;
/// No more victims than this are counted as those of one eject.
const MOST_VICTIMS: usize = 256;

/// Whom this server's `pex` has been seen to name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Naming {
    #[default]
    Unknown,
    Pusher,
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

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pushers {
    pub naming: Naming,
    open: Option<OpenEject>,
    waits: u32,
    /// The players of the latest eject whose own `pex` may still come, and that eject's line.
    unnamed: Vec<PlayerId>,
    credited_line: u32,
}

impl Pushers {
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.open.is_some()
    }
}

impl WorldState {
    /// Handles a `pex`.
    pub(super) fn eject(&mut self, id: PlayerId, observer: &mut impl Observer) {
        let Some(index) = self.named(id, observer) else {
            return;
        };
        self.note_change();
        let Some(tile) = self.players[index].position else {
            return self.gesture(id, Gesture::Eject, observer);
        };
        if self.join_open_eject(id) {
            return;
        }
        self.close_eject(None, observer);
        if self.pushers.naming != Naming::Pusher && self.credit_earlier_push(id, observer) {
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
        let alike = |step: &Step| step.from == own.from && step.heading == own.heading;
        let pushed: Vec<Step> = self.recent_steps().filter(alike).collect();
        let is_proven = pushed
            .iter()
            .any(|step| self.compass.rules_out(step.facing, step.heading));
        if !is_proven && self.pushers.naming != Naming::Victim {
            return false;
        }
        let Some(pusher) = self.facing_player(own.from, own.heading, &[]) else {
            return false;
        };
        self.pushers.naming = Naming::Victim;
        observer.finding(Code::EjectNamesVictim);
        self.pushers.unnamed = pushed.iter().map(|step| step.player).collect();
        self.pushers.unnamed.retain(|other| *other != id);
        self.pushers.credited_line = self.now.line;
        self.note_eject(own.from);
        self.gesture(pusher, Gesture::Eject, observer);
        true
    }

    /// While others stand on the named player's tile, any of them may be the pusher.
    fn should_wait_for_moves(&mut self, id: PlayerId, tile: Position) -> bool {
        match self.pushers.naming {
            Naming::Pusher => return false,
            Naming::Victim => {}
            Naming::Unknown if self.pushers.waits == MOST_WAITS => return false,
            Naming::Unknown => self.pushers.waits += 1,
        }
        self.players_on(tile).any(|other| other.id != id)
    }

    fn fits_open_eject(&self, id: PlayerId) -> bool {
        let (Some(open), Some(player)) = (&self.pushers.open, self.player(id)) else {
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

    fn follow_move(&mut self, id: PlayerId, to: Position, observer: &mut impl Observer) {
        let (Some(open), Some(player)) = (&self.pushers.open, self.player(id)) else {
            return self.close_eject(None, observer);
        };
        let tile = open.tile;
        let Some(heading) = self.heading_off(player, tile, to) else {
            return self.close_eject(None, observer);
        };
        let was_pushed = player
            .facing
            .is_some_and(|facing| self.compass.rules_out(facing, heading));
        if !open.named.contains(&id) {
            if was_pushed && self.pushers.naming == Naming::Unknown {
                self.pushers.naming = Naming::Pusher;
            }
            return self.close_eject(None, observer);
        }
        if was_pushed && self.facing_player(tile, heading, &[id]).is_some() {
            self.pushers.naming = Naming::Victim;
        }
        if self.pushers.naming != Naming::Victim {
            return;
        }
        observer.finding(Code::EjectNamesVictim);
        if let Some(open) = &mut self.pushers.open {
            open.heading = Some(heading);
        }
        let others_on_tile = self.players_on(tile).filter(|other| other.id != id);
        if others_on_tile.count() == 1 {
            self.close_eject(Some(id), observer);
        }
    }

    /// Credits the open eject, if there is one. `leaving` is a victim whose move is not yet applied.
    fn close_eject(&mut self, leaving: Option<PlayerId>, observer: &mut impl Observer) {
        let Some(open) = self.pushers.open.take() else {
            return;
        };
        if self.pushers.naming != Naming::Victim {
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

    /// Returns the direction of a move, if it is one step off `tile`.
    fn heading_off(&self, player: &Player, tile: Position, to: Position) -> Option<Heading> {
        if player.position != Some(tile) {
            return None;
        }
        Heading::of_step(self.size()?.way(tile, to))
    }

    /// Returns a player on a tile who faces one way, other than those in `except`.
    fn facing_player(
        &self,
        tile: Position,
        heading: Heading,
        except: &[PlayerId],
    ) -> Option<PlayerId> {
        for player in self.players_on(tile) {
            let faces = player.facing.map(|facing| self.compass.heading(facing));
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
        others.next().is_none().then_some(first.id)
    }
}
