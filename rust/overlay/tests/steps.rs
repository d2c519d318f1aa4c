//! What a grid game's steps do.

use std::io::Cursor;

use overlay::{GridGame, Overflow, Scene, Step, Templates, Zone, Zones, parse_bot_line};
use serde_json::{Value, json};

fn game(json: &str) -> GridGame {
    GridGame::read(json.as_bytes(), Cursor::new(Vec::new())).unwrap()
}

fn shown(json: &str, steps: usize) -> Value {
    json!(game(json).shown_after(steps).unwrap())
}

fn ids(json: &str, steps: usize) -> Value {
    let shown = shown(json, steps);
    let renderables = shown.as_array().unwrap().iter();
    renderables
        .map(|renderable| renderable["id"].clone())
        .collect()
}

fn step_of(sender: &str, line: Value) -> Step {
    let mut step = parse_bot_line(line.to_string().as_bytes()).unwrap();
    step.sender = Some(sender.into());
    step
}

#[test]
fn steps_run_by_index_and_keep_what_they_leave_out() {
    let json = r#"[
        {"index": 2, "changes": [{"id": "ship", "removed": true}]},
        {"index": 0, "changes": [{"id": "ship", "position": [0, 0], "size": [3, 1],
                                  "assetPath": "ship.png", "type": 2, "layer": 1}]},
        {"index": 1, "changes": {"id": "ship", "position": [0, 1.5]}}]"#;
    let ship = json!({
        "id": "ship", "position": [0.0, 1.5], "size": [3, 1], "layer": 1,
        "type": "DECORATION", "assetPath": "ship.png", "rotation": 0.0,
    });
    assert_eq!(shown(json, 0), json!([]));
    assert_eq!(shown(json, 2), json!([ship]));
    assert_eq!(shown(json, 3), json!([]));
}

#[test]
fn a_step_without_an_index_follows_the_one_before_it() {
    let json = r#"{"index": 5, "changes": {"id": "c"}}
        {"changes": {"id": "d"}}
        {"index": 1, "changes": {"id": "a"}}
        {"index": 1, "changes": {"id": "b"}}"#;
    assert_eq!(ids(json, 4), json!(["a", "b", "c", "d"]));
}

#[test]
fn higher_layers_come_last_and_lifetimes_run_out() {
    let json = r#"{"changes": [{"id": "top", "layer": 2}, {"id": 7, "lifetime": 2}, {"id": "sea", "type": "MAP"}]}
        {"changes": []}
        {"changes": []}"#;
    assert_eq!(ids(json, 2), json!(["sea", 7, "top"]));
    assert_eq!(ids(json, 3), json!(["sea", "top"]));
}

#[test]
fn zones_come_from_the_config_or_from_where_things_are() {
    let steps = r#"[{"changes": [
        {"id": 1, "position": [4, 2]}, {"id": 2, "position": [-3, 0], "type": "DECORATION"}]}]"#;
    let board = Zone {
        position: [0.0, 0.0],
        size: [5.0, 3.0],
    };
    let whole = Zone {
        position: [-3.0, 0.0],
        size: [8.0, 3.0],
    };
    assert_eq!(game(steps).zones(), Zones { board, whole });

    let with_config =
        format!(r#"{{"steps": {steps}, "config": {{"gridSize": [9, 9], "tileSize": 10}}}}"#);
    assert_eq!(game(&with_config).zones().board.size, [9.0, 9.0]);
    assert_eq!(game(&with_config).resolution(), Some([120, 90]));
}

