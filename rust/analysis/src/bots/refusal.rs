//! Why the server refused to begin a ritual.

use history::{EntryKind, History, RefusalId};
use transcript::Refusal;
use world::rules::{Needs, SiburRule};
use world::{Level, Moment, Outcome, Position, Stock, WorldState};

use super::skew_ticks;
use crate::{Cause, CauseKind, Presence};

/// What happened on the tile within this many ticks may have come too late for the bot to notice.
const RECENT_TICKS: f64 = 50.0;
/// No more events than this are searched for those.
const MOST_SEARCHED_EVENTS: usize = 2000;

/// All that is known of one refused ritual.
#[derive(Clone, Debug, PartialEq)]
pub struct RefusalStory {
    /// Who asked, when, and at which level.
    pub refusal: Refusal,
    /// Where the bot stood, if its player is known.
    pub tile: Option<Position>,
    /// What the rules ask for. They have no ritual from the last level.
    pub needs: Option<Needs>,
    /// What the whole game shows about the sibur of the ritual from level 2, which `needs` follows.
    pub sibur_rule: SiburRule,
    /// What was on that tile. The players are those of the bot's level.
    pub present: Option<Presence>,
    /// Why it was refused. It is empty for a refusal that the observer's lines do not explain.
    pub causes: Vec<Cause>,
}

impl RefusalStory {
    /// Looks into a refusal.
    pub fn of(history: &History, id: RefusalId) -> Option<Self> {
        let index = history.index();
        let mut refusal = *index.refusal(id)?;
        let record = index.bot(refusal.bot)?;
        let tick = refusal.at.tick;
        // What the bot had just put down, or just become, may be told to the observer a little later.
        let skew = skew_ticks(record, index.time_scale.rate_at(tick));
        let world_just_after = history.world_at(tick + skew);
        // An operator may have changed its level, which the bot is not told.
        let mut players = world_just_after.players();
        if let Some(player) = players.find(|player| Some(player.life) == record.life()) {
            refusal.level = player.level.unwrap_or(refusal.level);
        }
        let viewpoint = record.viewpoint(tick, refusal.walk, index.size?, &index.compass);
        let sibur_rule = history.world_after(history.world.end().line).sibur_rule();
        let mut story = Self {
            refusal,
            tile: viewpoint.map(|viewpoint| viewpoint.position),
            needs: sibur_rule.ritual_needs(refusal.level),
            sibur_rule,
            present: None,
            causes: Vec::new(),
        };
        let Some(needs) = story.needs else {
            story.add_cause(CauseKind::AtLastLevel);
            return Some(story);
        };
        let Some(tile) = story.tile else {
            return Some(story);
        };

        let then = presence(&history.world_at(tick), tile, refusal.level);
        let just_after = presence(&world_just_after, tile, refusal.level);
        let at_best = most_of_both(then, just_after);
        // If neither is wanting, the second is reported: it has all that the first may have missed.
        for present in [at_best, then, just_after] {
            story.present = Some(present);
            story.explain(history, needs, present, tile);
            if !story.causes.is_empty() {
                break;
            }
        }
        Some(story)
    }

    fn explain(&mut self, history: &History, needs: Needs, present: Presence, tile: Position) {
        if present.players < needs.players {
            self.add_cause(CauseKind::LackedPlayers {
                needed: needs.players,
                present: present.players,
            });
        }
        let Some(stones) = present.stones else {
            return;
        };
        let mut lacking = needs.stones.beyond(&stones);
        // A sibur that may not be needed is blamed only when nothing else explains the refusal.
        if self.sibur_rule == SiburRule::Unknown
            && let Some(least) = SiburRule::NotNeeded.ritual_needs(self.refusal.level)
            && (!self.causes.is_empty() || !stones.covers(&least.stones))
        {
            lacking = least.stones.beyond(&stones);
        }
        if lacking != Stock::default() {
            self.add_cause(CauseKind::LackedStones(lacking));
            self.causes
                .extend(recent_loss(history, self.refusal.at, tile, &lacking));
        }
    }

    fn add_cause(&mut self, kind: CauseKind) {
        let at = self.refusal.at;
        self.causes.push(Cause { at, kind });
    }
}

fn presence(world: &WorldState, tile: Position, level: Level) -> Presence {
    let players = world.players_on(tile);
    let equals = players.filter(|player| player.level == Some(level));
    Presence {
        // The bot itself was there, whatever the observer had been told by then.
        players: equals.count().max(1) as u32,
        stones: world.tile(tile).copied(),
    }
}

fn most_of_both(one: Presence, other: Presence) -> Presence {
    let stones = [one.stones, other.stones].into_iter().flatten();
    Presence {
        players: one.players.max(other.players),
        stones: stones.reduce(Stock::most_of_each),
    }
}

/// Returns the latest thing that had just taken a lacking stone off the tile.
fn recent_loss(history: &History, at: Moment, tile: Position, lacking: &Stock) -> Option<Cause> {
    let index = history.index();
    let earlier = history.entries.between(0, at.line, MOST_SEARCHED_EVENTS);
    let recent = earlier
        .rev()
        .take_while(|entry| at.tick - entry.tick <= RECENT_TICKS);
    let mut on_tile = recent.filter(|entry| entry.position() == Some(tile));
    on_tile.find_map(|entry| {
        let kind = match entry.kind() {
            EntryKind::Took if lacking[entry.resource()?] > 0 => CauseKind::StoneTaken {
                by: entry.player()?.id,
                stone: entry.resource()?,
            },
            EntryKind::RitualEnded
                if index.ritual(entry.ritual()?)?.outcome() == Some(Outcome::Succeeded) =>
            {
                CauseKind::StonesUsedByAnother
            }
            _ => return None,
        };
        Some(Cause {
            at: entry.moment(),
            kind,
        })
    })
}
