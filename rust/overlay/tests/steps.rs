use overlay::*;
use serde_json::{Value, json};

fn shown(json: &str, steps: usize) -> Value {
    json!(
        GridGame::parse(json.as_bytes())
            .unwrap()
            .scene_after(steps)
            .unwrap()
            .shown_at(steps as f64 - 1.0)
    )
}

fn ids(json: &str, steps: usize) -> Vec<Value> {
    shown(json, steps)
        .as_array()
        .unwrap()
        .iter()
        .map(|renderable| renderable["id"].clone())
        .collect()
}

#[test]
fn steps_run_by_index_and_keep_what_they_leave_out() {
    let game = r#"[
        {"index": 2, "changes": [{"id": "ship", "removed": true}]},
        {"index": 0, "changes": [{"id": "ship", "position": [0, 0], "size": [3, 1], "assetPath": "ship.png", "type": 2, "layer": 1}]},
        {"index": 1, "changes": {"id": "ship", "position": [0, 1.5]}}]"#;
    let ship = json!({"id": "ship", "position": [0.0, 1.5], "size": [3, 1], "layer": 1, "type": "DECORATION", "assetPath": "ship.png", "rotation": 0.0});
    assert_eq!(
        [shown(game, 0), shown(game, 2), shown(game, 3)],
        [json!([]), json!([ship]), json!([])]
    );
}

#[test]
fn higher_layers_come_last_and_lifetimes_run_out() {
    let game = r#"{"changes": [{"id": "top", "layer": 2}, {"id": 7, "lifetime": 2}, {"id": "sea", "type": "MAP"}]}
        {"changes": []}
        {"changes": []}"#;
    assert_eq!(ids(game, 2), [json!("sea"), json!(7), json!("top")]);
    assert_eq!(ids(game, 3), [json!("sea"), json!("top")]);
}

#[test]
fn zones_come_from_the_config_or_from_where_things_are() {
    let steps = r#"[{"changes": [{"id": 1, "position": [4, 2]}, {"id": 2, "position": [-3, 0], "type": "DECORATION"}]}]"#;
    let zones = |json: &str| GridGame::parse(json.as_bytes()).unwrap().zones();
    assert_eq!(
        zones(steps),
        (
            Zone {
                position: [0.0; 2],
                size: [5.0, 3.0]
            },
            Zone {
                position: [-3.0, 0.0],
                size: [8.0, 3.0]
            }
        )
    );
    assert_eq!(
        zones(&format!(
            r#"{{"config": {{"gridSize": [9, 9]}}, "steps": {steps}}}"#
        ))
        .0
        .size,
        [9.0; 2]
    );
}

#[test]
fn a_malformed_file_is_refused_with_the_line_and_the_cause() {
    for (change, cause) in [
        (r#"{"position": [0, 0]}"#, "missing field `id`"),
        (r#"{"id": 1, "type": "SHIP"}"#, "MAP, OBJECT or DECORATION"),
        (r#"{"id": 1, "color": "bleu"}"#, "is not a colour"),
        (r#"{"id": 1, "size": [1e30, 1]}"#, "go up to"),
        (r#"{"id": 1,}"#, "trailing comma"),
    ] {
        let error = GridGame::parse(format!("[\n{{\"changes\":\n{change}}}]").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && error.contains("line 3"), "{error}");
    }
}
