//! Watching a game: connecting, selecting, moving the camera and following links.

use std::cell::RefCell;

use std::net::TcpListener;
use std::rc::Rc;

use app::{Place, Signal};
use godot::classes::{Camera3D, Control, Label, LineEdit, MultiMeshInstance3D};
use godot::global::{Key, MouseButton};
use godot::prelude::*;
use history::MarkerKind;
use signal_mirror::Mirror;

use super::tester::{SMALL_GAME, Tester, demo_log, serve};
use crate::hud::{TeamPanel, TimelineBar};
use crate::widgets::RowList;

/// The signals that report single changes in the game.
const GAME_SIGNALS: [&str; 17] = [
    "world_reset",
    "map_initialized",
    "tile_updated",
    "team_registered",
    "player_spawned",
    "player_moved",
    "player_leveled",
    "player_inventory_updated",
    "player_died",
    "egg_laid",
    "egg_removed",
    "incantation_started",
    "incantation_ended",
    "broadcast",
    "time_updated",
    "server_message",
    "game_over",
];

/// Counts the copies that a batch draws.
pub fn drawn(tester: &Tester, batch: &str) -> i32 {
    tester
        .node::<MultiMeshInstance3D>(batch)
        .get_multimesh()
        .unwrap()
        .get_visible_instance_count()
}

/// Reads the words of the scoreboard.
pub fn scoreboard(tester: &Tester) -> String {
    tester
        .node::<TeamPanel>("TeamPanel")
        .bind()
        .renderer
        .words()
}

/// Finds where a point at some height above a tile is, in the window.
pub fn on_screen(tester: &Tester, x: i32, y: i32, height: f32) -> Vector2 {
    let ground: Vector3 = tester
        .node::<Node>("MapTerrain")
        .call("tile_to_world", vslice![x, y])
        .to();
    tester
        .node::<Camera3D>("RtsCamera")
        .unproject_position(ground + Vector3::UP * height)
}

/// Goes through a refusal, a game, a close and a second game, after one click on Connect.
pub async fn the_dialog_waits_connects_and_reconnects(tester: Tester) {
    let port = processes::free_port().unwrap();
    let dialog = tester.node::<Control>("ConnectDialog");
    let connection = tester.node::<Node>("ZappyConnection");
    tester.node::<LineEdit>("Port").clear();
    tester.type_in(&port.to_string()).await;
    tester.click_on("ConnectDialog/Connect").await;
    tester
        .until("it is refused", |app| app.trouble().is_some())
        .await;
    assert!(
        dialog.is_visible_in_tree()
            && tester
                .node::<Label>("ConnectDialog/Status")
                .get_text()
                .contains("refused")
    );

    let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
    let first = serve(&tester, &listener, SMALL_GAME).await;
    tester
        .until("the scoreboard fills", |_| {
            scoreboard(&tester).contains("blue")
        })
        .await;
    assert!(!dialog.is_visible_in_tree() && connection.get("state") == "Ready".to_variant());
    assert_eq!(
        ["Figures", "Gear4", "Food"].map(|batch| drawn(&tester, batch)),
        [2, 1, 2]
    );

    drop(first);
    tester
        .until("it sees the close", |app| app.trouble().is_some())
        .await;
    assert!(
        tester
            .node::<Label>("BannerText")
            .get_text()
            .contains("closed")
            && drawn(&tester, "Figures") == 2
    );
    let _second = serve(
        &tester,
        &listener,
        b"WELCOME\nmsz 9 4\ntna green\npnw #0 8 3 1 1 green\n",
    )
    .await;
    tester
        .until("the new game shows", |_| {
            scoreboard(&tester).contains("green")
        })
        .await;
    assert!(!scoreboard(&tester).contains("red") && !tester.node::<Control>("Banner").is_visible());
    assert_eq!(
        ["Figures", "Gear4", "Food"].map(|batch| drawn(&tester, batch)),
        [1, 0, 0]
    );
}