#[test]
fn config_and_templates_may_come_last_or_on_a_line_of_their_own() {
    let header = r#""config": {"resolution": [300, 200]}, "templates": {"flag": [{"shape": "circle", "radius": 1}]}"#;
    let step = r#"{"changes": {"id": 1, "assetPath": "flag"}}"#;
    for json in [
        format!(r#"{{"steps": [{step}], {header}}}"#),
        format!("{{{header}}}\n{step}\n"),
    ] {
        let game = game(&json);
        assert_eq!(game.resolution(), Some([300, 200]));
        assert_eq!(game.step_count(), 1);
        let first_step = game.into_steps().next().unwrap().unwrap();
        assert!(first_step.templates.get("flag").is_some());
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_fraction() {
    let plain = r#"{"config": {"gridSize": [17, 8], "resolution": [640, 360], "tileSize": 32}, "steps": [
        {"index": 10, "changes": {"id": 17, "position": [1, 1]}},
        {"index": 9, "changes": {"id": 17, "layer": -3, "type": 2}}]}"#;
    let fractions = r#"{"config": {"gridSize": [17.0, 8.0], "resolution": [640.0, 3.6e2], "tileSize": 32.0}, "steps": [
        {"index": 10.0, "changes": {"id": 17.0, "position": [1.0, 1.0]}},
        {"index": 9.0, "changes": {"id": 17, "layer": -3.0, "type": 2.0}}]}"#;
    assert_eq!(shown(fractions, 2), shown(plain, 2));
    assert_eq!(ids(fractions, 2), json!([17]));
    assert_eq!(game(fractions).zones().board.size, [17.0, 8.0]);
    assert_eq!(game(fractions).resolution(), Some([640, 360]));
}

#[test]
fn a_recording_keeps_the_negative_sizes_that_it_was_made_with() {
    let stored = r#"{"sender":"a","templates":{"t":[{"shape":"circle","at":[0.0,0.0],"radius":-1.0}]},
        "changes":[{"id":1,"size":[-2.0,1.0],"lifetime":-5.0},{"id":2}]}"#;
    let step: Step = serde_json::from_str(stored).unwrap();
    assert_eq!(step.changes[0].size, Some([-2.0, 1.0]));
    assert_eq!(step.changes.len(), 2);
}

#[test]
fn a_stored_step_reads_back_the_same() {
    let line = json!({
        "templates": {"all": [
            {"shape": "circle", "at": [0.1, 0.2], "radius": 0.3, "colour": "red"},
            {"shape": "rectangle", "size": [1, 0.5]},
            {"shape": "line", "from": [0, 0], "to": [1, 1], "width": 0.1},
            {"shape": "text", "text": "hi", "height": 0.3},
        ]},
        "changes": [
            {"id": "a", "position": [1.5, 2], "size": [3, 4], "to": [5, 6], "layer": 7, "type": "map",
             "assetPath": "all", "color": "#01020304", "text": "é\n", "rotation": 45, "lifetime": 0.5},
            {"id": -1, "removed": true},
        ],
    });
    let step = step_of("scout", line);
    let stored = serde_json::to_string(&step).unwrap();
    assert_eq!(serde_json::from_str::<Step>(&stored).unwrap(), step);
}

#[test]
fn what_has_expired_does_not_count_against_a_limit() {
    let mut scene = Scene::default();
    for round in 0..3 {
        let first = round * Scene::MOST_PER_SENDER;
        let ids = first..first + Scene::MOST_PER_SENDER;
        let changes = ids.map(|id| json!({"id": id, "lifetime": 1})).collect();
        scene.apply(step_of("scout", changes), round as f64);
    }
    assert_eq!(scene.overflow(), None);
    assert_eq!(scene.shown_at(2.0).len(), Scene::MOST_PER_SENDER);
}

#[test]
fn long_texts_cannot_fill_the_memory_or_crowd_out_another_bot() {
    let mut scene = Scene::default();
    let text = "x".repeat(1 << 20);
    for _ in 0..20 {
        scene.apply(step_of("wordy", json!({"id": 0, "text": text})), 0.0);
    }
    assert_eq!(
        scene.overflow(),
        None,
        "a text that is replaced gives its room back"
    );

    for id in 0..20 {
        scene.apply(step_of("wordy", json!({"id": id, "text": text})), 0.0);
    }
    scene.apply(step_of("calm", json!({"id": 0, "text": text})), 0.0);
    assert_eq!(scene.overflow(), Some(Overflow::Text));
    assert_eq!(scene.shown_at(0.0).len(), 15 + 1);
}

