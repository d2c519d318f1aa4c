//! The overlay port, as bots use it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use network::{OverlayPort, StepQueue};
use overlay::{Scene, Templates};
use serde_json::{Value, json};

/// A test that waits this long has failed.
const PATIENCE: Duration = Duration::from_secs(20);

/// What the viewer's templates file holds.
const SHARED_TEMPLATES: &str = r#"{"ship": {"display_name": "Ship", "speed": 1, "shapes": {}}}"#;

/// A port, and the scene that its bots draw.
struct Viewer {
    port: OverlayPort,
    queue: StepQueue,
    scene: Scene,
}

impl Viewer {
    fn start() -> Self {
        let templates = Templates::parse(SHARED_TEMPLATES.as_bytes()).unwrap();
        let (queue, step_sender) = StepQueue::new();
        Self {
            port: OverlayPort::bind(([127, 0, 0, 1], 0).into(), templates, step_sender).unwrap(),
            queue,
            scene: Scene::default(),
        }
    }

    fn connect(&self) -> Bot {
        let stream = TcpStream::connect(("127.0.0.1", self.port.port())).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Bot {
            stream: BufReader::new(stream),
        }
    }

    fn wait_until(&mut self, is_reached: impl Fn(&Scene) -> bool) {
        let started = Instant::now();
        while !is_reached(&self.scene) {
            assert!(started.elapsed() < PATIENCE, "the scene never got there");
            for line in self.queue.take().map(|step| step.line) {
                let step = serde_json::from_slice(&line).unwrap();
                self.scene.apply(step, 0.0);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// One connection to the port.
struct Bot {
    stream: BufReader<TcpStream>,
}

impl Bot {
    fn send(&mut self, lines: &[&str]) {
        let text = lines.join("\n") + "\n";
        self.stream.get_mut().write_all(text.as_bytes()).unwrap();
    }

    fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn error(&mut self) -> String {
        self.reply()["error"].as_str().unwrap().to_owned()
    }
}

#[test]
fn ids_are_private_and_a_bad_line_costs_only_a_reply() {
    let mut viewer = Viewer::start();
    let mut bots = [viewer.connect(), viewer.connect()];
    for bot in &mut bots {
        bot.send(&[
            r#"{"sender": "scout"}"#,
            r#"{"position": [1, 1]}"#,
            r#"{"id": "goal"}"#,
        ]);
        let expected = json!({"error": "a change is missing its `id` at column 20", "line": 2});
        assert_eq!(bot.reply(), expected);
    }
    viewer.wait_until(|scene| scene.shown_at(0.0).len() == 2);
    let senders: Vec<&str> = viewer.scene.senders().map(AsRef::as_ref).collect();
    assert_eq!(senders, ["scout", "scout 2"]);
}

#[test]
fn a_template_must_be_defined_before_its_use() {
    let viewer = Viewer::start();
    let mut bot = viewer.connect();
    bot.send(&[
        r#"{"templates": {"flag": []}}"#,
        r#"{"id": 1, "assetPath": "flag"}"#,
        r#"{"id": 1, "assetPath": "flg"}"#,
    ]);
    assert!(bot.error().starts_with("no template is named \"flg\""));
}

#[test]
fn a_line_that_is_too_long_is_dropped_and_the_next_is_taken() {
    let mut viewer = Viewer::start();
    let mut bot = viewer.connect();
    bot.send(&[&" ".repeat(300_000), r#"{"id": 17.0}"#]);
    assert_eq!(
        bot.reply(),
        json!({"error": "dropped: a line may have up to 256 KiB", "line": 1})
    );
    viewer.wait_until(|scene| scene.shown_at(0.0).len() == 1);
}

#[test]
fn a_flood_is_capped_and_others_still_draw() {
    let mut viewer = Viewer::start();
    let mut flooder = viewer.connect();
    let flood: Vec<String> = (0..20_000).map(|id| format!("{{\"id\": {id}}}")).collect();
    flooder.send(&[&flood.join("\n")]);
    assert!(flooder.error().contains("too fast"));
    viewer.wait_until(|scene| scene.shown_at(0.0).len() > 4000);

    // This bot leaves without ending its line.
    let mut calm = viewer.connect().stream.into_inner();
    calm.write_all(br#"{"id": "calm"}"#).unwrap();
    drop(calm);
    viewer.wait_until(|scene| scene.senders().count() == 2);
    assert!(viewer.scene.shown_at(0.0).len() <= Scene::MOST_PER_SENDER + 1);
}

#[test]
fn a_bot_may_use_the_templates_file_in_every_game() {
    let mut viewer = Viewer::start();
    let mut bot = viewer.connect();
    for speed in [2, 3] {
        // Each game starts with an empty scene.
        viewer.scene = Scene::default();
        bot.send(&[&json!({"id": 1, "assetPath": "ship", "speed": speed}).to_string()]);
        viewer.wait_until(|scene| scene.shown_at(0.0).len() == 1);
        let ship = json!(viewer.scene.shown_at(0.0)[0]);
        assert_eq!(ship["displayName"], "Ship");
        assert_eq!(ship["state"], json!({"speed": speed}));
    }
}
