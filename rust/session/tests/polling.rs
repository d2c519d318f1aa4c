//! A session against the demo game in each dialect, on a virtual clock.

use std::collections::VecDeque;
use std::time::Duration;

use demo::{Config, Dialect, Game, ResultSpelling, Server};
use protocol::{IdForm, Position};
use session::{Area, Failure, LineHandler, Phase, Poller, Probe, Requester, Session};
use world::{Code, Findings, Observer, When, WorldState};

const REFERENCE: Dialect = Dialect::REFERENCE_2025;
const EVENTS_ONLY: Dialect = Dialect {
    ids: IdForm::Bare,
    opens_with_map: false,
    pushes_moves: false,
    pushes_levels: false,
    pushes_hunger: false,
    pushes_handling: false,
    ..REFERENCE
};

#[derive(Default)]
struct Watcher {
    world: WorldState,
    /// The game's own, so that a quiet moment times out no ritual.
    tick: u32,
    sent: Vec<(Duration, String)>,
}

impl LineHandler for Watcher {
    fn received(&mut self, line: &[u8], _at: Duration, observer: &mut impl Observer) {
        self.world
            .apply(line, When::Tick(self.tick.into()), observer);
    }

    fn sent(&mut self, line: &[u8], at: Duration) {
        self.sent.push((at, String::from_utf8_lossy(line).into()));
    }

    fn world(&self) -> &WorldState {
        &self.world
    }
}

struct Rig<A> {
    server: Server,
    session: Session<A>,
    watcher: Watcher,
    now: Duration,
    /// Requests that start with this never reach the server.
    lost: Option<&'static str>,
    delay: Duration,
    on_the_way: VecDeque<(Duration, Vec<u8>)>,
}

impl<A: Requester> Rig<A> {
    fn new(requester: A, dialect: Dialect, side: u16) -> Self {
        let server = Server::new(Game::new(Config::new(side, 14, 7)), dialect);
        let mut rig = Self {
            server,
            session: Session::new(requester, Duration::ZERO),
            watcher: Watcher::default(),
            now: Duration::ZERO,
            lost: None,
            delay: Duration::ZERO,
            on_the_way: VecDeque::new(),
        };
        rig.run(0.01, false);
        rig
    }

    /// A round trip takes a millisecond.
    fn run(&mut self, seconds: f64, playing: bool) {
        for _ in 0..(seconds * 1000.0) as u32 {
            self.now += Duration::from_millis(1);
            if playing && self.now.as_millis().is_multiple_of(33) {
                self.server.advance();
                self.watcher.tick = self.server.game().tick();
            }
            self.session
                .receive(&self.server.take_output(), self.now, &mut self.watcher);
            if let Some(write) = self.session.poll(self.now, &mut self.watcher) {
                assert!(write.len() <= 1024);
                if self
                    .lost
                    .is_none_or(|lost| !write.starts_with(lost.as_bytes()))
                {
                    self.on_the_way
                        .push_back((self.now + self.delay, write.to_vec()));
                }
            }
            while let Some((_, write)) = self.on_the_way.pop_front_if(|(due, _)| *due <= self.now) {
                self.server.receive(&write);
            }
        }
        assert_eq!(self.server.harm(), None);
    }

    fn sent_since(&self, seconds: u64, verb: &str) -> usize {
        self.watcher
            .sent
            .iter()
            .filter(|(at, line)| at.as_secs() >= seconds && line.starts_with(verb))
            .count()
    }
}

fn watch(dialect: Dialect, side: u16) -> Rig<Poller> {
    Rig::new(Poller::new(false), dialect, side)
}

#[test]
fn the_state_equals_the_server_two_seconds_into_any_quiet_moment() {
    let dialects = [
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
            knows_mct: false,
            orientations: [0, 3, 1, 2],
            pushes_hunger: false,
            ..REFERENCE
        },
        Dialect {
            knows_mct: false,
            requests_per_write: 10,
            ..REFERENCE
        },
        Dialect {
            pin_has_position: false,
            pushes_ejected: false,
            results: ResultSpelling::LevelAfterwards,
            ..REFERENCE
        },
        Dialect {
            pushes_levels: false,
            ritual_names_target_level: true,
            results: ResultSpelling::Words,
            ..REFERENCE
        },
        Dialect {
            greeting: "BIENVENUE",
            pushes_handling: false,
            pushes_top_ups: true,
            ..REFERENCE
        },
    ];
    for (dialect, side) in dialects
        .into_iter()
        .flat_map(|dialect| [(dialect, 10), (dialect, 50)])
    {
        let mut rig = watch(dialect, side);
        for _ in 0..8 {
            rig.run(if side == 10 { 17.0 } else { 4.0 }, true);
            rig.run(2.0, false);
            assert_eq!(
                rig.server.game().difference(&rig.watcher.world),
                None,
                "{dialect:?} on a side of {side}"
            );
        }
    }
}

#[test]
fn only_what_is_not_pushed_is_asked_for() {
    let (mut old, mut new) = (watch(Dialect::REFERENCE_2024, 14), watch(REFERENCE, 14));
    old.run(55.0, true);
    new.run(55.0, true);
    assert!(old.sent_since(35, "mct") <= 2);
    assert!((18..=24).contains(&new.sent_since(35, "mct")));
    for rig in [old, new] {
        assert_eq!(
            rig.sent_since(0, "ppo") + rig.sent_since(0, "sst") + rig.sent_since(35, "plv"),
            0
        );
        assert!(rig.sent_since(35, "pin") < 5);
    }
}

