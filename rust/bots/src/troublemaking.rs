//! What a bot outside any squad does. It gives the viewer failures and deaths to explain.

use protocol::bot::Command;
use protocol::{Level, Position, Resource};
use simulation::Ritual;

use crate::bot::{Bot, Decision};

/// A troublemaker with nothing to do disconnects once in so many actions.
const ACTIONS_BEFORE_LEAVING: u32 = 700;

/// It calls out once in so many actions.
const ACTIONS_BETWEEN_CALLS: u32 = 40;

impl Bot<'_> {
    /// Heads for a rival's ritual, until it has spoiled one. Otherwise it wanders, calls out,
    /// ejects on rivals' eggs, and sooner or later leaves.
    pub fn make_trouble(&mut self) -> Decision {
        if !self.memory().has_spoiled_a_ritual
            && let Some(site) = self.nearest_rival_ritual()
        {
            if site == self.player.position {
                return Decision::Act(self.spoil_ritual());
            }
            return Decision::Act(self.walk_to(site));
        }

        if self.one_in(ACTIONS_BEFORE_LEAVING) {
            return Decision::Leave;
        }
        let action = if self.one_in(ACTIONS_BETWEEN_CALLS) {
            Command::Broadcast("anyone there?".into())
        } else if self.stands_on_rival_egg() {
            Command::Eject
        } else {
            self.wander()
        };
        Decision::Act(action)
    }

    /// Rituals from the first level are too common to be worth the walk.
    fn nearest_rival_ritual(&self) -> Option<Position> {
        let is_worth_spoiling = |ritual: &&Ritual| {
            let leader = self.game.player(ritual.starter);
            let is_rival = leader.is_some_and(|leader| leader.team != self.player.team);
            is_rival && ritual.level > Level::FIRST
        };
        let rituals = self.game.rituals().filter(is_worth_spoiling);
        let sites = rituals.map(|ritual| ritual.position);
        sites.min_by_key(|site| self.game.size().distance(self.player.position, *site))
    }

    /// Either steals the rarest stone, or pushes the players off the tile.
    fn spoil_ritual(&mut self) -> Command {
        self.memory().has_spoiled_a_ritual = true;
        let tile = self.game.tile(self.player.position);
        let rarest_stone = Resource::stones().filter(|stone| tile[*stone] > 0).last();
        match rarest_stone {
            Some(stone) if self.random.bool() => Command::Take(stone),
            _ => Command::Eject,
        }
    }

    fn stands_on_rival_egg(&self) -> bool {
        let mut eggs = self.game.eggs();
        eggs.any(|egg| egg.position == self.player.position && egg.team != self.player.team)
    }
}
