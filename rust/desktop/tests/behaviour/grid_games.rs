//! Live grid games: a program on the overlay port, and the user who plays it.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::path::PathBuf;

use app::{App, Command, Menu, WindowRequest, panels};
use geometry::{TILE, Vec2, Vec3};
use history::{Mode, Transport};
use launch::Source;
use overlay::{Button, KeyAction, KeyStroke, Modifiers};
use serde_json::{Value, json};

use crate::{LONGEST_WAIT, TestViewer};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

/// The game's end of a connection.
struct Program {
    stream: BufReader<TcpStream>,
}

impl Program {
    fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(LONGEST_WAIT)).unwrap();
        Self {
            stream: BufReader::new(stream),
        }
    }

    fn send(&mut self, line: impl std::fmt::Display) {
        let text = format!("{line}\n");
        self.stream.get_mut().write_all(text.as_bytes()).unwrap();
    }

    /// Returns the viewer's next line, or `null` once it has closed the connection.
    fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_default()
    }
}

fn steps(app: &App) -> u32 {
    app.playback().map_or(0, history::Playback::steps)
}

fn is_complete(app: &App) -> bool {
    app.playback()
        .is_some_and(|playback| playback.span().complete)
}

impl TestViewer {
    /// Makes a viewer that waits for programs, and returns it with its address.
    fn listening() -> (Self, SocketAddr) {
        let address = SocketAddr::from(([127, 0, 0, 1], processes::free_port().unwrap()));
        let mut viewer = Self::new();
        viewer.headless.app.start(Source::Programs(address));
        viewer.update(0.0);
        (viewer, address)
    }

    /// Makes a viewer that shows a program's first step, which asks for all input.
    fn playing(changes: Value) -> (Self, Program) {
        let (mut viewer, address) = Self::listening();
        let mut program = Program::connect(address);
        program.send(json!({"config": {"gridSize": [8, 8]}, "input": true, "changes": changes}));
        viewer.wait_until(|app| steps(app) == 1 && app.do_keys_go_to_game());
        (viewer, program)
    }

    fn pixel_of(&self, x: f32, y: f32) -> Vec2 {
        self.app().camera().project(Vec3::new(x, 0.0, y) * TILE)
    }

    fn click(&mut self, x: f32, y: f32) {
        self.send(Command::GameClick {
            pixel: self.pixel_of(x, y),
            button: Button::Right,
            modifiers: Modifiers::default(),
        });
    }

    fn key(&mut self, action: KeyAction, key: &str) {
        self.send(Command::GameKey(KeyStroke {
            action,
            key: key.to_owned(),
            modifiers: Modifiers {
                shift: true,
                ..Modifiers::default()
            },
        }));
    }

    /// Returns the renderables at the playhead, as `state` prints them.
    fn shown(&self) -> Value {
        let playback = &self.game().playback;
        json!(playback.scene().shown_at(playback.scene_tick()))
    }

    fn image(&self, name: &str) -> Vec<u8> {
        let board = self.game().history().board.as_ref().unwrap();
        board.image(name).unwrap().to_vec()
    }

    fn only_recording(&self) -> PathBuf {
        let mut files = self.path("recordings").read_dir().unwrap();
        let path = files.next().unwrap().unwrap().path();
        assert!(files.next().is_none());
        path
    }

    fn open_at_end(&mut self, path: PathBuf) {
        self.send(Command::Open { path, game: None });
        self.send(Command::Transport(Transport::End));
    }
}

#[test]
fn a_game_is_shown_as_it_comes_and_its_recording_replays_it_with_its_images() {
    let (mut viewer, address) = TestViewer::listening();
    let waiting = crate::announcements(viewer.app()).remove(0);
    assert_eq!(
        waiting,
        format!("Waiting for a program on port {}", address.port())
    );

    // This image and the last step are each longer than a line of a recording may be.
    let large_image = format!("{SVG}{}", " ".repeat(3 << 20));
    let crowd: Vec<Value> = (0..70_000)
        .map(|id| json!({"id": id, "position": [1, 1]}))
        .collect();
    let mut program = Program::connect(address);
    program.send(json!({"images": {"ship.svg": large_image}}));
    program.send(json!({"id": "ship", "assetPath": "ship.svg"}));
    viewer.wait_until(|app| steps(app) == 1);
    program.send(json!([{"id": "ship", "position": [20, 3]}]));
    program.send(json!({"changes": crowd, "end": "You win"}));
    viewer.wait_until(|app| is_complete(app) && steps(app) == 3);

    let live_state = viewer.shown();
    assert_eq!(live_state[0]["position"], json!([20, 3]));
    assert_eq!(panels::banner(viewer.app()).unwrap().text, "You win");

    viewer.open_at_end(viewer.only_recording());
    assert!(viewer.shown() == live_state);
    assert!(viewer.image("ship.svg") == large_image.as_bytes());
    assert_eq!(panels::banner(viewer.app()).unwrap().text, "You win");
    let board = viewer.game().history().board.as_ref().unwrap();
    assert_eq!(board.zones().board.size, [21.0, 4.0]);
}

