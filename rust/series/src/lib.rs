//! Schedules a series of games, and works out from their results which team is better.
//!
//! A [`Schedule`] says who plays each game, and on which seed. A [`Summary`] sums up any games, and
//! puts that into words and tables for the terminal, the start menu and the web page alike.
//! docs/series.md explains the statistics.

mod ranking;
mod rating;
mod samples;
mod schedule;
mod summary;
mod tables;

pub use ranking::PlayedGame;
pub use samples::Interval;
pub use schedule::{Fixture, Schedule, Shard};
pub use summary::{LevelTime, Matchup, Summary, TeamSummary};
pub use tables::{Column, Table, shown};

words::messages!("series");
