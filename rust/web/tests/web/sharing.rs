use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use files::{Channel, Header, Recorder};
use web::{GameFile, Page, Site};

use crate::visitor::get;
use crate::{GAME, MARKUP, data_of, game_file, page, records_of, serve};

fn shared_recording(file: GameFile) -> Vec<u8> {
    let data = data_of(&web::share(&page(), file).unwrap().html);
    BASE64_STANDARD
        .decode(data["recording"].as_str().unwrap())
        .unwrap()
}

/// Returns the bytes of a recording in which forty players walk about.
fn long_recording() -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::new(&Header::now("server"));
    recorder.start(file.reopen().unwrap(), |error| panic!("{error}"));
    recorder.add(0, Channel::Received, b"msz 20 20");
    recorder.add(1, Channel::Sent, b"mct");
    recorder.add(2, Channel::Drawn, br#"{"sender":"a","changes":[]}"#);
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..30_000 {
        let line = format!(
            "ppo #{} {} {} 1",
            random.u8(..40),
            random.u8(..20),
            random.u8(..20)
        );
        recorder.add(3 + number / 4, Channel::Received, line.as_bytes());
    }
    recorder.add(9000, Channel::Ended, b"stopped-by-user");
    drop(recorder);
    std::fs::read(file).unwrap()
}

#[test]
fn a_shared_or_served_recording_has_every_record_of_the_original() {
    let original = long_recording();
    let shared = shared_recording(game_file(original.clone()));
    assert_eq!(records_of(shared.clone()), records_of(original.clone()));
    assert!(shared.len() < original.len());

    let server = serve(Site::File(game_file(original.clone()).prepare().unwrap()));
    let data = data_of(&get(&server, "").body);
    let served = get(&server, data["url"].as_str().unwrap()).body;
    assert_eq!(data["name"], "final.log");
    assert_eq!(data["bytes"], served.len());
    assert_eq!(records_of(served), records_of(original));
}

#[test]
fn a_log_keeps_its_line_numbers_and_its_lack_of_a_clock_but_not_its_shell() {
    let log = format!("me@home:~$ TOKEN=hunter2 nc localhost 4242\n{GAME}").repeat(2);
    let shared = shared_recording(game_file(log.as_str()));
    assert_eq!(
        records_of(shared.clone()),
        records_of(format!("\n{GAME}").repeat(2))
    );
    let text = String::from_utf8(zstd::decode_all(&shared[..]).unwrap()).unwrap();
    assert!(text.starts_with("zappy-recording "));
    assert!(!text.contains("hunter2"), "{text}");
}

#[test]
fn a_servers_stray_line_is_kept_for_the_findings() {
    let log = "WELCOME\nok\nmsz 3 3\nko\n";
    assert_eq!(
        records_of(shared_recording(game_file(log))),
        records_of(log)
    );
}

#[test]
fn damage_is_told_to_the_page() {
    let mut cut = long_recording();
    cut.truncate(cut.len() / 2);
    let shared = web::share(&page(), game_file(cut)).unwrap();
    assert_eq!(data_of(&shared.html)["note"], shared.note.unwrap());
}

#[test]
fn markup_in_a_name_stays_text() {
    let file = GameFile {
        name: MARKUP.to_owned(),
        ..game_file(GAME.replace("red", MARKUP))
    };
    let html = web::share(&page(), file).unwrap().html;
    assert_eq!(data_of(&html)["name"], MARKUP);
}

#[test]
fn what_cannot_be_shown_is_refused_with_its_cause() {
    let cause = |file| web::share(&page(), file).unwrap_err().to_string();
    assert!(cause(game_file("dear diary\n")).contains("holds no game"));
    assert!(cause(game_file("tna red\n")).contains("never tells the map"));
    assert!(cause(game_file("msz 2000 2000\n")).contains("2000"));
    let third = GameFile {
        game: Some(3),
        ..game_file(format!("{GAME}{GAME}WELCOME\n"))
    };
    assert_eq!(cause(third), "there is no game 3: the file holds 2");

    let missing = Page::from_html("").unwrap_err().to_string();
    assert!(missing.contains("built without its web page"));
}

#[test]
fn transcripts_stay_out_of_a_page_unless_they_are_asked_for() {
    let recording = "zappy-recording 4 {\"started\":\"2027-01-01T10:00:00Z\",\"server\":\"play\",\"bots\":true}\n\
                     0 < msz 5 5\n1 b 1 | the secret plan\n2 < tna red\n2 ! won\n";
    let text_for = |audience| {
        let file = GameFile {
            audience,
            ..game_file(recording)
        };
        String::from_utf8(zstd::decode_all(&shared_recording(file)[..]).unwrap()).unwrap()
    };
    let by_default = text_for(game_file(recording).audience);
    assert!(by_default.contains("tna red") && !by_default.contains("secret"));
    let pasted = shared_recording(game_file(format!("msz 5 5\n{recording}")));
    assert!(
        !String::from_utf8(zstd::decode_all(&pasted[..]).unwrap())
            .unwrap()
            .contains("secret")
    );
    assert!(text_for(files::Audience::Owner).contains("1 b 1 | the secret plan"));
}
