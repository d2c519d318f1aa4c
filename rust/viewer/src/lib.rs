//! The node classes. They turn input into commands and draw what the `app` crate says, and hold no game state.

mod board;
mod commands;
mod connection;
mod convert;
#[cfg(feature = "engine-tests")]
mod engine_tests;
mod false_alarms;
mod gamepad;
mod hud;
mod idle_threads;
mod keys;
mod menus;
mod meshes;

mod render_job;
mod sample;
mod sound_cues;
mod translator;
mod view;
mod widgets;
mod window_controller;
mod zappy_world;

#[expect(unsafe_code, reason = "the engine's entry point is declared unsafe")]
mod entry {
    use std::sync::Mutex;

    use godot::classes::Os;
    use godot::init::InitStage;
    use godot::prelude::*;

    use crate::false_alarms::FalseAlarmFilter;
    use crate::{connection, idle_threads};

    struct Zappy;

    /// This is held while the engine opens its window, which it does between two stages of its start.
    static START_FILTER: Mutex<Option<FalseAlarmFilter>> = Mutex::new(None);

    fn set_start_filter(filter: Option<FalseAlarmFilter>) {
        if let Ok(mut held) = START_FILTER.lock() {
            *held = filter;
        }
    }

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
                set_start_filter(FalseAlarmFilter::start());
                connection::begin_head_start();
                idle_threads::lengthen_slack();
            } else {
                idle_threads::restore_slack();
                set_start_filter(None);
            }
        }

        /// An engine that cannot open a window never reaches the next stage, and its reasons must be shown.
        fn on_stage_deinit(_stage: InitStage) {
            set_start_filter(None);
        }
    }
}

words::messages!("window");
