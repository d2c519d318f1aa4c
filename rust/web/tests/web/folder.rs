use std::fs;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use web::{Folder, Site, WebServer};

use crate::visitor::get;
use crate::{GAME, MARKUP, data_of, records_of, serve, wait_until};

fn serve_folder(path: &Path) -> WebServer {
    serve(Site::Folder(Folder::open(path).unwrap()))
}

fn sections(server: &WebServer) -> Vec<Value> {
    wait_until(|| get(server, "list").json()["pending"] == 0);
    get(server, "list").json()["sections"]
        .as_array()
        .unwrap()
        .clone()
}

fn game_rows(server: &WebServer) -> Vec<Value> {
    sections(server).last().unwrap()["rows"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn the_list_has_standings_and_each_game_is_a_click_away() {
    let folder = tempfile::tempdir().unwrap();
    let log = GAME.replace("red", MARKUP).repeat(12);
    fs::write(folder.path().join("a & b #1+é.log"), &log).unwrap();
    let server = serve_folder(folder.path());
    assert_eq!(data_of(&get(&server, "").body)["kind"], "list");

    let standings = &sections(&server)[0];
    assert_eq!(standings["title"], "Standings after 12 games");
    assert_eq!(
        standings["sentences"],
        json!([format!("{MARKUP} beats blue")])
    );

    let row = &game_rows(&server)[1];
    assert_eq!(row["cells"][0], "a & b #1+é.log, game 2");
    assert_eq!(row["cells"][2], format!("{MARKUP} won"));
    let data = data_of(&get(&server, row["link"].as_str().unwrap()).body);
    assert_eq!(data["game"], 2);
    let recording = get(&server, data["url"].as_str().unwrap()).body;
    assert_eq!(records_of(recording), records_of(log));
}

#[test]
fn new_and_changed_files_appear() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve_folder(folder.path());
    assert_eq!(
        sections(&server)[0]["sentences"][0],
        "This folder holds no game yet."
    );
    for games in 1..=2 {
        let log = GAME.repeat(games);
        fs::write(folder.path().join("a.log"), &log).unwrap();
        wait_until(|| game_rows(&server).len() == games);
        let recording = get(&server, "recording?file=a.log").body;
        assert_eq!(records_of(recording), records_of(log));
    }
}

#[test]
fn a_grid_game_takes_its_images_along_but_none_from_outside_the_folder() {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("games");
    fs::create_dir(&folder).unwrap();
    let inside = "<svg>inside</svg>";
    let outside = "<svg>outside</svg>";
    fs::write(folder.join("inside.svg"), inside).unwrap();
    fs::write(top.path().join("outside.svg"), outside).unwrap();
    let game = json!({"changes": [{"id": 1, "assetPath": "inside.svg"}, {"id": 2, "assetPath": "../outside.svg"}]});
    fs::write(folder.join("ships.json"), game.to_string()).unwrap();
    for (name, other_json) in [
        ("empty.json", "{}"),
        ("list.json", "[]"),
        ("rows.json", r#"[{"id": 1, "name": "x"}]"#),
    ] {
        fs::write(folder.join(name), other_json).unwrap();
    }

    let server = serve_folder(&folder);
    let rows = game_rows(&server);
    assert_eq!(rows.len(), 1, "{rows:?}");
    assert_eq!(rows[0]["cells"][1], "a grid game");
    let recording = get(&server, "recording?file=ships.json").body;
    let text = String::from_utf8(zstd::decode_all(&recording[..]).unwrap()).unwrap();
    assert!(text.contains(&BASE64_STANDARD.encode(inside)), "{text}");
    assert!(!text.contains(&BASE64_STANDARD.encode(outside)), "{text}");
}

#[cfg(unix)]
#[test]
fn nothing_but_the_folders_own_games_can_be_had() {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("games");
    fs::create_dir_all(folder.join("inner")).unwrap();
    let outside = top.path().join("outside.log");
    fs::write(&outside, GAME).unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("link.log")).unwrap();
    for name in ["open.log", ".hidden.log", "other.txt", "inner/deep.log"] {
        fs::write(folder.join(name), GAME).unwrap();
    }
    fs::write(folder.join("private.log"), "hunter2\n").unwrap();
    fs::write(folder.join("private.json"), r#"{"token": "hunter2"}"#).unwrap();

    let server = serve_folder(&folder);
    assert_eq!(game_rows(&server).len(), 1);
    assert!(!get(&server, "list").text().contains("private"));
    let names = [
        "../outside.log",
        "..%2Foutside.log",
        outside.to_str().unwrap(),
        "link.log",
        ".hidden.log",
        "other.txt",
        "inner/deep.log",
        "private.log",
        "private.json",
        "open.log%00",
    ];
    for name in names {
        for path in [
            name.to_owned(),
            format!("?file={name}"),
            format!("recording?file={name}"),
        ] {
            let reply = get(&server, &path);
            assert_eq!(reply.status, 404, "{path}");
            assert!(!reply.text().contains("hunter2"));
        }
    }
    assert_eq!(get(&server, "?file=open.log&game=x").status, 400);
}
