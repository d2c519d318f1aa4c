//! Players' levels: as `plv` tells them, or as rituals show them where a server withholds `plv`.

use protocol::{Level, PlayerId};

use super::WorldState;
use super::rituals::LevelChange;
use crate::{Code, Event, Observer, Ritual};

impl WorldState {
    /// Handles a `plv`.
    pub(super) fn set_level(&mut self, id: PlayerId, level: Level, observer: &mut impl Observer) {
        let Some(index) = self.find_player(id, observer) else {
            if let Some(unknown) = self.player_ids.unknown_mut(id) {
                unknown.level = Some(level);
            }
            return;
        };
        let player = &mut self.players[index];
        if player.tracking.gets_false_answers && Self::is_false_level(player, level) {
            observer.finding(Code::ContradictingAnswer);
            return;
        }
        let was_inferred = std::mem::take(&mut player.level_is_inferred);
        let awaited_rise = std::mem::take(&mut player.tracking.awaits_level);
        let Some(from) = player.level.replace(level) else {
            return;
        };
        if was_inferred && level <= from {
            // The rise has had its event already. This line confirms it or takes it back.
            let change = if level == from {
                LevelChange::Rose
            } else {
                LevelChange::Stayed
            };
            self.judge_ritual_by_level(index, change, observer);
            return;
        }
        if level == from {
            self.judge_ritual_by_level(index, LevelChange::Stayed, observer);
            return;
        }
        // Any other change is an operator's doing, and says nothing of a ritual.
        if from.next() == Some(level) {
            if awaited_rise || player.ritual.is_some() {
                self.dialect.tells_levels = true;
            }
            self.judge_ritual_by_level(index, LevelChange::Rose, observer);
        }
        self.note_new_level(index, from, observer);
    }

    fn note_new_level(&mut self, index: usize, from: Level, observer: &mut impl Observer) {
        let player = &mut self.players[index];
        let has_fallen = player.level < Some(from);
        player.tracking.level_before_fall = if has_fallen { Some(from) } else { None };
        self.note_change();
        let player = &self.players[index];
        observer.event(self, Event::Leveled { player, from });
    }

    /// Notes a ritual that is said to have succeeded, though no level has risen yet.
    pub(super) fn await_levels(&mut self, ritual: &Ritual, observer: &mut impl Observer) {
        // On a server that does tell levels, their absence means that the result was misread.
        if self.dialect.tells_levels {
            return;
        }
        for id in ritual.players.iter() {
            let Some(index) = self.players.index_of(*id) else {
                continue;
            };
            let player = &mut self.players[index];
            // One who was ejected meanwhile does not rise with the others.
            let has_left = player.position != Some(ritual.position)
                && player.motion.tick > ritual.started.tick;
            if has_left || player.level != Some(ritual.level) {
                continue;
            }
            player.tracking.awaits_level = true;
            if self.dialect.withholds_levels {
                self.infer_level(index, observer);
            }
        }
    }

    /// Raises all who took part in a player's ritual. That player has played on, so no `plv` will
    /// come.
    #[cold]
    pub(super) fn infer_awaited_levels(&mut self, index: usize, observer: &mut impl Observer) {
        self.dialect.withholds_levels = true;
        let companions = self.players_of_last_ritual(self.players[index].id);
        for id in companions.iter() {
            if let Some(companion) = self.players.index_of(*id) {
                self.infer_level(companion, observer);
            }
        }
        self.infer_level(index, observer);
    }

    /// Raises all who await a level, at the end of the game, when no more `plv` will come.
    pub(super) fn infer_all_levels(&mut self, observer: &mut impl Observer) {
        for index in 0..self.players.len() {
            self.infer_level(index, observer);
        }
    }

    /// Takes back what was inferred from a ritual that has turned out to be a failure.
    pub(super) fn take_back_levels(&mut self, ritual: &Ritual) {
        for id in ritual.players.iter() {
            let Some(player) = self.players.get_mut(*id) else {
                continue;
            };
            player.tracking.awaits_level = false;
            if player.level_is_inferred && player.level == ritual.level.next() {
                player.level = Some(ritual.level);
            }
        }
    }

    /// Raises a player by one level, if it awaits that.
    fn infer_level(&mut self, index: usize, observer: &mut impl Observer) {
        let player = &mut self.players[index];
        let awaited_rise = std::mem::take(&mut player.tracking.awaits_level);
        if !awaited_rise || self.dialect.tells_levels {
            return;
        }
        let Some(from) = player.level else {
            return;
        };
        let Some(level) = from.next() else {
            return;
        };
        player.level = Some(level);
        player.level_is_inferred = true;
        observer.finding(Code::UntoldLevel);
        let player = &self.players[index];
        observer.event(self, Event::Leveled { player, from });
    }
}
