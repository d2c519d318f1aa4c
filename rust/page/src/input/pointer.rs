//! The mouse and fingers on the board: a click selects, a drag pans, and two fingers zoom and turn.

use std::cell::RefCell;
use std::rc::Rc;

use app::steering::{CLICK_SLACK, RADIANS_PER_PIXEL, WHEEL_ZOOM};
use app::{CameraMove, Command};
use geometry::Vec2;
use web_sys::{Event, HtmlElement, PointerEvent, WheelEvent};

use super::{LEFT_BUTTON, RIGHT_BUTTON};
use crate::{commands, dom};

/// A finger wanders further than a mouse does.
const TAP_SLACK: f32 = 2.0 * CLICK_SLACK;

// How much a browser scrolls for one notch of a wheel, in each of its units.
const PIXELS_PER_NOTCH: f64 = 100.0;
const LINES_PER_NOTCH: f64 = 3.0;
/// A trackpad's pinch comes as a wheel with Ctrl down, in far smaller steps.
const PINCH_PIXELS_PER_NOTCH: f64 = 20.0;
const MOST_NOTCHES: f64 = 3.0;

/// A button or a finger that is down.
struct Contact {
    id: i32,
    button: i16,
    at: Vec2,
    /// Where it went down, for as long as it may still be a click.
    click_start: Option<Vec2>,
}

struct BoardPointer {
    board: HtmlElement,
    contacts: Vec<Contact>,
}

/// Begins to listen to the board.
pub fn listen_to_board() {
    let board = dom::by_id("board");
    let pointer = Rc::new(RefCell::new(BoardPointer {
        board: board.clone(),
        contacts: Vec::new(),
    }));
    let listen = |kind, handle: fn(&mut BoardPointer, &PointerEvent)| {
        let pointer = Rc::clone(&pointer);
        dom::listen(&board, kind, move |event| {
            handle(&mut pointer.borrow_mut(), event);
        });
    };
    listen("pointerdown", BoardPointer::press);
    listen("pointermove", BoardPointer::follow);
    listen("pointerup", BoardPointer::release);
    listen("pointercancel", BoardPointer::forget);

    dom::listen(&board, "pointerleave", |_: &Event| {
        commands::send(Command::Hover(None));
    });
    dom::listen(&board, "contextmenu", Event::prevent_default);
    dom::listen(&board.clone(), "wheel", move |event: &WheelEvent| {
        event.prevent_default();
        move_camera(CameraMove::Zoom {
            factor: WHEEL_ZOOM.powf(-notches_of(event)),
            pointer: Some(dom::pointer_in(&board, event)),
        });
    });
}

impl BoardPointer {
    fn press(&mut self, event: &PointerEvent) {
        // With this, a drag goes on over the panels. It fails only if the pointer has already gone.
        let _ = self.board.set_pointer_capture(event.pointer_id());
        let at = dom::pointer_in(&self.board, event);
        self.forget(event);
        self.contacts.push(Contact {
            id: event.pointer_id(),
            button: event.button(),
            at,
            click_start: (event.button() == LEFT_BUTTON).then_some(at),
        });
        if self.contacts.len() > 1 {
            for contact in &mut self.contacts {
                contact.click_start = None;
            }
        }
    }

    fn follow(&mut self, event: &PointerEvent) {
        let at = dom::pointer_in(&self.board, event);
        let is_finger = event.pointer_type() == "touch";
        if !is_finger {
            commands::send(Command::Hover(Some(at)));
        }
        let Some(place) = self.place_of(event) else {
            return;
        };
        let slack = if is_finger { TAP_SLACK } else { CLICK_SLACK };
        let contact = &mut self.contacts[place];
        if contact
            .click_start
            .is_some_and(|start| start.distance(at) <= slack)
        {
            return;
        }
        contact.click_start = None;
        let before = std::mem::replace(&mut contact.at, at);

        match &self.contacts[..] {
            [only] if only.button == RIGHT_BUTTON => {
                move_camera(CameraMove::Turn((before.x - at.x) * RADIANS_PER_PIXEL));
            }
            [_] => move_camera(CameraMove::Pan(at - before)),
            [_, _] => pinch(self.contacts[1 - place].at, before, at),
            _ => {}
        }
    }

    fn release(&mut self, event: &PointerEvent) {
        if let Some(place) = self.place_of(event)
            && let Some(start) = self.contacts[place].click_start
        {
            commands::send(Command::Pick(start));
        }
        self.forget(event);
    }

    fn forget(&mut self, event: &PointerEvent) {
        self.contacts
            .retain(|contact| contact.id != event.pointer_id());
    }

    fn place_of(&self, event: &PointerEvent) -> Option<usize> {
        self.contacts
            .iter()
            .position(|contact| contact.id == event.pointer_id())
    }
}

/// Moves the camera for a finger that has gone from `before` to `after`, while another is at `other`.
fn pinch(other: Vec2, before: Vec2, after: Vec2) {
    let span_before = before - other;
    let span_after = after - other;
    if span_before == Vec2::ZERO || span_after == Vec2::ZERO {
        return;
    }
    move_camera(CameraMove::Pan((after - before) / 2.0));
    move_camera(CameraMove::Zoom {
        factor: span_after.length() / span_before.length(),
        pointer: Some(other.midpoint(after)),
    });
    move_camera(CameraMove::Turn(span_before.angle_to(span_after)));
}

fn notches_of(event: &WheelEvent) -> f32 {
    let per_notch = if event.delta_mode() != WheelEvent::DOM_DELTA_PIXEL {
        LINES_PER_NOTCH
    } else if event.ctrl_key() {
        PINCH_PIXELS_PER_NOTCH
    } else {
        PIXELS_PER_NOTCH
    };
    (event.delta_y() / per_notch).clamp(-MOST_NOTCHES, MOST_NOTCHES) as f32
}

fn move_camera(movement: CameraMove) {
    commands::send(Command::Camera(movement));
}
