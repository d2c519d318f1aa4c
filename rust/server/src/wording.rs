//! Writes each piece of news as a line of the observer's protocol.

use protocol::{Heading, IdForm, Level, Position, Stock};
use simulation::{Game, News};

use crate::{Dialect, ResultSpelling};

/// What `enw` gives as the parent of an egg that the game started with.
const NO_PARENT: i64 = -1;

impl Dialect {
    /// Appends the line for a piece of news, with its newline.
    pub(crate) fn write(&self, news: &News, game: &Game, out: &mut Vec<u8>) {
        let ids = self.ids;
        let line = match *news {
            News::Joined {
                id,
                position,
                heading,
                level,
                team,
            } => Line::start("pnw", out)
                .id(ids, id.0)
                .place(position)
                .number(self.orientation(heading))
                .number(level.get())
                .text(&game.teams()[team]),
            News::Moved {
                id,
                position,
                heading,
                ..
            } => Line::start("ppo", out)
                .id(ids, id.0)
                .place(position)
                .number(self.orientation(heading)),
            News::Took { id, resource } => {
                Line::start("pgt", out).id(ids, id.0).number(resource as u8)
            }
            News::Dropped { id, resource } => {
                Line::start("pdr", out).id(ids, id.0).number(resource as u8)
            }
            News::Inventory {
                id,
                position,
                stock,
                ..
            } => {
                let mut line = Line::start("pin", out).id(ids, id.0);
                if self.pin_has_position {
                    line = line.place(position);
                }
                line.counts(stock)
            }
            News::Tile {
                position, stock, ..
            } => Line::start("bct", out).place(position).counts(stock),
            News::Ejected { pusher } => Line::start("pex", out).id(ids, pusher.0),
            News::Broadcast { id, ref text } => Line::start("pbc", out).id(ids, id.0).text(text),
            News::Forked { id } => Line::start("pfk", out).id(ids, id.0),
            News::EggLaid {
                id,
                parent,
                position,
            } => Line::start("enw", out)
                .id(ids, id.0)
                .id(ids, parent.map_or(NO_PARENT, |parent| parent.0.into()))
                .place(position),
            News::EggUsed { id } => Line::start("ebo", out).id(ids, id.0),
            News::EggDied { id } => Line::start("edi", out).id(ids, id.0),
            News::RitualStarted {
                position,
                level,
                ref players,
            } => {
                let told_level = level.get() + u8::from(self.ritual_names_target_level);
                let mut line = Line::start("pic", out).place(position).number(told_level);
                for player in players {
                    line = line.id(ids, player.0);
                }
                line
            }
            News::Leveled { id, level } => {
                Line::start("plv", out).id(ids, id.0).number(level.get())
            }
            News::RitualEnded {
                position,
                level,
                success,
                ..
            } => {
                let line = Line::start("pie", out).place(position);
                self.add_result(line, level, success)
            }
            News::Died { id, .. } => Line::start("pdi", out).id(ids, id.0),
            News::Won { team } => Line::start("seg", out).text(&game.teams()[team]),
        };
        line.end();
    }

    fn add_result<'a>(&self, line: Line<'a>, level: Level, success: bool) -> Line<'a> {
        match self.results {
            ResultSpelling::Words if success => line.text("ok"),
            ResultSpelling::Words => line.text("ko"),
            ResultSpelling::LevelAfterwards => line.number(level.get() + u8::from(success)),
            ResultSpelling::Flag | ResultSpelling::SuccessOnly => line.number(u8::from(success)),
        }
    }

    fn orientation(&self, heading: Heading) -> u8 {
        self.orientations[heading as usize]
    }
}

/// A line that is being appended to some bytes. Each field writes the space before itself.
///
/// It is several times as fast as `write!`, and a fast game spends much of its time here.
#[must_use = "a line must be ended"]
pub(crate) struct Line<'a>(&'a mut Vec<u8>);

impl<'a> Line<'a> {
    /// Begins a line with its first word.
    pub fn start(word: &str, out: &'a mut Vec<u8>) -> Self {
        out.extend_from_slice(word.as_bytes());
        Self(out)
    }

    /// Adds some text, which must hold no newline.
    pub fn text(self, text: impl AsRef<[u8]>) -> Self {
        self.0.push(b' ');
        self.0.extend_from_slice(text.as_ref());
        self
    }

    /// Adds a number.
    pub fn number(self, number: impl itoa::Integer) -> Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Adds the newline.
    pub fn end(self) {
        self.0.push(b'\n');
    }

    fn id(self, form: IdForm, number: impl itoa::Integer) -> Self {
        let line = self.text(form.prefix());
        let mut digits = itoa::Buffer::new();
        line.0.extend_from_slice(digits.format(number).as_bytes());
        line
    }

    fn place(self, position: Position) -> Self {
        self.number(position.x).number(position.y)
    }

    fn counts(mut self, stock: Stock) -> Self {
        for count in stock.0 {
            self = self.number(count);
        }
        self
    }
}
