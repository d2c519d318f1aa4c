//! How the bots choose their actions. Squads of six climb the levels together; the bots they fork beyond
//! that are rascals, who spoil rivals' rituals and forget to eat.

use std::collections::BTreeMap;

use protocol::{Heading, Level, PlayerId, Position, Resource, Stock};
use world::rules::{WINNING_PLAYERS, nearest_first, ritual_needs};

use crate::game::{Action, Bot, Game};

const SQUAD: usize = WINNING_PLAYERS as usize;
const SEARCH_RADIUS: i32 = 6;
/// A bot stops to eat at the first count and goes on at the second.
const HUNGRY: u32 = 5;
const FED: u32 = 14;
const TICKS_BETWEEN_REGROUPS: u32 = 900;
const TICKS_BETWEEN_FORKS: std::ops::Range<u32> = 700..1500;

#[derive(Debug)]
pub(crate) struct Minds {
    rng: fastrand::Rng,
    minds: BTreeMap<PlayerId, Mind>,
    squads: Vec<Squad>,
    regroups_at: u32,
}

#[derive(Debug, Default)]
struct Mind {
    /// `None` for a rascal.
    squad: Option<usize>,
    eating: bool,
    target: Option<Position>,
    meeting: Option<Position>,
    has_spoiled: bool,
}

#[derive(Debug)]
struct Squad {
    team: usize,
    members: Vec<PlayerId>,
    forks_at: u32,
}

