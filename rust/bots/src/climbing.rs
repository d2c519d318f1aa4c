//! How a squad's bots reach the next level: gather the stones, meet, set them down, and begin.

use protocol::bot::Command;
use protocol::{Level, Position, Resource, Stock};
use simulation::Player;

use crate::bot::{Bot, FED_FOOD};
use crate::squads::SQUAD_SIZE;

/// A bot with nothing to do gathers food up to this, and one of each stone.
const SPARE_FOOD: u32 = FED_FOOD + 6;

/// A leader who waits for a passer-by to leave loses patience once in so many actions.
const ACTIONS_OF_PATIENCE: u32 = 40;

/// A waiting leader calls its partners again once in so many actions.
const ACTIONS_BETWEEN_CALLS: u32 = 8;

impl<'a> Bot<'a> {
    /// Returns the next step towards a ritual: fetching stones, calling a meeting, walking to it or
    /// attending it. A bot with no partners, or at the last level, gathers spares.
    pub fn work_towards_next_level(&mut self) -> Command {
        let partners = self.partners();
        let required = self.game.rules().requirements(self.player.level);
        let (Some(leader), Some(required)) = (partners.first(), required) else {
            self.memory().meeting_place = None;
            return self.gather_spares();
        };

        let meeting_place = self.memory_of(leader.id).meeting_place;
        let already_down = meeting_place.map(|place| *self.game.tile(place));
        let to_set_down = required.stones.beyond(&already_down.unwrap_or_default());
        if not_held_by(&partners, to_set_down) != Stock::default() {
            // The meeting is off, so the stones that lie there no longer count.
            self.memory_of(leader.id).meeting_place = None;
            let to_find = not_held_by(&partners, required.stones);
            return self.fetch(|resource| to_find[resource] > 0);
        }

        match meeting_place {
            None => self.call_meeting(&partners),
            Some(place) if place != self.player.position => self.walk_to(place),
            Some(_) => self.attend_meeting(&partners, to_set_down),
        }
    }

    /// Returns those with whom this bot does its next ritual, itself included and the leader first.
    /// There are none while too few of its squad are at its level.
    fn partners(&self) -> Vec<&'a Player> {
        let level = self.player.level;
        // From level 4 a ritual needs four of the six, and the other two could never follow.
        let group_size = match level.get() {
            1 => 1,
            2 | 3 => 2,
            _ => SQUAD_SIZE,
        };

        let mut peers = Vec::new();
        for &id in self.squads.squad_mates(self.player.id) {
            if let Some(mate) = self.game.player(id)
                && mate.level == level
                && !mate.is_frozen
            {
                peers.push(mate);
            }
        }
        for group in peers.chunks_exact(group_size) {
            if group.iter().any(|peer| peer.id == self.player.id) {
                return group.to_vec();
            }
        }
        Vec::new()
    }

    /// The leader calls the others to its own tile, once none of them is busy eating.
    fn call_meeting(&mut self, partners: &[&Player]) -> Command {
        let is_anyone_eating = partners
            .iter()
            .any(|partner| self.memory_of(partner.id).is_eating);
        if !self.leads(partners) || is_anyone_eating {
            return self.gather_spares();
        }
        let Position { x, y } = self.player.position;
        self.memory().meeting_place = Some(self.player.position);
        Command::Broadcast(format!("level {} at {x} {y}, come", self.player.level).into())
    }

    /// At the meeting place, each sets down what it can, and the leader begins when all is ready.
    fn attend_meeting(&mut self, partners: &[&Player], to_set_down: Stock) -> Command {
        self.memory().target = None;
        for stone in Resource::stones() {
            if to_set_down[stone] > 0 && self.player.inventory[stone] > 0 {
                return Command::Set(stone);
            }
        }
        if !self.leads(partners) {
            return Command::Look;
        }

        let here = self.player.position;
        let are_all_here = partners.iter().all(|partner| partner.position == here);
        if are_all_here && to_set_down == Stock::default() && self.dares_to_begin(partners) {
            self.memory().meeting_place = None;
            return Command::Incantation;
        }
        if self.one_in(ACTIONS_BETWEEN_CALLS) {
            return Command::Broadcast("waiting, hurry".into());
        }
        Command::Look
    }

    /// A passer-by of the same level would rise too, and leave its own partner with nobody.
    fn dares_to_begin(&mut self, partners: &[&Player]) -> bool {
        let me = self.player;
        if me.level == Level::FIRST {
            return true;
        }
        let would_rise = |other: &&Player| {
            other.position == me.position && other.level == me.level && !other.is_frozen
        };
        let has_passer_by = self.game.players().filter(would_rise).count() > partners.len();
        !has_passer_by || self.one_in(ACTIONS_OF_PATIENCE)
    }

    fn leads(&self, partners: &[&Player]) -> bool {
        partners
            .first()
            .is_some_and(|leader| leader.id == self.player.id)
    }

    fn gather_spares(&mut self) -> Command {
        let inventory = self.player.inventory;
        self.fetch(|resource| match resource {
            Resource::Food => inventory[resource] < SPARE_FOOD,
            _ => inventory[resource] == 0,
        })
    }
}

/// Returns what is left of some stones once all that the players hold is counted.
fn not_held_by(players: &[&Player], stones: Stock) -> Stock {
    let mut missing = stones;
    for player in players {
        missing = missing.beyond(&player.inventory);
    }
    missing
}
