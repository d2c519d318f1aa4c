//! The user's keys, mouse and fingers.

use std::path::Path;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use serde_json::json;

use crate::Browser;

/// In how many moves a finger goes from one point to another.
const MOVES: u8 = 4;

/// A place on the page, in CSS pixels from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// The distance from the left.
    pub x: f64,
    /// The distance from the top.
    pub y: f64,
}

impl Point {
    /// Returns the point that lies some way to the right.
    pub fn moved_right(self, pixels: f64) -> Self {
        Self {
            x: self.x + pixels,
            ..self
        }
    }

    fn towards(self, other: Self, share: f64) -> Self {
        Self {
            x: self.x + (other.x - self.x) * share,
            y: self.y + (other.y - self.y) * share,
        }
    }
}

impl Browser {
    /// Returns a point of a visible element, given from 0 to 1 along each of its sides.
    pub fn point_in(&self, selector: &str, across: f64, down: f64) -> Point {
        let element = self.find(selector);
        let (x, y, width, height) = self.runtime.block_on(element.rectangle()).unwrap();
        Point {
            x: x + width * across,
            y: y + height * down,
        }
    }

    /// Clicks the first element that a CSS selector picks, once there is one to be seen.
    pub fn click(&self, selector: &str) {
        let element = self.find(selector);
        self.runtime.block_on(element.click()).unwrap();
    }

    /// Clicks at a point.
    pub fn click_at(&self, Point { x, y }: Point) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses and releases the key of each character in turn. A [`Key`](crate::Key) is one too.
    pub fn press(&self, keys: &str) {
        let mut actions = KeyActions::new("keyboard".to_owned());
        for value in keys.chars() {
            actions = actions
                .then(KeyAction::Down { value })
                .then(KeyAction::Up { value });
        }
        self.runtime
            .block_on(self.client.perform_actions(actions))
            .unwrap();
    }

    /// Touches a point with a finger.
    pub fn tap(&self, point: Point) {
        self.touch("touchStart", &[point]);
        self.touch("touchEnd", &[]);
    }

    /// Puts fingers down, moves each to its point of `to`, and lifts them.
    pub fn swipe(&self, from: &[Point], to: &[Point]) {
        self.touch("touchStart", from);
        for step in 1..=MOVES {
            let share = f64::from(step) / f64::from(MOVES);
            let fingers: Vec<Point> = from
                .iter()
                .zip(to)
                .map(|(from, to)| from.towards(*to, share))
                .collect();
            self.touch("touchMove", &fingers);
        }
        self.touch("touchEnd", &[]);
    }

    /// Drags a file from the desktop, and drops it on the page.
    pub fn drop_file(&self, path: &Path) {
        let Point { x, y } = self.point_in("#board", 0.5, 0.5);
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.devtools(
                "Input.dispatchDragEvent",
                json!({"type": kind, "x": x, "y": y, "data": data}),
            );
        }
    }

    fn touch(&self, kind: &str, fingers: &[Point]) {
        let mut points = Vec::new();
        for (id, Point { x, y }) in fingers.iter().enumerate() {
            points.push(json!({"id": id, "x": x, "y": y}));
        }
        self.devtools(
            "Input.dispatchTouchEvent",
            json!({"type": kind, "touchPoints": points}),
        );
    }
}
