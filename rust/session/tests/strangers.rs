//! What the poller asks about players whom the server describes wrongly, or never announced.

use std::time::Duration;

use bytes::BytesMut;
use session::{Poller, Requester};
use world::{When, WorldState};

/// Returns the requests that follow some lines, which are parted by `|`. None is answered.
fn requests_after(lines: &str) -> Vec<String> {
    let mut world = WorldState::default();
    let mut poller = Poller::new(false);
    let opening =
        "msz 1 9|sgt 100|tna red|pnw #1 0 5 1 1 red|ppo #1 0 4 1|pin #1 0 4 8 0 0 0 0 0 0";
    for line in opening.split('|').chain(lines.split('|')) {
        world.apply(line.as_bytes(), When::Tick(0.0), &mut poller);
    }
    let mut written = BytesMut::new();
    for tenth in 0..600 {
        poller.set_time(Duration::from_millis(tenth * 100));
        poller.ask(&world, &mut written);
    }
    let written = String::from_utf8_lossy(&written);
    written.lines().map(str::to_owned).collect()
}

fn count(requests: &[String], start: &str) -> usize {
    requests
        .iter()
        .filter(|request| request.starts_with(start))
        .count()
}

#[test]
fn an_unknown_id_that_acts_is_asked_about_once() {
    let requests = requests_after("pgt #7 0|pbc #7 hello|plv #8 2|pdi #9|pgt #9 0");
    assert_eq!(count(&requests, "pin #7"), 1);
    assert_eq!(count(&requests, "pin #8"), 0);
    assert_eq!(count(&requests, "pin #9"), 0);
}

#[test]
fn a_false_answer_does_not_lead_to_a_request_for_positions() {
    assert_eq!(
        count(&requests_after("pin #1 0 0 10 0 0 0 0 0 0"), "ppo"),
        0
    );
    assert_ne!(count(&requests_after("pin #1 0 1 8 0 0 0 0 0 0"), "ppo"), 0);
}
