//! The statistics of a score: its confidence interval, and when it is safe to stop playing.
//!
//! The two games on one seed share a map, so they are not independent. Together they make one
//! *sample*, and only samples are taken to be independent of each other.

use std::collections::BTreeMap;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The score of a team that is as good as its opponent.
pub(crate) const EVEN: f64 = 0.5;

/// How often an interval may miss the truth, and so how often its verdict may be wrong.
const INTERVAL_RISK: f64 = 0.045;
/// How often a series between equals may stop early. With the above, this makes 5%.
const EARLY_STOP_RISK: f64 = 0.005;

/// So many won samples and as many lost ones are added, so that a few games prove little.
const ADDED_EACH_WAY: f64 = 2.0;

/// The shares of its money that each imaginary gambler stakes on every sample. Small stakes find a
/// small advantage, and large ones find a large advantage soon.
const STAKES: [f64; 6] = [0.05, 0.1, 0.2, 0.4, 0.65, 0.9];

/// A range that holds the true value in at least 95 series out of 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Tells which games belong to one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SampleId {
    /// The games on this seed.
    Seed(u64),
    /// The game at this place in the list, whose seed is not known.
    Game(usize),
}

/// One team's results, gathered by sample.
#[derive(Clone, Debug, Default)]
pub(crate) struct Samples(BTreeMap<SampleId, Sample>);

#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    points: f64,
    games: f64,
}

impl Samples {
    /// Adds a game, which gives 1 point for a win, half for a draw and none for a loss.
    pub fn add(&mut self, id: SampleId, points: f64) {
        let sample = self.0.entry(id).or_default();
        sample.points += points;
        sample.games += 1.0;
    }

    /// Returns the number of games.
    pub fn games(&self) -> f64 {
        self.0.values().map(|sample| sample.games).sum()
    }

    /// Returns the points of all games.
    pub fn points(&self) -> f64 {
        self.0.values().map(|sample| sample.points).sum()
    }

    /// Returns the share of the points that the team took, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.points() / self.games()
    }

    /// Returns the interval of the score. If so many `comparisons` each get one, all of them hold
    /// together at the stated rate.
    ///
    /// This is the Agresti-Coull interval, with Student's t and the variance between samples.
    pub fn interval(&self, comparisons: usize) -> Interval {
        let risk = INTERVAL_RISK / comparisons as f64;
        let freedom = self.0.len() as f64 + 2.0 * ADDED_EACH_WAY - 1.0;
        let spread = StudentsT::new(0.0, 1.0, freedom).expect("the added samples give it freedom");
        let deviations = spread.inverse_cdf(1.0 - risk / 2.0);

        let usual_games = self.games() / self.0.len() as f64;
        let games = self.games() + 2.0 * ADDED_EACH_WAY * usual_games;
        let centre = (self.points() + ADDED_EACH_WAY * usual_games) / games;

        let squared_error = |points: f64, games: f64| (points - centre * games).powi(2);
        let mut squares = ADDED_EACH_WAY * squared_error(usual_games, usual_games);
        squares += ADDED_EACH_WAY * squared_error(0.0, usual_games);
        for sample in self.0.values() {
            squares += squared_error(sample.points, sample.games);
        }

        let margin = deviations * squares.sqrt() / games;
        // The added samples pull the centre towards even, which must not shorten the far side.
        Interval {
            low: (centre.min(self.score()) - margin).max(0.0),
            high: (centre.max(self.score()) + margin).min(1.0),
        }
    }

    /// Returns whether the team is so far ahead that the series may stop. It may be asked after
    /// every round, which an interval may not.
    ///
    /// Gamblers bet on the team at even odds. Unless it really is the better one, the chance that
    /// their money ever grows n-fold is at most 1 in n (Ville's inequality).
    pub fn is_surely_ahead(&self, comparisons: usize) -> bool {
        let mut money = 0.0;
        for stake in STAKES {
            // Logarithms keep a long run of losses from rounding the money down to nothing.
            let mut log_growth = 0.0;
            for sample in self.0.values() {
                let gain = (sample.points / sample.games - EVEN) / EVEN;
                log_growth += (stake * gain).ln_1p();
            }
            money += log_growth.exp() / STAKES.len() as f64;
        }
        // Either team of each comparison could be the lucky one.
        let risk = EARLY_STOP_RISK / (2 * comparisons) as f64;
        money >= 1.0 / risk
    }
}
