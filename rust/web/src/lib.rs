//! Puts a game into the web page, and serves that page over HTTP.
//!
//! The [`Page`] is one file with a block of data in it, which says where the game is. [`share`] puts
//! the game itself there. A [`WebServer`] serves the page with a [`Site`]: a file, a folder or live
//! games. A game always travels as a recording. docs/browser.md has the requests.

mod access;
mod answer;
mod error;
mod folder;
mod game_file;
mod live;
mod page;
mod server;
mod share;
mod site;
mod stored_recording;

pub use error::WebError;
pub use folder::Folder;
pub use game_file::{GameFile, ServedFile};
pub use live::LiveGames;
pub use page::Page;
pub use server::{WebServer, free_address, link_to};
pub use share::{SharedPage, share};
pub use site::Site;

words::messages!("serving");
