use std::cell::RefCell;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::rc::Rc;

use app::{Mirror, Signal};
use godot::classes::{Camera3D, Control, Label, LineEdit, MultiMeshInstance3D};
use godot::global::{Key, MouseButton};
use godot::prelude::*;
use history::MarkerKind;

use super::rig::{Rig, demo_log};
use crate::hud::{TeamPanel, TimelineBar};
use crate::widgets::Sheet;

const SMALL_GAME: &[u8] = b"WELCOME\nmsz 6 6\nsgt 20\ntna red\ntna blue\nbct 1 1 2 0 0 0 0 0 0\n\
    pnw #7 3 2 2 4 red\npin #7 3 2 12 0 0 5 0 0 0\npnw #8 0 5 1 1 blue\n";

async fn serve(rig: &Rig, listener: &TcpListener, game: &[u8]) -> TcpStream {
    listener.set_nonblocking(true).unwrap();
    let stream = RefCell::new(None);
    rig.until("the viewer connects", |_| {
        stream.replace(listener.accept().ok()).is_some() || stream.borrow().is_some()
    })
    .await;
    let (mut stream, _) = stream.take().unwrap();
    stream.write_all(game).unwrap();
    stream
}

fn drawn(rig: &Rig, batch: &str) -> i32 {
    rig.node::<MultiMeshInstance3D>(batch)
        .get_multimesh()
        .unwrap()
        .get_visible_instance_count()
}

fn scoreboard(rig: &Rig) -> String {
    rig.node::<TeamPanel>("TeamPanel").bind().easel.words()
}

fn on_screen(rig: &Rig, x: i32, y: i32, height: f32) -> Vector2 {
    let ground: Vector3 = rig
        .node::<Node>("MapTerrain")
        .call("tile_to_world", vslice![x, y])
        .to();
    rig.node::<Camera3D>("RtsCamera")
        .unproject_position(ground + Vector3::UP * height)
}

pub async fn the_dialog_waits_connects_and_reconnects(rig: Rig) {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let (dialog, connection) = (
        rig.node::<Control>("ConnectDialog"),
        rig.node::<Node>("ZappyConnection"),
    );
    rig.node::<LineEdit>("Port").clear();
    rig.type_in(&port.to_string()).await;
    rig.click_on("ConnectDialog/Connect").await;
    rig.until("it is refused", |app| app.trouble().is_some())
        .await;
    assert!(
        dialog.is_visible_in_tree()
            && rig
                .node::<Label>("ConnectDialog/Status")
                .get_text()
                .contains("refused")
    );

    let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
    let first = serve(&rig, &listener, SMALL_GAME).await;
    rig.until("the scoreboard fills", |_| {
        scoreboard(&rig).contains("blue")
    })
    .await;
    assert!(!dialog.is_visible_in_tree() && connection.get("state") == "Ready".to_variant());
    assert_eq!(
        (
            drawn(&rig, "Figures"),
            drawn(&rig, "Gear4"),
            drawn(&rig, "Food")
        ),
        (2, 1, 2)
    );

    drop(first);
    rig.until("it sees the close", |app| app.trouble().is_some())
        .await;
    assert!(
        rig.node::<Label>("BannerText")
            .get_text()
            .contains("closed")
            && drawn(&rig, "Figures") == 2
    );
    let _second = serve(
        &rig,
        &listener,
        b"WELCOME\nmsz 9 4\ntna green\npnw #0 8 3 1 1 green\n",
    )
    .await;
    rig.until("the new game shows", |_| scoreboard(&rig).contains("green"))
        .await;
    assert!(!scoreboard(&rig).contains("red") && !rig.node::<Control>("Banner").is_visible());
    assert_eq!(
        (
            drawn(&rig, "Figures"),
            drawn(&rig, "Gear4"),
            drawn(&rig, "Food")
        ),
        (1, 0, 0)
    );
}

pub async fn a_click_selects_a_player_and_a_miss_nobody(mut rig: Rig) {
    rig.open(SMALL_GAME).await;
    let selected = Rc::new(RefCell::new(Vec::<i64>::new()));
    let heard = Rc::clone(&selected);
    rig.node::<Node>("SelectionController").connect(
        "player_selected",
        &Callable::from_fn("hear", move |id| heard.borrow_mut().push(id[0].to())),
    );

    rig.click(on_screen(&rig, 3, 2, 0.7)).await;
    let words = rig.words("InventoryPanel");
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
    rig.until("the camera rests", |app| !app.camera().is_moving())
        .await;
    rig.click(on_screen(&rig, 1, 1, 0.0)).await;
    assert!(
        rig.words("InventoryPanel")
            .contains("Tile (1, 1) | food | 2")
    );
    assert_eq!(*selected.borrow(), [7, -1]);
}

