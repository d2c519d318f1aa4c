//! What a ritual needed, what it had, and what broke it.

mod cause;
mod incidents;

use history::{History, RitualEnd, RitualRecord};
use world::rules::{Needs, SiburRule};
use world::{Outcome, Player, RitualId, Stock, When, WorldState};

pub use cause::{Cause, CauseKind};
use incidents::{Incidents, Shortfall};

/// What was on a ritual's tile at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence {
    /// How many of the ritual's own players stood there.
    pub players: u32,
    /// What lay there, if the server had told.
    pub stones: Option<Stock>,
}

/// All that the stream shows of one ritual.
#[derive(Clone, Debug, PartialEq)]
pub struct RitualStory {
    /// Its place, players, start and end.
    pub record: RitualRecord,
    /// What the rules ask for. They have no ritual from the last level.
    pub needs: Option<Needs>,
    /// What the whole game shows about the sibur of the ritual from level 2, which `needs` follows.
    pub sibur_rule: SiburRule,
    /// What was there when it began.
    pub at_start: Presence,
    /// What was there just before it ended, once it has.
    pub at_end: Option<Presence>,
    /// Why it failed, in order of time. It is empty for a failure that the stream does not explain.
    pub causes: Vec<Cause>,
}

impl RitualStory {
    /// Replays a ritual to learn its story.
    pub fn of(history: &History, ritual: RitualId) -> Option<Self> {
        let record = history.index().ritual(ritual)?.clone();
        let world = history.world_after(record.started.line);
        // A later ritual may be the one that shows the server's rule.
        let sibur_rule = history.world_after(history.world.end().line).sibur_rule();
        let mut story = Self {
            needs: sibur_rule.ritual_needs(record.level),
            sibur_rule,
            at_start: presence(&world, &record),
            at_end: None,
            causes: Vec::new(),
            record,
        };
        if let Some(end) = story.record.ended {
            story.replay_to_end(history, ritual, world, end)?;
        }
        Some(story)
    }

    /// Fills in `at_end` and `causes`, given the state at the ritual's start.
    ///
    /// Returns `None` if the index is ahead of the lines that can be read so far.
    fn replay_to_end(
        &mut self,
        history: &History,
        ritual: RitualId,
        mut world: WorldState,
        end: RitualEnd,
    ) -> Option<()> {
        let mut incidents = Incidents::new(ritual, &self.record, history.index().estimated);
        let mut lines = history.world.lines();
        for number in self.record.started.line + 1..end.at.line {
            let line = lines.get(number)?;
            world.apply(line.text, When::Tick(line.tick), &mut incidents);
        }
        let at_end = presence(&world, &self.record);
        self.at_end = Some(at_end);
        if end.outcome == Outcome::Succeeded {
            return Some(());
        }

        // An eject on the line before the end is credited only when the next line is seen.
        let last_line = lines.get(end.at.line)?;
        let mut world_after_end = world.clone();
        world_after_end.apply(last_line.text, When::Tick(last_line.tick), &mut incidents);

        let causes_under = |rule: SiburRule| match rule.ritual_needs(self.record.level) {
            Some(needs) => {
                let shortfall_at_start = Shortfall::of(needs, self.at_start);
                incidents.causes(&world, shortfall_at_start, Shortfall::of(needs, at_end))
            }
            None => Vec::new(),
        };
        // A sibur that may not be needed is blamed only when nothing else explains the failure.
        let mut causes = Vec::new();
        if self.sibur_rule == SiburRule::Unknown {
            causes = causes_under(SiburRule::NotNeeded);
        }
        if causes.is_empty() {
            causes = causes_under(self.sibur_rule);
        }
        self.causes = causes;
        Some(())
    }
}

/// Returns whether a player takes part in a ritual and stands on its tile.
fn is_present(player: &Player, record: &RitualRecord) -> bool {
    player.position == Some(record.position) && record.players.contains(&player.life)
}

fn presence(world: &WorldState, record: &RitualRecord) -> Presence {
    let present = world.players().filter(|player| is_present(player, record));
    Presence {
        players: present.count() as u32,
        stones: world.tile(record.position).copied(),
    }
}
