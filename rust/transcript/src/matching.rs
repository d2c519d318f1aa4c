//! Finds out which player each bot is. The protocol tells neither the bot nor the observer.
//!
//! A bot's *candidates* are the players of its team who appeared as it joined. Three things rule
//! them out: being another bot's player, having joined in the wrong order, and failing to explain
//! what the bot did and was told. A bot is matched only when one is left.

use std::collections::BTreeMap;

use foldhash::HashSet;
use world::Life;

use crate::BotId;

/// A candidate is ruled out when it has this many more strikes than twice the best one's.
const STRIKES_TO_RULE_OUT: u32 = 3;

/// The bots that have joined and are not matched yet.
#[derive(Debug, Default)]
pub(crate) struct Matching {
    searches: BTreeMap<BotId, Search>,
    /// The players whose bots are known.
    taken: HashSet<Life>,
    /// The bots whose candidates have changed since they were last asked for.
    changed: Vec<BotId>,
}

#[derive(Debug)]
struct Search {
    joining: Joining,
    candidates: Vec<Candidate>,
}

/// When a bot named its team and when it was let in, as places among all the lines of traffic.
/// Its player was made in between.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joining {
    pub asked: u64,
    pub answered: u64,
}

impl Joining {
    /// Stands for a joining that came before the observer did. An observer that comes late is told
    /// of the players in any order.
    pub const UNORDERED: Self = Self {
        asked: 0,
        answered: u64::MAX,
    };

    fn is_before(self, other: Self) -> bool {
        self.answered < other.asked
    }
}

#[derive(Debug)]
struct Candidate {
    life: Life,
    /// How often it has failed to explain something that another candidate did.
    strikes: u32,
}

/// The candidates that a bot has left. If there is just one, that is its player.
pub(crate) struct Narrowed {
    pub bot: BotId,
    pub lives: Vec<Life>,
}

impl Matching {
    /// Begins the search for a bot's player among these, which are in order of joining.
    pub fn begin(&mut self, bot: BotId, joining: Joining, lives: impl Iterator<Item = Life>) {
        // Its player came after that of every bot that had joined before it asked.
        let earlier = self
            .searches
            .values()
            .filter(|other| other.joining.is_before(joining));
        let floor = earlier
            .filter_map(|other| Some(other.candidates.first()?.life))
            .max();
        let free_lives = lives.filter(|life| !self.taken.contains(life) && Some(*life) > floor);
        let candidates = free_lives.map(|life| Candidate { life, strikes: 0 });
        let search = Search {
            joining,
            candidates: candidates.collect(),
        };
        self.searches.insert(bot, search);
        self.changed.push(bot);
    }

    /// Holds something that a bot did or was told against each of its candidates.
    pub fn weigh(&mut self, bot: BotId, explains: impl Fn(Life) -> bool) {
        let Some(search) = self.searches.get_mut(&bot) else {
            return;
        };
        let candidates = search.candidates.iter();
        let verdicts: Vec<bool> = candidates.map(|one| explains(one.life)).collect();
        // What nobody explains is something that this server does not tell observers.
        if !verdicts.contains(&true) {
            return;
        }
        for (candidate, has_explained) in search.candidates.iter_mut().zip(verdicts) {
            candidate.strikes += u32::from(!has_explained);
        }
        let limit = 2 * search.fewest_strikes() + STRIKES_TO_RULE_OUT;
        if search.keep(|candidate| candidate.strikes < limit) {
            self.changed.push(bot);
        }
    }

    /// Hears that no more will be learnt of a bot. One strike then counts, if another has none.
    pub fn conclude(&mut self, bot: BotId) {
        if let Some(search) = self.searches.get_mut(&bot)
            && search.fewest_strikes() == 0
            && search.keep(|candidate| candidate.strikes == 0)
        {
            self.changed.push(bot);
        }
    }

    /// Returns a bot whose candidates have changed. Its match may narrow those of others in turn.
    pub fn next_narrowed(&mut self) -> Option<Narrowed> {
        loop {
            let bot = self.changed.pop()?;
            let Some(search) = self.searches.get(&bot) else {
                continue;
            };
            let lives: Vec<Life> = search.candidates.iter().map(|one| one.life).collect();
            let joining = search.joining;
            if lives.len() <= 1 {
                self.searches.remove(&bot);
                self.taken.extend(&lives);
            }
            self.narrow_others(joining, &lives);
            return Some(Narrowed { bot, lives });
        }
    }

    /// Draws the consequences of one bot's player being among `lives`, which are in order of joining.
    fn narrow_others(&mut self, joining: Joining, lives: &[Life]) {
        let (Some(&first), Some(&last)) = (lives.first(), lives.last()) else {
            return;
        };
        for (bot, search) in &mut self.searches {
            let joined_earlier = search.joining.is_before(joining);
            let joined_later = joining.is_before(search.joining);
            let has_changed = search.keep(|candidate| {
                let is_taken = lives == [candidate.life];
                let is_too_late = joined_earlier && candidate.life >= last;
                let is_too_early = joined_later && candidate.life <= first;
                !(is_taken || is_too_late || is_too_early)
            });
            if has_changed {
                self.changed.push(*bot);
            }
        }
    }
}

impl Search {
    fn fewest_strikes(&self) -> u32 {
        let strikes = self.candidates.iter().map(|candidate| candidate.strikes);
        strikes.min().unwrap_or(0)
    }

    /// Drops the other candidates, and returns whether there were any.
    fn keep(&mut self, is_kept: impl Fn(&Candidate) -> bool) -> bool {
        let count = self.candidates.len();
        self.candidates.retain(is_kept);
        self.candidates.len() != count
    }
}
