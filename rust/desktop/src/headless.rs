//! The whole viewer with no window.

use app::{App, Changes, Command, Options};

use crate::{Driver, DriverOptions};

/// An app and its driver, wired together as the Godot scene wires them.
///
/// Tests and benchmarks use it, and it is the shortest example of how to drive an [`App`].
#[derive(Debug)]
pub struct HeadlessViewer {
    /// The app, to read from.
    pub app: App,
    driver: Driver,
}

impl Default for HeadlessViewer {
    /// Makes a viewer that keeps nothing on the disk.
    fn default() -> Self {
        Self::new(Options::default(), DriverOptions::default())
    }
}

impl HeadlessViewer {
    /// Makes a viewer that shows its start menu.
    pub fn new(app_options: Options, driver_options: DriverOptions) -> Self {
        let mut driver = Driver::new(driver_options);
        let app = App::new(app_options, driver.load_settings());
        Self { app, driver }
    }

    /// Gives the app a command.
    pub fn handle(&mut self, command: Command) {
        self.app.handle(command);
        self.carry_out_requests();
    }

    /// Does the work of one frame, and returns what a window would have to redraw.
    pub fn update(&mut self, seconds: f64) -> Changes {
        for report in self.driver.take_reports() {
            self.app.receive(report);
        }
        let changes = self.app.update(seconds);
        self.carry_out_requests();
        changes
    }

    fn carry_out_requests(&mut self) {
        for request in self.app.take_system_requests() {
            self.driver.carry_out(request);
        }
    }
}
