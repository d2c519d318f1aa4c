//! The overlay port: JSON Lines from any number of bots, read by one thread.

use std::collections::{HashMap, HashSet};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bytes::{Buf, BytesMut};
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};

use overlay::{Scene, Templates, parse_bot_line};

use crate::StepSender;

const MAX_LINE_BYTES: usize = 256 * 1024;
const BYTES_PER_SECOND: usize = 512 * 1024;
/// What a line costs beyond its bytes, which caps a sender at about 4,000 short lines a second.
const LINE_COST: usize = 96;
const MAX_NAME_CHARS: usize = 40;
/// How long a bot that has more to say waits, so that a flood cannot keep a core busy.
const BUSY_PAUSE: Duration = Duration::from_millis(5);

const ACCEPT: Token = Token(0);
const STOP: Token = Token(1);

/// Listens on loopback until dropped.
#[derive(Debug)]
pub struct OverlayPort {
    port: u16,
    stop: Waker,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl OverlayPort {
    pub fn bind(port: u16, step_sender: StepSender) -> io::Result<Self> {
        let mut socket = TcpListener::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, port)))?;
        let poll = Poll::new()?;
        poll.registry()
            .register(&mut socket, ACCEPT, Interest::READABLE)?;
        let (port, stop) = (
            socket.local_addr()?.port(),
            Waker::new(poll.registry(), STOP)?,
        );
        let thread = std::thread::Builder::new()
            .name("overlay".into())
            .spawn(move || listen(poll, &socket, &step_sender))?;
        Ok(Self {
            port,
            stop,
            thread: Some(thread),
        })
    }

    pub fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for OverlayPort {
    fn drop(&mut self) {
        if self.stop.wake().is_ok() {
            drop(self.thread.take().map(JoinHandle::join));
        }
    }
}

fn listen(mut poll: Poll, socket: &TcpListener, step_sender: &StepSender) -> io::Result<()> {
    let (mut events, mut bots, mut readable) =
        (Events::with_capacity(256), HashMap::new(), HashSet::new());
    let (mut names, mut accepted, mut buffer) = (Names::default(), 0, vec![0; 64 * 1024]);
    loop {
        match poll.poll(
            &mut events,
            (!readable.is_empty()).then_some(Duration::ZERO),
        ) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => readable.extend(events.iter().map(mio::event::Event::token)),
        }
        if readable.contains(&STOP) {
            return Ok(());
        }
        if readable.remove(&ACCEPT) {
            while let Ok((mut stream, _)) = socket.accept() {
                accepted += 1;
                let token = Token(STOP.0 + accepted);
                poll.registry()
                    .register(&mut stream, token, Interest::READABLE)?;
                bots.insert(token, Bot::new(stream, accepted));
            }
        }
        let mut busy = false;
        readable.retain(|token| {
            let Some(bot) = bots.get_mut(token) else {
                return false;
            };
            match bot.stream.read(&mut buffer) {
                Ok(length @ 1..) => {
                    bot.receive(&buffer[..length], &mut names, step_sender);
                    busy |= length == buffer.len() || bot.allowance == 0;
                    true
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => false,
                Ok(0) | Err(_) => {
                    bot.receive(b"\n", &mut names, step_sender);
                    bots.remove(token)
                        .and_then(|bot| bot.name)
                        .map(|name| names.connected.remove(&name));
                    false
                }
            }
        });
        if busy {
            std::thread::sleep(BUSY_PAUSE);
        }
    }
}

#[derive(Default)]
struct Names {
    connected: HashSet<Arc<str>>,
    /// They outlive a connection, as they do in the scene.
    templates: HashMap<Arc<str>, Templates>,
}

struct Bot {
    stream: TcpStream,
    number: usize,
    name: Option<Arc<str>>,
    unread: BytesMut,
    /// In the middle of a line that is too long.
    skipping: bool,
    lines: u64,
    allowance: usize,
    renewed_at: Instant,
}

impl Bot {
    fn new(stream: TcpStream, number: usize) -> Self {
        let (unread, allowance, renewed_at) = (BytesMut::new(), BYTES_PER_SECOND, Instant::now());
        Self {
            stream,
            number,
            name: None,
            unread,
            skipping: false,
            lines: 0,
            allowance,
            renewed_at,
        }
    }

    fn receive(&mut self, bytes: &[u8], names: &mut Names, step_sender: &StepSender) {
        if self.renewed_at.elapsed() >= Duration::from_secs(1) {
            (self.allowance, self.renewed_at) = (BYTES_PER_SECOND, Instant::now());
        }
        self.unread.extend_from_slice(bytes);
        while let Some(end) = memchr::memchr(b'\n', &self.unread) {
            let line = self.unread.split_to(end);
            self.unread.advance(1);
            self.lines += 1;
            if let Err(error) = self.take(&line, names, step_sender) {
                // A bot that never reads its replies only loses them.
                let reply = serde_json::json!({ "error": error, "line": self.lines });
                drop(self.stream.write(format!("{reply}\n").as_bytes()));
            }
        }
        if self.unread.len() > MAX_LINE_BYTES {
            self.unread.clear();
            self.skipping = true;
        }
    }

    fn take(
        &mut self,
        line: &[u8],
        names: &mut Names,
        step_sender: &StepSender,
    ) -> Result<(), String> {
        if std::mem::take(&mut self.skipping) || line.len() > MAX_LINE_BYTES {
            return Err(format!(
                "dropped: a line may have up to {} KiB",
                MAX_LINE_BYTES / 1024
            ));
        }
        if self.allowance == 0 || line.trim_ascii().is_empty() {
            return Ok(());
        }
        self.allowance = self.allowance.saturating_sub(line.len() + LINE_COST);
        if self.allowance == 0 {
            return Err("too fast: this line and the rest of this second's are dropped".to_owned());
        }
        let mut step = parse_bot_line(line)?;
        // The first line settles the name. No two connections share one, which keeps their ids apart.
        let name = self.name.get_or_insert_with(|| {
            let asked: Option<String> = step
                .sender
                .as_ref()
                .map(|name| name.chars().take(MAX_NAME_CHARS).collect());
            let numbered = (self.number..)
                .map(|number| format!("{} {number}", asked.as_deref().unwrap_or("bot")));
            let free = asked
                .iter()
                .cloned()
                .chain(numbered)
                .find(|name| !names.connected.contains(name.as_str()));
            let name: Arc<str> = free.unwrap_or_default().into();
            names.connected.insert(Arc::clone(&name));
            name
        });
        step.sender = Some(Arc::clone(name));

        let (known, defined) = (
            names.templates.entry(Arc::clone(name)).or_default(),
            step.templates.clone(),
        );
        let is_unknown = |name: &&Arc<str>| known.get(name).or(defined.get(name)).is_none();
        if let Some(name) = step
            .changes
            .iter()
            .filter_map(|change| change.asset_path.as_ref())
            .find(is_unknown)
        {
            return Err(format!(
                "no template is named {name:?}: use dot, line, tile or label, or define it first"
            ));
        }
        step_sender.send(step)?;
        if known.len() < Scene::MOST_TEMPLATES {
            known.extend(defined);
        }
        Ok(())
    }
}
