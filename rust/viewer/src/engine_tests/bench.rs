//! Times frames in the real window.
//!
//! It watches the server on the port `ZAPPY_BENCH_PORT`, or else replays the file `ZAPPY_BENCH_FILE`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use app::{CameraMove, Command};
use godot::classes::{Os, Time};
use godot::prelude::*;
use history::{Direction, Transport};

use super::{Job, Tester};

const TIME_PER_CASE: Duration = Duration::from_millis(1500);
const RADIANS_PER_FRAME: f32 = 0.0001;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct EngineBench {
    #[init(val = OnReady::from_base_fn(|node| Job::start(node, run(node.clone()))))]
    job: OnReady<Job>,
    base: Base<Node>,
}

#[godot_api]
impl INode for EngineBench {
    fn ready(&mut self) {
        // After the window controller, whose resting would hide what a frame costs.
        self.base_mut().set_process_priority(100);
    }

    fn process(&mut self, _delta: f64) {
        Os::singleton().set_low_processor_usage_mode(false);
        Os::singleton().set_low_processor_usage_mode_sleep_usec(0);

        self.job.quit_when_over(&self.base());
    }
}

/// One way of using the window, whose frames are timed.
struct Case {
    name: &'static str,
    /// What leads to this case from the one before.
    actions: &'static [&'static str],
    way: Direction,
    speed: f64,
    /// Whether each frame seeks to a random moment.
    scrubs: bool,
    /// Whether each frame turns the camera a little.
    turns: bool,
}

impl Case {
    const fn playing(name: &'static str, actions: &'static [&'static str]) -> Self {
        Self {
            name,
            actions,
            way: Direction::Forward,
            speed: 1.0,
            scrubs: false,
            turns: false,
        }
    }
}

const CASES: [Case; 10] = [
    Case::playing("playing", &[]),
    Case {
        way: Direction::Back,
        ..Case::playing("backwards", &[])
    },
    Case {
        speed: 64.0,
        ..Case::playing("at 64x", &[])
    },
    Case {
        scrubs: true,
        ..Case::playing("scrubbing", &[])
    },
    Case {
        turns: true,
        ..Case::playing("camera moving", &[])
    },
    Case::playing("player selected", &["next_player", "frame"]),
    Case::playing("player and log", &["tab_log"]),
    Case::playing("charts and heat map", &["tab_charts", "heat_visits"]),
    Case::playing("findings", &["heat_off", "tab_server"]),
    Case::playing(
        "close-up",
        &[
            "tab_server",
            "zoom_in",
            "zoom_in",
            "zoom_in",
            "zoom_in",
            "zoom_in",
        ],
    ),
];

fn report(what: &str, value: f64) {
    println!("figure\t{what}\t{value}");
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

fn send(tester: &Tester, transport: Transport) {
    tester.world.bind().queue(Command::Transport(transport));
}

async fn run(node: Gd<Node>) {
    let since_start = Duration::from_micros(Time::singleton().get_ticks_usec());
    let tester = Tester::new(&node).await;
    if let Ok(port) = std::env::var("ZAPPY_BENCH_PORT") {
        time_live_game(&tester, port.parse().unwrap()).await;
    } else {
        report("start to first frame, ms", milliseconds(since_start));
        time_replay(&tester).await;
    }
    if let Some(kilobytes) = peak_kilobytes() {
        report("peak memory, MB", kilobytes / 1024.0);
    }
}

/// Watches a game from its first line until its win is on screen.
async fn time_live_game(tester: &Tester, port: i64) {
    tester
        .world
        .bind()
        .connect_to_server("127.0.0.1".into(), port);
    tester
        .until("the first picture", |app| app.game().is_some())
        .await;

    let started = Instant::now();
    let frames = Cell::new(0);
    tester
        .until("the win", |app| {
            frames.set(frames.get() + 1);
            app.playback().unwrap().world().winner().is_some()
        })
        .await;
    let elapsed = started.elapsed();

    let lines = tester.world.bind().app().playback().unwrap().now().line;
    report("frame, ms", milliseconds(elapsed / frames.get()));
    report(
        "thousand lines a second",
        f64::from(lines) / elapsed.as_secs_f64() / 1e3,
    );
}

async fn time_replay(tester: &Tester) {
    let path = std::env::var("ZAPPY_BENCH_FILE").unwrap();
    let opened = Instant::now();
    tester.world.bind().open_file(path.as_str().into());
    tester
        .until("the first picture", |app| app.game().is_some())
        .await;
    report("open to first picture, ms", milliseconds(opened.elapsed()));
    tester
        .until("the file is read", |app| app.loading_progress().is_none())
        .await;

    for case in &CASES {
        let frame = time_frame(tester, case).await;
        report(&format!("frame, {}, ms", case.name), milliseconds(frame));
    }
}

/// Measures the mean length of a frame in one case.
async fn time_frame(tester: &Tester, case: &Case) -> Duration {
    let end = tester.world.bind().app().playback().unwrap().span().end;
    // The game loops, so that no case runs off an end and rests.
    for share in [0.1, 0.9] {
        send(tester, Transport::Tick(end * share));
        send(tester, Transport::Loop);
    }
    send(tester, Transport::Tick(end / 2.0));
    send(tester, Transport::Speed(case.speed));
    send(tester, Transport::Play(case.way));
    for action in case.actions {
        tester.act(action).await;
    }
    tester.frames(3).await;
    tester.until_camera_rests().await;

    let mut rng = fastrand::Rng::with_seed(1);
    let mut frames = 0;
    let started = Instant::now();
    while started.elapsed() < TIME_PER_CASE {
        if case.scrubs {
            send(tester, Transport::Tick(rng.f64() * end));
        }
        if case.turns {
            let turn = Command::Camera(CameraMove::Turn(RADIANS_PER_FRAME));
            tester.world.bind().queue(turn);
        }
        tester.frames(1).await;
        frames += 1;
    }
    // A third press clears the loop.
    send(tester, Transport::Loop);
    started.elapsed() / frames
}

/// Reads the most memory that the process has used. Only Linux tells it this way.
fn peak_kilobytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.trim_end_matches("kB").trim().parse().ok()
}
