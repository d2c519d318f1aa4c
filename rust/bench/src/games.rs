//! The games that are timed.

use std::io::{self, Read, Write};
use std::net::TcpListener;
use std::path::Path;

use demo::{Config, Dialect, Game, Server};
use files::{Channel, Header, Recorder};
use protocol::Framer;

const TIME_UNIT: u64 = 100;

pub struct Scale {
    pub lines: u64,
    pub players: u32,
    pub side: u16,
    /// Of the map that is only joined.
    pub empty_side: u16,
    pub renderables: u32,
    pub steps: u32,
}

/// The demo game, kept from ending, until it has this many lines.
pub fn write_recording(path: &Path, scale: &Scale) -> io::Result<()> {
    let config = Config {
        endless: true,
        ..Config::new(scale.side, scale.players, 11)
    };
    let (mut server, mut recorder) = (
        Server::new(Game::new(config), Dialect::REFERENCE_2025),
        Recorder::new(&Header::now("bench")),
    );
    recorder.start(std::fs::File::create(path)?, |error| panic!("{error}"));
    server.receive(format!("GRAPHIC\nsst {TIME_UNIT}\n").as_bytes());
    let mut lines = 0;
    while lines < scale.lines {
        let millis = u64::from(server.game().tick()) * 1000 / TIME_UNIT;
        Framer::default().feed(&server.take_output(), |line| {
            recorder.add(millis, Channel::Received, line);
            lines += 1;
        });
        recorder.pass_on();
        server.advance();
    }
    Ok(())
}

/// One step that makes the renderables, and then steps that each move five of them.
pub fn write_grid_game(path: &Path, scale: &Scale) -> io::Result<()> {
    let (mut out, mut rng) = (
        io::BufWriter::new(std::fs::File::create(path)?),
        fastrand::Rng::with_seed(11),
    );
    for step in 0..scale.steps {
        let ids: Vec<_> = if step == 0 {
            (0..scale.renderables).collect()
        } else {
            (0..5).map(|_| rng.u32(..scale.renderables)).collect()
        };
        let changes: Vec<_> = ids
            .iter()
            .map(|id| {
                format!(
                    r#"{{"id":{id},"position":[{},{}]}}"#,
                    rng.u8(..100),
                    rng.u8(..100)
                )
            })
            .collect();
        writeln!(
            out,
            r#"{{"index":{step},"changes":[{}]}}"#,
            changes.join(",")
        )?;
    }
    out.flush()
}

/// Serves one observer whatever `send` writes, as fast as it reads. Returns the port.
pub fn serve(
    send: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
) -> io::Result<u16> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let port = listener.local_addr()?.port();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept()?;
        send(&mut stream)?;
        stream.shutdown(std::net::Shutdown::Write)?;
        stream.read_to_end(&mut Vec::new())
    });
    Ok(port)
}

/// What the server sent in a recording.
pub fn received(recording: &Path) -> io::Result<Vec<u8>> {
    let (mut bytes, source) = (
        Vec::new(),
        files::OpenedFile::open(recording).map_err(io::Error::other)?,
    );
    let files::OpenedFile::Zappy(mut log) = source else {
        return Ok(bytes);
    };
    let mut keep = |record: history::Record<'_>| {
        if let history::Record::Received { line, .. } = record {
            bytes.extend_from_slice(line);
            bytes.push(b'\n');
        }
    };
    while log.read_some(&mut keep).map_err(io::Error::other)? {}
    Ok(bytes)
}
