//! Has ChromeDriver start Chromium.

use std::process::Command;

use fantoccini::ClientBuilder;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::Browser;
use crate::chromedriver::ChromeDriver;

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
        let chromedriver = ChromeDriver::start();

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
        let client = runtime
            .block_on(builder.connect(&chromedriver.address()))
            .expect("Chromium starts");
        Self {
            runtime,
            client,
            _chromedriver: chromedriver,
        }
    }
}

fn is_root() -> bool {
    let user = Command::new("id").arg("-u").output();
    user.is_ok_and(|user| user.stdout.trim_ascii() == b"0")
}
