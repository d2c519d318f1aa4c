//! The node classes. They turn input into commands and draw what the `app` crate says, and hold no game state.

mod board;
mod commands;
mod connection;
mod convert;
#[cfg(feature = "engine-tests")]
mod engine_tests;
mod frame;
mod hud;
mod keys;
mod menus;
mod quiet;
mod render_job;
mod sound_cues;
mod widgets;
mod window_controller;
mod zappy_world;

#[expect(unsafe_code, reason = "the engine's entry point is declared unsafe")]
mod entry {
    use godot::classes::Os;
    use godot::init::InitStage;
    use godot::prelude::*;

    struct Zappy;

    // SAFETY: this library has no other entry point, and calls the engine from the main thread only.
    #[gdextension]
    unsafe impl ExtensionLibrary for Zappy {
        fn min_level() -> InitLevel {
            InitLevel::Servers
        }

        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Servers {
                // The docs are for the editor's help. One library serves both, since a second build takes minutes.
                Os::singleton()
                    .set_environment("GDRUST_SUPPRESSED_WARNINGS", "RegisterDocsInExport");
            }
        }
    }
}
