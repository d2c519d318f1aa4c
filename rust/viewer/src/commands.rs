//! How what the user did travels up to `ZappyWorld`.

use app::Command;
use godot::prelude::*;

/// Something that the user wants. Signals carry it up to [ZappyWorld], which has it done in its next frame.
///
/// Scripts cannot make one. They call [method ZappyWorld.run_action] and the methods beside it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct ZappyCommand {
    /// The command itself.
    pub command: Command,
}

impl ZappyCommand {
    /// Wraps a command, so that a signal can carry it.
    pub fn of(command: Command) -> Gd<Self> {
        Gd::from_object(Self { command })
    }
}

/// Emits the signal `commanded`, which each panel and each control that takes input declares.
pub fn send<T: Inherits<Object>>(control: &Gd<T>, command: Command) {
    let mut control = control.clone().upcast();
    control.emit_signal("commanded", vslice![ZappyCommand::of(command)]);
}
