//! Scripted servers on a virtual clock: lines that are cut short, and pushes during a probe.

use std::collections::VecDeque;
use std::time::Duration;

use session::{Failure, LineHandler, Poller, Probe, Session};
use world::{Code, Findings, Observer, When, WorldState};

const WIDTH: u16 = 4;
const HEIGHT: u16 = 5;
const OPENING: &str = "WELCOME\nmsz 4 5\nsgt 100\ntna A\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 A\n";
const STEP: Duration = Duration::from_millis(5);

#[derive(Default)]
struct Watcher(WorldState);

impl LineHandler for Watcher {
    fn received(&mut self, line: &[u8], _: Duration, observer: &mut impl Observer) {
        self.0.apply(line, When::Tick(0.0), observer);
    }

    fn world(&self) -> &WorldState {
        &self.0
    }
}

/// Returns the state and the failure after a server has sent `text` and closed.
fn close_after(text: &str) -> (WorldState, Failure) {
    let mut session = Session::new(Poller::new(true), Duration::ZERO);
    let mut watcher = Watcher::default();
    session.receive(text.as_bytes(), Duration::ZERO, &mut watcher);
    let failure = session.close(Duration::ZERO, &mut watcher);
    (watcher.0, failure)
}

#[test]
fn a_line_that_the_servers_death_may_have_cut_short_is_not_believed() {
    let opening = "WELCOME\nmsz 9 9\ntna red\ntna blue\ntna blue2\npnw #1 0 0 1 1 red\n";
    let (before, _) = close_after(opening);
    for cut in [
        "seg re", "seg blue", "seg ", "pdi #1", "sgt 1", "tna gr", "pp",
    ] {
        assert_eq!(close_after(&format!("{opening}{cut}")).0, before, "{cut}");
    }
    for whole in ["seg red", "seg blue2"] {
        let (world, _) = close_after(&format!("{opening}{whole}"));
        assert!(world.winner().is_some(), "{whole}");
    }
    assert_eq!(close_after("WELCOME\nmsz 10 1").0.size(), None);
}

#[test]
fn a_failed_handshake_quotes_the_line_at_fault() {
    assert_eq!(
        close_after("WELCOME\nko").1,
        Failure::ObserverRefused("ko".into())
    );
    assert_eq!(
        close_after("WELCOME\nmsz ten ten\ntna A\n").1,
        Failure::UnreadableMap("msz ten ten".into())
    );
}

fn tile(x: u16, y: u16) -> String {
    format!("bct {x} {y} 1 0 0 0 0 0 0\n")
}

fn whole_map() -> Vec<String> {
    let row = |y| (0..WIDTH).map(move |x| tile(x, y));
    (0..HEIGHT).flat_map(row).collect()
}

/// Returns the lines with which a sound server answers.
fn right_answer(request: &str) -> Vec<String> {
    let line = match request {
        "GRAPHIC" => return Vec::new(),
        "mct" => return whole_map(),
        "msz" => "msz 4 5\n".into(),
        "sgt" => "sgt 100\n".into(),
        "tna" => "tna A\n".into(),
        "bct 3 4" => tile(3, 4),
        "plv #2" => "plv #2 1\n".into(),
        "pin #2" => "pin #2 0 0 9 0 0 0 0 0 0\n".into(),
        _ => "suc\n".into(),
    };
    vec![line]
}

/// Probes a server that sends one line of its answers in each step, and may push one before it.
fn probe(
    answer: impl Fn(&str) -> Vec<String>,
    push: impl Fn(u32) -> String,
) -> Vec<(Code, String)> {
    let mut session = Session::new(Probe::new(false), Duration::ZERO);
    let mut watcher = Watcher::default();
    let mut unsent = VecDeque::from([OPENING.to_owned()]);
    for step in 0.. {
        let now = STEP * step;
        let lines = unsent.pop_front().unwrap_or_default() + &push(step);
        session.receive(lines.as_bytes(), now, &mut watcher);
        let write = session.poll(now, &mut watcher).unwrap_or_default();
        for request in str::from_utf8(&write).unwrap().lines() {
            unsent.extend(answer(request));
        }
        if session.requester.is_done(&watcher.0) {
            break;
        }
    }

    let mut findings = Findings::default();
    session.requester.judge(&watcher.0, false, &mut findings);
    let sorted = findings.sorted().into_iter();
    sorted
        .map(|found| (found.code, found.text.clone()))
        .collect()
}

/// Pushes what playing bots cause, about anything but the last tile and player 2, once a `period`.
fn bots(period: u32) -> impl Fn(u32) -> String {
    move |step| {
        if step % period != 0 {
            return String::new();
        }
        // Squares wander over the tiles with no short cycle.
        let place = (u64::from(step).pow(2) % 10_007 % 16) as u16;
        tile(place % WIDTH, place / WIDTH) + "pin #1 0 0 9 0 0 0 0 0 0\nplv #1 1\n"
    }
}

const BOT_PERIODS: [u32; 7] = [1, 7, 20, 50, 100, 290, 410];

/// Answers rightly, except that `request` gets `lines`.
fn except(request: &str, lines: Vec<String>) -> impl Fn(&str) -> Vec<String> {
    move |asked| {
        if asked == request {
            lines.clone()
        } else {
            right_answer(asked)
        }
    }
}

#[test]
fn pushes_in_the_middle_of_an_answer_are_no_fault() {
    let corners = |_| tile(0, 0) + &tile(WIDTH - 1, HEIGHT - 1);
    assert_eq!(probe(right_answer, corners), []);
    for period in BOT_PERIODS {
        assert_eq!(probe(right_answer, bots(period)), []);
    }
}

#[test]
fn the_map_may_be_told_in_any_order() {
    let backwards = whole_map().into_iter().rev().collect();
    assert_eq!(probe(except("mct", backwards), bots(20)), []);
}

#[test]
fn a_push_is_not_taken_for_a_wrong_answer_to_a_request_that_got_none() {
    for request in ["mct", "bct 3 4", "plv #2", "pin #2"] {
        for period in BOT_PERIODS {
            assert_eq!(
                probe(except(request, Vec::new()), bots(period)),
                [(Code::UnansweredRequest, request.to_owned())],
                "a push every {period} steps"
            );
        }
    }
}

#[test]
fn a_wrong_answer_is_found_among_pushes() {
    let mut all_but_one = whole_map();
    all_but_one.pop();
    for (request, lines) in [
        ("bct 3 4", vec![tile(4, 3)]),
        ("plv #2", vec!["plv #0 1\n".to_owned()]),
        ("mct", all_but_one),
    ] {
        assert_eq!(
            probe(except(request, lines), bots(20)),
            [(Code::WrongAnswer, request.to_owned())]
        );
    }
}

#[test]
fn one_stray_refusal_is_not_pinned_on_a_request() {
    // One of these steps falls within each of the trials.
    for stray_step in 40..120 {
        let stray = |step| "suc\n".repeat(usize::from(step == stray_step));
        assert_eq!(probe(right_answer, stray), []);
    }
}
