//! The built-in server on a clock of the tests' own, with places at which a fault can be planted.

use std::collections::BTreeMap;
use std::time::Duration;

use exam::{Arrival, Connection, Ending, Room, System, Target};
use protocol::{MapSize, PlayerId};
use server::{ConnectionId, Dialect, Options, Server};
use simulation::{Game, Player, Rules, Setup};

/// How long each write takes to reach the server.
const LATENCY: Duration = Duration::from_micros(50);
/// How many bytes a connection with the least room holds.
const LEAST_ROOM: usize = 43_000;

/// What the server makes of its flags.
#[derive(Clone)]
pub struct Settings {
    pub width: u32,
    pub height: u32,
    pub teams: Vec<String>,
    pub slots: u32,
    pub time_unit: u32,
}

/// How a server is built. The default has no fault.
#[derive(Clone)]
pub struct Build {
    pub seed: u64,
    pub rules: Rules,
    pub dialect: Dialect,
    /// The settings of a server that is running already, and those that flags replace.
    pub defaults: Settings,
    /// Changes the settings once the flags have been read.
    pub settle: fn(&mut Settings),
    /// Changes each write before the server reads it.
    pub hear: fn(&mut Moment<'_>, &str) -> String,
    /// Changes each line that the server sends. An empty result drops the line.
    pub say: fn(&mut Moment<'_>, &str) -> String,
    /// The exit status for bad flags.
    pub error_status: i32,
    pub prints_usage: bool,
    pub spins: bool,
    pub blocks_on_a_full_connection: bool,
    pub crashes_when_a_bot_leaves: bool,
    /// The machine now and then holds everything up, for at most this long.
    pub longest_stall: Duration,
    /// Whether the server is held up too, and never makes up for the ticks that it has missed.
    pub drops_ticks: bool,
}

impl Default for Build {
    fn default() -> Self {
        Self {
            seed: 1,
            rules: Rules::REFERENCE,
            dialect: Dialect::REFERENCE_2025,
            defaults: Settings {
                width: 10,
                height: 10,
                teams: vec!["one".into(), "two".into()],
                slots: 2,
                time_unit: 100,
            },
            settle: |_| {},
            hear: |_, text| text.to_owned(),
            say: |_, line| line.to_owned(),
            error_status: 84,
            prints_usage: true,
            spins: false,
            blocks_on_a_full_connection: false,
            crashes_when_a_bot_leaves: false,
            longest_stall: Duration::ZERO,
            drops_ticks: false,
        }
    }
}

/// What a fault can see and do when bytes pass.
pub struct Moment<'a> {
    pub game: &'a Game,
    /// The connection's player.
    pub player: Option<&'a Player>,
    pub is_observer: bool,
    /// The connection's latest write.
    pub asked: &'a str,
    /// Lines to send on the connection at once.
    pub replies: String,
    pub crashes: bool,
}

struct Client {
    id: ConnectionId,
    player: Option<PlayerId>,
    is_observer: bool,
    asked: String,
    /// What the server has sent, and the exam has not read.
    unread: Vec<u8>,
    is_read: bool,
}

/// One server, and the time.
pub struct VirtualSystem {
    build: Build,
    is_started_by_the_exam: bool,
    random: fastrand::Rng,
    now: Duration,
    started_at: Duration,
    server: Option<Server>,
    ending: Option<Ending>,
    output: Vec<String>,
    clients: BTreeMap<Connection, Client>,
    connections_made: usize,
    /// How many times the server has been started.
    pub starts: u32,
    /// Every write of the exam's.
    pub writes: Vec<String>,
}

impl VirtualSystem {
    pub fn new(build: Build, target: Target) -> Self {
        let mut system = Self {
            random: fastrand::Rng::with_seed(build.seed),
            build,
            is_started_by_the_exam: target != Target::Running,
            now: Duration::ZERO,
            started_at: Duration::ZERO,
            server: None,
            ending: None,
            output: Vec::new(),
            clients: BTreeMap::new(),
            connections_made: 0,
            starts: 0,
            writes: Vec::new(),
        };
        if target == Target::Running {
            system.start(system.build.defaults.clone());
        }
        system
    }

