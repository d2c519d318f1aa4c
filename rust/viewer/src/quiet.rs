//! Godot 4.6's release template logs two false errors for each control that leaves a container.

use godot::classes::{Engine, Os};
use godot::obj::Singleton;

/// Turns the engine's errors off for work that takes controls out of containers, and for nothing else.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let mut engine = Engine::singleton();
    let printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(printing && Os::singleton().is_debug_build());
    let result = work();
    engine.set_print_error_messages(printing);
    result
}
