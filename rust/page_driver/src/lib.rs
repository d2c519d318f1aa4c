//! Drives the page in Chromium, for its tests and its benchmark.
//!
//! A [`Browser`] does what a user does, through ChromeDriver. Whatever goes wrong is a failed test
//! or a failed benchmark, so it panics. `scripts/test-page.sh` runs the tests.

mod chromedriver;
mod input;
mod launch;

use std::path::Path;
use std::time::{Duration, Instant};

use fantoccini::wd::WebDriverCompatibleCommand;
use fantoccini::{Client, Locator};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use chromedriver::ChromeDriver;
pub use fantoccini::key::Key;
pub use input::Point;
pub use launch::Graphics;

/// Whoever waits longer than this has failed.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// One window of Chromium, with a profile of its own. Dropping it ends the browser.
pub struct Browser {
    runtime: Runtime,
    client: Client,
    _chromedriver: ChromeDriver,
}

/// A request that only ChromeDriver knows, and that WebDriver has no name for.
#[derive(Debug)]
struct ChromeRequest {
    path: &'static str,
    body: Value,
}

impl WebDriverCompatibleCommand for ChromeRequest {
    fn endpoint(
        &self,
        base: &url::Url,
        session: Option<&str>,
    ) -> Result<url::Url, url::ParseError> {
        base.join(&format!(
            "session/{}/{}",
            session.unwrap_or_default(),
            self.path
        ))
    }

    fn method_and_body(&self, _: &url::Url) -> (http::Method, Option<String>) {
        (http::Method::POST, Some(self.body.to_string()))
    }
}

impl Browser {
    /// Gives the page a desktop's screen of some size.
    pub fn use_screen(&self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Has the browser prefer some languages, such as `de,fr-CA`.
    pub fn prefer_languages(&self, languages: &str) {
        let agent = self.evaluate("return navigator.userAgent");
        let preference = json!({"userAgent": agent, "acceptLanguage": languages});
        self.devtools("Emulation.setUserAgentOverride", preference);
    }

    /// Gives the page a phone's touch screen of some size.
    pub fn use_phone(&self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 2, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 2}),
        );
    }

    /// Goes to an address.
    pub fn open(&self, address: &str) {
        self.runtime.block_on(self.client.goto(address)).unwrap();
    }

    /// Opens a file from the disk. `fragment` is empty, or starts with `#`.
    pub fn open_file(&self, path: &Path, fragment: &str) {
        let address = url::Url::from_file_path(path).unwrap();
        self.open(&format!("{address}{fragment}"));
    }

    /// Loads the page again.
    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Returns what the address bar shows.
    pub fn address(&self) -> String {
        self.runtime
            .block_on(self.client.current_url())
            .unwrap()
            .into()
    }

    /// Runs the body of a JavaScript function in the page, and returns its result. A promise is awaited.
    pub fn evaluate(&self, script: &str) -> Value {
        self.runtime
            .block_on(self.client.execute(script, Vec::new()))
            .unwrap()
    }

    /// Returns the words of each visible element that a CSS selector picks, with single spaces.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = format!(
            "return [...document.querySelectorAll({})]
                .filter(element => element.checkVisibility())
                .map(element => element.innerText.split(/\\s+/).join(' ').trim())",
            json!(selector)
        );
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    /// Waits until something holds. `look` gives a description of what it found, while that is wrong.
    #[track_caller]
    pub fn wait_until(&self, mut look: impl FnMut() -> Result<(), String>) {
        let started = Instant::now();
        while let Err(found) = look() {
            assert!(
                started.elapsed() < LONGEST_WAIT,
                "{found}\nThe page says: {:?}",
                self.texts("body")
            );
            std::thread::sleep(BETWEEN_LOOKS);
        }
    }

    /// Waits until a visible element that a CSS selector picks has some words in it.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, words: &str) {
        self.wait_until(|| {
            let texts = self.texts(selector);
            if texts.iter().any(|text| text.contains(words)) {
                return Ok(());
            }
            Err(format!(
                "{selector} should say {words:?}, and says {texts:?}"
            ))
        });
    }

    /// Waits until the visible elements that a CSS selector picks say exactly these.
    #[track_caller]
    pub fn wait_for_all(&self, selector: &str, expected: &[impl AsRef<str>]) {
        let expected: Vec<&str> = expected.iter().map(AsRef::as_ref).collect();
        self.wait_until(|| {
            let texts = self.texts(selector);
            if texts == expected {
                return Ok(());
            }
            Err(format!(
                "{selector} should say {expected:?}, and says {texts:?}"
            ))
        });
    }

    /// Returns a PNG of the page as it is on the screen.
    pub fn screenshot(&self) -> Vec<u8> {
        self.runtime.block_on(self.client.screenshot()).unwrap()
    }

    /// Returns the address of every request that the page has made since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        let mut addresses = Vec::new();
        for entry in self.take_log("performance") {
            let event: Value = serde_json::from_str(&entry).unwrap();
            if event["message"]["method"] == "Network.requestWillBeSent" {
                let address = &event["message"]["params"]["request"]["url"];
                addresses.push(address.as_str().unwrap().to_owned());
            }
        }
        addresses
    }

    /// Returns the errors of the page's console since the last call. A request that the page's own
    /// policy has blocked is among them.
    pub fn take_errors(&self) -> Vec<String> {
        self.take_log("browser")
    }

    /// Has the browser save what it downloads into a folder.
    pub fn download_into(&self, folder: &Path) {
        self.devtools(
            "Browser.setDownloadBehavior",
            json!({"behavior": "allow", "downloadPath": folder}),
        );
    }

    fn find(&self, selector: &str) -> fantoccini::elements::Element {
        self.wait_for(selector, "");
        self.runtime
            .block_on(self.client.find(Locator::Css(selector)))
            .unwrap()
    }

    fn take_log(&self, kind: &str) -> Vec<String> {
        let entries = self.ask_chrome("se/log", json!({"type": kind}));
        let entries = entries.as_array().unwrap().iter();
        entries
            .map(|entry| entry["message"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Calls a method of the DevTools protocol.
    fn devtools(&self, method: &str, parameters: Value) {
        self.ask_chrome(
            "goog/cdp/execute",
            json!({"cmd": method, "params": parameters}),
        );
    }

    fn ask_chrome(&self, path: &'static str, body: Value) -> Value {
        self.runtime
            .block_on(self.client.issue_cmd(ChromeRequest { path, body }))
            .unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // This fails only if the browser has ended already.
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
