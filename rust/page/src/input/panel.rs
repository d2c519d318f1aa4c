//! The pointer on a panel that is a picture, such as the timeline's bar.

use std::cell::RefCell;
use std::rc::Rc;

use geometry::Vec2;
use web_sys::{HtmlElement, PointerEvent};

use super::LEFT_BUTTON;
use crate::dom;

/// What the mouse or a finger does on a panel. Positions are from its top left corner.
#[derive(Clone, Copy)]
pub enum Touch {
    /// The button has gone down.
    Pressed(Vec2),
    /// The pointer has moved with the button down, perhaps off the panel.
    Dragged(Vec2),
    /// The pointer is over the panel, with the button up.
    Over(Vec2),
    /// The pointer has nothing more to do with the panel.
    Gone,
}

impl Touch {
    /// Returns where the pointer is, unless it is gone.
    pub fn position(self) -> Option<Vec2> {
        match self {
            Self::Pressed(at) | Self::Dragged(at) | Self::Over(at) => Some(at),
            Self::Gone => None,
        }
    }
}

/// Tells `handle` of all that the pointer does on a panel.
pub fn listen_to_panel(panel: &HtmlElement, handle: impl FnMut(Touch) + 'static) {
    let handle = Rc::new(RefCell::new(handle));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointerleave"] {
        let handle = Rc::clone(&handle);
        let element = panel.clone();
        dom::listen(panel, kind, move |event: &PointerEvent| {
            let at = dom::pointer_in(&element, event);
            let touch = match kind {
                "pointerdown" if event.button() == LEFT_BUTTON => {
                    // With this, a drag goes on off the panel. It fails only if the pointer has gone.
                    let _ = element.set_pointer_capture(event.pointer_id());
                    Touch::Pressed(at)
                }
                "pointermove" if element.has_pointer_capture(event.pointer_id()) => {
                    Touch::Dragged(at)
                }
                "pointerleave" => Touch::Gone,
                _ => Touch::Over(at),
            };
            handle.borrow_mut()(touch);
        });
    }
}
