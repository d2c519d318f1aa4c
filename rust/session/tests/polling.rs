//! A session against the demo game in each dialect, on a virtual clock.
//!
//! A dialect is one kind of server: what it pushes, what it answers and how it spells things.

use std::collections::VecDeque;
use std::time::Duration;

use demo::{Config, Dialect, ResultSpelling, Server};
use protocol::{IdForm, Position};
use session::{Area, Failure, LineHandler, Phase, Poller, Probe, Requester, Session};
use world::{Code, Findings, Observer, When, WorldState};

const REFERENCE: Dialect = Dialect::REFERENCE_2025;

/// This server tells what players do, but never what comes of it.
const EVENTS_ONLY: Dialect = Dialect {
    ids: IdForm::Bare,
    opens_with_map: false,
    pushes_moves: false,
    pushes_levels: false,
    pushes_hunger: false,
    pushes_handling: false,
    ..REFERENCE
};

const WITHOUT_MCT: Dialect = Dialect {
    knows_mct: false,
    ..REFERENCE
};

const WITHOUT_PUSHED_LEVELS: Dialect = Dialect {
    pushes_levels: false,
    ..REFERENCE
};

const DIALECTS: [Dialect; 11] = [
    REFERENCE,
    Dialect::REFERENCE_2024,
    Dialect {
        pushes_ejected: false,
        ..Dialect::REFERENCE_2024
    },
    EVENTS_ONLY,
    Dialect {
        pushes_handling: true,
        ..EVENTS_ONLY
    },
    Dialect {
        pin_has_position: false,
        requests_per_write: 1,
        ..EVENTS_ONLY
    },
    Dialect {
        orientations: [0, 3, 1, 2],
        pushes_hunger: false,
        ..WITHOUT_MCT
    },
    Dialect {
        requests_per_write: 10,
        ..WITHOUT_MCT
    },
    Dialect {
        pin_has_position: false,
        pushes_ejected: false,
        results: ResultSpelling::LevelAfterwards,
        ..REFERENCE
    },
    Dialect {
        ritual_names_target_level: true,
        results: ResultSpelling::Words,
        ..WITHOUT_PUSHED_LEVELS
    },
    Dialect {
        greeting: "BIENVENUE",
        pushes_handling: false,
        pushes_top_ups: true,
        ..REFERENCE
    },
];

const PLAYERS: u32 = 14;
const SEED: u64 = 7;
const MILLIS_PER_TICK: u128 = 33;

/// No write to the server may be longer than this.
const MOST_BYTES_PER_WRITE: usize = 1024;

/// Keeps the state that the session's lines lead to, and the requests that it sends.
#[derive(Default)]
struct Watcher {
    world: WorldState,
    /// This is the game's own tick, so that no ritual times out while the game stands still.
    tick: u32,
    sent: Vec<SentRequest>,
}

struct SentRequest {
    at: Duration,
    line: String,
}

impl LineHandler for Watcher {
    fn received(&mut self, line: &[u8], _at: Duration, observer: &mut impl Observer) {
        let when = When::Tick(self.tick.into());
        self.world.apply(line, when, observer);
    }

    fn sent(&mut self, line: &[u8], at: Duration) {
        let line = String::from_utf8_lossy(line).into_owned();
        self.sent.push(SentRequest { at, line });
    }

    fn world(&self) -> &WorldState {
        &self.world
    }
}

/// A session and a server, with a simulated network between them.
struct Connection<R> {
    server: Server,
    session: Session<R>,
    watcher: Watcher,
    now: Duration,
    /// A write that starts with this never reaches the server.
    lost_verb: Option<&'static str>,
    /// How long a write takes to reach the server.
    delay: Duration,
    on_the_way: VecDeque<DelayedWrite>,
}

struct DelayedWrite {
    arrives_at: Duration,
    bytes: Vec<u8>,
}

impl<R: Requester> Connection<R> {
    /// Connects to a new game on a square map, and goes through the handshake.
    fn new(requester: R, dialect: Dialect, side: u16) -> Self {
        let mut connection = Self {
            server: Server::new(Config::new(side, PLAYERS, SEED), dialect),
            session: Session::new(requester, Duration::ZERO),
            watcher: Watcher::default(),
            now: Duration::ZERO,
            lost_verb: None,
            delay: Duration::ZERO,
            on_the_way: VecDeque::new(),
        };
        connection.stand_still(0.01);
        connection
    }

    /// Lets time pass while the game goes on.
    fn play(&mut self, seconds: f64) {
        for _ in 0..millis_in(seconds) {
            self.now += Duration::from_millis(1);
            if self.now.as_millis().is_multiple_of(MILLIS_PER_TICK) {
                self.server.advance();
                self.watcher.tick = self.server.game().tick();
            }
            self.exchange_bytes();
        }
    }

