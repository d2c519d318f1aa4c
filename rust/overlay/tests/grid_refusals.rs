//! What is refused, and in which words.

use std::io::{self, Cursor, Read};

use overlay::{GridGame, ImageError, ImageFormat, parse_bot_line};
use serde_json::{Value, json};

fn error_of(json: impl Read) -> String {
    let game = GridGame::read(json, Cursor::new(Vec::new()));
    game.unwrap_err().to_string()
}

#[track_caller]
fn assert_refused(json: &str, line: usize, cause: &str) {
    let error = error_of(json.as_bytes());
    assert!(error.starts_with(&format!("line {line}: ")), "{error}");
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_bad_change_is_refused_with_its_key_and_its_line() {
    for (fields, cause) in [
        (
            r#""size": [-1, 2]"#,
            "`size` must be two numbers from 0 to 100000, not [-1, 2]",
        ),
        (
            r#""size": [1e30, 1]"#,
            "`size` must be two numbers from 0 to 100000, not [1e30, 1]",
        ),
        (
            r#""lifetime": -0.5"#,
            "`lifetime` must be a number from 0 up, not -0.5",
        ),
        (r#""layer": 1.5"#, "`layer` must be a whole number"),
        (
            r#""type": "SHIP""#,
            "`type` must be MAP, OBJECT or DECORATION",
        ),
        (r#""color": "bleu""#, "`color` must be a colour"),
        (r#""rotation": 1e39"#, "`rotation` must be a number"),
        (
            r#""postion": [0, 0]"#,
            "unknown key `postion`: a change may have id, anchor, position",
        ),
        (r#""rotation": NaN"#, "cannot be NaN"),
        (
            r#""to": ["1", "2"]"#,
            r#"`to` must be two numbers from -100000 to 100000, not "1""#,
        ),
        (r#""id": 2"#, "a change has `id` twice"),
    ] {
        assert_refused(
            &format!("[\n{{\"changes\": {{\"id\": 1,\n{fields}\n}}}}]"),
            3,
            cause,
        );
    }
    assert_refused("[\n{\"changes\": {\"layer\": 1}}]", 2, "missing its `id`");
    assert_refused("[\n{\"changes\": {\"id\": 1,}}]", 2, "trailing comma");
}

#[test]
fn unknown_keys_are_refused_everywhere() {
    let step = r#"{"changes": []}"#;
    for (json, key) in [
        (
            format!("[{step},\n{{\"indx\": 1, \"changes\": []}}]"),
            "indx",
        ),
        (
            format!("{step}\n{{\"changes\": [], \"delay\": 1}}"),
            "delay",
        ),
        (
            format!("{{\"steps\": [{step}],\n\"confg\": {{}}}}"),
            "confg",
        ),
        (
            format!("{{\"steps\": [{step}], \"config\": {{\n\"gridsize\": [1, 1]}}}}"),
            "gridsize",
        ),
        (
            format!("{{\"steps\": [{step}], \"config\": {{\"gameZone\": {{\n\"at\": 1}}}}}}"),
            "at",
        ),
        (
            format!("{{\"steps\": [{step}], \"templates\": {{\"a\": [{{\n\"r\": 1}}]}}}}"),
            "r",
        ),
    ] {
        assert_refused(&json, 2, &format!("unknown key `{key}`"));
    }
}

#[test]
fn negative_and_misplaced_values_are_refused_in_configs_and_shapes() {
    for (part, cause) in [
        (
            r#""config": {"gridSize": [-1, 4]}"#,
            "`gridSize` must be two whole numbers from 1",
        ),
        (
            r#""config": {"resolution": [0, 0]}"#,
            "`resolution` must be two whole numbers from 1",
        ),
        (
            r#""config": {"gameZone": {"size": [-1, 4]}}"#,
            "`size` must be two numbers from 0",
        ),
        (
            r#""templates": {"a": [{"shape": "circle", "radius": -1}]}"#,
            "`radius` must be a number from 0",
        ),
        (
            r#""templates": {"a": [{"shape": "text", "height": -1}]}"#,
            "`height` must be a number from 0",
        ),
        (
            r#""templates": {"a": [{"shape": "text", "radius": 1}]}"#,
            "a text has no `radius`",
        ),
        (
            r#""templates": {"a": [{"shape": "circle"}]}"#,
            "a circle is missing its `radius`",
        ),
        (r#""changes": []"#, "belong inside a step"),
    ] {
        assert_refused(
            &format!("{{\"steps\": [{{\"changes\": []}}],\n{part}}}"),
            2,
            cause,
        );
    }
}

/// Returns the JSON pointer of every value inside `value`, and of `value` itself.
fn pointers(value: &Value, own: String) -> Vec<String> {
    let mut all = Vec::new();
    if let Some(object) = value.as_object() {
        for (key, child) in object {
            all.extend(pointers(child, format!("{own}/{key}")));
        }
    }
    if let Some(list) = value.as_array() {
        for (index, child) in list.iter().enumerate() {
            all.extend(pointers(child, format!("{own}/{index}")));
        }
    }
    all.push(own);
    all
}

/// Returns `document` with each of its values in turn replaced by each kind of value.
fn corruptions(document: &Value) -> Vec<String> {
    let strays = [
        json!(null),
        json!(true),
        json!(-7),
        json!(0.5),
        json!(u64::MAX),
        json!("x"),
        json!([[]]),
        json!({"x": 1}),
    ];
    let mut all = Vec::new();
    for pointer in pointers(document, String::new()) {
        for stray in &strays {
            let mut corrupt = document.clone();
            *corrupt.pointer_mut(&pointer).unwrap() = stray.clone();
            all.push(corrupt.to_string());
        }
    }
    all
}

#[test]
fn no_error_names_a_type_of_the_program() {
    let templates = json!({"t": [
        {"shape": "circle", "at": [0, 0], "radius": 1, "color": "red"},
        {"shape": "line", "from": [0, 0], "to": [1, 1], "width": 1},
        {"shape": "text", "text": "a", "height": 1},
    ]});
    let change = json!({
        "id": 1, "position": [0, 0], "size": [1, 1], "to": [0, 0], "layer": 0, "type": 0, "assetPath": "t",
        "color": "red", "text": "a", "rotation": 0, "lifetime": 1, "removed": false,
    });
    let step = json!({"index": 0, "sender": "a", "templates": templates, "changes": [change]});
    let config = json!({"gridSize": [1, 1], "tileSize": 1, "resolution": [64, 64], "gameZone": {"size": [1, 1]}});
    let game = json!({"config": config, "templates": templates, "steps": [step]});

    let mut errors = Vec::new();
    for json in corruptions(&game) {
        let outcome = GridGame::read(json.as_bytes(), Cursor::new(Vec::new()));
        errors.extend(outcome.err().map(|error| error.to_string()));
    }
    for line in [corruptions(&step), corruptions(&change)].concat() {
        errors.extend(parse_bot_line(line.as_bytes()).err());
    }
    assert!(errors.len() > 800);

    let forbidden = [
        "struct", "enum", "variant", "tuple", "sequence", "map", "unit", "floating", "usize",
        "u16", "u32", "u64", "i32", "i64", "f32", "f64",
    ];
    for error in errors {
        let mut words = error.split(|letter: char| !letter.is_alphanumeric());
        assert!(!words.any(|word| forbidden.contains(&word)), "{error}");
    }
}

#[test]
fn a_bot_is_told_what_it_most_likely_meant() {
    let error = |line: &str| parse_bot_line(line.as_bytes()).unwrap_err();
    assert_eq!(
        error("5"),
        "expected `changes`: one change or a list of them, not a number at column 1"
    );
    assert!(error(r#"{"position": [1, 1]}"#).starts_with("a change is missing its `id`"));
    assert!(error(r#"{"chnages": []}"#).starts_with("unknown key `chnages`: a step may have"));
    assert!(error(r#"{"id": 1, "lifetime": -1}"#).starts_with("`lifetime` must be"));
}

/// A text that never ends. Only a reader that refuses it early can return.
struct Endless {
    piece: fn(usize) -> String,
    pieces_made: usize,
    unread: Cursor<String>,
}

impl Endless {
    fn new(start: &str, piece: fn(usize) -> String) -> Self {
        Self {
            piece,
            pieces_made: 0,
            unread: Cursor::new(start.to_owned()),
        }
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new((self.piece)(self.pieces_made));
            self.pieces_made += 1;
        }
        self.unread.read(buffer)
    }
}

#[test]
fn a_game_past_a_limit_is_refused_without_reading_the_rest() {
    let new_renderables = Endless::new("[", |id| format!("{{\"changes\": {{\"id\": {id}}}}},\n"));
    assert!(
        error_of(new_renderables)
            .starts_with("line 250001: the game has more than 250000 renderables")
    );

    let one_step = Endless::new("[{\"changes\": [", |_| "{\"id\": 1},".repeat(100));
    assert!(error_of(one_step).contains("a step may have up to 500000 changes"));

    let one_text = Endless::new("[{\"changes\": {\"text\": \"", |_| "x".repeat(8192));
    assert_eq!(error_of(one_text), "a step may be up to 64 MiB");
}

#[test]
fn an_image_that_would_unpack_to_gigabytes_is_not_decoded() {
    let png = |side: u32| {
        let side = side.to_be_bytes();
        [b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR".as_slice(), &side, &side].concat()
    };
    assert_eq!(
        ImageFormat::check("a.PNG", &png(4096)),
        Ok(ImageFormat::Png)
    );
    assert_eq!(
        ImageFormat::check("a.png", &png(16_384)),
        Err(ImageError::TooManyPixels)
    );
    assert_eq!(
        ImageFormat::check("a.png", b"not a picture"),
        Err(ImageError::UnknownFormat)
    );
    assert_eq!(
        ImageFormat::check("a.bmp", &png(1)),
        Err(ImageError::UnknownFormat)
    );
}
