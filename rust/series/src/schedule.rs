//! Who plays each game of a series, and on which seed.

use std::str::FromStr;

/// Two teams play each seed twice, once from each side.
const GAMES_PER_PAIR: usize = 2;

const NAME_START: &str = "game-";
const BEFORE_SEED: &str = "-seed-";

/// The games of a series, in rounds. In a round, every two teams play a pair of games on one seed.
///
/// A game's teams and seed do not depend on the length of the series, so a series can be extended.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// Every two teams, by their places on the command line.
    pairings: Vec<[usize; 2]>,
    games: usize,
    first_seed: u64,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its place in the series, counted from 0.
    pub index: usize,
    /// Its round, counted from 0.
    pub round: usize,
    /// The seed of its map and of its chances.
    pub seed: u64,
    /// Its teams, by their places on the command line, in the order in which the server gets them.
    pub teams: [usize; 2],
}

/// The part of a series that one of several machines plays. It is written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part it is, counted from 1.
    number: usize,
    count: usize,
}

impl Schedule {
    /// Makes the schedule of so many games in all. It is `None` for fewer than two teams.
    pub fn new(teams: usize, games: usize, first_seed: u64) -> Option<Self> {
        let mut pairings = Vec::new();
        for first in 0..teams {
            for second in first + 1..teams {
                pairings.push([first, second]);
            }
        }
        if pairings.is_empty() {
            return None;
        }
        Some(Self {
            pairings,
            games,
            first_seed,
        })
    }

    /// Returns how many games make a round.
    pub fn games_per_round(&self) -> usize {
        self.pairings.len() * GAMES_PER_PAIR
    }

    /// Returns a shard's games, in order. The two games of a pair are always in one shard.
    pub fn fixtures(&self, shard: Shard) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        for index in 0..self.games {
            let pair = index / GAMES_PER_PAIR;
            if pair % shard.count == shard.number - 1 {
                fixtures.push(self.fixture(index));
            }
        }
        fixtures
    }

    fn fixture(&self, index: usize) -> Fixture {
        let round = index / self.games_per_round();
        let mut teams = self.pairings[index / GAMES_PER_PAIR % self.pairings.len()];
        let is_return_game = index % GAMES_PER_PAIR == 1;
        if is_return_game {
            teams.reverse();
        }
        Fixture {
            index,
            round,
            seed: self.first_seed.wrapping_add(round as u64),
            teams,
        }
    }
}

impl Fixture {
    /// Returns the name of the game's recording without its ending, such as `game-00012-seed-6`.
    pub fn file_stem(&self) -> String {
        format!(
            "{NAME_START}{:05}{BEFORE_SEED}{}",
            self.index + 1,
            self.seed
        )
    }

    /// Returns the seed in the name of a file that a series wrote, and `None` for any other name.
    pub fn seed_in(file_name: &str) -> Option<u64> {
        let stem = file_name.split('.').next()?;
        let (_, seed) = stem.strip_prefix(NAME_START)?.split_once(BEFORE_SEED)?;
        seed.parse().ok()
    }
}

impl Shard {
    /// The shard that holds every game.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MISTAKE: &str = "a shard is K/N with K from 1 to N, such as 2/8";
        let (number, count) = text.split_once('/').ok_or(MISTAKE)?;
        let number = number.parse().map_err(|_| MISTAKE)?;
        let count = count.parse().map_err(|_| MISTAKE)?;
        if !(1..=count).contains(&number) {
            return Err(MISTAKE);
        }
        Ok(Self { number, count })
    }
}
