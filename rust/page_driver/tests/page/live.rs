//! A live game, from a stand-in for a Zappy server through `web` to the page.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use page_driver::Key;

use crate::picture::screenshot;
use crate::{Folder, SHORT_GAME, desktop_browser};

/// The way from the browser to `web`, on which the test can cut every connection.
struct Network {
    link: String,
    /// The connections that are open. It is `None` while the network is down.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Network {
    fn to(link: &str) -> Self {
        let far_end = link
            .trim_start_matches("http://")
            .trim_end_matches('/')
            .to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let network = Self {
            link: format!("http://{}/", listener.local_addr().unwrap()),
            open: Arc::new(Mutex::new(Some(Vec::new()))),
        };
        let open = Arc::clone(&network.open);
        std::thread::spawn(move || {
            for browser in listener.incoming().flatten() {
                if let Some(open) = &mut *open.lock().unwrap()
                    && let Ok(server) = TcpStream::connect(&far_end)
                {
                    pass_on(&browser, &server);
                    pass_on(&server, &browser);
                    open.push(browser);
                }
            }
        });
        network
    }

    fn go_down(&self) {
        for connection in self.open.lock().unwrap().take().unwrap() {
            // The browser may have closed it already.
            let _ = connection.shutdown(Shutdown::Both);
        }
    }

    fn come_back(&self) {
        *self.open.lock().unwrap() = Some(Vec::new());
    }
}

fn pass_on(from: &TcpStream, to: &TcpStream) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    std::thread::spawn(move || {
        // However one side ends, the other is ended too.
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Both);
    });
}

/// Takes the next observer, and tells it the start of a game.
fn begin_game(server: &TcpListener, game: &str) -> TcpStream {
    let (mut observer, _) = server.accept().unwrap();
    let (greeting, rest) = game.split_once('\n').unwrap();
    writeln!(observer, "{greeting}").unwrap();
    BufReader::new(&observer)
        .read_line(&mut String::new())
        .unwrap();
    observer.write_all(rest.as_bytes()).unwrap();
    observer
}

#[test]
#[ignore = "needs Chromium"]
fn a_late_visitor_rewinds_goes_live_and_misses_nothing_over_a_cut() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let folder = Folder::new();
    let serving = folder.serve(&format!("-p {port} -h 127.0.0.1 --passive -o ."));
    let mut observer = begin_game(&server, SHORT_GAME);
    writeln!(observer, "pbc #1 before the visit").unwrap();

    let network = Network::to(&serving.link);
    let browser = desktop_browser();
    browser.open(&network.link);
    browser.wait_for("#heading", "Live: 127.0.0.1");
    writeln!(observer, "plv #1 3").unwrap();
    browser.wait_for("#scoreboard tr", "red 1 3");
    browser.press("2");
    browser.wait_for("#log", "before the visit");
    screenshot(&browser, "live");

    // The game goes on while the visitor looks at its start.
    browser.press(&format!(" {}", Key::Home));
    browser.wait_for("#heading", "Behind live");
    writeln!(observer, "plv #1 4").unwrap();
    browser.wait_for("#log .future", "level 4");
    assert!(!browser.texts("#scoreboard")[0].contains("red 1 4"));
    browser.click("#live button");
    browser.wait_for("#scoreboard tr", "red 1 4");
    browser.wait_for("#heading", "Live:");

    network.go_down();
    browser.wait_for("#banner", "Reconnecting");
    writeln!(observer, "pbc #2 during the cut\nplv #1 5").unwrap();
    network.come_back();
    browser.wait_for("#scoreboard tr", "red 1 5");
    browser.wait_for_all("#banner", &[""; 0]);
    let log = &browser.texts("#log")[0];
    assert_eq!(log.matches("before the visit").count(), 1, "{log}");
    assert_eq!(log.matches("during the cut").count(), 1, "{log}");

    // The server's next game takes the place of this one.
    writeln!(observer, "seg red").unwrap();
    browser.wait_for("#winner", "red");
    drop(observer);
    let _observer = begin_game(&server, &SHORT_GAME.replace("blue", "green"));
    browser.wait_for("#scoreboard tr", "green 1 2");
    assert_eq!(browser.texts("#failure"), [""; 0]);
}
