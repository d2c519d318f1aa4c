//! `zappy_gui check`: gathers findings from a file or a server.

mod print;

use std::collections::VecDeque;
use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use history::Record;
use history::{GameConsumer, GameSplitter, GameStart};
use network::Address;
use session::{LineHandler, Phase, Probe, Session};
use world::{Observer, Referee, When, WorldState};

use crate::arguments::Check;
use crate::{Failure, input};
use print::Verdict;

/// How much longer than asked the requests may take to try, on a server that answers none.
const PROBE_OVERTIME: Duration = Duration::from_secs(25);

/// Enough to reach back from a finding that a later line settles.
const RECENT_LINES: usize = 4096;
const QUOTED_BYTES: usize = 200;

#[derive(Default)]
struct Judged {
    world: WorldState,
    referee: Referee,
}

impl GameConsumer for Judged {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        self.referee.apply(&mut self.world, line, when, observer);
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        self.referee.asked(&self.world, line, tick);
    }
}

pub fn run(options: &Check, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let mut verdict = Verdict::default();
    if let Some(file) = &options.file {
        verdict.source = file.display().to_string();
        input::each_game(file, options.game, |start, game: Judged| {
            verdict.add(start, &game.referee.into_findings())
        })?;
    } else if let Some(address) = options.server.address() {
        verdict.source = address.to_string();
        listen(&address, options, &mut verdict)
            .map_err(|failure| format!("{address}: {failure}"))?;
    }
    let printed = match options.json {
        true => crate::print_json(serde_json::to_string_pretty(&verdict.as_json())),
        false => verdict.print(out).map_err(Failure::from),
    };
    printed.or_else(|failure| {
        if crate::is_closed_pipe(&failure) {
            Ok(())
        } else {
            Err(failure)
        }
    })?;
    Ok(ExitCode::from(u8::from(verdict.has_errors())))
}

struct Listener<'a> {
    games: GameSplitter<Judged, fn(GameStart) -> Judged>,
    verdict: &'a mut Verdict,
    /// The latest lines. Nobody has a file in which to look them up.
    recent: VecDeque<Vec<u8>>,
}

impl LineHandler for Listener<'_> {
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer) {
        let record = Record::Received {
            line,
            millis: Some(at.as_millis() as u64),
        };
        let lines = self.games.lines();
        self.games.push(record, observer, |start, game| {
            let findings = game.referee.into_findings();
            self.verdict
                .keep_context(start, &findings, &self.recent, lines);
            self.verdict.add(start, &findings);
        });
        self.recent.truncate(RECENT_LINES - 1);
        self.recent
            .push_front(line[..line.len().min(QUOTED_BYTES)].to_vec());
        if lines.is_multiple_of(RECENT_LINES as u64 / 4) {
            self.verdict.keep_context(
                self.games.start,
                self.games.current.referee.findings(),
                &self.recent,
                lines + 1,
            );
        }
    }

    fn world(&self) -> &WorldState {
        &self.games.current.world
    }
}

fn listen(
    address: &Address,
    options: &Check,
    verdict: &mut Verdict,
) -> Result<(), session::Failure> {
    let (stream, listen_for) = (address.connect()?, Duration::from_secs_f64(options.seconds));
    let mut session = Session::new(Probe::new(options.risky), Duration::ZERO);
    let mut listener = Listener {
        games: GameSplitter::new(|_| Judged::default()),
        verdict,
        recent: VecDeque::new(),
    };
    let mut trouble = None;
    let ended = network::converse(
        stream,
        Instant::now(),
        &mut session,
        &mut listener,
        |session, listener, now| {
            trouble = session.trouble(now, listener.world());
            let tried_all =
                session.requester.is_done(listener.world()) || now > listen_for + PROBE_OVERTIME;
            let finished = now >= listen_for
                && tried_all
                && (session.phase() == Phase::Ready || trouble.is_some());
            if finished || trouble == Some(session::Failure::NoGreeting) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    let (start, lines) = (listener.games.start, listener.games.lines());
    let Judged { world, mut referee } = listener.games.current;
    match (ended.clone().err().or(trouble), world.exceeded()) {
        (_, Some(limit)) => return Err(session::Failure::TooLarge(limit)),
        (Some(failure), _) if failure.is_final() || session.phase() == Phase::AwaitingWelcome => {
            return Err(failure);
        }
        (Some(failure), _) => listener.verdict.notes.push(failure.to_string()),
        (None, _) if session.requester.lacked_a_player() => listener
            .verdict
            .notes
            .push("no player was in the game, so the requests about players were not tried".into()),
        (None, _) => {}
    }
    if ended.is_err() {
        referee.closed(&world, listener.recent.front().map_or(&[], Vec::as_slice));
    }
    let mut findings = referee.into_findings();
    session
        .requester
        .judge(&world, ended.is_err(), &mut findings);
    listener
        .verdict
        .keep_context(start, &findings, &listener.recent, lines);
    listener.verdict.add(start, &findings);
    Ok(())
}