/// Checks the inspector and the signal `player_selected` after clicks on a player and on a tile.
pub async fn a_click_selects_a_player_and_a_miss_nobody(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    let selected = Rc::new(RefCell::new(Vec::<i64>::new()));
    let heard = Rc::clone(&selected);
    tester.node::<Node>("SelectionController").connect(
        "player_selected",
        &Callable::from_fn("hear", move |id| heard.borrow_mut().push(id[0].to())),
    );

    tester.click(on_screen(&tester, 3, 2, 0.7)).await;
    let words = tester.words("InventoryPanel");
    for expected in [
        "#7  red",
        "Level | 4",
        "Tile | (3, 2)",
        "Facing | east",
        "food | 12",
        "sibur | 5",
    ] {
        assert!(words.contains(expected), "{expected} is not in {words}");
    }
    tester.until_camera_rests().await;
    tester.click(on_screen(&tester, 1, 1, 0.0)).await;
    assert!(
        tester
            .words("InventoryPanel")
            .contains("Tile (1, 1) | food | 2")
    );
    assert_eq!(*selected.borrow(), [7, -1]);
}

/// Checks zooming, panning and turning, and that the camera stays put during a search or a menu.
pub async fn keys_move_the_camera_unless_a_field_or_a_menu_has_them(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    let camera = tester.node::<Camera3D>("RtsCamera");
    tester.until_camera_rests().await;
    let pointer = on_screen(&tester, 1, 4, 0.0);
    let height = camera.get_size();
    tester.press(pointer, MouseButton::WHEEL_UP).await;
    tester.until_camera_rests().await;
    assert!(
        camera.get_size() < height && on_screen(&tester, 1, 4, 0.0).distance_to(pointer) < 3.0,
        "it zooms toward the pointer"
    );
    tester.key(Key::D).await;
    assert!(on_screen(&tester, 1, 4, 0.0).x < pointer.x - 4.0);
    let facing = camera.get_basis();
    tester.key(Key::Q).await;
    assert!(camera.get_basis() != facing && (camera.get_rotation_degrees().x + 35.0).abs() < 0.01);

    tester.key(Key::KEY_2).await;
    tester.until_camera_rests().await;
    let placed = camera.get_transform();
    tester.act("search").await;
    tester.type_in("joined red").await;
    assert!(tester.words("BroadcastLog").ends_with("#7 joined red"));
    tester.key(Key::ENTER).await;
    assert!(tester.node::<Control>("BroadcastLog/List").has_focus());
    tester.key(Key::ESCAPE).await;
    tester.key(Key::ESCAPE).await;
    assert!(tester.node::<Control>("PauseMenu").is_visible_in_tree());
    tester.key(Key::D).await;
    tester.key(Key::P).await;
    assert!(camera.get_transform() == placed && !tester.world.bind().app().is_presenting());
}

/// Picks a player with the keyboard alone, and checks that Esc frees the focus but opens no menu.
pub async fn tab_reaches_the_controls_and_esc_leaves_them(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    for key in [Key::TAB, Key::ENTER] {
        tester.key(key).await;
    }
    let list = tester.node::<Control>("InventoryPanel/List");
    // The toolbar and the buttons of the views come before the list.
    for _ in 0..16 {
        if !list.has_focus() {
            tester.key(Key::TAB).await;
        }
    }
    for key in [Key::DOWN, Key::ENTER, Key::ESCAPE] {
        tester.key(key).await;
    }
    assert!(tester.words("InventoryPanel").contains("Facing | east"));
    assert!(
        tester.window.gui_get_focus_owner().is_none() && tester.world.bind().app().menu().is_none()
    );
}

