//! What the nodes that draw are given each frame.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use app::{App, Changes, SystemRequest, WindowRequest};
use godot::prelude::*;

/// What [signal ZappyWorld.frame_ready] hands to the nodes that draw: the state, and what has changed in it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct Frame {
    pub(crate) app: Rc<RefCell<App>>,
    /// What differs from the last frame.
    pub changes: Changes,
    /// What the app asks the engine to do, such as playing a sound.
    pub window_requests: Vec<WindowRequest>,
    /// What the app asks of the operating system. The connection takes these.
    pub system_requests: Vec<SystemRequest>,
}

impl Frame {
    /// Lends the viewer's state, for reading.
    pub fn app(&self) -> Ref<'_, App> {
        self.app.borrow()
    }

    /// Calls `draw` if any of `changes` has happened.
    pub fn on(frame: &Gd<Self>, changes: Changes, draw: impl FnOnce(&App)) {
        let frame = frame.bind();
        if frame.changes.intersects(changes) {
            draw(&frame.app());
        }
    }
}
