//! What a ritual needed, what it had, and what broke it.

use history::{History, RitualRecord};
use world::rules::{ACTION_TICKS, Needs, SiburRule};
use world::{
    DeathCause, Event, Life, Moment, Observer, Outcome, Player, PlayerId, Position, Resource,
    RitualId, Stock, When, WorldState,
};

use crate::words::{list_stock, one};

/// What was on the tile at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence {
    pub players: u32,
    /// `None` where the server had not told the tile.
    pub stones: Option<Stock>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub at: Moment,
    pub kind: CauseKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CauseKind {
    StoneTaken {
        by: PlayerId,
        stone: Resource,
    },
    StonesUsedByAnother,
    NeverHadStones(Stock),
    NeverHadPlayers,
    Ejected {
        player: PlayerId,
        by: Option<PlayerId>,
    },
    Left(PlayerId),
    Died(PlayerId, DeathCause),
}

impl std::fmt::Display for CauseKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::StoneTaken { by, stone } => write!(f, "{by} took {}", one(*stone)),
            Self::StonesUsedByAnother => write!(f, "Another ritual used the stones"),
            Self::NeverHadStones(lacking) => write!(f, "It began short of {}", list_stock(lacking)),
            Self::NeverHadPlayers => write!(f, "It began with too few players"),
            Self::Ejected {
                player,
                by: Some(by),
            } => write!(f, "{player} was ejected by {by}"),
            Self::Ejected { player, by: None } => write!(f, "{player} was ejected"),
            Self::Left(player) => write!(f, "{player} left the tile"),
            Self::Died(player, cause) => write!(f, "{player} {cause}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RitualStory {
    pub record: RitualRecord,
    /// `None` for a ritual from the last level, which the rules do not have.
    pub needs: Option<Needs>,
    /// What the whole game shows about the sibur of the ritual from level 2, which `needs` follows.
    pub sibur_rule: SiburRule,
    pub at_start: Presence,
    /// `None` until it has ended.
    pub at_end: Option<Presence>,
    /// In order of time. Empty for a failure that the stream does not explain.
    pub causes: Vec<Cause>,
}

impl RitualStory {
    pub fn of(history: &History, ritual: RitualId) -> Option<Self> {
        let index = history.index();
        let (record, estimated) = (index.ritual(ritual)?.clone(), index.estimated);
        let mut world = history.world_after(record.started.line);
        // A later ritual may be the one that shows the server's rule.
        let sibur_rule = history.world_after(history.world.end().line).sibur_rule();
        let needs = sibur_rule.ritual_needs(record.level);
        let at_start = presence(&world, &record);
        let mut story = Self {
            record,
            needs,
            sibur_rule,
            at_start,
            at_end: None,
            causes: Vec::new(),
        };
        let Some(history::RitualEnd { at: ended, outcome }) = story.record.ended else {
            return Some(story);
        };

        let mut witness = Witness {
            ritual,
            record: &story.record,
            estimated,
            seen: Vec::new(),
            ejects: Vec::new(),
        };
        let mut lines = history.world.lines();
        for number in story.record.started.line + 1..ended.line {
            let line = lines.get(number)?;
            world.apply(line.text, When::Tick(line.tick), &mut witness);
        }
        let at_end = presence(&world, &story.record);
        if outcome != Outcome::Succeeded {
            // An eject on the line before the end is credited only when the next line is seen.
            let last_line = lines.get(ended.line)?;
            world
                .clone()
                .apply(last_line.text, When::Tick(last_line.tick), &mut witness);
            let causes_under = |rule: SiburRule| match rule.ritual_needs(story.record.level) {
                Some(needs) => witness.causes(&world, needs, at_start, at_end),
                None => Vec::new(),
            };
            // A sibur that may not be needed is blamed only when nothing else explains the failure.
            let mut causes = Vec::new();
            if sibur_rule == SiburRule::Unknown {
                causes = causes_under(SiburRule::NotNeeded);
            }
            if causes.is_empty() {
                causes = causes_under(sibur_rule);
            }
            story.causes = causes;
        }
        story.at_end = Some(at_end);
        Some(story)
    }
}

fn is_present(player: &Player, record: &RitualRecord) -> bool {
    player.position == Some(record.position) && record.players.contains(&player.life)
}

