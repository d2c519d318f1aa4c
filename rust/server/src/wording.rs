//! Writes each piece of news as a line of the observer's protocol.

use std::fmt::{self, Display};
use std::io::{self, Write};

use protocol::{Heading, Level, PlayerId, Position, Stock};
use simulation::{Game, News};

use crate::{Dialect, ResultSpelling};

/// What `enw` gives as the parent of an egg that the game started with.
const NO_PARENT: i64 = -1;

impl Dialect {
    /// Appends the line for a piece of news, with its newline.
    pub(crate) fn write(&self, news: &News, game: &Game, out: &mut Vec<u8>) {
        self.try_write(news, game, out)
            .expect("a Vec grows as needed");
    }

    fn try_write(&self, news: &News, game: &Game, out: &mut Vec<u8>) -> io::Result<()> {
        match news {
            News::Joined {
                id,
                position,
                heading,
                level,
                team,
            } => {
                let orientation = self.orientation(*heading);
                let team_name = &game.teams()[*team];
                writeln!(
                    out,
                    "pnw {} {} {orientation} {level} {team_name}",
                    self.id(id.0),
                    place(*position)
                )
            }
            News::Moved {
                id,
                position,
                heading,
                ..
            } => {
                let orientation = self.orientation(*heading);
                writeln!(
                    out,
                    "ppo {} {} {orientation}",
                    self.id(id.0),
                    place(*position)
                )
            }
            News::Took { id, resource } => {
                writeln!(out, "pgt {} {}", self.id(id.0), *resource as u8)
            }
            News::Dropped { id, resource } => {
                writeln!(out, "pdr {} {}", self.id(id.0), *resource as u8)
            }
            News::Inventory {
                id,
                position,
                stock,
                ..
            } => {
                write!(out, "pin {}", self.id(id.0))?;
                if self.pin_has_position {
                    write!(out, " {}", place(*position))?;
                }
                writeln!(out, " {}", counts(*stock))
            }
            News::Tile {
                position, stock, ..
            } => writeln!(out, "bct {} {}", place(*position), counts(*stock)),
            News::Ejected { pusher } => writeln!(out, "pex {}", self.id(pusher.0)),
            News::Broadcast { id, text } => writeln!(out, "pbc {} {text}", self.id(id.0)),
            News::Forked { id } => writeln!(out, "pfk {}", self.id(id.0)),
            News::EggLaid {
                id,
                parent,
                position,
            } => {
                let parent = parent.map_or(NO_PARENT, |parent| parent.0.into());
                writeln!(
                    out,
                    "enw {} {} {}",
                    self.id(id.0),
                    self.id(parent),
                    place(*position)
                )
            }
            News::EggUsed { id } => writeln!(out, "ebo {}", self.id(id.0)),
            News::EggDied { id } => writeln!(out, "edi {}", self.id(id.0)),
            News::RitualStarted {
                position,
                level,
                players,
            } => self.write_ritual_start(*position, *level, players, out),
            News::Leveled { id, level } => writeln!(out, "plv {} {level}", self.id(id.0)),
            News::RitualEnded {
                position,
                level,
                success,
                ..
            } => {
                write!(out, "pie {} ", place(*position))?;
                match self.results {
                    ResultSpelling::Words if *success => writeln!(out, "ok"),
                    ResultSpelling::Words => writeln!(out, "ko"),
                    ResultSpelling::LevelAfterwards => {
                        writeln!(out, "{}", level.get() + u8::from(*success))
                    }
                    ResultSpelling::Flag | ResultSpelling::SuccessOnly => {
                        writeln!(out, "{}", u8::from(*success))
                    }
                }
            }
            News::Died { id, .. } => writeln!(out, "pdi {}", self.id(id.0)),
            News::Won { team } => writeln!(out, "seg {}", game.teams()[*team]),
        }
    }

    fn write_ritual_start(
        &self,
        position: Position,
        level: Level,
        players: &[PlayerId],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut told_level = level.get();
        if self.ritual_names_target_level {
            told_level += 1;
        }
        write!(out, "pic {} {told_level}", place(position))?;
        for player in players {
            write!(out, " {}", self.id(player.0))?;
        }
        writeln!(out)
    }

    fn id(&self, number: impl Display) -> impl Display {
        let prefix = self.ids.prefix();
        fmt::from_fn(move |f| write!(f, "{prefix}{number}"))
    }

    fn orientation(&self, heading: Heading) -> u8 {
        self.orientations[heading as usize]
    }
}

fn place(position: Position) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{} {}", position.x, position.y))
}

fn counts(stock: Stock) -> impl Display {
    let [q0, q1, q2, q3, q4, q5, q6] = stock.0;
    fmt::from_fn(move |f| write!(f, "{q0} {q1} {q2} {q3} {q4} {q5} {q6}"))
}