    fn start(&mut self, mut settings: Settings) {
        (self.build.settle)(&mut settings);
        let mut game = Game::new(Setup {
            size: MapSize::new(settings.width, settings.height).unwrap(),
            teams: settings.teams.clone(),
            seed: self.random.u64(..),
            rules: self.build.rules.clone(),
            is_endless: false,
        });
        for team in 0..settings.teams.len() {
            for _ in 0..settings.slots {
                game.add_egg(team);
            }
        }
        let options = Options {
            time_unit: settings.time_unit,
            dialect: self.build.dialect,
            ..Options::default()
        };
        self.server = Some(Server::new(game, options));
        self.started_at = self.now;
        self.starts += 1;
    }

    /// Reads the subject's flags, or returns `None` if they are bad.
    fn read_flags(&self, flags: &[String]) -> Option<Settings> {
        let value = |flag: &str| {
            let place = flags.iter().position(|word| word == flag)?;
            flags
                .get(place + 1)?
                .parse()
                .ok()
                .filter(|number| *number > 0)
        };
        let names = flags.iter().skip_while(|word| *word != "-n").skip(1);
        let has_time_unit = flags.iter().any(|word| word == "-f");
        Some(Settings {
            width: value("-x")?,
            height: value("-y")?,
            teams: names
                .take_while(|word| !word.starts_with('-'))
                .cloned()
                .collect(),
            slots: value("-c")?,
            time_unit: if has_time_unit {
                value("-f")?
            } else {
                self.build.defaults.time_unit
            },
        })
    }

    fn end(&mut self, status: Option<i32>) {
        let description = match status {
            Some(status) => format!("exited with status {status}"),
            None => "was killed by SIGSEGV".to_owned(),
        };
        self.server = None;
        self.ending = Some(Ending {
            status,
            description,
        });
    }

    fn is_blocked(&self) -> bool {
        let is_full = |client: &Client| !client.is_read && client.unread.len() > LEAST_ROOM;
        self.build.blocks_on_a_full_connection && self.clients.values().any(is_full)
    }

    /// Passes bytes through one of the build's faults.
    fn tamper(
        &mut self,
        connection: Connection,
        fault: fn(&mut Moment<'_>, &str) -> String,
        text: &str,
    ) -> String {
        let Some(server) = &self.server else {
            return String::new();
        };
        let client = self.clients.get_mut(&connection).unwrap();
        let mut moment = Moment {
            game: server.game(),
            player: client.player.and_then(|id| server.game().player(id)),
            is_observer: client.is_observer,
            asked: &client.asked,
            replies: String::new(),
            crashes: false,
        };
        let text = fault(&mut moment, text);
        client.unread.extend_from_slice(moment.replies.as_bytes());
        if moment.crashes {
            self.end(None);
        }
        text
    }

    fn collect_output(&mut self) {
        let connections: Vec<Connection> = self.clients.keys().copied().collect();
        for connection in connections {
            let Some(server) = &mut self.server else {
                return;
            };
            let output = server.take_output(self.clients[&connection].id);
            for line in String::from_utf8_lossy(&output).lines() {
                let line = self.tamper(connection, self.build.say, line);
                if !line.is_empty() {
                    let client = self.clients.get_mut(&connection).unwrap();
                    client
                        .unread
                        .extend_from_slice(format!("{line}\n").as_bytes());
                }
            }
        }
    }

    fn take_arrivals(&mut self) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        for (&connection, client) in &mut self.clients {
            if !client.is_read {
                continue;
            }
            if !client.unread.is_empty() {
                arrivals.push(Arrival::Bytes(
                    connection,
                    std::mem::take(&mut client.unread),
                ));
            }
            if self
                .server
                .as_ref()
                .is_none_or(|server| server.is_closed(client.id))
            {
                client.is_read = false;
                arrivals.push(Arrival::Closed(connection));
            }
        }
        arrivals
    }

