//! Rituals, and the win that the last one brings.

use protocol::bot::{CommandName, Reply};
use protocol::{Level, PlayerId, Position, Resource};

use super::Game;
use crate::{News, Ritual, Time};

impl Game {
    /// Freezes every free player of the starter's level on its tile, whatever their teams.
    ///
    /// Returns false if the tile lacks anything. Nothing happens then, and observers are not told.
    pub(super) fn start_ritual(&mut self, starter: PlayerId) -> bool {
        let position = self.players[&starter].position;
        let level = self.players[&starter].level;
        let mut players = Vec::new();
        for player in self.players() {
            if player.position == position && player.level == level && !player.is_frozen {
                players.push(player.id);
            }
        }
        if !self.meets_requirements(position, level, players.len()) {
            return false;
        }

        let length = Time::ticks(self.rules().ticks_of(CommandName::Incantation));
        for &id in &players {
            let player = self.player_mut(id);
            player.is_frozen = true;
            player.is_ritual_starter = id == starter;
            // An order that is under way goes on afterwards from where it was.
            if let Some(running) = &mut player.running {
                running.ends_at = running.ends_at + length;
            }
            self.tell(id, Reply::ElevationUnderway);
        }
        self.news.push(News::RitualStarted {
            position,
            level,
            players: players.clone(),
        });
        self.rituals.push_back(Ritual {
            position,
            level,
            starter,
            players,
            ends_at: self.now + length,
        });
        true
    }

    pub(super) fn end_due_rituals(&mut self) {
        while self.winner.is_none()
            && let Some(ritual) = self
                .rituals
                .pop_front_if(|ritual| ritual.ends_at <= self.now)
        {
            self.end_ritual(ritual);
        }
    }

    fn end_ritual(&mut self, mut ritual: Ritual) {
        // Some may have died, and others been pushed off the tile.
        ritual.players.retain(|id| self.players.contains_key(id));
        let mut present = ritual.players.clone();
        present.retain(|id| self.players[id].position == ritual.position);

        let success = self.meets_requirements(ritual.position, ritual.level, present.len());
        let result = News::RitualEnded {
            position: ritual.position,
            level: ritual.level,
            success,
            present: present.len(),
            stones: *self.tile(ritual.position),
        };
        // The reference server tells the new levels, then the result, then the tile.
        if success && let Some(new_level) = ritual.level.next() {
            self.raise(&present, new_level);
            self.news.push(result);
            self.use_up_stones(&ritual);
            self.look_for_winner();
        } else {
            self.news.push(result);
        }

        self.release_players(&ritual);
    }

    /// Tells each of a ritual's living players how it went, and lets it go on with its orders.
    fn release_players(&mut self, ritual: &Ritual) {
        // All are let go before any acts, or the first could begin a ritual without the others.
        for &id in &ritual.players {
            let player = self.player_mut(id);
            player.is_frozen = false;
            player.is_ritual_starter = false;
            let reply = if player.level > ritual.level {
                Reply::CurrentLevel(player.level)
            } else {
                Reply::Ko
            };
            if id == ritual.starter {
                self.answer(id, reply);
            } else {
                self.tell(id, reply);
            }
        }
        if self.winner.is_none() {
            for &id in &ritual.players {
                self.start_next_order(id);
            }
        }
    }

    fn meets_requirements(&self, position: Position, level: Level, players: usize) -> bool {
        let Some(required) = self.rules().requirements(level) else {
            return false;
        };
        players >= required.players && self.tile(position).covers(&required.stones)
    }

    fn raise(&mut self, players: &[PlayerId], level: Level) {
        for &id in players {
            self.player_mut(id).level = level;
            let tally = &mut self.tallies[self.players[&id].team];
            tally.highest_level = tally.highest_level.max(Some(level));
            self.news.push(News::Leveled { id, level });
        }
    }

    fn use_up_stones(&mut self, ritual: &Ritual) {
        let Some(required) = self.rules().requirements(ritual.level) else {
            return;
        };
        for stone in Resource::stones() {
            self.ground
                .remove(ritual.position, stone, required.stones[stone]);
        }
        self.news.push(self.tile_news(ritual.position));
    }

    fn look_for_winner(&mut self) {
        if self.setup.is_endless {
            return;
        }
        let mut at_last_level = vec![0; self.teams().len()];
        for player in self.players() {
            if player.level == Level::LAST {
                at_last_level[player.team] += 1;
            }
        }
        self.winner = at_last_level
            .iter()
            .position(|count| *count >= self.rules().winning_players);
        if let Some(team) = self.winner {
            self.news.push(News::Won { team });
        }
    }
}
