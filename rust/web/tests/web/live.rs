use std::io::Write;

use session::{Failure, Status};
use sources::Publisher;
use web::{LiveGames, Site, WebServer};

use crate::visitor::{Reply, get, read_reply, send};
use crate::{GAME, records_of, serve};

/// Follows live games as the page does.
#[derive(Default)]
struct Follower {
    game: String,
    bytes: Vec<u8>,
}

impl Follower {
    fn path(&self) -> String {
        format!("live?game={}&from={}", self.game, self.bytes.len())
    }

    fn poll(&mut self, server: &WebServer) -> Reply {
        let reply = get(server, &self.path());
        if reply.header("zappy-game") != self.game {
            self.game = reply.header("zappy-game").to_owned();
            self.bytes.clear();
        }
        self.bytes.extend(&reply.body);
        assert_eq!(reply.header("zappy-next"), self.bytes.len().to_string());
        reply
    }

    fn follow_to_the_end(&mut self, server: &WebServer) {
        loop {
            let reply = self.poll(server);
            let has_all = reply.header("zappy-next") == reply.header("zappy-length");
            if has_all && reply.header("zappy-state") == "ended" {
                return;
            }
        }
    }
}

fn serve_live() -> (WebServer, LiveGames) {
    let games = LiveGames::default();
    let site = Site::Live {
        name: "live".to_owned(),
        games: games.clone(),
    };
    (serve(site), games)
}

#[test]
fn a_visitor_who_comes_before_the_game_is_told_why_and_then_woken() {
    let (server, games) = serve_live();
    games.set_status(&Status::Waiting(Failure::Refused));
    let first = get(&server, "live");
    assert_eq!(first.header("zappy-state"), "waiting");
    assert!(first.header("zappy-status").starts_with("Waiting%20for"));

    let mut game = games.begin_game();
    game.write_all(b"one").unwrap();
    let mut follower = Follower::default();
    assert_eq!(follower.poll(&server).header("zappy-status"), "");
    let waiting = send(
        &server,
        &format!("GET /{}", follower.path()),
        &["Host: localhost"],
    );
    game.write_all(b"two").unwrap();
    let reply = read_reply(waiting);
    assert_eq!(reply.text(), "two");
    assert_eq!(reply.header("zappy-state"), "live");
}

#[test]
fn a_visitor_gets_the_end_of_its_game_and_then_the_next() {
    let (server, games) = serve_live();
    let mut first_game = games.begin_game();
    first_game.write_all(b"first ").unwrap();
    let mut prompt = Follower::default();
    let mut absent = Follower::default();
    prompt.poll(&server);
    absent.poll(&server);

    first_game.write_all(b"game").unwrap();
    games.begin_game().write_all(b"second game").unwrap();
    prompt.poll(&server);
    assert_eq!(prompt.bytes, b"first game");
    prompt.poll(&server);
    assert_eq!(prompt.bytes, b"second game");

    // The first game is now forgotten, so that a day of games does not pile up.
    games.begin_game().write_all(b"third game").unwrap();
    assert!(first_game.write_all(b"more").is_err());
    absent.poll(&server);
    assert_eq!(absent.bytes, b"third game");
}

#[test]
fn a_late_visitor_gets_everything_in_small_answers_while_others_take_nothing() {
    const FRAME_BYTES: usize = 5003;
    let (server, games) = serve_live();
    let mut game = games.begin_game();
    let mut whole = Vec::new();
    let mut stalled = Vec::new();
    for number in 0..2000 {
        let frame = [number as u8; FRAME_BYTES];
        game.write_all(&frame).unwrap();
        whole.extend(frame);
        if number % 100 == 0 {
            stalled.push(send(&server, "GET /live", &["Host: localhost"]));
        }
    }

    let mut late = Follower::default();
    while late.bytes.len() < whole.len() {
        let length = late.poll(&server).body.len();
        assert!(
            length <= 300_000 && length.is_multiple_of(FRAME_BYTES),
            "{length}"
        );
    }
    assert!(late.bytes == whole);
}

#[test]
fn a_place_past_the_end_gets_nothing_that_is_not_there() {
    let (server, games) = serve_live();
    let mut game = games.begin_game();
    game.write_all(b"one").unwrap();
    let id = get(&server, "live").header("zappy-game").to_owned();
    let request = format!("GET /live?game={id}&from={}", u64::MAX);
    let waiting = send(&server, &request, &["Host: localhost"]);
    games.begin_game().write_all(b"two").unwrap();
    assert_eq!(read_reply(waiting).status, 200);
    assert_eq!(get(&server, "live?from=-1").status, 400);
}

#[test]
fn a_file_that_the_window_opens_is_shown_as_a_game_that_has_ended() {
    let (server, games) = serve_live();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, GAME).unwrap();
    games.show_file(file.path().to_owned(), overlay::Templates::default());
    let mut follower = Follower::default();
    follower.follow_to_the_end(&server);
    assert_eq!(records_of(follower.bytes), records_of(GAME));
}