    /// Moves the clock to `until`, or to the server's next deadline if that comes first.
    fn step(&mut self, until: Duration) {
        if self.server.is_none() || self.is_blocked() {
            self.now = self.now.max(until);
            return;
        }
        let server = self.server.as_mut().unwrap();
        let deadline = server
            .next_deadline()
            .map_or(until, |deadline| deadline + self.started_at);
        self.now = self.now.max(deadline.min(until));
        server.advance_to(self.now - self.started_at);
        self.collect_output();
    }

    /// Now and then lets time pass in which the exam does not get the processor.
    fn stall(&mut self) {
        const ONE_IN: u32 = 12;
        if self.random.u32(..ONE_IN) == 0 {
            let until = self.now + self.build.longest_stall.mul_f64(self.random.f64().powi(3));
            if self.build.drops_ticks {
                self.started_at += until - self.now;
                self.now = until;
            }
            while self.now < until {
                self.step(until);
            }
        }
    }
}

impl System for VirtualSystem {
    fn now(&self) -> Duration {
        self.now
    }

    fn wait(&mut self, until: Duration) -> Vec<Arrival> {
        loop {
            self.stall();
            let arrivals = self.take_arrivals();
            if !arrivals.is_empty() || self.now >= until {
                return arrivals;
            }
            self.step(until);
        }
    }

    fn connect(&mut self, _: Room) -> Result<Connection, String> {
        let server = self.server.as_mut().ok_or("the connection was refused")?;
        let client = Client {
            id: server.connect(self.now - self.started_at),
            player: None,
            is_observer: false,
            asked: String::new(),
            unread: Vec::new(),
            is_read: true,
        };
        let connection = Connection(self.connections_made);
        self.connections_made += 1;
        self.clients.insert(connection, client);
        self.collect_output();
        Ok(connection)
    }

    fn send(&mut self, connection: Connection, bytes: &[u8]) {
        let arrival = self.now + LATENCY;
        while self.now < arrival {
            self.step(arrival);
        }
        let text = String::from_utf8_lossy(bytes).into_owned();
        self.writes.push(text.clone());
        if self.is_blocked() {
            return;
        }
        let heard = self.tamper(connection, self.build.hear, &text);
        let Some(server) = &mut self.server else {
            return;
        };
        let client = self.clients.get_mut(&connection).unwrap();

        let players_before: Vec<PlayerId> =
            server.game().players().map(|player| player.id).collect();
        server.receive(client.id, heard.as_bytes(), self.now - self.started_at);
        for player in server.game().players() {
            if !players_before.contains(&player.id) {
                client.player = Some(player.id);
            }
        }
        client.is_observer |= text == "GRAPHIC\n";
        client.asked = text;
        self.collect_output();
    }

    fn stop_reading(&mut self, connection: Connection) {
        self.clients.get_mut(&connection).unwrap().is_read = false;
    }

    fn close(&mut self, connection: Connection) {
        let Some(client) = self.clients.remove(&connection) else {
            return;
        };
        let Some(server) = &mut self.server else {
            return;
        };
        server.disconnect(client.id, self.now - self.started_at);
        if client.player.is_some() && self.build.crashes_when_a_bot_leaves {
            self.end(None);
        }
        self.collect_output();
    }

    fn start_server(&mut self, flags: &[String]) -> Result<String, String> {
        self.ending = None;
        self.output.clear();
        if let Some(settings) = self.read_flags(flags) {
            self.start(settings);
        } else {
            if self.build.prints_usage {
                self.output.push("USAGE: server -p port".to_owned());
            }
            self.end(Some(self.build.error_status));
        }
        Ok(format!("server {}", flags.join(" ")))
    }

    fn stop_server(&mut self) {
        // A server that is running already is not the exam's to stop.
        if self.is_started_by_the_exam {
            self.server = None;
            self.ending = None;
        }
    }

    fn server_ending(&mut self) -> Option<Ending> {
        if self.is_started_by_the_exam {
            self.ending.clone()
        } else {
            None
        }
    }

    fn server_output(&mut self) -> Vec<String> {
        self.output.clone()
    }

    fn server_processor_time(&mut self) -> Option<Duration> {
        Some(if self.build.spins {
            self.now
        } else {
            Duration::ZERO
        })
    }
}
