//! Players' levels: as `plv` tells them, or as rituals show them where a server withholds `plv`.

use protocol::{Level, PlayerId};

use super::WorldState;
use crate::{Code, Event, Observer, Ritual};

impl WorldState {
    /// Handles a `plv`.
    pub(super) fn set_level(&mut self, id: PlayerId, level: Level, observer: &mut impl Observer) {
        let Some(index) = self.named(id, observer) else {
            if let Some(stranger) = self.strangers.get_mut(id) {
                stranger.level = Some(level);
            }
            return;
        };
        let player = &mut self.players[index];
        if player.gets_false_answers && Self::is_false_level(player, level) {
            return observer.finding(Code::ContradictingAnswer);
        }
        let was_inferred = std::mem::take(&mut player.level_is_inferred);
        let awaited_rise = std::mem::take(&mut player.awaits_level);
        let before = player.level.replace(level);
        if before != Some(level) {
            self.revisions.roster = self.now.line;
        }
        let Some(from) = before else {
            return;
        };
        if was_inferred && level <= from {
            // The rise has been announced already. This confirms it or takes it back.
            return self.judge_ritual_by_level(index, level == from, observer);
        }
        let rose_by_one = from.next() == Some(level);
        if rose_by_one && (awaited_rise || player.ritual.is_some()) {
            self.habits.tells_levels = true;
        }
        // A leap of several levels is an operator's doing, and says nothing of a ritual.
        if level == from || rose_by_one {
            self.judge_ritual_by_level(index, rose_by_one, observer);
        }
        if level != from {
            self.players[index].level_before_fall = (level < from).then_some(from);
            self.note_change();
            let player = &self.players[index];
            observer.event(self, Event::Leveled { player, from });
        }
    }

    /// Notes a ritual that is said to have succeeded, though no level has risen yet.
    pub(super) fn await_levels(&mut self, ritual: &Ritual, observer: &mut impl Observer) {
        // On a server that does tell levels, their absence means that the result was misread.
        if self.habits.tells_levels {
            return;
        }
        for id in ritual.players.iter() {
            let Some((index, _, player)) = self.players.get_full_mut(id) else {
                continue;
            };
            // One who was ejected meanwhile does not rise with the others.
            let has_left = player.position != Some(ritual.position)
                && player.motion.tick > ritual.started.tick;
            if has_left || player.level != Some(ritual.level) {
                continue;
            }
            player.awaits_level = true;
            if self.habits.withholds_levels {
                self.infer_level(index, observer);
            }
        }
    }

    /// A player plays on after its ritual, so no `plv` will come for any who took part.
    #[cold]
    pub(super) fn infer_awaited_levels(&mut self, index: usize, observer: &mut impl Observer) {
        self.habits.withholds_levels = true;
        for id in self
            .companions_in_last_ritual(self.players[index].id)
            .iter()
        {
            if let Some(companion) = self.players.get_index_of(id) {
                self.infer_level(companion, observer);
            }
        }
        self.infer_level(index, observer);
    }

    /// The game is over, so no `plv` will come for anyone.
    pub(super) fn infer_all_levels(&mut self, observer: &mut impl Observer) {
        for index in 0..self.players.len() {
            self.infer_level(index, observer);
        }
    }

    /// Takes back what was inferred from a ritual that has turned out to be a failure.
    pub(super) fn take_back_levels(&mut self, ritual: &Ritual) {
        for id in ritual.players.iter() {
            let Some(player) = self.players.get_mut(id) else {
                continue;
            };
            player.awaits_level = false;
            if player.level_is_inferred && player.level == ritual.level.next() {
                player.level = Some(ritual.level);
                self.revisions.roster = self.now.line;
            }
        }
    }

    /// Raises a player by one level, if it awaits that.
    fn infer_level(&mut self, index: usize, observer: &mut impl Observer) {
        let player = &mut self.players[index];
        if !std::mem::take(&mut player.awaits_level) || self.habits.tells_levels {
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
        self.revisions.roster = self.now.line;
        observer.finding(Code::UntoldLevel);
        let player = &self.players[index];
        observer.event(self, Event::Leveled { player, from });
    }
}
