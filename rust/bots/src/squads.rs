//! Squads: the bots of one team that climb the levels together.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use protocol::PlayerId;
use simulation::rules::WINNING_PLAYERS;
use simulation::{Game, Joined};

/// A squad is as large as a win needs.
pub(crate) const SQUAD_SIZE: usize = WINNING_PLAYERS;

const TICKS_BETWEEN_REGROUPS: u32 = 900;
const FIRST_FORK_TICKS: Range<u32> = 150..700;
const TICKS_BETWEEN_FORKS: Range<u32> = 700..1500;

/// A squad that is short of members cannot win, so it lays eggs much sooner.
const TICKS_BETWEEN_URGENT_FORKS: u32 = 60;

#[derive(Debug, Default)]
pub(crate) struct Squads {
    squads: Vec<Squad>,
    /// The place in `squads` of each member's squad.
    squad_of: BTreeMap<PlayerId, usize>,
    next_regroup_tick: u32,
}

#[derive(Debug)]
struct Squad {
    team: usize,
    /// The first lays the squad's eggs.
    members: Vec<PlayerId>,
    next_fork_tick: u32,
}

impl Squads {
    /// Returns whether a bot belongs to any squad. One that does not is a troublemaker.
    pub fn has(&self, id: PlayerId) -> bool {
        self.squad_of.contains_key(&id)
    }

    /// Returns the members of a bot's squad, itself among them.
    pub fn squad_mates(&self, id: PlayerId) -> &[PlayerId] {
        match self.squad_of.get(&id) {
            Some(&place) => &self.squads[place].members,
            None => &[],
        }
    }

    /// Puts a new bot in a squad of its team that has room.
    ///
    /// If there is none, a starting player founds a squad, and any other stays outside.
    pub fn add(&mut self, joined: Joined, team: usize, random: &mut fastrand::Rng) {
        let has_room = |squad: &Squad| squad.team == team && squad.members.len() < SQUAD_SIZE;
        let place = match self.squads.iter().position(has_room) {
            Some(place) => place,
            None if joined.parent.is_some() => return,
            None => {
                self.squads.push(Squad {
                    team,
                    members: Vec::new(),
                    next_fork_tick: random.u32(FIRST_FORK_TICKS),
                });
                self.squads.len() - 1
            }
        };
        self.squads[place].members.push(joined.id);
        self.squad_of.insert(joined.id, place);
    }

    /// Takes a bot out of its squad, if it has one, which leaves room for the team's next newcomer.
    pub fn remove(&mut self, id: PlayerId) {
        if let Some(place) = self.squad_of.remove(&id) {
            self.squads[place].members.retain(|member| *member != id);
        }
    }

    /// Returns whether this bot should lay an egg now. If so, the next one is planned.
    pub fn take_turn_to_fork(
        &mut self,
        id: PlayerId,
        now: u32,
        random: &mut fastrand::Rng,
    ) -> bool {
        let Some(&place) = self.squad_of.get(&id) else {
            return false;
        };
        let squad = &mut self.squads[place];
        if squad.members.first() != Some(&id) || now < squad.next_fork_tick {
            return false;
        }
        let wait = if squad.members.len() < SQUAD_SIZE {
            TICKS_BETWEEN_URGENT_FORKS
        } else {
            random.u32(TICKS_BETWEEN_FORKS)
        };
        squad.next_fork_tick = now + wait;
        true
    }

    /// Now and then, sorts each team into its squads by level, so that stragglers find each other.
    pub fn regroup_if_due(&mut self, game: &Game) {
        if game.tick() < self.next_regroup_tick {
            return;
        }
        self.next_regroup_tick = game.tick() + TICKS_BETWEEN_REGROUPS;
        for team in 0..game.teams().len() {
            self.regroup_team(game, team);
        }
    }

    fn regroup_team(&mut self, game: &Game, team: usize) {
        let mut members = Vec::new();
        for squad in &mut self.squads {
            if squad.team == team {
                members.append(&mut squad.members);
            }
        }
        members.sort_by_key(|id| Reverse(game.player(*id).map(|player| player.level)));

        let mut groups = members.chunks(SQUAD_SIZE);
        for (place, squad) in self.squads.iter_mut().enumerate() {
            if squad.team == team
                && let Some(group) = groups.next()
            {
                squad.members = group.to_vec();
                for &id in group {
                    self.squad_of.insert(id, place);
                }
            }
        }
    }
}
