//! Listens for visitors, on one thread for all of them.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

use crate::access::Access;
use crate::answer::{Answer, Refusal};
use crate::{Page, Site, WebError};

/// Further connections wait for a free place. The usual limit of 1,024 open files then leaves enough
/// for the game's own connection and its recording.
const MOST_CONNECTIONS: usize = 800;
/// A visitor who sends no request, or takes no byte, for this long loses its place.
const PATIENCE: Duration = Duration::from_secs(30);
/// No request may be larger, and no further piece of an answer is made while this much is unsent.
const BUFFER_BYTES: usize = 32 * 1024;
/// The pause after the system has refused a connection, as it does when it is out of files.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// A running web server. Dropping it closes its port and its connections.
#[derive(Debug)]
pub struct WebServer {
    address: SocketAddr,
    /// It is `None` only while the server is dropped.
    runtime: Option<Runtime>,
}

/// What all connections share.
struct Service {
    access: Access,
    page: Page,
    site: Site,
}

impl WebServer {
    /// Starts to serve a site. Besides its addresses, it answers to the names in `allowed_hosts`.
    pub fn start(
        address: SocketAddr,
        allowed_hosts: &[String],
        page: Page,
        site: Site,
    ) -> Result<Self, WebError> {
        let access = Access {
            is_on_network: !address.ip().is_loopback(),
            allowed_hosts: allowed_hosts.to_vec(),
        };
        Self::listen(address, Service { access, page, site })
            .map_err(|cause| WebError::CannotListen { address, cause })
    }

    /// Returns where it listens. If port 0 was asked for, this has the port that the system gave.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    fn listen(address: SocketAddr, service: Service) -> io::Result<Self> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("web")
            .enable_all()
            .build()?;
        let listener = runtime.block_on(async { bind(address) })?;
        let address = listener.local_addr()?;
        runtime.spawn(accept_visitors(listener, Arc::new(service)));
        Ok(Self {
            address,
            runtime: Some(runtime),
        })
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        // A large file may still be being read for a visitor, and that is not worth waiting for.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(1));
        }
    }
}

/// Returns the link by which this machine's browser reaches a server that listens on `address`.
pub fn link_to(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}/")
}

/// Fails if a server could not listen on `address` now. Otherwise returns it, with a free port for 0.
pub fn free_address(address: SocketAddr) -> Result<SocketAddr, WebError> {
    std::net::TcpListener::bind(address)
        .and_then(|listener| listener.local_addr())
        .map_err(|cause| WebError::CannotListen { address, cause })
}

/// Listens with a queue that is long enough for a whole room to arrive at once.
fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // This lets a restarted server have its port back. On Windows it would let others take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MOST_CONNECTIONS as u32)
}

async fn accept_visitors(listener: TcpListener, service: Arc<Service>) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            continue;
        };
        let service = Arc::clone(&service);
        tokio::spawn(async move {
            // Visitors come and go as they please, so a broken connection is no news.
            let _ = serve_visitor(stream, &service).await;
            // The next visitor may have the place now.
            drop(place);
        });
    }
}

async fn serve_visitor(stream: TcpStream, service: &Service) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let answer = async |request| Ok::<_, Infallible>(service.answer(request).await);
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service_fn(answer))
        .await
        .map_err(io::Error::other)
}

impl Service {
    async fn answer(&self, request: Request<Incoming>) -> Answer {
        // The request's body is never read.
        let (head, _) = request.into_parts();
        if let Err(refusal) = self.access.check(&head.method, &head.headers) {
            return refusal.into_answer();
        }
        let answer = self.site.answer(&self.page, &head.uri).await;
        answer.unwrap_or_else(Refusal::into_answer)
    }
}