const SHIP_TEMPLATES: &str = r#"{"graph/ship": {"display_name": "Ship", "display_once": true, "speed": 14.2,
    "shapes": {"Circle": {"x": 0, "y": 0.2, "r": 0.3}, "Rectangle": {"x": 0, "y": 0, "s1": 1, "s2": 0.4},
    "Circle": [{"r": 1}]}},
    "buoy": {"shapes": {}, "color": "red", "size": [2, 2], "type": "marker"}}"#;

/// Returns what a game shows after so many steps, when it is given the templates above.
fn shown_with_templates(game: &str, steps: usize) -> serde_json::Value {
    let templates = Templates::parse(SHIP_TEMPLATES.as_bytes()).unwrap();
    let storage = std::io::Cursor::new(Vec::new());
    let game = GridGame::read_with(game.as_bytes(), storage, &templates).unwrap();
    serde_json::json!(game.shown_after(steps).unwrap())
}

#[test]
fn cartesian_shapes_keep_their_order_and_have_y_turned_down() {
    let templates = Templates::parse(SHIP_TEMPLATES.as_bytes()).unwrap();
    let shapes = serde_json::to_string(&templates.get("graph/ship").unwrap().shapes).unwrap();
    assert!(
        shapes.starts_with(
            r#"[{"shape":"circle","at":[0.0,-0.2],"radius":0.3},{"shape":"rectangle""#
        )
    );
    assert!(shapes.ends_with(r#""radius":1.0}]"#));

    let stored = serde_json::to_vec(&templates).unwrap();
    assert_eq!(Templates::parse(&stored).unwrap(), templates);
}

#[test]
fn a_templates_attributes_start_the_state_and_changes_set_them() {
    let game = r#"{"changes": [{"id": 1, "assetPath": "graph/ship"}, {"id": 2, "assetPath": "buoy"}]}
        {"changes": [{"id": 2, "speed": 3, "state": {"lit": true}}]}"#;
    let first = shown_with_templates(game, 1);
    assert_eq!(first[0]["displayName"], "Ship");
    assert_eq!(first[0]["state"], serde_json::json!({"speed": 14.2}));
    assert_eq!(first[1]["color"], "#ff0000ff");
    assert_eq!(first[1]["size"], serde_json::json!([2, 2]));

    // The ship is displayed once, so it has gone.
    let second = shown_with_templates(game, 2);
    assert_eq!(second.as_array().unwrap().len(), 1);
    assert_eq!(
        second[0]["state"],
        serde_json::json!({"lit": true, "speed": 3, "type": "marker"})
    );
}

#[test]
fn templates_that_follow_the_steps_count_from_the_first() {
    let game = r#"{"steps": [{"changes": {"id": 1, "assetPath": "spark"}}, {"changes": []}],
        "templates": {"spark": {"shapes": {}, "display_once": true}}}"#;
    assert_eq!(shown_with_templates(game, 1)[0]["id"], 1);
    assert_eq!(shown_with_templates(game, 2), serde_json::json!([]));
}

#[test]
fn a_fault_in_a_templates_file_is_named_with_its_line() {
    let faults = [
        (r#"{"shapes": {"Oval": {}}}"#, "unknown shape `Oval`"),
        (
            r#"{"shapes": {"Circle": {"x": 1}}}"#,
            "a Circle is missing its `r`",
        ),
        (
            r#"{"shapes": {"Circle": {"s1": 1}}}"#,
            "a Circle has no `s1`",
        ),
        (
            r#"{"shapes": {"Circle": {"r": -1}}}"#,
            "`r` must be a number from 0",
        ),
        (
            r#"{"speed": 1}"#,
            "a template in braces is missing its `shapes`",
        ),
        ("3", "expected a template"),
    ];
    for (template, cause) in faults {
        let text = format!("{{\n\"ship\": {template}}}");
        let error = Templates::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 2: {cause}")), "{error}");
    }
}