    /// Lets time pass while nothing happens in the game. The server still answers.
    fn stand_still(&mut self, seconds: f64) {
        for _ in 0..millis_in(seconds) {
            self.now += Duration::from_millis(1);
            self.exchange_bytes();
        }
    }

    /// Carries bytes both ways, and checks that they do the server no harm.
    fn exchange_bytes(&mut self) {
        let output = self.server.take_output();
        self.session.receive(&output, self.now, &mut self.watcher);

        if let Some(write) = self.session.poll(self.now, &mut self.watcher) {
            assert!(write.len() <= MOST_BYTES_PER_WRITE);
            let is_lost = self
                .lost_verb
                .is_some_and(|verb| write.starts_with(verb.as_bytes()));
            if !is_lost {
                self.on_the_way.push_back(DelayedWrite {
                    arrives_at: self.now + self.delay,
                    bytes: write.to_vec(),
                });
            }
        }
        while let Some(write) = self
            .on_the_way
            .pop_front_if(|write| write.arrives_at <= self.now)
        {
            self.server.receive(&write.bytes);
        }
        assert_eq!(self.server.harm(), None);
    }

    /// Describes one way in which the watcher's state differs from the server's, if it does.
    fn difference(&self) -> Option<String> {
        self.server.difference(&self.watcher.world)
    }

    /// Counts the requests with this verb.
    fn sent(&self, verb: &str) -> usize {
        self.sent_since(0, verb)
    }

    /// Counts the requests with this verb, leaving out those of the first `seconds`.
    fn sent_since(&self, seconds: u64, verb: &str) -> usize {
        let requests = self.watcher.sent.iter();
        requests
            .filter(|request| request.at.as_secs() >= seconds && request.line.starts_with(verb))
            .count()
    }
}

fn millis_in(seconds: f64) -> u32 {
    (seconds * 1000.0) as u32
}

fn watch(dialect: Dialect, side: u16) -> Connection<Poller> {
    Connection::new(Poller::new(false), dialect, side)
}

#[test]
fn the_state_equals_the_server_two_seconds_into_any_quiet_moment() {
    for dialect in DIALECTS {
        for (side, seconds_of_play) in [(10, 17.0), (50, 4.0)] {
            let mut connection = watch(dialect, side);
            for _ in 0..8 {
                connection.play(seconds_of_play);
                connection.stand_still(2.0);
                assert_eq!(
                    connection.difference(),
                    None,
                    "{dialect:?} on a side of {side}"
                );
            }
        }
    }
}

#[test]
fn only_what_is_not_pushed_is_asked_for() {
    // By this time the poller has learnt what is pushed. The game goes on for 20 seconds more.
    const LEARNT: u64 = 35;
    let mut pushes_top_ups = watch(Dialect::REFERENCE_2024, 14);
    let mut withholds_top_ups = watch(REFERENCE, 14);
    pushes_top_ups.play(55.0);
    withholds_top_ups.play(55.0);

    assert!(pushes_top_ups.sent_since(LEARNT, "mct") <= 2);
    assert!((18..=24).contains(&withholds_top_ups.sent_since(LEARNT, "mct")));
    for connection in [pushes_top_ups, withholds_top_ups] {
        // No server pushes a time unit that its console has set.
        assert!((18..=24).contains(&connection.sent_since(LEARNT, "sgt")));
        assert_eq!(connection.sent("ppo"), 0);
        assert_eq!(connection.sent("sst"), 0);
        assert_eq!(connection.sent_since(LEARNT, "plv"), 0);
        assert!(connection.sent_since(LEARNT, "pin") < 5);
    }
}

#[test]
fn players_who_stand_still_are_no_reason_for_ppo() {
    let mut connection = watch(Dialect::REFERENCE_2024, 10);
    while connection.watcher.world.players().len() == 0 {
        connection.play(0.03);
    }
    connection.stand_still(60.0);
    assert!(connection.sent("pin") > 0);
    assert_eq!(connection.sent("ppo"), 0);
}

#[test]
fn a_refused_request_is_never_sent_again() {
    let mut connection = watch(WITHOUT_MCT, 10);
    connection.play(20.0);
    assert_eq!(connection.sent("mct"), 1);
}

#[test]
fn an_unanswered_request_is_asked_again_and_then_less_and_less() {
    let mut connection = watch(WITHOUT_PUSHED_LEVELS, 10);
    connection.lost_verb = Some("plv");
    connection.play(120.0);

    let in_first_six_seconds = connection.sent("plv") - connection.sent_since(6, "plv");
    let in_second_minute = connection.sent_since(60, "plv");
    assert!(in_first_six_seconds >= 3);
    assert!((1..=3).contains(&in_second_minute));
}

#[test]
fn a_slow_server_is_waited_for() {
    for knows_mct in [true, false] {
        let dialect = Dialect {
            knows_mct,
            ..WITHOUT_PUSHED_LEVELS
        };
        let mut connection = watch(dialect, 10);
        connection.delay = Duration::from_millis(600);
        connection.play(30.0);
        connection.stand_still(8.0);
        assert_eq!(connection.difference(), None);
    }
}

