//! Why the page cannot be had, or cannot be served.

use std::io;
use std::net::SocketAddr;

/// Why the page cannot be had, or cannot be served.
#[derive(Debug, thiserror::Error)]
pub enum WebError {
    /// This program was compiled before the page was.
    #[error(
        "this zappy_gui was built without its web page. Run `rustup target add wasm32-unknown-unknown`, \
         and then your `cargo install` again with --force; in a checkout, run `make`"
    )]
    NoPage,
    /// The page that the environment names cannot be read.
    #[error("ZAPPY_PAGE: {0}")]
    UnreadablePage(io::Error),
    /// The file that should be the page is something else.
    #[error("the web page has no block for the game's data, so it is not zappy_gui's page.html")]
    NotThePage,
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {address}: {cause}")]
    CannotListen {
        /// The address.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
}
