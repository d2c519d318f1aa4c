//! Shows the window's games to the visitors of a web page.

use app::SystemReport;
use web::{LiveGames, Page, Site, WebError, WebServer};

/// The page's title. One page shows whatever the window goes on to show.
const TITLE: &str = "Zappy";

/// The server beside the window. Dropping it closes its port.
#[derive(Debug)]
pub(crate) struct WebPage {
    /// Where a source leaves its games for the visitors.
    pub games: LiveGames,
    /// Held only to keep serving.
    _server: WebServer,
}

impl WebPage {
    /// Starts to serve a page that has no game yet.
    pub fn serve(options: &launch::Web, page: Page) -> Result<Self, WebError> {
        let games = LiveGames::default();
        let site = Site::Live {
            name: TITLE.to_owned(),
            games: games.clone(),
        };
        let server = WebServer::start(options.address, &options.allowed_hosts, page, site)?;
        Ok(Self {
            games,
            _server: server,
        })
    }

    /// Passes on to the visitors what a source says of its connection.
    pub fn hear(&self, reports: &[SystemReport]) {
        for report in reports {
            if let SystemReport::ConnectionChanged(status) = report {
                self.games.set_status(status);
            }
        }
    }
}