#[test]
fn a_greeting_without_its_newline_is_answered() {
    let mut session = Session::new(Poller::new(false), Duration::ZERO);
    let mut watcher = Watcher::default();
    session.receive(b"WELCOME", Duration::ZERO, &mut watcher);

    // At first the newline may still be on its way.
    assert_eq!(session.poll(Duration::from_millis(10), &mut watcher), None);
    let write = session.poll(Duration::from_secs(1), &mut watcher).unwrap();
    assert_eq!(write, "GRAPHIC\n");
}

#[test]
fn a_large_map_gets_a_budget_and_the_visible_tiles_first() {
    let mut connection = watch(REFERENCE, 200);
    let visible = Area {
        from: Position::new(150, 150),
        to: Position::new(179, 179),
    };
    connection.session.requester.focus(visible);
    connection.play(20.0);
    connection.stand_still(2.0);

    assert!(connection.sent_since(12, "bct") < 30_000);
    assert_eq!(connection.sent("mct"), 0);
    for y in visible.from.y..=visible.to.y {
        for x in visible.from.x..=visible.to.x {
            let position = Position::new(x, y);
            let true_stock = connection.server.game().tile(position);
            assert_eq!(connection.watcher.world.tile(position), Some(true_stock));
        }
    }
}

#[test]
fn a_passive_viewer_sends_only_the_first_requests() {
    let mut connection = Connection::new(Poller::new(true), EVENTS_ONLY, 10);
    connection.session.requester.set_time_unit(5);
    connection.play(30.0);

    let requests = connection.watcher.sent.iter();
    let lines: Vec<&str> = requests.map(|request| request.line.as_str()).collect();
    assert_eq!(lines, ["GRAPHIC", "msz", "mct", "tna", "sgt"]);
}

#[test]
fn the_time_unit_is_set_once_when_the_user_asks() {
    let mut connection = watch(REFERENCE, 10);
    connection.play(1.0);
    connection.session.requester.set_time_unit(250);
    connection.play(3.0);
    assert_eq!(connection.watcher.world.time_unit(), Some(250));
    assert_eq!(connection.sent("sst"), 1);
}

/// Returns what is wrong with a server that has said only this after four seconds.
fn failure_after(said: &[u8]) -> Failure {
    let mut session = Session::new(Poller::new(false), Duration::ZERO);
    let mut watcher = Watcher::default();
    for read in said.chunks(64) {
        session.receive(read, Duration::ZERO, &mut watcher);
    }
    assert_ne!(session.phase(), Phase::Ready);
    session
        .trouble(Duration::from_secs(4), &watcher.world)
        .unwrap()
}

#[test]
fn a_failed_handshake_says_why() {
    assert_eq!(failure_after(b""), Failure::NoGreeting);
    assert_eq!(
        failure_after(b"SSH-2.0\x1b\r\n"),
        Failure::NotZappy("SSH-2.0\\u{1b}".into())
    );
    assert_eq!(
        failure_after(b"WELCOME\nko\n"),
        Failure::ObserverRefused("ko".into())
    );
    assert_eq!(failure_after(b"WELCOME\nok\n"), Failure::NoMap);
    let of_large_map = failure_after(b"WELCOME\nmsz 2000 10\n");
    assert!(matches!(of_large_map, Failure::TooLarge(_)));
}

/// What the probe found wrong with one request.
#[derive(Debug, PartialEq)]
struct Verdict {
    code: Code,
    request: String,
}

impl Verdict {
    fn new(code: Code, request: &str) -> Self {
        let request = request.to_owned();
        Self { code, request }
    }
}

fn probe(dialect: Dialect, lost_verb: Option<&'static str>) -> Vec<Verdict> {
    let mut connection = Connection::new(Probe::new(false), dialect, 10);
    connection.lost_verb = lost_verb;
    connection.play(9.0);

    let probe = connection.session.requester;
    let world = &connection.watcher.world;
    assert!(probe.is_done(world));
    let mut findings = Findings::default();
    probe.judge(world, false, &mut findings);

    let findings = findings.sorted().into_iter();
    findings
        .map(|finding| Verdict::new(finding.code, &finding.text))
        .collect()
}

#[test]
fn the_probe_judges_each_answer() {
    assert_eq!(probe(REFERENCE, None), []);
    assert_eq!(probe(Dialect::REFERENCE_2024, None), []);
    assert_eq!(
        probe(REFERENCE, Some("tna")),
        [Verdict::new(Code::UnansweredRequest, "tna")]
    );

    let poor = Dialect {
        requests_per_write: 1,
        ..WITHOUT_MCT
    };
    let expected = [
        Verdict::new(Code::RefusedRequest, "mct"),
        Verdict::new(Code::OneRequestPerWrite, "msz, sgt"),
    ];
    assert_eq!(probe(poor, None), expected);
}
