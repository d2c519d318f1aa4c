//! Features timed through the `app` crate: everything but the engine's own drawing.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::time::Duration;

use app::{App, ChartKind, Command, Folders, Selection, Tab, panels};
use demo::{Config, Dialect, Game, Server};
use geometry::{Canvas, Vec2};
use history::{Direction, Transport};
use launch::Launch;

use crate::Table;
use crate::games::{Scale, received, serve, write_grid_game};

const FRAME: f64 = 1.0 / 60.0;

fn start(command: Command) -> App {
    let mut app = App::new(&Launch::default(), Folders::default(), true);
    app.handle(command);
    app
}

fn connect(port: u16) -> App {
    start(Command::Connect {
        host: "127.0.0.1".into(),
        port: port.to_string(),
    })
}

fn until(app: &mut App, done: impl Fn(&App) -> bool) {
    while !done(app) {
        std::thread::sleep(Duration::from_millis(1));
        app.update(0.0);
    }
}

fn frame(app: &mut App, command: Command) {
    app.handle(command);
    app.update(FRAME);
}

fn open(table: &mut Table, what: &str, path: &Path) -> (App, f64) {
    let mut app = start(Command::Open {
        path: path.into(),
        game: None,
    });
    table.time(what, || {
        until(&mut app, |app| app.loading_progress().is_none())
    });
    app.update(0.0);
    let end = app.playback().expect("the game opens").span().end;
    (app, end)
}

fn fill(mut listing: panels::Listing<'_>) {
    black_box(
        (0..listing.len)
            .rev()
            .take(30)
            .map(&mut listing.row)
            .collect::<Vec<_>>(),
    );
}

pub fn time_zappy(table: &mut Table, recording: &Path) {
    let ((mut app, end), mut rng) = (
        open(table, "Crate: index a recording", recording),
        fastrand::Rng::with_seed(1),
    );
    table.time_each("Crate: seek and build the picture", 1000, || {
        frame(
            &mut app,
            Command::Transport(Transport::Tick(rng.f64() * end)),
        )
    });
    for (name, way, speed) in [
        ("backwards", Direction::Back, 1.0),
        ("at 64x", Direction::Forward, 64.0),
    ] {
        [
            Transport::Tick(end * 0.5),
            Transport::Speed(speed),
            Transport::Play(way),
        ]
        .into_iter()
        .for_each(|it| app.handle(Command::Transport(it)));
        table.time_each(&format!("Crate: a frame {name}"), 200, || {
            frame(&mut app, Command::Refresh)
        });
    }
    frame(&mut app, Command::Transport(Transport::Line(u32::MAX)));
    table.time_each("Crate: pick", 200, || {
        app.handle(Command::Pick(Vec2::new(
            rng.f32() * 1280.0,
            rng.f32() * 720.0,
        )))
    });
    let rituals = app
        .game()
        .map_or(0, |game| game.history().index().rituals.len() as u32);
    table.time_each("Crate: explain a ritual", 100, || {
        app.handle(Command::Select(Some(Selection::Ritual(world::RitualId(
            rng.u32(..rituals),
        )))))
    });
    table.time_each("Crate: a chart", 100, || {
        drop(black_box(
            app.game().map(|game| panels::chart(game, ChartKind::Food)),
        ))
    });
    frame(&mut app, Command::Tab(Tab::Log));
    table.time_each("Crate: a page of the log", 200, || {
        app.game()
            .into_iter()
            .for_each(|game| fill(panels::log(game)))
    });
    for (name, command) in [("events", Command::Refresh), ("raw lines", Command::LogRaw)] {
        app.handle(command);
        app.handle(Command::LogSearch("Hurry".into()));
        table.time(&format!("Crate: search all {name}"), || {
            while !app.update(1.0).is_empty() {}
        });
    }
}

pub fn time_joining(table: &mut Table, scale: &Scale) -> io::Result<()> {
    let mut server = Server::new(
        Game::new(Config::new(scale.empty_side, 1, 1)),
        Dialect::REFERENCE_2025,
    );
    server.receive(b"GRAPHIC\n");
    let opening = server.take_output();
    let mut app = connect(serve(move |out| out.write_all(&opening))?);
    let is_whole = |app: &App| {
        app.playback()
            .and_then(|it| it.world().tiles())
            .is_some_and(|it| it.told() == it.size().area())
    };
    table.time("Crate: join a map of side 102, 324, 1024", || {
        until(&mut app, is_whole)
    });
    Ok(())
}

pub fn time_grid_game(table: &mut Table, folder: &Path, scale: &Scale) -> io::Result<()> {
    let (path, mut rng) = (folder.join("grid.json"), fastrand::Rng::with_seed(1));
    write_grid_game(&path, scale)?;
    let (mut app, end) = open(table, "Crate: index a grid game", &path);
    table.time_each("Crate: seek in a grid game", 500, || {
        frame(
            &mut app,
            Command::Transport(Transport::Tick(rng.f64() * end)),
        )
    });
    table.time_each("Crate: lay out its renderables", 100, || {
        let mut canvas = Canvas::new(app.camera(), None);
        app.playback().into_iter().for_each(|playback| {
            geometry::draw_scene(&mut canvas, playback.scene(), end, end, &[])
        });
        black_box(canvas.strokes);
    });
    Ok(())
}

/// Follows the largest recording live, over and over, for as many lines as an hour of a crowded fast game has.
pub fn play_an_hour(recording: &Path) -> io::Result<()> {
    const ROUNDS: u32 = 17;
    let game = received(recording)?;
    let own = game.len();
    let greeting = "WELCOME\n".len();
    let mut app = connect(serve(move |out| {
        (0..ROUNDS)
            .try_for_each(|round| out.write_all(&game[if round == 0 { 0 } else { greeting }..]))
    })?);
    println!("| Million lines | MB |\n|--:|--:|");
    for round in (1..ROUNDS).step_by(3) {
        until(&mut app, |app| {
            app.playback()
                .is_some_and(|playback| playback.now().line >= round * 10_000_000)
        });
        let status = std::fs::read_to_string("/proc/self/status")?;
        let resident = status.lines().find_map(|line| {
            line.strip_prefix("VmRSS:")?
                .trim_end_matches("kB")
                .trim()
                .parse::<usize>()
                .ok()
        });
        println!(
            "| {} | {} |",
            round * 10,
            (resident.unwrap_or(0) * 1024).saturating_sub(own) >> 20
        );
    }
    Ok(())
}
