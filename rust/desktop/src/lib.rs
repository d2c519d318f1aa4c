//! Does for the app all that needs a desktop's sockets, files and threads.
//!
//! A [`Driver`] carries out the app's [`SystemRequest`](app::SystemRequest)s and reports back.
//! The window's `ZappyConnection` node owns one, and so does a [`HeadlessViewer`].

mod deletion;
mod driver;
mod folders;
mod head_start;
mod headless;
mod originals;
mod played_game;
mod recordings;
mod running_source;
mod sample;
mod settings_file;
mod sharing;
mod web_page;

pub use driver::{Driver, DriverOptions};
pub use folders::Folders;
pub use head_start::HeadStart;
pub use headless::HeadlessViewer;
pub use sample::sample_game;

words::messages!("desktop");
