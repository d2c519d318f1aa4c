//! Plays games on the built-in server, and turns their journals into what a tap would record.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;
use protocol::MapSize;
use server::{ConnectionId, JournalLine, Options, Server};
use simulation::{Game, Rules, Setup};

use crate::Timed;

const TICK: Duration = Duration::from_millis(10);

/// What a bot was last told, from which it picks its next commands.
#[derive(Default)]
pub struct Knowledge {
    pub own_tile: String,
    pub heard: Option<u8>,
}

/// Picks a bot's next commands. They are sent one by one, each after the reply to the last.
pub type Mind = fn(&mut Knowledge, &mut Rng) -> Vec<&'static str>;

struct Bot {
    connection: ConnectionId,
    mind: Mind,
    knowledge: Knowledge,
    plan: VecDeque<&'static str>,
}

/// Looks, eats, and does a little of everything else that is no mistake.
pub fn forager(knowledge: &mut Knowledge, random: &mut Rng) -> Vec<&'static str> {
    let mut plan = Vec::new();
    if knowledge.own_tile.contains("food") {
        plan.push("Take food");
    }
    if knowledge.own_tile.contains("sibur") {
        plan.push("Take sibur");
    }
    let extras = [
        "Left",
        "Right",
        "Inventory",
        "Broadcast hi",
        "Eject",
        "Forward",
        "Connect_nbr",
    ];
    plan.extend(random.choice(extras));
    plan.extend(["Forward", "Look"]);
    plan
}

/// Lets bots of one team join in the same instant, and returns the server's journal of their game.
pub fn play(minds: &[Mind], ticks: u32, seed: u64) -> Vec<Timed> {
    let mut game = Game::new(Setup {
        size: MapSize::new(14, 11).unwrap(),
        teams: vec!["red".into()],
        seed,
        rules: Rules::REFERENCE,
        is_endless: false,
    });
    for _ in minds {
        game.add_egg(0);
    }
    let mut server = Server::new(game, Options::default());
    server.start_journal();

    let mut bots = Vec::new();
    for mind in minds {
        bots.push(Bot {
            connection: server.connect(Duration::ZERO),
            mind: *mind,
            knowledge: Knowledge::default(),
            plan: VecDeque::new(),
        });
    }
    // They join in another order than they connected in.
    let mut random = Rng::with_seed(seed);
    random.shuffle(&mut bots);
    for bot in &bots {
        server.receive(bot.connection, b"red\n", Duration::ZERO);
    }

    for tick in 0..ticks {
        server.advance_to(TICK * tick);
        for bot in &mut bots {
            bot.take_turn(&mut server, TICK * tick, &mut random);
        }
    }
    journal_of(&mut server)
}

impl Bot {
    fn take_turn(&mut self, server: &mut Server, now: Duration, random: &mut Rng) {
        let output = String::from_utf8(server.take_output(self.connection)).unwrap();
        let mut is_answered = false;
        for line in output.lines() {
            if let Some(rest) = line.strip_prefix("message ") {
                self.knowledge.heard = rest[..1].parse().ok();
            } else if !line.starts_with("eject") {
                is_answered = true;
            }
            if line.starts_with("[ player") {
                self.knowledge.own_tile = line.split(',').next().unwrap().to_owned();
            }
        }
        if !is_answered {
            return;
        }
        if self.plan.is_empty() {
            self.plan.extend((self.mind)(&mut self.knowledge, random));
        }
        if let Some(command) = self.plan.pop_front() {
            server.receive(self.connection, format!("{command}\n").as_bytes(), now);
        }
    }
}

fn journal_of(server: &mut Server) -> Vec<Timed> {
    let mut lines = Vec::new();
    server.read_journal(|at, line| {
        let (JournalLine::Observed(text) | JournalLine::Overheard(text)) = line;
        lines.push(Timed {
            tick: at.div_duration_f64(TICK).round(),
            is_traffic: matches!(line, JournalLine::Overheard(_)),
            text: String::from_utf8(text.to_vec()).unwrap(),
        });
    });
    lines
}

/// Takes out the server's word on who is who, and makes the observer's lines up to so many ticks late.
pub fn as_tapped(journal: &[Timed], most_lateness: f64) -> Vec<Timed> {
    let mut random = Rng::with_seed(1);
    let mut lines = journal.to_vec();
    lines.retain(|line| !(line.is_traffic && line.text.split(' ').nth(1) == Some("=")));
    // Every bot names its team before any is answered, so the order of joining does not show.
    let is_joining = |line: &Timed| {
        line.text.contains(" + ") || line.text.ends_with("WELCOME") || line.text.ends_with("> red")
    };
    lines.sort_by_key(|line| !(is_joining(line) || line.text.starts_with("msz")));
    let first_player = lines
        .iter()
        .position(|line| line.text.starts_with("pnw"))
        .unwrap();
    let mut latest = 0.0_f64;
    for line in &mut lines[first_player..] {
        if !line.is_traffic {
            latest = latest.max(line.tick + random.f64() * most_lateness);
            line.tick = latest;
        }
    }
    lines.sort_by(|one, other| one.tick.total_cmp(&other.tick));
    lines
}