fn presence(world: &WorldState, record: &RitualRecord) -> Presence {
    let players = world
        .players()
        .filter(|player| is_present(player, record))
        .count() as u32;
    Presence {
        players,
        stones: world.tile(record.position).copied(),
    }
}

/// Notes everything that could have harmed a ritual. Which of it did is known only at the end.
struct Witness<'a> {
    ritual: RitualId,
    record: &'a RitualRecord,
    estimated: bool,
    seen: Vec<(Option<Life>, Cause)>,
    /// Each `pex` near the ritual, with its pusher and where that player stood.
    ejects: Vec<(Moment, PlayerId, Option<Position>)>,
}

impl Observer for Witness<'_> {
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        let at = world.now();
        let site = self.record.position;
        if self.record.ended.is_some_and(|end| at.line >= end.at.line) {
            return;
        }
        let takes_part = |player: &Player| self.record.players.contains(&player.life);
        let (life, kind) = match event {
            Event::Took { player, resource } if player.position == Some(site) => (
                None,
                CauseKind::StoneTaken {
                    by: player.id,
                    stone: resource,
                },
            ),
            Event::RitualEnded {
                ritual,
                outcome: Outcome::Succeeded,
            } if ritual.position == site && ritual.id != self.ritual => {
                (None, CauseKind::StonesUsedByAnother)
            }
            Event::Moved { player, from } if from == site && takes_part(player) => {
                (Some(player.life), CauseKind::Left(player.id))
            }
            Event::Died(player) if is_present(player, self.record) => (
                Some(player.life),
                CauseKind::Died(player.id, DeathCause::of(world, player, self.estimated)),
            ),
            Event::Ejected { pusher } if pusher.position == Some(site) || takes_part(pusher) => {
                return self.ejects.push((at, pusher.id, pusher.position));
            }
            _ => return,
        };
        self.seen.push((life, Cause { at, kind }));
    }
}

impl Witness<'_> {
    fn causes(
        &self,
        world: &WorldState,
        needs: Needs,
        at_start: Presence,
        at_end: Presence,
    ) -> Vec<Cause> {
        let lacking = |presence: Presence| {
            presence
                .stones
                .map_or(Stock::default(), |stones| needs.stones.beyond(&stones))
        };
        let (mut unexplained, mut causes, mut gone) = (lacking(at_end), Vec::new(), Vec::new());
        // From the end back: the last takes are the ones that left too few.
        for (life, cause) in self.seen.iter().rev() {
            match (life, &cause.kind) {
                (_, CauseKind::StoneTaken { stone, .. }) if unexplained[*stone] > 0 => {
                    unexplained[*stone] -= 1
                }
                (_, CauseKind::StonesUsedByAnother) if unexplained != Stock::default() => {
                    unexplained = Stock::default()
                }
                (Some(life), _) if at_end.players < needs.players && !gone.contains(life) => {
                    gone.push(*life);
                    if world
                        .players()
                        .any(|player| player.life == *life && is_present(player, self.record))
                    {
                        continue;
                    }
                }
                _ => continue,
            }
            causes.push(self.with_pusher(cause));
        }
        let at = self.record.started;
        if unexplained != Stock::default() && lacking(at_start).covers(&unexplained) {
            causes.push(Cause {
                at,
                kind: CauseKind::NeverHadStones(unexplained),
            });
        }
        if at_start.players.max(at_end.players) < needs.players {
            causes.push(Cause {
                at,
                kind: CauseKind::NeverHadPlayers,
            });
        }
        causes.reverse();
        causes
    }

    /// Servers tell an eject just before its moves, just after them, or long before the moves come to light.
    fn with_pusher(&self, cause: &Cause) -> Cause {
        let CauseKind::Left(player) = cause.kind else {
            return cause.clone();
        };
        let plausible = self
            .ejects
            .iter()
            .filter(|(at, ..)| at.tick <= cause.at.tick + 2.0 * f64::from(ACTION_TICKS));
        match plausible.min_by_key(|(at, ..)| at.line.abs_diff(cause.at.line)) {
            Some(&(at, named, stood)) => {
                let by = (named != player && stood == Some(self.record.position)).then_some(named);
                Cause {
                    at,
                    kind: CauseKind::Ejected { player, by },
                }
            }
            None => cause.clone(),
        }
    }
}
