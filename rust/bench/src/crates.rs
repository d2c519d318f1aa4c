//! Times features through the crates: everything but the engine's own drawing.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::time::Duration;

use app::{App, ChartKind, Command, Selection, Tab, panels};
use desktop::HeadlessViewer;
use geometry::{Canvas, Vec2};
use history::{Direction, Transport};
use world::RitualId;

use crate::games::{Size, endless_game, write_grid_game};
use crate::servers::serve;
use crate::table::Table;

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// About how many rows of the log a panel shows.
const VISIBLE_ROWS: usize = 30;

/// A word that the demo's bots broadcast, in another case.
const SEARCHED_WORD: &str = "Hurry";

/// Starts a viewer that watches a loopback port.
pub fn connect(port: u16) -> HeadlessViewer {
    let mut viewer = HeadlessViewer::default();
    viewer.handle(Command::Connect {
        host: "127.0.0.1".into(),
        port: port.to_string(),
    });
    viewer
}

/// Lets the viewer take in what its threads bring, until something holds.
pub fn wait_until(viewer: &mut HeadlessViewer, is_done: impl Fn(&App) -> bool) {
    while !is_done(&viewer.app) {
        std::thread::sleep(Duration::from_millis(1));
        viewer.update(0.0);
    }
}

/// Adds rows for opening a recording, seeking, playing, inspecting and using the log.
pub fn time_recording(table: &mut Table, recording: &Path) {
    let mut viewer = open(table, "Crate: index a recording", recording);
    time_seeking(table, "Crate: seek and build the picture", &mut viewer);
    time_playing(table, "backwards", Direction::Back, 1.0, &mut viewer);
    time_playing(table, "at 64x", Direction::Forward, 64.0, &mut viewer);

    frame(&mut viewer, Command::Transport(Transport::Line(u32::MAX)));
    time_inspecting(table, &mut viewer);
    time_log(table, &mut viewer);
}

/// Adds a row for the time until a viewer that joins a loopback server knows every tile.
pub fn time_joining(table: &mut Table, size: &Size) -> io::Result<()> {
    let opening = endless_game(size.joined_side, 1, demo::TIME_UNIT).take_output();
    let mut viewer = connect(serve(move |out| out.write_all(&opening))?);
    let has_every_tile = |app: &App| {
        let tiles = app.playback().and_then(|playback| playback.world().tiles());
        tiles.is_some_and(|tiles| tiles.told() == tiles.size().area())
    };
    table.time_once("Crate: join a map of side 102, 324, 1024", || {
        wait_until(&mut viewer, has_every_tile);
    });
    Ok(())
}

/// Writes a grid game into `folder`, and adds rows for opening it, seeking and laying it out.
pub fn time_grid_game(table: &mut Table, folder: &Path, size: &Size) -> io::Result<()> {
    let path = folder.join("grid.json");
    write_grid_game(&path, size)?;
    let mut viewer = open(table, "Crate: index a grid game", &path);
    time_seeking(table, "Crate: seek in a grid game", &mut viewer);

    let end = last_tick(&viewer);
    let playback = viewer.app.playback().expect("the game opens");
    table.time_many("Crate: lay out its renderables", 100, || {
        let mut canvas = Canvas::new(viewer.app.camera(), None);
        geometry::draw_scene(&mut canvas, playback.scene(), end, end, &[]);
        black_box(canvas);
    });
    Ok(())
}

/// Opens a file, and adds a row for the time until all of it is read.
pub fn open(table: &mut Table, what: &str, path: &Path) -> HeadlessViewer {
    let mut viewer = HeadlessViewer::default();
    viewer.handle(Command::Open {
        path: path.into(),
        game: None,
    });
    table.time_once(what, || {
        wait_until(&mut viewer, |app| {
            app.game().is_some() && app.loading_progress().is_none()
        });
    });
    viewer.update(0.0);
    viewer
}

fn last_tick(viewer: &HeadlessViewer) -> f64 {
    viewer.app.playback().expect("the game opens").span().end
}

/// Gives a command, and then does all the work of one frame.
pub fn frame(viewer: &mut HeadlessViewer, command: Command) {
    viewer.handle(command);
    viewer.update(FRAME_SECONDS);
}

/// Adds a row for a frame that jumps to a random moment.
pub fn time_seeking(table: &mut Table, what: &str, viewer: &mut HeadlessViewer) {
    let end = last_tick(viewer);
    let mut random = fastrand::Rng::with_seed(1);
    table.time_many(what, 1000, || {
        frame(
            viewer,
            Command::Transport(Transport::Tick(random.f64() * end)),
        );
    });
}

fn time_playing(
    table: &mut Table,
    name: &str,
    direction: Direction,
    speed: f64,
    viewer: &mut HeadlessViewer,
) {
    let middle = last_tick(viewer) / 2.0;
    viewer.handle(Command::Transport(Transport::Tick(middle)));
    viewer.handle(Command::Transport(Transport::Speed(speed)));
    viewer.handle(Command::Transport(Transport::Play(direction)));
    table.time_many(&format!("Crate: a frame {name}"), 200, || {
        frame(viewer, Command::Refresh);
    });
}

fn time_inspecting(table: &mut Table, viewer: &mut HeadlessViewer) {
    let mut random = fastrand::Rng::with_seed(1);
    table.time_many("Crate: pick", 200, || {
        let pixel = Vec2::new(random.f32(), random.f32()) * SCREEN;
        viewer.handle(Command::Pick(pixel));
    });

    let game = viewer.app.game().expect("the game opens");
    table.time_many("Crate: a chart", 100, || {
        black_box(panels::chart(game, ChartKind::Food));
    });

    let rituals = game.history().index().rituals.len() as u32;
    table.time_many("Crate: explain a ritual", 100, || {
        let ritual = RitualId(random.u32(..rituals));
        viewer.handle(Command::Select(Some(Selection::Ritual(ritual))));
    });
}

fn time_log(table: &mut Table, viewer: &mut HeadlessViewer) {
    frame(viewer, Command::Tab(Tab::Log));
    let game = viewer.app.game().expect("the game opens");
    table.time_many("Crate: a page of the log", 200, || {
        draw_last_page(panels::log(game));
    });

    viewer.handle(Command::LogSearch(SEARCHED_WORD.into()));
    table.time_once("Crate: search all events", || finish_search(viewer));
    viewer.handle(Command::LogRaw);
    table.time_once("Crate: search all raw lines", || finish_search(viewer));
}

/// Makes the rows that a panel shows when it is scrolled to its end.
pub fn draw_last_page(mut listing: panels::Listing<'_>) {
    for place in listing.len.saturating_sub(VISIBLE_ROWS)..listing.len {
        black_box((listing.row)(place));
    }
}

/// A search takes a slice of each frame, and is over when a frame changes nothing.
pub fn finish_search(viewer: &mut HeadlessViewer) {
    while !viewer.update(1.0).is_empty() {}
}
