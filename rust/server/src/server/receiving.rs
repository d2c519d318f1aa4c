//! Takes in what clients send: a team's name, a bot's commands or an observer's requests.

use std::collections::VecDeque;
use std::time::Duration;

use protocol::bot::{BadCommand, Command, OBSERVER_TEAM, Reply, TrafficEvent, trim_blanks};
use protocol::{ClockMark, Request};
use simulation::{Control, Order};

use super::Server;
use crate::connection::{Connection, LONGEST_LINE_BYTES, Origin, RemoteBot, Role};
use crate::observing::{Asked, Narrator};
use crate::thinking::Thinking;
use crate::{ConnectionId, Harm, TIME_UNITS};

/// An observer's requests wait while it has this much left to read. Four bytes can ask for the
/// whole map, so answering everything at once would let one client stall the server.
const ANSWERS_AHEAD_BYTES: usize = 256 * 1024;

/// An observer with more requests waiting than this is dropped.
const MOST_WAITING_REQUESTS: usize = 100_000;

/// The lines of one write, other than a team's name.
#[derive(Default)]
struct Write {
    orders: Vec<Order>,
    requests: Vec<Asked>,
}

impl Server {
    /// Takes one write from a client.
    pub fn receive(&mut self, id: ConnectionId, bytes: &[u8], now: Duration) {
        self.catch_up(now);
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        let was_observer = connection.is_observer();

        // A line may change any part of the server, so the framer is lent out meanwhile.
        let mut framer = std::mem::take(&mut connection.framer);
        let mut write = Write::default();
        framer.feed(bytes, |line| self.read_line(id, line, &mut write));
        let connection = self.connections.get_mut(&id).expect("no line removes it");
        connection.framer = framer;

        match &mut connection.role {
            Role::Bot(bot) => {
                bot.thinking.note_commands(write.orders.len(), &self.clock);
                let player = bot.player;
                self.game.submit(player, write.orders);
            }
            Role::Observer { .. } => {
                if !was_observer && !write.requests.is_empty() {
                    self.harm = Some(Harm::RequestsWithGraphic);
                }
                self.harm = Harm::of_write(bytes, &self.options.dialect).or(self.harm);
                let served = self.options.dialect.requests_per_write;
                write.requests.truncate(served - usize::from(!was_observer));
                self.queue_requests(id, write.requests);
            }
            Role::Newcomer { .. } | Role::Closed => {}
        }
        self.drop_if_not_reading(id);
        self.publish();
    }

    /// Answers an observer's waiting requests, as far as it has read the earlier answers.
    pub(super) fn answer_requests(&mut self, id: ConnectionId) {
        while let Some(connection) = self.connections.get_mut(&id)
            && connection.output.len() < ANSWERS_AHEAD_BYTES
            && let Role::Observer { requests } = &mut connection.role
            && let Some(asked) = requests.pop_front()
        {
            if let Asked::Request(request) = asked {
                let harm = Harm::of_request(request, &self.options.dialect, &self.game);
                self.harm = harm.or(self.harm);
            }
            match asked {
                Asked::Request(Request::SetTimeUnit(unit)) if TIME_UNITS.contains(&unit) => {
                    self.set_time_unit(unit);
                }
                _ => self.narrator_for(id).answer(asked),
            }
        }
    }

    fn read_line(&mut self, id: ConnectionId, line: &[u8], write: &mut Write) {
        if matches!(
            self.connection_mut(id).role,
            Role::Newcomer { .. } | Role::Bot(_)
        ) {
            self.overhear(id, TrafficEvent::sent(line, write.orders.len()));
        }
        match self.connection_mut(id).role {
            Role::Newcomer { .. } => self.admit(id, trim_blanks(line)),
            Role::Observer { .. } => write.requests.push(Asked::parse(line)),
            Role::Bot(_) if line.len() > LONGEST_LINE_BYTES => {
                write.orders.push(Err(BadCommand::Unknown));
            }
            Role::Bot(_) => write.orders.push(Command::parse(line)),
            Role::Closed => {}
        }
    }

    /// Takes a newcomer's line as a team's name. One that is refused may try again.
    fn admit(&mut self, id: ConnectionId, name: &[u8]) {
        if name == OBSERVER_TEAM {
            let requests = VecDeque::new();
            self.connection_mut(id).role = Role::Observer { requests };
            if self.options.is_fast {
                ClockMark(self.replay_time()).write(&mut self.connection_mut(id).output);
            }
            self.narrator_for(id).tell_opening();
            return;
        }

        let told_before = self.connection_mut(id).output.len();
        let mut teams = self.game.teams().iter();
        if let Some(team) = teams.position(|team| team.as_bytes() == name)
            && !self.is_over()
            && let Some(joined) = self.game.join(team, Control::Remote)
        {
            self.connections_of_players.insert(joined.id, id);
            self.overhear(id, TrafficEvent::Player(joined.id));
            if self.journal.is_some() {
                let origin = Origin {
                    connection: id,
                    port: self.connection_mut(id).port,
                };
                self.origins.insert(joined.id, origin);
            }
            self.expected_bots
                .note_join(&self.game, team, self.clock.real());

            // The bot may think about its first command, as it may about any later one.
            let mut bot = RemoteBot {
                player: joined.id,
                thinking: Thinking::default(),
            };
            bot.thinking.note_answer(&self.clock);
            let slots = Reply::Slots(self.game.free_slots(team));
            let size = Reply::MapSize(self.game.size());

            let connection = self.connection_mut(id);
            connection.role = Role::Bot(bot);
            slots.write(&mut connection.output);
            size.write(&mut connection.output);
        } else {
            Reply::Ko.write(&mut self.connection_mut(id).output);
        }
        self.overhear_output(id, told_before);
    }

    fn queue_requests(&mut self, id: ConnectionId, new_requests: Vec<Asked>) {
        let Role::Observer { requests } = &mut self.connection_mut(id).role else {
            return;
        };
        requests.extend(new_requests);
        if requests.len() > MOST_WAITING_REQUESTS {
            self.drop_client(id);
        }
        self.answer_requests(id);
    }

    fn narrator_for(&mut self, id: ConnectionId) -> Narrator<'_> {
        let connection = self.connections.get_mut(&id);
        Narrator {
            game: &self.game,
            dialect: &self.options.dialect,
            time_unit: self.clock.time_unit(),
            out: &mut connection.expect("it has just been heard from").output,
        }
    }

    fn connection_mut(&mut self, id: ConnectionId) -> &mut Connection {
        let connection = self.connections.get_mut(&id);
        connection.expect("it has just been heard from")
    }
}
