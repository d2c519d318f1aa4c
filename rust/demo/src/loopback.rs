//! Serves the game on a loopback port, in real time, from a thread of its own.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use protocol::{PlayerId, Position};

use crate::{Config, Dialect, Game, Server};

/// The longest that the thread goes without noticing a stop.
const PATIENCE: Duration = Duration::from_millis(20);
/// How many bots draw their plans, so that a large game stays legible.
const PLANNERS: usize = 6;

/// A running demo server. The game advances only while an observer is connected, and stops when this is dropped.
#[derive(Debug)]
pub struct Loopback {
    port: u16,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Loopback {
    /// `on_plan` gets the first team's name and each of its drawings, as an overlay's JSON line.
    pub fn start(
        config: Config,
        mut on_plan: impl FnMut(&str, &str) + Send + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let (port, stop) = (
            listener.local_addr()?.port(),
            Arc::new(AtomicBool::new(false)),
        );
        let stopped = Arc::clone(&stop);
        let thread = std::thread::Builder::new()
            .name("demo".into())
            .spawn(move || {
                let mut server = Server::new(Game::new(config), Dialect::REFERENCE_2025);
                while !stopped.load(Ordering::Relaxed) {
                    match listener.accept() {
                        // An error is the observer leaving, and the next one is welcome.
                        Ok((stream, _)) => drop(serve(stream, &mut server, &stopped, &mut on_plan)),
                        Err(_) => std::thread::sleep(PATIENCE),
                    }
                }
            })?;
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

impl Drop for Loopback {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn serve(
    mut stream: TcpStream,
    server: &mut Server,
    stop: &AtomicBool,
    on_plan: &mut impl FnMut(&str, &str),
) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(Duration::from_secs(2)))?;
    server.accept();
    let (mut buffer, mut next_tick, mut drawn) = ([0; 2048], Instant::now(), HashMap::new());
    while !stop.load(Ordering::Relaxed) {
        // A machine too slow for the time unit plays slower, and still answers.
        next_tick = next_tick.max(Instant::now() - PATIENCE);
        let now = Instant::now();
        while next_tick <= now && now.elapsed() < PATIENCE {
            server.advance();
            next_tick += Duration::from_secs(1) / server.time_unit();
        }
        draw_plans(server.game(), &mut drawn, on_plan);
        stream.write_all(&server.take_output())?;

        let wait = next_tick.saturating_duration_since(Instant::now());
        stream.set_read_timeout(Some(wait.clamp(Duration::from_millis(1), PATIENCE)))?;
        match stream.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) => server.receive(&buffer[..length]),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// A line from each planner to its target, sent again whenever either end moves.
fn draw_plans(
    game: &Game,
    drawn: &mut HashMap<PlayerId, (Position, Position)>,
    on_plan: &mut impl FnMut(&str, &str),
) {
    for bot in game.bots().filter(|bot| bot.team == 0).take(PLANNERS) {
        let Some(target) = game
            .target_of(bot.id)
            .filter(|target| *target != bot.position)
        else {
            continue;
        };
        if drawn.insert(bot.id, (bot.position, target)) == Some((bot.position, target)) {
            continue;
        }
        let (id, Position { x, y }, Position { x: to_x, y: to_y }) =
            (bot.id.0, bot.position, target);
        let style = r##""color":"#ffb347","lifetime":16"##;
        let mut changes =
            format!(r#"{{"id":"goal {id}","assetPath":"dot","position":[{to_x},{to_y}],{style}}}"#);
        if game.size().way(bot.position, target)
            == (
                i32::from(to_x) - i32::from(x),
                i32::from(to_y) - i32::from(y),
            )
        {
            changes += &format!(
                r#",{{"id":"way {id}","assetPath":"line","position":[{x},{y}],"to":[{to_x},{to_y}],{style}}}"#
            );
        }
        on_plan(game.teams()[0], &format!("[{changes}]"));
    }
}