pub async fn keys_move_the_camera_unless_a_field_or_a_menu_has_them(mut rig: Rig) {
    rig.open(SMALL_GAME).await;
    let (camera, rest) = (rig.node::<Camera3D>("RtsCamera"), || {
        rig.until("the camera rests", |app| !app.camera().is_moving())
    });
    rest().await;
    let (pointer, height) = (on_screen(&rig, 1, 4, 0.0), camera.get_size());
    rig.press(pointer, MouseButton::WHEEL_UP).await;
    rest().await;
    assert!(
        camera.get_size() < height && on_screen(&rig, 1, 4, 0.0).distance_to(pointer) < 3.0,
        "it zooms toward the pointer"
    );
    rig.key(Key::D).await;
    assert!(on_screen(&rig, 1, 4, 0.0).x < pointer.x - 4.0);
    let facing = camera.get_basis();
    rig.key(Key::Q).await;
    assert!(camera.get_basis() != facing && (camera.get_rotation_degrees().x + 35.0).abs() < 0.01);

    rig.key(Key::KEY_2).await;
    rest().await;
    let placed = camera.get_transform();
    rig.act("search").await;
    rig.type_in("joined red").await;
    assert!(rig.words("BroadcastLog").ends_with("#7 joined red"));
    rig.key(Key::ENTER).await;
    assert!(rig.node::<Control>("BroadcastLog/Sheet").has_focus());
    rig.key(Key::ESCAPE).await;
    rig.key(Key::ESCAPE).await;
    assert!(rig.node::<Control>("PauseMenu").is_visible_in_tree());
    rig.key(Key::D).await;
    rig.key(Key::P).await;
    assert!(camera.get_transform() == placed && !rig.world.bind().app().is_presenting());
}

pub async fn tab_reaches_the_controls_and_esc_leaves_them(mut rig: Rig) {
    rig.open(SMALL_GAME).await;
    for key in [Key::TAB, Key::ENTER] {
        rig.key(key).await;
    }
    let list = rig.node::<Control>("InventoryPanel/Sheet");
    for _ in 0..8 {
        if !list.has_focus() {
            rig.key(Key::TAB).await;
        }
    }
    for key in [Key::DOWN, Key::ENTER, Key::ESCAPE] {
        rig.key(key).await;
    }
    assert!(rig.words("InventoryPanel").contains("Facing | east"));
    assert!(rig.window.gui_get_focus_owner().is_none() && rig.world.bind().app().menu().is_none());
}

/// Turns a signal's arguments back into what was emitted.
fn heard(name: &str, arguments: &[&Variant]) -> Signal {
    let (number, text) = (
        |at: usize| arguments[at].to::<i64>(),
        |at: usize| arguments[at].to_string(),
    );
    let (place, stock) = (
        |at: usize| [number(at), number(at + 1)],
        |at: usize| std::array::from_fn(|kind| number(at + kind)),
    );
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

pub async fn a_mirror_of_the_signals_agrees_after_any_seek(mut rig: Rig) {
    let (mirror, mut rng) = (
        Rc::new(RefCell::new(Mirror::default())),
        fastrand::Rng::with_seed(1),
    );
    let own = godot::classes::ClassDb::singleton()
        .class_get_signal_list_ex("ZappyWorld")
        .no_inheritance(true)
        .done();
    for name in own
        .iter_shared()
        .map(|signal| signal.at("name").to_string())
        .filter(|name| name != "frame_ready" && name != "connection_error")
    {
        let (mirror, signal) = (Rc::clone(&mirror), name.clone());
        let hear = move |arguments: &[&Variant]| {
            assert!(
                mirror.borrow_mut().hear(heard(&signal, arguments)),
                "{signal} {arguments:?}"
            )
        };
        rig.world.connect(&name, &Callable::from_fn("hear", hear));
    }
    for seed in [1, 2] {
        rig.open(&demo_log(seed)).await;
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
            match rng.bool() {
                true => rig.world.bind().seek_to_line(rng.u32(200..25_000)),
                false => rig.act(actions[rng.usize(..actions.len())]).await,
            }
            rig.frames(2).await;
            let world = rig.world.bind().app().playback().unwrap().world().clone();
            assert!(
                *mirror.borrow() == Mirror::of(&world),
                "at line {}",
                world.now().line
            );
        }
    }
}

pub async fn a_marker_leads_to_why_a_ritual_failed(mut rig: Rig) {
    let spoilt = b"bct 3 2 0 1 0 0 0 0 0\npnw #1 3 2 1 1 blue\npic 3 2 1 #1\npgt #7 1\nbct 3 2 0 0 0 0 0 0 0\npie 3 2 0\n";
    rig.open(&[SMALL_GAME, spoilt].concat()).await;
    let marker = rig
        .node::<TimelineBar>("Bar")
        .bind()
        .find(|kind| matches!(kind, MarkerKind::FailedRitual(_)));
    rig.click(marker.unwrap()).await;
    assert!(rig.words("InventoryPanel").contains("linemate | 1 | 1 | 0"));
    let cause = rig
        .node::<Sheet>("InventoryPanel/Sheet")
        .bind()
        .find("#7 took a linemate");
    rig.click(cause.unwrap()).await;
    assert_eq!(rig.world.bind().app().playback().unwrap().now().line, 13);

    let bar = rig.node::<Control>("Bar").get_global_rect();
    rig.click(bar.end() - Vector2::new(2.0, 6.0)).await;
    assert_eq!(
        rig.world.bind().app().playback().unwrap().now().line,
        15,
        "a click on the track seeks"
    );
}
