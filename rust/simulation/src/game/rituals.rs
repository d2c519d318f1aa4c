//! Rituals, and the win that the last one brings.

use protocol::{Level, PlayerId, Position, Resource};

use super::Game;
use crate::rules::{RITUAL_TICKS, WINNING_PLAYERS, requirements};
use crate::{News, Ritual};

impl Game {
    /// Freezes every free player of the leader's level on its tile, whatever their teams.
    ///
    /// If the tile lacks anything, nothing happens and observers are not told.
    pub(super) fn start_ritual(&mut self, leader_id: PlayerId) {
        let position = self.players[&leader_id].position;
        let level = self.players[&leader_id].level;
        let mut players = vec![leader_id];
        for other in self.players() {
            let is_peer = other.position == position && other.level == level;
            if is_peer && !other.is_frozen && other.id != leader_id {
                players.push(other.id);
            }
        }
        if !self.meets_requirements(position, level, players.len()) {
            return;
        }

        for &id in &players {
            self.player_mut(id).is_frozen = true;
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
            end_tick: self.tick + RITUAL_TICKS,
        });
    }

    pub(super) fn end_due_rituals(&mut self) {
        while self.winner.is_none()
            && let Some(ritual) = self
                .rituals
                .pop_front_if(|ritual| ritual.end_tick <= self.tick)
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

        // All are let go before any acts, or the first could begin a ritual without the others.
        for &id in &ritual.players {
            self.player_mut(id).is_frozen = false;
        }
        for id in ritual.players {
            self.start_next_action(id);
        }
    }

    fn meets_requirements(&self, position: Position, level: Level, players: usize) -> bool {
        let Some(required) = requirements(level) else {
            return false;
        };
        players >= required.players && self.tile(position).covers(&required.stones)
    }

    fn raise(&mut self, players: &[PlayerId], level: Level) {
        for &id in players {
            self.player_mut(id).level = level;
            self.news.push(News::Leveled { id, level });
        }
    }

    fn use_up_stones(&mut self, ritual: &Ritual) {
        let Some(required) = requirements(ritual.level) else {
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
            .position(|count| *count >= WINNING_PLAYERS);
        if let Some(team) = self.winner {
            self.news.push(News::Won { team });
        }
    }
}