#[test]
fn players_who_stand_still_are_no_reason_for_ppo() {
    let mut rig = watch(Dialect::REFERENCE_2024, 10);
    while rig.watcher.world.players().len() == 0 {
        rig.run(0.03, true);
    }
    rig.run(60.0, false);
    assert!(rig.sent_since(0, "pin") > 0 && rig.sent_since(0, "ppo") == 0);
}

#[test]
fn a_refused_request_is_never_sent_again() {
    let mut rig = watch(
        Dialect {
            knows_mct: false,
            ..REFERENCE
        },
        10,
    );
    rig.run(20.0, true);
    assert_eq!(rig.sent_since(0, "mct"), 1);
}

#[test]
fn an_unanswered_request_is_asked_again_and_then_less_and_less() {
    let mut rig = watch(
        Dialect {
            pushes_levels: false,
            ..REFERENCE
        },
        10,
    );
    rig.lost = Some("plv");
    rig.run(120.0, true);
    assert!(rig.sent_since(0, "plv") - rig.sent_since(6, "plv") >= 3);
    assert!((1..=3).contains(&rig.sent_since(60, "plv")));
}

#[test]
fn a_slow_server_is_waited_for() {
    for knows_mct in [true, false] {
        let mut rig = watch(
            Dialect {
                knows_mct,
                pushes_levels: false,
                ..REFERENCE
            },
            10,
        );
        rig.delay = Duration::from_millis(600);
        rig.run(30.0, true);
        rig.run(8.0, false);
        assert_eq!(rig.server.game().difference(&rig.watcher.world), None);
    }
}

#[test]
fn a_greeting_without_its_newline_is_answered() {
    let (mut session, mut watcher) = (
        Session::new(Poller::new(false), Duration::ZERO),
        Watcher::default(),
    );
    session.receive(b"WELCOME", Duration::ZERO, &mut watcher);
    assert_eq!(session.poll(Duration::from_millis(10), &mut watcher), None);
    assert_eq!(
        session.poll(Duration::from_secs(1), &mut watcher).unwrap(),
        "GRAPHIC\n"
    );
}

#[test]
fn a_large_map_gets_a_budget_and_the_visible_tiles_first() {
    let mut rig = watch(REFERENCE, 200);
    let visible = Area {
        from: Position::new(150, 150),
        to: Position::new(179, 179),
    };
    rig.session.requester.focus(visible);
    rig.run(20.0, true);
    rig.run(2.0, false);
    assert!(rig.sent_since(12, "bct") < 30_000 && rig.sent_since(0, "mct") == 0);
    for at in (150..180).flat_map(|y| (150..180).map(move |x| Position::new(x, y))) {
        assert_eq!(rig.watcher.world.tile(at), Some(rig.server.game().tile(at)));
    }
}

#[test]
fn a_passive_viewer_sends_only_the_first_requests() {
    let mut rig = Rig::new(Poller::new(true), EVENTS_ONLY, 10);
    rig.session.requester.set_time_unit(5);
    rig.run(30.0, true);
    let sent: Vec<_> = rig.watcher.sent.iter().map(|(_, line)| line).collect();
    assert_eq!(sent, ["GRAPHIC", "msz", "mct", "tna", "sgt"]);
}

#[test]
fn the_time_unit_is_set_once_when_the_user_asks() {
    let mut rig = watch(REFERENCE, 10);
    rig.run(1.0, true);
    rig.session.requester.set_time_unit(250);
    rig.run(3.0, true);
    assert_eq!(
        (rig.watcher.world.time_unit(), rig.sent_since(0, "sst")),
        (Some(250), 1)
    );
}

#[test]
fn a_failed_handshake_says_why() {
    let trouble = |said: &[u8]| {
        let (mut session, mut watcher) = (
            Session::new(Poller::new(false), Duration::ZERO),
            Watcher::default(),
        );
        said.chunks(64)
            .for_each(|bytes| session.receive(bytes, Duration::ZERO, &mut watcher));
        assert_ne!(session.phase(), Phase::Ready);
        session
            .trouble(Duration::from_secs(4), &watcher.world)
            .unwrap()
    };
    assert_eq!(trouble(b""), Failure::NoGreeting);
    assert_eq!(
        trouble(b"SSH-2.0\x1b\r\n"),
        Failure::NotZappy("SSH-2.0\\u{1b}".into())
    );
    assert_eq!(
        trouble(b"WELCOME\nko\n"),
        Failure::ObserverRefused("ko".into())
    );
    assert_eq!(trouble(b"WELCOME\nok\n"), Failure::NoMap);
    assert!(matches!(
        trouble(b"WELCOME\nmsz 2000 10\n"),
        Failure::TooLarge(_)
    ));
}

#[test]
fn the_probe_judges_each_answer() {
    let verdicts = |dialect, lost| {
        let mut rig = Rig::new(Probe::new(false), dialect, 10);
        rig.lost = lost;
        rig.run(9.0, true);
        assert!(rig.session.requester.is_done(&rig.watcher.world));
        let mut findings = Findings::default();
        rig.session
            .requester
            .judge(&rig.watcher.world, false, &mut findings);
        findings
            .sorted()
            .into_iter()
            .map(|finding| (finding.code, finding.text.clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(REFERENCE, None), []);
    assert_eq!(verdicts(Dialect::REFERENCE_2024, None), []);
    assert_eq!(
        verdicts(REFERENCE, Some("tna")),
        [(Code::UnansweredRequest, "tna".into())]
    );
    let poor = Dialect {
        knows_mct: false,
        requests_per_write: 1,
        ..REFERENCE
    };
    assert_eq!(
        verdicts(poor, None),
        [
            (Code::RefusedRequest, "mct".into()),
            (Code::OneRequestPerWrite, "msz, sgt".into())
        ]
    );
}
