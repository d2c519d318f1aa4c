//! Starts ChromeDriver, and has it start Chromium.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use fantoccini::ClientBuilder;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::Browser;

/// ChromeDriver prints this before the port that it has picked.
const BEFORE_PORT: &str = "started successfully on port ";

/// These keep the browser itself from asking any host but this machine for anything.
const QUIET_FLAGS: [&str; 8] = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--mute-audio",
];

/// What the browser draws with.
#[derive(Clone, Copy, Debug)]
pub enum Graphics {
    /// It has no window, and draws with its own software renderer, SwiftShader.
    Headless,
    /// It has no window, and no WebGL.
    HeadlessWithoutWebGl,
    /// It has a window on the X11 screen, and draws with the system's OpenGL as the viewer's window does.
    SystemGl,
}

impl Graphics {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Headless => &[
                "--headless",
                "--use-angle=swiftshader",
                "--enable-unsafe-swiftshader",
            ],
            Self::HeadlessWithoutWebGl => &["--headless", "--disable-3d-apis"],
            Self::SystemGl => &[
                "--kiosk",
                "--window-size=1280,720",
                "--use-angle=gl",
                "--ignore-gpu-blocklist",
            ],
        }
    }
}

impl Browser {
    /// Starts the Chromium of the `chromedriver` that is on the PATH.
    pub fn start(graphics: Graphics) -> Self {
        let mut chromedriver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is installed");
        let address = format!("http://127.0.0.1:{}", read_port(&mut chromedriver));

        let mut flags = [&QUIET_FLAGS, graphics.flags()].concat();
        // The page follows the browser's language, and the tests read English.
        flags.push("--accept-lang=en");
        // Chromium does not start as root with its sandbox.
        if is_root() {
            flags.push("--no-sandbox");
        }
        let capabilities = json!({
            "goog:chromeOptions": {"args": flags, "excludeSwitches": ["enable-automation"]},
            "goog:loggingPrefs": {"browser": "SEVERE", "performance": "ALL"},
        });
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(serde_json::from_value(capabilities).unwrap());
        match runtime.block_on(builder.connect(&address)) {
            Ok(client) => Self {
                runtime,
                client,
                chromedriver,
            },
            Err(error) => {
                chromedriver.kill().unwrap();
                chromedriver.wait().unwrap();
                panic!("Chromium did not start: {error}");
            }
        }
    }
}

fn read_port(chromedriver: &mut Child) -> String {
    let mut output = BufReader::new(chromedriver.stdout.take().unwrap());
    let mut lines = output.by_ref().lines().map(Result::unwrap);
    let port = lines.find_map(|line| {
        Some(
            line.split_once(BEFORE_PORT)?
                .1
                .trim_end_matches('.')
                .to_owned(),
        )
    });
    // It must be able to go on printing.
    std::thread::spawn(move || io::copy(&mut output, &mut io::sink()));
    port.expect("chromedriver says on which port it listens")
}

fn is_root() -> bool {
    let user = Command::new("id").arg("-u").output();
    user.is_ok_and(|user| user.stdout.trim_ascii() == b"0")
}