#[test]
fn a_game_can_be_rewound_and_copied_while_it_goes_on() {
    let (mut viewer, mut program) = TestViewer::playing(json!({"id": 1, "position": [1, 1]}));
    program.send(json!({"id": 1, "position": [2, 2]}));
    viewer.wait_until(|app| steps(app) == 2);
    viewer.send(Command::Transport(Transport::Step(1)));
    program.send(json!({"id": 1, "position": [3, 3]}));
    viewer.wait_until(|app| app.game().unwrap().history().drawings.end().line == 3);
    assert_eq!(viewer.shown()[0]["position"], json!([1, 1]));

    viewer.send(Command::Transport(Transport::End));
    assert_eq!(viewer.game().playback.playhead().mode, Mode::Live);
    assert_eq!(viewer.shown()[0]["position"], json!([3, 3]));

    assert!(viewer.save_copy("copy.zappy").starts_with("Saved"));
    viewer.open_at_end(viewer.path("copy.zappy"));
    assert_eq!(viewer.shown()[0]["position"], json!([3, 3]));
}

#[test]
fn a_bad_line_gets_its_error_and_loses_nothing_else() {
    let (mut viewer, mut program) = TestViewer::playing(json!({"id": "first"}));
    let bad_lines = [
        ("{\"id\": ", "ends before"),
        (r#"{"id": 1, "sise": [1, 1]}"#, "unknown key `sise`"),
        (
            r#"{"id": 1, "assetPath": "shp"}"#,
            "no template is named \"shp\"",
        ),
        (
            r#"{"images": {"a.png": "AAAA"}, "changes": {"id": 1}}"#,
            "is not a PNG",
        ),
        (r#"{"images": {"a.png": "?"}}"#, "neither base64"),
        (
            r#"{"config": {"gridSize": [2, 2]}, "input": ["mouse"]}"#,
            "`input` must be",
        ),
        (r#"{"end": 1}"#, "`end` must be"),
    ];
    for (number, (line, cause)) in bad_lines.into_iter().enumerate() {
        program.send(line);
        let reply = program.receive();
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(reply["line"], number + 2);
    }
    program.send(json!({"id": "last", "assetPath": "late.svg"}));
    assert!(
        program.receive()["warning"]
            .as_str()
            .unwrap()
            .contains("late.svg")
    );

    viewer.wait_until(|app| steps(app) == 2);
    assert_eq!(viewer.shown().as_array().unwrap().len(), 2);
    let board = viewer.game().history().board.as_ref().unwrap();
    assert_eq!(board.zones().board.size, [8.0, 8.0]);
}

#[test]
fn a_click_names_its_button_its_tile_and_the_top_renderable_that_is_seen_there() {
    let (mut viewer, mut program) = TestViewer::playing(json!([
        {"id": "dot", "position": [2, 5], "layer": 1},
        {"id": 7, "assetPath": "tile", "position": [2, 5]},
        {"id": "plank", "assetPath": "tile", "position": [4, 1], "size": [3, 1], "rotation": 90},
    ]));
    let clicks = [
        ([2.5, 5.5], json!([2, 5]), json!("dot")),
        ([2.1, 5.1], json!([2, 5]), json!(7)),
        ([5.5, 2.5], json!([5, 2]), json!("plank")),
        ([4.5, 1.5], json!([4, 1]), json!(null)),
        ([-0.5, 0.5], json!([-1, 0]), json!(null)),
    ];
    for ([x, y], tile, id) in clicks {
        viewer.click(x, y);
        let click = program.receive();
        assert_eq!(click["event"], "click");
        assert_eq!(click["button"], "right");
        assert_eq!(click["tile"], tile);
        assert_eq!(click["id"], id);
    }
}

#[test]
fn input_goes_out_only_while_the_playhead_is_live_and_no_key_stays_held() {
    let (mut viewer, mut program) = TestViewer::playing(json!([]));
    viewer.key(KeyAction::Press, "escape");
    viewer.key(KeyAction::Press, "f11");
    viewer.key(KeyAction::Press, "f");
    let press = json!({"event": "key", "action": "press", "key": "f", "modifiers": ["shift"]});
    assert_eq!(program.receive(), press);

    viewer.send(Command::Transport(Transport::Pause));
    assert_eq!(program.receive()["action"], "release");
    viewer.key(KeyAction::Release, "f");
    viewer.key(KeyAction::Press, "paused");
    viewer.click(1.5, 1.5);
    viewer.send(Command::Transport(Transport::End));

    viewer.send(Command::Menu(Menu::Pause));
    viewer.key(KeyAction::Press, "menu");
    viewer.send(Command::Back);

    viewer.send(Command::ToggleGameKeys);
    viewer.key(KeyAction::Press, "taken back");
    viewer.send(Command::ToggleGameKeys);

    viewer.key(KeyAction::Press, "a");
    assert_eq!(program.receive()["key"], "a");
    viewer.quit();
    assert_eq!(program.receive(), json!({"event": "exit"}));
    assert_eq!(program.receive(), Value::Null);
}

#[test]
fn a_program_gets_only_the_input_that_it_asks_for() {
    let (mut viewer, mut player) = TestViewer::playing(json!([]));
    let mut other = Program::connect(player.stream.get_ref().peer_addr().unwrap());
    other.send(json!({"input": ["exit"], "changes": []}));
    viewer.wait_until(|app| steps(app) == 2);

    viewer.click(1.5, 1.5);
    assert_eq!(player.receive()["event"], "click");
    viewer.send(Command::Leave);
    assert_eq!(other.receive(), json!({"event": "exit"}));
}

#[test]
fn a_program_that_is_started_again_begins_a_new_game() {
    let (mut viewer, address) = TestViewer::listening();
    let mut first = Program::connect(address);
    first.send("{\"id\": \"old\"}\n".repeat(5000));
    first.stream.get_ref().shutdown(Shutdown::Write).unwrap();
    assert_eq!(first.receive(), Value::Null);

    let mut second = Program::connect(address);
    second.send(json!({"id": "new"}));
    viewer.wait_until(|app| steps(app) == 1);
    assert_eq!(viewer.shown()[0]["id"], "new");
    assert_eq!(viewer.path("recordings").read_dir().unwrap().count(), 2);
}

#[test]
fn what_is_displayed_once_waits_for_the_next_step_and_pointing_describes_it() {
    let (mut viewer, mut program) = TestViewer::playing(json!([]));
    let ship = json!({"display_name": "Ship", "display_once": true, "speed": 14.2, "crew": "six",
        "shapes": {"Circle": {"x": 0, "y": 1, "r": 0.3}}});
    program.send(json!({"templates": {"graph/ship": ship}}));
    program.send(json!({"id": 9, "assetPath": "graph/ship", "position": [3, 4], "speed": 2}));
    viewer.wait_until(|app| steps(app) == 2);
    viewer.update(60.0);

    // The template's y points up, so the circle lies on the tile above the ship's own.
    viewer.send(Command::Hover(Some(viewer.pixel_of(3.5, 3.5))));
    let description = panels::hover(viewer.game()).unwrap();
    assert_eq!(description, "(3, 3)  Ship (id 9): crew six, speed 2");

    program.send(json!([]));
    viewer.wait_until(|app| steps(app) == 3);
    assert_eq!(panels::hover(viewer.game()).unwrap(), "(3, 3)");
}

#[test]
fn the_config_sets_the_size_of_the_window_and_of_a_tile() {
    let (mut viewer, address) = TestViewer::listening();
    viewer.send(Command::ScreenScale(2.0));
    let mut program = Program::connect(address);
    let config = json!({"gameZone": {"position": [4, 4], "size": [2, 2]},
        "decorationZone": {"position": [4, 4], "size": [6, 2]}, "tileSize": 40, "resolution": [900, 700]});
    program.send(json!({"config": config, "changes": {"id": 1, "position": [4, 4]}}));
    viewer.wait_until(|app| steps(app) == 1);
    viewer.update(0.0);

    let requests = viewer.headless.app.take_window_requests();
    assert!(requests.contains(&WindowRequest::Resize(Vec2::new(900.0, 700.0))));
    let camera = viewer.app().camera();
    assert!((camera.tile_pixels() - 20.0).abs() < 0.01);
    assert!(
        viewer
            .pixel_of(7.0, 5.0)
            .distance(camera.free_area().center())
            < 0.01
    );
}

#[test]
fn a_file_becomes_a_recording_that_holds_its_images_and_nothing_else_of_its_folder() {
    let mut viewer = TestViewer::new();
    let game = json!([{"changes": [{"id": 1, "assetPath": "ship.svg"}, {"id": 2, "assetPath": "notes.txt"}]}]);
    let path = viewer.path("game.json");
    std::fs::write(&path, game.to_string()).unwrap();
    std::fs::write(viewer.path("ship.svg"), SVG).unwrap();
    std::fs::write(viewer.path("notes.txt"), "private").unwrap();
    viewer.open_at_end(path.clone());
    let state_of_file = viewer.shown();

    let recording = std::fs::File::create(viewer.path("game.zappy")).unwrap();
    let opened = files::OpenedFile::open(&path).unwrap();
    opened
        .repack(
            &path,
            files::Effort::Quick,
            files::Audience::Visitors,
            recording,
        )
        .unwrap();
    std::fs::remove_file(viewer.path("ship.svg")).unwrap();

    viewer.open_at_end(viewer.path("game.zappy"));
    assert_eq!(viewer.shown(), state_of_file);
    assert_eq!(viewer.image("ship.svg"), SVG.as_bytes());
    let board = viewer.game().history().board.as_ref().unwrap();
    assert_eq!(board.image_count(), 1);
}
