//! Times frames in the real window on the recording that `ZAPPY_BENCH_FILE` names.

use std::time::{Duration, Instant};

use app::Command;
use godot::classes::{Engine, Os, Time};
use godot::prelude::*;
use history::{Direction, Transport};

use super::{Job, Rig};
use crate::commands;

const EACH: Duration = Duration::from_millis(1500);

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
        // After the window keeper, whose resting would hide what a frame costs.
        self.base_mut().set_process_priority(100);
    }

    fn process(&mut self, _delta: f64) {
        Os::singleton().set_low_processor_usage_mode(false);
        Os::singleton().set_low_processor_usage_mode_sleep_usec(0);
        Engine::singleton().set_max_fps(0);
        self.job.quit_when_over(&self.base());
    }
}

fn report(what: &str, value: f64) {
    println!("figure\t{what}\t{value}");
}

async fn run(node: Gd<Node>) {
    report(
        "start to first frame, ms",
        Time::singleton().get_ticks_usec() as f64 / 1e3,
    );
    let (rig, mut rng) = (Rig::new(&node).await, fastrand::Rng::with_seed(1));
    let opened = Instant::now();
    rig.world
        .bind()
        .open_file(std::env::var("ZAPPY_BENCH_FILE").unwrap().as_str().into());
    rig.until("the first picture", |app| app.game().is_some())
        .await;
    report(
        "open to first picture, ms",
        opened.elapsed().as_secs_f64() * 1e3,
    );
    rig.until("the file is read", |app| app.loading_progress().is_none())
        .await;

    let end = rig.world.bind().app().playback().unwrap().span().end;
    let cases: [(&str, &[&str], Direction, f64); 9] = [
        ("playing", &[], Direction::Forward, 1.0),
        ("backwards", &[], Direction::Back, 1.0),
        ("at 64x", &[], Direction::Forward, 64.0),
        ("scrubbing", &[], Direction::Forward, 1.0),
        (
            "player selected",
            &["next_player", "frame"],
            Direction::Forward,
            1.0,
        ),
        ("player and log", &["tab_log"], Direction::Forward, 1.0),
        (
            "charts and heat map",
            &["tab_charts", "heat_visits"],
            Direction::Forward,
            1.0,
        ),
        (
            "findings",
            &["heat_off", "tab_server"],
            Direction::Forward,
            1.0,
        ),
        (
            "close-up",
            &[
                "tab_server",
                "zoom_in",
                "zoom_in",
                "zoom_in",
                "zoom_in",
                "zoom_in",
            ],
            Direction::Forward,
            1.0,
        ),
    ];
    for (name, actions, way, speed) in cases {
        // A loop, so that no case runs off an end and rests.
        let setup = [
            Transport::Tick(end * 0.1),
            Transport::Loop,
            Transport::Tick(end * 0.9),
            Transport::Loop,
            Transport::Tick(end * 0.5),
        ];
        setup
            .into_iter()
            .chain([Transport::Speed(speed), Transport::Play(way)])
            .for_each(|it| commands::send(Command::Transport(it)));
        for action in actions {
            rig.act(action).await;
        }
        rig.frames(3).await;
        rig.until("the camera rests", |app| !app.camera().is_moving())
            .await;
        let (started, mut frames) = (Instant::now(), 0.0);
        while started.elapsed() < EACH {
            if name == "scrubbing" {
                commands::send(Command::Transport(Transport::Tick(rng.f64() * end)));
            }
            rig.frames(1).await;
            frames += 1.0;
        }
        report(
            &format!("frame, {name}, ms"),
            started.elapsed().as_secs_f64() * 1e3 / frames,
        );
        commands::send(Command::Transport(Transport::Loop));
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim_end_matches("kB")
            .trim()
            .parse::<f64>()
            .ok()
    });
    peak.into_iter()
        .for_each(|kilobytes| report("peak memory, MB", kilobytes / 1024.0));
}