impl Default for Minds {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Minds {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: fastrand::Rng::with_seed(!seed),
            minds: BTreeMap::new(),
            squads: Vec::new(),
            regroups_at: 0,
        }
    }

    pub fn welcome(&mut self, id: PlayerId, team: usize, forked: bool) {
        let mut squad = self
            .squads
            .iter()
            .position(|squad| squad.team == team && squad.members.len() < SQUAD);
        if squad.is_none() && !forked {
            squad = Some(self.squads.len());
            self.squads.push(Squad {
                team,
                members: Vec::new(),
                forks_at: self.rng.u32(150..700),
            });
        }
        if let Some(squad) = squad {
            self.squads[squad].members.push(id);
        }
        self.minds.insert(
            id,
            Mind {
                squad,
                eating: true,
                ..Mind::default()
            },
        );
    }

    pub fn forget(&mut self, id: PlayerId) {
        if let Some(squad) = self.minds.remove(&id).and_then(|mind| mind.squad) {
            self.squads[squad].members.retain(|member| *member != id);
        }
    }

    pub fn target_of(&self, id: PlayerId) -> Option<Position> {
        self.minds.get(&id)?.target
    }

    pub fn decide(&mut self, game: &Game, bot: &Bot) -> Action {
        if game.tick() >= self.regroups_at {
            self.regroup(game);
        }
        let food = bot.inventory[Resource::Food];
        let mind = self.mind(bot.id);
        mind.eating = food < if mind.eating { FED } else { HUNGRY };
        let Some(squad) = mind.squad else {
            return self.make_mischief(game, bot);
        };
        if mind.eating {
            return self.fetch(game, bot, |resource| resource == Resource::Food);
        }
        let Squad {
            members, forks_at, ..
        } = &mut self.squads[squad];
        if members.first() == Some(&bot.id) && *forks_at <= game.tick() {
            *forks_at = game.tick()
                + if members.len() < SQUAD {
                    60
                } else {
                    self.rng.u32(TICKS_BETWEEN_FORKS)
                };
            return Action::Fork;
        }
        self.climb(game, bot, squad)
    }

    /// Deals each team's members into its squads again by level, so that those left behind find each other.
    fn regroup(&mut self, game: &Game) {
        self.regroups_at = game.tick() + TICKS_BETWEEN_REGROUPS;
        for team in 0..game.teams().len() {
            let mut members: Vec<_> = self
                .squads
                .iter()
                .filter(|it| it.team == team)
                .flat_map(|it| it.members.clone())
                .collect();
            members.sort_by_key(|id| std::cmp::Reverse(game.bot(*id).map(|bot| bot.level)));
            let mut hands = members.chunks(SQUAD);
            for (index, squad) in self
                .squads
                .iter_mut()
                .enumerate()
                .filter(|(_, squad)| squad.team == team)
            {
                squad.members = hands.next().unwrap_or_default().to_vec();
                squad
                    .members
                    .iter()
                    .for_each(|id| self.minds.entry(*id).or_default().squad = Some(index));
            }
        }
    }

    fn climb(&mut self, game: &Game, bot: &Bot, squad: usize) -> Action {
        let party = self.party(game, bot, squad);
        let Some(needs) = ritual_needs(bot.level).filter(|_| !party.is_empty()) else {
            self.mind(bot.id).meeting = None;
            return self.potter(game, bot);
        };
        let leader = party[0];
        let meeting = self.mind(leader.id).meeting;
        let on_site = meeting.map_or(Stock::default(), |site| *game.tile(site));
        let to_place = needs.stones.beyond(&on_site);
        let lacking = party.iter().fold(to_place, |lacking, member| {
            lacking.beyond(&member.inventory)
        });
        if lacking != Stock::default() {
            self.mind(leader.id).meeting = None;
            let to_find = party.iter().fold(needs.stones, |lacking, member| {
                lacking.beyond(&member.inventory)
            });
            return self.fetch(game, bot, |resource| to_find[resource] > 0);
        }
        let Some(site) = meeting else {
            if bot.id != leader.id || party.iter().any(|member| self.minds[&member.id].eating) {
                return self.potter(game, bot);
            }
            self.mind(bot.id).meeting = Some(bot.position);
            return Action::Broadcast(format!(
                "level {} at {} {}, come",
                bot.level, bot.position.x, bot.position.y
            ));
        };
        if bot.position != site {
            return self.walk(game, bot, site);
        }
        self.mind(bot.id).target = None;
        if let Some(stone) =
            Resource::stones().find(|&stone| to_place[stone] > 0 && bot.inventory[stone] > 0)
        {
            return Action::Set(stone);
        }
        // A passer-by of the same level would rise too, and leave its own partner with nobody.
        let peers_here = || {
            game.bots()
                .filter(|other| {
                    (other.position, other.level, other.frozen) == (site, bot.level, false)
                })
                .count()
        };
        let ready = bot.id == leader.id
            && to_place == Stock::default()
            && party.iter().all(|member| member.position == site)
            && (bot.level == Level::FIRST || peers_here() == party.len() || self.rng.u8(..40) == 0);
        match (bot.id == leader.id, ready) {
            (true, true) => {
                self.mind(bot.id).meeting = None;
                Action::Incant
            }
            (true, false) if self.rng.u8(..8) == 0 => Action::Broadcast("waiting, hurry".into()),
            _ => Action::Look,
        }
    }

    /// The squad mates that this bot does its next ritual with, leader first; empty while some lag behind.
    fn party<'a>(&self, game: &'a Game, bot: &Bot, squad: usize) -> Vec<&'a Bot> {
        let size = match bot.level.get() {
            1 => 1,
            2 | 3 => 2,
            _ => SQUAD,
        };
        let members = self.squads[squad]
            .members
            .iter()
            .filter_map(|id| game.bot(*id));
        let peers: Vec<_> = members
            .filter(|member| member.level == bot.level && !member.frozen)
            .collect();
        let party = peers
            .chunks_exact(size)
            .find(|party| party.iter().any(|member| member.id == bot.id));
        party.map_or_else(Vec::new, <[_]>::to_vec)
    }

    fn make_mischief(&mut self, game: &Game, bot: &Bot) -> Action {
        let is_rival = |id: &PlayerId| {
            game.bot(*id)
                .is_some_and(|other| other.team != bot.team && other.level > Level::FIRST)
        };
        let rivals = game
            .rituals()
            .filter(|ritual| ritual.players.first().is_some_and(is_rival));
        let nearest = rivals
            .map(|ritual| ritual.position)
            .min_by_key(|site| game.size().distance(bot.position, *site));
        match nearest.filter(|_| !self.minds[&bot.id].has_spoiled) {
            Some(site) if site == bot.position => {
                self.mind(bot.id).has_spoiled = true;
                let stone = Resource::stones()
                    .filter(|&stone| game.tile(site)[stone] > 0)
                    .last();
                stone
                    .filter(|_| self.rng.bool())
                    .map_or(Action::Eject, Action::Take)
            }
            Some(site) => self.walk(game, bot, site),
            None if self.rng.u16(..700) == 0 => Action::Disconnect,
            None if self.rng.u8(..40) == 0 => Action::Broadcast("anyone there?".into()),
            None if game
                .eggs()
                .any(|egg| egg.position == bot.position && egg.team != bot.team) =>
            {
                Action::Eject
            }
            None => self.wander(bot),
        }
    }

    /// Passes the time usefully: a little more food, and stones for later.
    fn potter(&mut self, game: &Game, bot: &Bot) -> Action {
        let room = |resource| {
            if resource == Resource::Food {
                FED + 6
            } else {
                1
            }
        };
        self.fetch(game, bot, |resource| {
            bot.inventory[resource] < room(resource)
        })
    }

    fn fetch(&mut self, game: &Game, bot: &Bot, wanted: impl Fn(Resource) -> bool) -> Action {
        // Stones under a ritual are spoken for.
        let reserved = |tile| game.rituals().any(|ritual| ritual.position == tile);
        let offer = |tile: Position| {
            let found = Resource::ALL
                .into_iter()
                .rev()
                .find(|&kind| wanted(kind) && game.tile(tile)[kind] > 0);
            found.filter(|&kind| kind == Resource::Food || !reserved(tile))
        };
        if let Some(resource) = offer(bot.position) {
            return Action::Take(resource);
        }
        let kept = self.minds[&bot.id]
            .target
            .filter(|target| offer(*target).is_some());
        let mut around = nearest_first(game.size(), bot.position, SEARCH_RADIUS);
        match kept.or_else(|| around.find(|tile| offer(*tile).is_some())) {
            Some(target) => self.walk(game, bot, target),
            None => self.wander(bot),
        }
    }

    fn walk(&mut self, game: &Game, bot: &Bot, target: Position) -> Action {
        self.mind(bot.id).target = Some(target);
        let (dx, dy) = game.size().way(bot.position, target);
        let gain = |heading: Heading| heading.step().0 * dx + heading.step().1 * dy;
        match [0, 1, 3]
            .into_iter()
            .find(|&quarters| gain(bot.heading.turned(quarters)) > 0)
        {
            Some(0) => Action::Forward,
            turn => Action::Turn {
                quarters_clockwise: turn.unwrap_or(1),
            },
        }
    }

    fn wander(&mut self, bot: &Bot) -> Action {
        self.mind(bot.id).target = None;
        match self.rng.u8(..8) {
            quarters @ (1 | 3) => Action::Turn {
                quarters_clockwise: quarters.into(),
            },
            0 => Action::Look,
            _ => Action::Forward,
        }
    }

    fn mind(&mut self, id: PlayerId) -> &mut Mind {
        self.minds.entry(id).or_default()
    }
}
