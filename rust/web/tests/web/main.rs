//! The server and the shared page as a browser meets them, with a stand-in for the page itself.

mod folder;
mod live;
mod safety;
mod sharing;
mod visitor;

use std::io::Cursor;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use files::OpenedFile;
use serde_json::Value;
use web::{GameFile, Page, Site, WebServer};

const BEFORE_DATA: &str = r#"<html><script id="zappy-data" type="application/json">"#;
const AFTER_DATA: &str = "</script></html>";

/// A name that would run as script if it were ever taken for HTML.
const MARKUP: &str = "</script><img/src/onerror=alert(1)><!--";

const GAME: &str = "WELCOME\nmsz 3 3\ntna red\ntna blue\n\
    pnw #1 0 0 1 1 red\npnw #2 1 1 1 1 blue\nppo #1 0 2 1\nseg red\n";

/// How long a test waits for what another thread is about to do.
const PATIENCE: Duration = Duration::from_secs(60);

fn page() -> Page {
    Page::from_html(&format!("{BEFORE_DATA}{{}}{AFTER_DATA}")).unwrap()
}

fn serve(site: Site) -> WebServer {
    WebServer::start((Ipv4Addr::LOCALHOST, 0).into(), &[], page(), site).unwrap()
}

fn open(bytes: impl Into<Vec<u8>>) -> OpenedFile {
    OpenedFile::from_reader(Cursor::new(bytes.into())).unwrap()
}

fn game_file(bytes: impl Into<Vec<u8>>) -> GameFile {
    GameFile::new("games/final.log".as_ref(), open(bytes))
}

/// Returns the data of a filled page, after checking that nothing in it could be taken for a tag.
fn data_of(html: &[u8]) -> Value {
    let html = str::from_utf8(html).unwrap();
    let json = html.strip_prefix(BEFORE_DATA).unwrap();
    let json = json.strip_suffix(AFTER_DATA).unwrap();
    assert!(!json.contains('<'), "{json}");
    serde_json::from_str(json).unwrap()
}

/// Returns all that the viewer reads from a file, which must be whole.
fn records_of(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let OpenedFile::Zappy(mut log) = open(bytes) else {
        panic!("this is no Zappy game");
    };
    let mut records = Vec::new();
    while log
        .read_some(|record| records.push(format!("{record:?}")))
        .unwrap()
    {}
    assert_eq!(log.note(), None);
    records
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
