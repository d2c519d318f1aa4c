//! `check -p`: listens to a server while a probe tries its requests.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use history::{GameConsumer, GameSplitter, GameStart, Record};
use session::Address;
use session::{Failure, LineHandler, Phase, Probe, Session};
use world::{Ending, Observer, WorldState};

use super::judged::{JudgedGame, quoted_part};
use super::print::Verdict;
use crate::arguments::Check;

/// How much longer than asked the requests may take to try, on a server that answers none rightly.
const PROBE_OVERTIME: Duration = Duration::from_secs(45);

/// Enough to reach back from a finding that a later line settles.
const RECENT_LINES: usize = 4096;

/// The lines before new findings are copied this often, well before they are forgotten.
const KEEP_CONTEXT_EVERY: u64 = RECENT_LINES as u64 / 4;

/// Adds a server's findings to `verdict`. It fails when there is no game to judge.
pub fn check(address: &Address, options: &Check, verdict: &mut Verdict) -> Result<(), Failure> {
    let stream = network::connect(address)?;
    let listen_for = Duration::from_secs_f64(options.seconds);
    let mut session = Session::new(Probe::new(options.risky), Duration::ZERO);
    let mut listener = Listener {
        games: GameSplitter::new(|_| JudgedGame::default()),
        verdict,
        recent_lines: VecDeque::new(),
    };

    let epoch = Instant::now();
    let outcome = network::converse(
        stream,
        epoch,
        &mut session,
        &mut listener,
        |session, listener, now| {
            if has_heard_enough(session, listener.world(), now, listen_for) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );

    if let Some(limit) = listener.world().exceeded() {
        return Err(Failure::TooLarge(limit));
    }
    let trouble = match outcome {
        Ok(()) => session.trouble(epoch.elapsed(), listener.world()),
        Err(failure) => Some(failure),
    };
    if let Some(failure) = trouble {
        if failure.is_final() || session.phase() == Phase::AwaitingWelcome {
            return Err(failure);
        }
        listener.verdict.notes.push(failure.to_string());
    } else if session.requester.lacked_a_player() {
        let note = "no player was in the game, so the requests about players were not tried";
        listener.verdict.notes.push(note.into());
    }
    listener.conclude(session.requester);
    Ok(())
}

fn has_heard_enough(
    session: &Session<Probe>,
    world: &WorldState,
    now: Duration,
    listen_for: Duration,
) -> bool {
    let trouble = session.trouble(now, world);
    if trouble == Some(Failure::NoGreeting) {
        return true;
    }
    let is_past_handshake = session.phase() == Phase::Ready || trouble.is_some();
    let has_tried_all = session.requester.is_done(world) || now > listen_for + PROBE_OVERTIME;
    now >= listen_for && is_past_handshake && has_tried_all
}

/// Judges each game of the connection.
struct Listener<'a> {
    games: GameSplitter<JudgedGame, fn(GameStart) -> JudgedGame>,
    verdict: &'a mut Verdict,
    /// The latest lines, the newest first. Nobody has a file in which to look them up.
    recent_lines: VecDeque<Vec<u8>>,
}

impl Listener<'_> {
    /// Adds the findings of the last game, and those of the probe.
    fn conclude(self, probe: Probe) {
        let start = self.games.start;
        let lines = self.games.lines();
        let game = self.games.current;
        let has_server_closed = game.ending == Some(Ending::ClosedByServer);

        let mut findings = game.referee.into_findings();
        probe.judge(&game.world, has_server_closed, &mut findings);
        self.verdict
            .keep_context(start, &findings, &self.recent_lines, lines);
        self.verdict.add(start, &findings);
    }
}

impl LineHandler for Listener<'_> {
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer) {
        let lines_before = self.games.lines();
        let millis = Some(at.as_millis() as u64);
        let record = Record::Received { line, millis };
        self.games.push(record, observer, |start, game| {
            let findings = game.referee.into_findings();
            self.verdict
                .keep_context(start, &findings, &self.recent_lines, lines_before);
            self.verdict.add(start, &findings);
        });

        self.recent_lines.truncate(RECENT_LINES - 1);
        self.recent_lines.push_front(quoted_part(line).to_vec());
        if lines_before.is_multiple_of(KEEP_CONTEXT_EVERY) {
            self.verdict.keep_context(
                self.games.start,
                self.games.current.referee.findings(),
                &self.recent_lines,
                self.games.lines(),
            );
        }
    }

    fn sent(&mut self, line: &[u8], at: Duration) {
        let millis = at.as_millis() as u64;
        // A request never ends a game.
        self.games
            .push(Record::Sent { line, millis }, &mut (), |_, _| {});
    }

    fn closed(&mut self, ending: Ending, _: Duration) {
        self.games.current.ended(ending);
    }

    fn world(&self) -> &WorldState {
        &self.games.current.world
    }
}
