//! The ways in which real servers differ, and how each piece of news is worded in them.

use std::io::Write;

use protocol::{Heading, IdForm, Position, Stock};

use crate::{Game, News};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultSpelling {
    Flag,
    Words,
    LevelAfterwards,
    /// No `pie` at all on failure.
    SuccessOnly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub greeting: &'static str,
    pub ids: IdForm,
    /// The number for each [`Heading`].
    pub orientations: [u8; 4],
    pub results: ResultSpelling,
    pub ritual_names_target_level: bool,
    pub pin_has_position: bool,
    /// Sends the map and the teams unasked.
    pub opens_with_map: bool,
    pub pushes_moves: bool,
    pub pushes_ejected: bool,
    pub pushes_levels: bool,
    pub pushes_hunger: bool,
    /// The inventory and the tile after a take, a drop or a ritual.
    pub pushes_handling: bool,
    pub pushes_top_ups: bool,
    pub knows_mct: bool,
    /// How many requests of one write are served.
    pub requests_per_write: usize,
    pub crashes_on_ppo: bool,
}

impl Dialect {
    pub const REFERENCE_2025: Self = Self {
        greeting: "WELCOME",
        ids: IdForm::Hash,
        orientations: [1, 2, 3, 4],
        results: ResultSpelling::Flag,
        ritual_names_target_level: false,
        pin_has_position: true,
        opens_with_map: true,
        pushes_moves: true,
        pushes_ejected: true,
        pushes_levels: true,
        pushes_hunger: true,
        pushes_handling: true,
        pushes_top_ups: false,
        knows_mct: true,
        requests_per_write: usize::MAX,
        crashes_on_ppo: false,
    };

    pub const REFERENCE_2024: Self = Self {
        ids: IdForm::Bare,
        orientations: [3, 2, 1, 4],
        pushes_top_ups: true,
        crashes_on_ppo: true,
        ..Self::REFERENCE_2025
    };

    /// Whether an observer is told this without asking.
    pub(crate) fn pushes(&self, news: &News) -> bool {
        match *news {
            News::Moved { pushed, .. } => self.pushes_moves && (self.pushes_ejected || !pushed),
            News::Inventory { hunger: true, .. } => self.pushes_hunger,
            News::Tile { top_up: true, .. } => self.pushes_top_ups,
            News::Inventory { .. } | News::Tile { .. } => self.pushes_handling,
            News::Leveled { .. } => self.pushes_levels,
            News::RitualEnded { success, .. } => {
                success || self.results != ResultSpelling::SuccessOnly
            }
            _ => true,
        }
    }

    pub(crate) fn write(&self, news: &News, game: &Game, out: &mut Vec<u8>) {
        let hash = self.ids.prefix();
        let number = |heading: &Heading| self.orientations[*heading as usize];
        match news {
            News::Joined {
                id,
                position: Position { x, y },
                heading,
                level,
                team,
            } => {
                writeln!(
                    out,
                    "pnw {hash}{} {x} {y} {} {level} {}",
                    id.0,
                    number(heading),
                    game.teams()[*team]
                )
            }
            News::Moved {
                id,
                position: Position { x, y },
                heading,
                ..
            } => {
                writeln!(out, "ppo {hash}{} {x} {y} {}", id.0, number(heading))
            }
            News::Handled { id, resource, took } => {
                writeln!(
                    out,
                    "{} {hash}{} {}",
                    if *took { "pgt" } else { "pdr" },
                    id.0,
                    *resource as u8
                )
            }
            News::Inventory {
                id,
                position: Position { x, y },
                stock,
                ..
            } if self.pin_has_position => {
                writeln!(out, "pin {hash}{} {x} {y} {}", id.0, Counts(stock))
            }
            News::Inventory { id, stock, .. } => {
                writeln!(out, "pin {hash}{} {}", id.0, Counts(stock))
            }
            News::Tile {
                position: Position { x, y },
                stock,
                ..
            } => {
                writeln!(out, "bct {x} {y} {}", Counts(stock))
            }
            News::Ejected { pusher } => writeln!(out, "pex {hash}{}", pusher.0),
            News::Broadcast { id, text } => writeln!(out, "pbc {hash}{} {text}", id.0),
            News::Forked { id } => writeln!(out, "pfk {hash}{}", id.0),
            News::EggLaid {
                id,
                parent,
                position: Position { x, y },
            } => {
                writeln!(
                    out,
                    "enw {hash}{} {hash}{} {x} {y}",
                    id.0,
                    parent.map_or(-1, |parent| i64::from(parent.0))
                )
            }
            News::EggUsed { id } => writeln!(out, "ebo {hash}{}", id.0),
            News::EggDied { id } => writeln!(out, "edi {hash}{}", id.0),
            News::RitualStarted {
                position: Position { x, y },
                level,
                players,
            } => {
                let ids: String = players
                    .iter()
                    .map(|id| format!(" {hash}{}", id.0))
                    .collect();
                writeln!(
                    out,
                    "pic {x} {y} {}{ids}",
                    level.get() + u8::from(self.ritual_names_target_level)
                )
            }
            News::Leveled { id, level } => writeln!(out, "plv {hash}{} {level}", id.0),
            News::RitualEnded {
                position: Position { x, y },
                level,
                success,
                ..
            } => match self.results {
                ResultSpelling::Words => {
                    writeln!(out, "pie {x} {y} {}", if *success { "ok" } else { "ko" })
                }
                ResultSpelling::LevelAfterwards => {
                    writeln!(out, "pie {x} {y} {}", level.get() + u8::from(*success))
                }
                ResultSpelling::Flag | ResultSpelling::SuccessOnly => {
                    writeln!(out, "pie {x} {y} {}", u8::from(*success))
                }
            },
            News::Died { id, .. } => writeln!(out, "pdi {hash}{}", id.0),
            News::Won { team } => writeln!(out, "seg {}", game.teams()[*team]),
        }
        .expect("a Vec grows as needed");
    }
}

struct Counts<'a>(&'a Stock);

impl std::fmt::Display for Counts<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [q0, q1, q2, q3, q4, q5, q6] = self.0.0;
        write!(f, "{q0} {q1} {q2} {q3} {q4} {q5} {q6}")
    }
}
