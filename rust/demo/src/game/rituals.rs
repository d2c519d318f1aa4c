//! Rituals, and the win that the last one brings.

use protocol::{Level, PlayerId, Position, Stock};
use world::rules::{RITUAL_TICKS, WINNING_PLAYERS, ritual_needs};

use super::{Bot, Game, Ritual};
use crate::News;

impl Game {
    pub(super) fn start_ritual(&mut self, leader: PlayerId) {
        let Bot {
            position, level, ..
        } = self.bots[&leader];
        let peers = self
            .bots
            .values()
            .filter(|bot| (bot.position, bot.level, bot.frozen) == (position, level, false));
        let mut players: Vec<_> = peers.map(|bot| bot.id).collect();
        players.sort_by_key(|id| *id != leader);
        if !self.meets_needs(position, level, players.len()) {
            return;
        }
        for &id in &players {
            let bot = self.bot_mut(id);
            (bot.frozen, bot.doing) = (true, None);
        }
        self.news.push(News::RitualStarted {
            position,
            level,
            players: players.clone(),
        });
        self.rituals.push_back(Ritual {
            position,
            level,
            players,
            ends_at: self.tick + RITUAL_TICKS,
        });
    }

    pub(super) fn end_ritual(
        &mut self,
        &Ritual {
            position,
            level,
            ref players,
            ..
        }: &Ritual,
    ) {
        let mut present = Vec::new();
        for id in players {
            let Some(bot) = self.bots.get_mut(id) else {
                continue;
            };
            bot.frozen = false;
            present.extend((bot.position == position).then_some(*id));
        }
        let (success, stones) = (
            self.meets_needs(position, level, present.len()),
            *self.tile(position),
        );
        let ended = News::RitualEnded {
            position,
            level,
            success,
            present: present.len(),
            stones,
        };
        let Some((needs, next)) = ritual_needs(level).zip(level.next()).filter(|_| success) else {
            return self.news.push(ended);
        };
        for id in present {
            self.bot_mut(id).level = next;
            self.news.push(News::Leveled { id, level: next });
        }
        self.news.push(ended);
        self.tiles[self.config.size.index(position)] = stones.beyond(&needs.stones);
        self.on_ground = Stock(self.on_ground).beyond(&needs.stones).0;
        self.tell_tile(position, false);

        let at_top = |team| {
            self.bots()
                .filter(|bot| (bot.team, bot.level) == (team, Level::LAST))
                .count()
        };
        if next == Level::LAST && !self.config.endless {
            self.winner =
                (0..self.teams.len()).find(|&team| at_top(team) >= WINNING_PLAYERS as usize);
            self.news.extend(self.winner.map(|team| News::Won { team }));
        }
    }

    fn meets_needs(&self, position: Position, level: Level, players: usize) -> bool {
        ritual_needs(level).is_some_and(|needs| {
            players >= needs.players as usize && self.tile(position).covers(&needs.stones)
        })
    }
}
