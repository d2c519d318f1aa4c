//! Makes the app when the scene starts.

use app::{App, Command, Options, Settings};
use desktop::{DriverOptions, Folders};
use godot::classes::RenderingServer;
use godot::prelude::*;
use launch::Launch;
use words::Language;

use super::ZappyWorld;
use crate::connection::Startup;

impl ZappyWorld {
    /// Starts on what the command asked for, or on the sample game if this world was given one.
    pub(super) fn start(&mut self) {
        let launch = self.read_launch();
        let settings = self.start_connection(&launch);
        let options = Options {
            starts_presenting: launch.present,
            is_rendering: launch.render.is_some(),
            is_passive: launch.passive,
            has_software_renderer: has_software_renderer(),
            system_language: self.system_language(),
        };
        let mut app = App::new(options, settings);
        if let Some(sample) = &self.sample {
            // The children have sent their exported properties, which the game should start with.
            for command in self.commands.take() {
                app.handle(command);
            }
            sample.show_in(&mut app);
        } else if let Some(source) = launch.source {
            app.start(source);
        }
        self.render_to_begin = launch.render;
        self.app.replace(app);
    }

    /// A sample is shown in the editor and in tests, whose pictures must not depend on the machine.
    fn system_language(&self) -> Language {
        if self.sample.is_some() {
            return Language::English;
        }
        Language::preferred_among(sys_locale::get_locales())
    }

    /// Reads what the command asked the window to do. If that fails, the start menu says why.
    fn read_launch(&self) -> Launch {
        match Launch::from_environment() {
            Ok(launch) => launch,
            Err(error) => {
                let notice = format!("{} is not understood: {error}", launch::VARIABLE);
                self.queue(Command::Notify(notice));
                Launch::default()
            }
        }
    }

    /// Has the connection set itself up, and returns the settings that it read.
    fn start_connection(&mut self, launch: &Launch) -> Settings {
        let is_rendering = launch.render.is_some();
        let mut folders = Folders::of_user();
        if !self.record_games {
            folders.recordings = None;
        }
        // A render must look the same for every user, and a sample must leave their settings alone.
        if is_rendering || self.sample.is_some() {
            folders.config = None;
        }
        let options = DriverOptions {
            folders,
            ..DriverOptions::of_launch(launch)
        };
        let startup = Gd::from_object(Startup {
            options,
            settings: Settings::default(),
        });
        self.signals().starting().emit(&startup);
        startup.bind().settings.clone()
    }
}

fn has_software_renderer() -> bool {
    let adapter = RenderingServer::singleton().get_video_adapter_name();
    app::shading::is_software_renderer(&adapter.to_string())
}
