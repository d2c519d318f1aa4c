//! Where the bots are, and how they get to where a scene needs them.

use std::fmt;

use protocol::bot::{Command, Reply};
use protocol::{Facing, Heading, Message, Offset, Position, Request};
use world::North;
use world::rules::ACTION_TICKS;
use world::told::Viewpoint;

use super::{Bot, Stage};
use crate::Check;
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;

/// How many ticks a `ppo` may lag behind the bot's answer before it is asked for.
const PUSH_TICKS: u32 = 3;
/// A walk takes at most this many turns, besides its steps.
const MOST_TURNS: u32 = 4;

/// A player's tile and orientation, as the server tells them to observers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub position: Position,
    pub facing: Facing,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} with orientation {}",
            self.position,
            self.facing.get()
        )
    }
}

impl Stage<'_> {
    /// Sends a turn or a step, and returns where the observer is told that the player then is.
    pub fn move_bot(&mut self, bot: Bot, command: &Command) -> Step<Place> {
        let mark = self.mark();
        self.perform(bot, command)?;
        self.place_since(bot, mark)
    }

    /// Returns where a player is that has turned or moved since a mark.
    ///
    /// The server is asked only if it does not push `ppo`, since that request crashes some that do.
    pub fn place_since(&mut self, bot: Bot, since: Mark) -> Step<Place> {
        let player = self.id(bot)?;
        let pick = |message: Message<'_>| match message {
            Message::PlayerPosition {
                id,
                position,
                facing: Some(facing),
            } if id == player => Some(Place { position, facing }),
            _ => None,
        };
        let is_told = |stage: &Self| stage.find_told(since, pick).is_some();
        if !is_told(self) && !self.learnt.withholds_moves {
            self.roll_call()?;
            self.wait_at_most(self.duration_of(PUSH_TICKS), is_told)?;
        }
        if !is_told(self) {
            self.ensure_alive(bot)?;
            // The first turns are enough to show whether a server pushes them.
            self.learnt.withholds_moves |= !self.has_passed(Check::Right);
            let asked = self.mark();
            self.send_request(Request::Position(player));
            self.await_told(asked, &format!("ppo {player} X Y O"), pick)?;
        }
        // Of several, the last is the truth: a server may also push a place before it changes.
        if self.learnt.withholds_moves || !self.has_passed(Check::Forward) {
            self.roll_call()?;
        }
        let place = self
            .transcript
            .messages_since(since)
            .filter_map(pick)
            .last();
        self.clients[bot.0].place = place;
        place.ok_or_else(|| Stop::wrong(format!("`ppo {player} X Y O`"), "no `ppo`"))
    }

    /// Returns where a player is. A new one first turns, since `pnw` is less to be trusted than `ppo`.
    pub fn place(&mut self, bot: Bot) -> Step<Place> {
        match self.client(bot).place {
            Some(place) => Ok(place),
            None => self.aside(|stage| stage.move_bot(bot, &Command::Right)),
        }
    }

    /// Returns the tile on which a player stands.
    pub fn position(&self, bot: Bot) -> Step<Position> {
        let client = self.client(bot);
        let position = client
            .place
            .map(|place| place.position)
            .or(client.hatched_on);
        let reason = "the server does not tell observers where a player is";
        position.ok_or_else(|| Stop::NotApplicable(reason.to_owned()))
    }

    /// Returns where a player stands and which way on the map it looks.
    pub fn viewpoint(&mut self, bot: Bot) -> Step<Viewpoint> {
        let place = self.place(bot)?;
        let Some(heading) = self.learnt.headings[usize::from(place.facing.get())] else {
            let reason = format!("nobody has walked with orientation {}", place.facing.get());
            return Err(Stop::Unprepared(reason));
        };
        Ok(Viewpoint {
            size: self.size()?,
            north: self.learnt.north.unwrap_or(North::MinusY),
            position: place.position,
            heading,
        })
    }

    /// Writes into the exchange where a player is, since the steps that led there are left out.
    pub fn note_place(&mut self, bot: Bot) -> Step {
        let place = self.place(bot)?;
        let ahead = match self.viewpoint(bot)?.heading {
            Heading::MinusY => "y-1",
            Heading::PlusX => "x+1",
            Heading::PlusY => "y+1",
            Heading::MinusX => "x-1",
        };
        self.note(bot, &format!("stands on {place}, so ahead is {ahead}"));
        Ok(())
    }

    /// Turns a player until it looks along a heading.
    pub fn face(&mut self, bot: Bot, heading: Heading) -> Step {
        self.prepare(|stage| {
            for _ in 0..MOST_TURNS {
                let Some(turn) = turn_towards(stage.viewpoint(bot)?, heading) else {
                    return Ok(());
                };
                stage.move_bot(bot, &turn)?;
            }
            Err(Stop::Unprepared(
                "a player does not turn as it did before".to_owned(),
            ))
        })
    }

    /// Walks players to one tile, all at the same time.
    pub fn walk(&mut self, bots: &[Bot], goal: Position) -> Step {
        self.prepare(|stage| {
            let size = stage.size()?;
            let most_commands = u32::from(size.width() + size.height()) + MOST_TURNS;
            for _ in 0..=most_commands {
                let mut orders = Vec::new();
                for &bot in bots {
                    if let Some(command) = stage.next_move(bot, goal)? {
                        orders.push(Order { bot, command });
                    }
                }
                if orders.is_empty() {
                    return Ok(());
                }
                stage.carry_out(&orders)?;
            }
            Err(Stop::Unprepared(format!(
                "a player does not arrive on {goal}"
            )))
        })
    }

    /// Returns the tile nearest to a player that has at least `margin` tiles between it and each edge.
    pub fn inland_tile(&self, bot: Bot, margin: u16) -> Step<Position> {
        self.moved_inland(self.position(bot)?, margin)
    }

    /// Returns a tile off the edges that lies halfway between the first and the last of some players.
    pub fn meeting_tile(&self, bots: &[Bot]) -> Step<Position> {
        let first = self.position(bots[0])?;
        let way = self.way(first, self.position(bots[bots.len() - 1])?)?;
        let halfway = self
            .size()?
            .offset(first, Offset::new(way.x / 2, way.y / 2));
        self.moved_inland(halfway, 1)
    }

    fn moved_inland(&self, position: Position, margin: u16) -> Step<Position> {
        let size = self.size()?;
        if size.width().min(size.height()) <= 2 * margin {
            return Err(Stop::NotApplicable("the map is too small".to_owned()));
        }
        Ok(Position {
            x: position.x.clamp(margin, size.width() - 1 - margin),
            y: position.y.clamp(margin, size.height() - 1 - margin),
        })
    }

    /// Returns the way from one tile to another. It crosses an edge only once that is known to work.
    pub fn way(&self, from: Position, to: Position) -> Step<Offset> {
        if self.has_passed(Check::Wrap) {
            return Ok(self.size()?.way(from, to));
        }
        Ok(Offset {
            x: i32::from(to.x) - i32::from(from.x),
            y: i32::from(to.y) - i32::from(from.y),
        })
    }

    /// Returns the command that brings a player nearer to a tile, or `None` if it is there.
    pub(super) fn next_move(&mut self, bot: Bot, goal: Position) -> Step<Option<Command>> {
        let viewpoint = self.viewpoint(bot)?;
        let way = self.way(viewpoint.position, goal)?;
        let ahead = viewpoint.heading;
        for heading in [ahead, ahead.right(), ahead.left(), ahead.opposite()] {
            if way.dot(heading.step()) > 0 {
                return Ok(Some(
                    turn_towards(viewpoint, heading).unwrap_or(Command::Forward),
                ));
            }
        }
        Ok(None)
    }

    /// Has several bots each carry out a command at the same time. Returns which of them got `ok`.
    pub(super) fn carry_out(&mut self, orders: &[Order]) -> Step<Vec<bool>> {
        let mark = self.mark();
        for order in orders {
            self.send(order.bot, &order.command);
        }
        let mut successes = Vec::new();
        for order in orders {
            let line = self.answer(order.bot, ACTION_TICKS, "`ok`")?;
            if !matches!(order.command, Command::Take(_)) {
                ensure(line.is(&Reply::Ok), "`ok`", &line)?;
            }
            if matches!(
                order.command,
                Command::Forward | Command::Right | Command::Left
            ) {
                self.place_since(order.bot, mark)?;
            }
            successes.push(line.is(&Reply::Ok));
        }
        Ok(successes)
    }
}

/// A command for one of several bots that act at the same time.
pub(super) struct Order {
    pub bot: Bot,
    pub command: Command,
}

/// Returns the turn that brings a player nearer to a heading, or `None` if it looks that way.
fn turn_towards(viewpoint: Viewpoint, heading: Heading) -> Option<Command> {
    let after_left = match viewpoint.north {
        North::MinusY => viewpoint.heading.left(),
        North::PlusY => viewpoint.heading.right(),
    };
    if viewpoint.heading == heading {
        None
    } else if after_left == heading {
        Some(Command::Left)
    } else {
        Some(Command::Right)
    }
}
