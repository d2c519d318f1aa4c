//! The options that `server` and `play` share: the map, the rules and the clock.

use std::ops::RangeInclusive;

use clap::{ArgAction, Args, ValueEnum, value_parser};
use launch::{RuleBook, ServerSetup};
use server::TIME_UNITS;

use crate::Failure;

/// The sides that the reference server allows.
const REFERENCE_SIDES: RangeInclusive<u32> = 10..=42;

/// The subject sets no limit, so this one only keeps a whole map quick to send.
const SUBJECT_SIDES: RangeInclusive<u32> = 1..=256;

const MOST_TEAMS: usize = 64;
const LONGEST_NAME_CHARS: usize = 200;

/// The map, the rules and the clock.
#[derive(Debug, Args)]
pub struct GameOptions {
    /// The map's width, from 10 to 42
    #[arg(short = 'x', default_value_t = 20)]
    width: u32,
    /// The map's height, from 10 to 42
    #[arg(short = 'y', default_value_t = 20)]
    height: u32,
    /// How many eggs each team starts with, from 1 to 200
    #[arg(short = 'c', default_value_t = 6, value_parser = value_parser!(u32).range(1..=200))]
    slots: u32,
    /// How many ticks pass in a second, from 1 to 10000
    #[arg(short = 'f', value_name = "FREQ", default_value_t = 100, value_parser = time_unit)]
    time_unit: u32,
    /// Fixes the map and every chance [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Whom to follow where the school's server and its subject disagree
    #[arg(long, value_enum, default_value_t = Rules::Reference)]
    rules: Rules,
    /// Jump to the next event whenever every bot is waiting for a reply
    #[arg(long)]
    fast: bool,
    /// Whether Look shows eggs and Eject destroys them
    #[arg(long, value_name = "true|false", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    display_eggs: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Rules {
    /// The reference server of 2025, on which bots are graded
    Reference,
    /// The subject, which also allows sides from 1 to 256
    Subject,
}

impl GameOptions {
    /// Checks the options against each other, and draws a seed if none was given.
    pub fn setup(&self) -> Result<ServerSetup, Failure> {
        let rules = match self.rules {
            Rules::Reference => RuleBook::Reference,
            Rules::Subject => RuleBook::Subject,
        };
        check_side("-x", self.width, rules)?;
        check_side("-y", self.height, rules)?;
        Ok(ServerSetup {
            width: self.width,
            height: self.height,
            slots: self.slots,
            time_unit: self.time_unit,
            // A short seed is easier to type again.
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            rules,
            exposes_eggs: self.display_eggs,
            is_fast: self.fast,
        })
    }
}

/// Reads a team's name. The error is printed after the option's name.
pub fn team_name(name: &str) -> Result<String, &'static str> {
    let is_unfit = |character: char| character.is_whitespace() || character.is_control();
    if name.is_empty() || name.contains(is_unfit) {
        Err("a team's name is one word")
    } else if name.chars().count() > LONGEST_NAME_CHARS {
        Err("a team's name has at most 200 characters")
    } else if name == "GRAPHIC" {
        Err("that name is kept for observers")
    } else {
        Ok(name.to_owned())
    }
}

/// Fails if there are too many teams, or two of one name.
pub fn check_teams(names: &[String]) -> Result<(), Failure> {
    if names.len() > MOST_TEAMS {
        return Err(format!("a game has at most {MOST_TEAMS} teams").into());
    }
    for (place, name) in names.iter().enumerate() {
        if names[..place].contains(name) {
            return Err(format!("two teams are named {name}").into());
        }
    }
    Ok(())
}

fn time_unit(text: &str) -> Result<u32, &'static str> {
    match text.parse() {
        Ok(time_unit) if TIME_UNITS.contains(&time_unit) => Ok(time_unit),
        _ => Err("the time unit is a whole number from 1 to 10000"),
    }
}

fn check_side(flag: &str, side: u32, rules: RuleBook) -> Result<(), Failure> {
    let allowed = match rules {
        RuleBook::Reference => REFERENCE_SIDES,
        RuleBook::Subject => SUBJECT_SIDES,
    };
    if allowed.contains(&side) {
        return Ok(());
    }
    let mut message = format!(
        "{flag} {side}: a side is from {} to {}",
        allowed.start(),
        allowed.end()
    );
    if SUBJECT_SIDES.contains(&side) {
        message += " on the reference server; --rules subject allows this one";
    }
    Err(message.into())
}