/// Turns a signal's arguments back into what was emitted.
fn heard(name: &str, arguments: &[&Variant]) -> Signal {
    let number = |at: usize| arguments[at].to::<i64>();
    let text = |at: usize| arguments[at].to_string();
    let place = |at: usize| Place {
        x: number(at),
        y: number(at + 1),
    };
    let stock = |at: usize| std::array::from_fn(|kind| number(at + kind));
    match name {
        "world_reset" => Signal::WorldReset,
        "map_initialized" => Signal::MapInitialized {
            width: number(0),
            height: number(1),
        },
        "tile_updated" => Signal::TileUpdated {
            at: place(0),
            stock: stock(2),
        },
        "team_registered" => Signal::TeamRegistered(text(0)),
        "player_spawned" => Signal::PlayerSpawned {
            id: number(0),
            at: place(1),
            orientation: number(3),
            level: number(4),
            team: text(5),
        },
        "player_moved" => Signal::PlayerMoved {
            id: number(0),
            at: place(1),
            orientation: number(3),
        },
        "player_leveled" => Signal::PlayerLeveled {
            id: number(0),
            level: number(1),
        },
        "player_inventory_updated" => Signal::PlayerInventoryUpdated {
            id: number(0),
            at: place(1),
            stock: stock(3),
        },
        "player_died" => Signal::PlayerDied(number(0)),
        "egg_laid" => Signal::EggLaid {
            egg: number(0),
            parent: number(1),
            at: place(2),
        },
        "egg_removed" => Signal::EggRemoved(number(0)),
        "incantation_started" => Signal::IncantationStarted {
            at: place(0),
            level: number(2),
            ids: arguments[3].to::<PackedInt64Array>().to_vec(),
        },
        "incantation_ended" => Signal::IncantationEnded {
            at: place(0),
            success: number(2) == 1,
        },
        "broadcast" => Signal::Broadcast {
            id: number(0),
            message: text(1),
        },
        "time_updated" => Signal::TimeUpdated(number(0)),
        "server_message" => Signal::ServerMessage(text(0)),
        _ => Signal::GameOver(text(0)),
    }
}

/// Checks that a script which only hears the signals holds the true state after random seeks.
pub async fn a_mirror_of_the_signals_agrees_after_any_seek(mut tester: Tester) {
    let mirror = Rc::new(RefCell::new(Mirror::default()));
    let mut rng = fastrand::Rng::with_seed(1);
    for name in GAME_SIGNALS.map(String::from) {
        let mirror = Rc::clone(&mirror);
        let signal = name.clone();
        let hear = move |arguments: &[&Variant]| {
            assert!(
                mirror.borrow_mut().hear(heard(&signal, arguments)),
                "{signal} {arguments:?}"
            );
        };
        tester
            .world
            .connect(&name, &Callable::from_fn("hear", hear));
    }
    for seed in [1, 2] {
        tester.open(&demo_log(seed)).await;
        for _ in 0..25 {
            let actions = [
                "play_back",
                "play_forward",
                "faster",
                "skip_back",
                "marker_forward",
                "event_back",
                "to_end",
                "to_start",
            ];
            if rng.bool() {
                tester.world.bind().seek_to_line(rng.u32(200..25_000));
            } else {
                tester.act(actions[rng.usize(..actions.len())]).await;
            }
            tester.frames(2).await;
            let world = tester
                .world
                .bind()
                .app()
                .playback()
                .unwrap()
                .world()
                .clone();
            assert!(
                *mirror.borrow() == Mirror::of(&world),
                "at line {}",
                world.now().line
            );
        }
    }
}

/// Clicks a failed ritual's marker and then its cause, and checks that this seeks to the theft.
pub async fn a_marker_leads_to_why_a_ritual_failed(mut tester: Tester) {
    let spoilt = b"bct 3 2 0 1 0 0 0 0 0\npnw #1 3 2 1 1 blue\npic 3 2 1 #1\npgt #7 1\nbct 3 2 0 0 0 0 0 0 0\npie 3 2 0\n";
    tester.open(&[SMALL_GAME, spoilt].concat()).await;
    let marker = tester
        .node::<TimelineBar>("Bar")
        .bind()
        .find(|kind| matches!(kind, MarkerKind::FailedRitual(_)));
    tester.click(marker.unwrap()).await;
    assert!(
        tester
            .words("InventoryPanel")
            .contains("linemate | 1 | 1 | 0")
    );
    let cause = tester
        .node::<RowList>("InventoryPanel/List")
        .bind()
        .find("#7 took a linemate");
    tester.click(cause.unwrap()).await;
    assert_eq!(tester.world.bind().app().playback().unwrap().now().line, 13);

    let bar = tester.node::<Control>("Bar").get_global_rect();
    tester.click(bar.end() - Vector2::new(2.0, 6.0)).await;
    assert_eq!(
        tester.world.bind().app().playback().unwrap().now().line,
        15,
        "a click on the track seeks"
    );
}
