//! Where the games come from, with the threads that bring them. Dropping it ends them.

use std::path::PathBuf;

use demo::{Config, Loopback};
use network::{Address, Link, LinkOptions};
use network::{OverlayPort, StepQueue};
use sources::{Feed, LiveHandler, Loader, WindowDestination};

#[derive(Clone, Debug, Default)]
pub(crate) struct WatchOptions {
    pub passive: bool,
    pub overlay_port: Option<u16>,
    pub recordings: Option<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Watch {
    pub feed: Feed,
    /// The server or the file, for the user.
    pub name: String,
    pub source: SourceThreads,
}

#[derive(Debug)]
pub(crate) enum SourceThreads {
    Server {
        /// Dropped before the demo, so that leaving the demo does not look like its crash.
        link: Link,
        overlay_port: Option<OverlayPort>,
        demo: Option<Loopback>,
    },
    File {
        path: PathBuf,
        loader: Loader,
    },
}

impl Watch {
    pub fn file(path: PathBuf, game: Option<usize>) -> Self {
        let (feed, name) = (
            Feed::default(),
            path.file_name()
                .unwrap_or(path.as_os_str())
                .to_string_lossy()
                .into_owned(),
        );
        Self {
            source: SourceThreads::File {
                loader: Loader::start(path.clone(), game, feed.clone()),
                path,
            },
            feed,
            name,
        }
    }

    pub fn server(address: Address, options: &WatchOptions) -> Result<Self, String> {
        Self::live(address.to_string(), options, |_| Ok((address, None)))
    }

    pub fn demo(
        launch::Demo {
            size,
            players,
            seed,
        }: launch::Demo,
        options: &WatchOptions,
    ) -> Result<Self, String> {
        Self::live("demo".into(), options, |step_sender| {
            let demo = Loopback::start(Config::new(size, players, seed), move |team, plan| {
                drop(step_sender.post(team, plan.as_bytes()))
            });
            let demo =
                demo.map_err(|error| format!("The demo cannot listen on loopback: {error}"))?;
            Ok((Address::new("127.0.0.1", demo.port()), Some(demo)))
        })
    }

    fn live(
        name: String,
        options: &WatchOptions,
        start: impl FnOnce(network::StepSender) -> Result<(Address, Option<Loopback>), String>,
    ) -> Result<Self, String> {
        let (feed, (inbox, step_sender)) = (Feed::default(), StepQueue::new());
        let bind = |port| {
            OverlayPort::bind(port, step_sender.clone())
                .map_err(|error| format!("Overlay port {port}: {error}"))
        };
        let overlay_port = options.overlay_port.map(bind).transpose()?;
        let (address, demo) = start(step_sender)?;
        let handler = LiveHandler::new(
            WindowDestination::new(feed.clone(), options.recordings.clone()),
            name.clone(),
            Some(inbox),
        );
        let link = Link::open(
            address,
            LinkOptions {
                passive: options.passive,
                once: false,
            },
            handler,
        );
        Ok(Self {
            feed,
            name,
            source: SourceThreads::Server {
                link,
                overlay_port,
                demo,
            },
        })
    }

    /// Frees the overlay port at once, so that the next watch can bind it.
    pub fn close_overlay_port(&mut self) {
        if let SourceThreads::Server { overlay_port, .. } = &mut self.source {
            *overlay_port = None;
        }
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.source, SourceThreads::Server { demo: Some(_), .. })
    }

    pub fn link(&self) -> Option<&Link> {
        match &self.source {
            SourceThreads::Server { link, .. } => Some(link),
            SourceThreads::File { .. } => None,
        }
    }
}

/// Reads the connect dialog's fields. People paste `host:port` into the first.
pub(crate) fn typed_address(host: &str, port: &str) -> Result<Address, &'static str> {
    let (host, port) = match host.trim().rsplit_once(':') {
        Some((host, own)) if host.ends_with(']') || !host.contains(':') => (host, own),
        _ => (host.trim(), port),
    };
    let port = port
        .trim()
        .parse()
        .ok()
        .filter(|port| *port > 0)
        .ok_or("The port is a number from 1 to 65535.")?;
    Ok(Address::new(
        if host.is_empty() { "localhost" } else { host },
        port,
    ))
}
