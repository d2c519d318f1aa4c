//! "Share", and the web page beside the window.

use std::io::Write;
use std::net::Ipv4Addr;

use app::{Command, Options};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use desktop::{DriverOptions, HeadlessViewer};
use web::Page;

use crate::{TestViewer, banner, serve, width};

const DATA_TAG: &str = r#"<script id="zappy-data" type="application/json">"#;

fn viewer_with_page(web: Option<launch::Web>) -> TestViewer {
    let options = DriverOptions {
        web,
        page: Some(Page::from_html(&format!("{DATA_TAG}{{}}")).unwrap()),
        waits_for_files: true,
        ..DriverOptions::default()
    };
    TestViewer {
        headless: HeadlessViewer::new(Options::default(), options),
        home: tempfile::tempdir().unwrap(),
    }
}

fn text_of_recording(bytes: &[u8]) -> String {
    // A game that has only just begun has no frame yet.
    String::from_utf8(zstd::decode_all(bytes).unwrap_or_default()).unwrap()
}

/// Shares the game on show. Returns the page's data, with the recording as text.
fn share(viewer: &mut TestViewer) -> serde_json::Value {
    viewer.send(Command::ShareTo(viewer.path("shared")));
    viewer.wait_until(|app| !banner(app).starts_with("Saving"));
    let said = banner(viewer.app());
    assert!(said.ends_with("shared.html"), "{said}");

    let html = std::fs::read_to_string(viewer.path("shared.html")).unwrap();
    let mut data: serde_json::Value = serde_json::from_str(&html[DATA_TAG.len()..]).unwrap();
    let recording = BASE64_STANDARD.decode(data["recording"].as_str().unwrap());
    data["recording"] = text_of_recording(&recording.unwrap()).into();
    data
}

#[test]
fn a_live_game_is_shared_as_far_as_it_has_come() {
    let mut viewer = viewer_with_page(None);
    let _server = serve(&viewer.connect(), "msz 5 5\n");
    viewer.wait_until(|app| width(app) == Some(5));
    let data = share(&mut viewer);
    let text = data["recording"].as_str().unwrap();
    assert!(
        text.contains("< msz 5 5\n") && text.ends_with("! saved-mid-game\n"),
        "{text}"
    );
}

#[test]
fn a_shared_file_opens_on_the_game_that_was_on_show() {
    let mut viewer = viewer_with_page(None);
    let path = viewer.path("two.log");
    std::fs::write(&path, "WELCOME\nmsz 5 5\nWELCOME\nmsz 6 6\n").unwrap();
    viewer.send(Command::Open {
        path,
        game: Some(1),
    });
    let data = share(&mut viewer);
    assert_eq!(data["name"], "two.log");
    assert_eq!(data["game"], 1);
}

#[test]
fn visitors_follow_the_window_from_a_server_to_a_file() {
    let address = web::free_address((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let mut viewer = viewer_with_page(Some(launch::Web {
        address,
        allowed_hosts: Vec::new(),
    }));
    let visitor_sees = |line: &str| {
        let request = ureq::get(format!("http://{address}/live"))
            .config()
            .proxy(None)
            .build();
        let bytes = request.call().unwrap().body_mut().read_to_vec().unwrap();
        text_of_recording(&bytes).contains(line)
    };

    let mut server = serve(&viewer.connect(), "msz 5 5\n");
    viewer.wait_until(|_| visitor_sees("< WELCOME") && visitor_sees("< msz 5 5"));
    server.write_all(b"tna late\n").unwrap();
    viewer.wait_until(|_| visitor_sees("< tna late"));

    std::fs::write(viewer.path("game.log"), "msz 7 7\n").unwrap();
    viewer.open("game.log");
    viewer.wait_until(|_| visitor_sees("< msz 7 7"));
}
