//! Follows hand-written conversations, and whole games that bots play on the built-in server.

mod games;
mod judging;
mod matching;
mod mistakes;
mod pairing;

use std::sync::Arc;

use imbl::Vector;
use transcript::{BotId, BotRecord, Fate, Line, LineKind, Outcome, Scribe, TextId, Tracker};
use world::{Findings, When, WorldState};

/// One line of a recording, at the default time unit of 100 ticks a second.
#[derive(Clone, Debug)]
struct Timed {
    tick: f64,
    is_traffic: bool,
    text: String,
}

/// All that a tracker has made of a game.
struct Followed {
    bots: Vector<Arc<BotRecord>>,
    server_findings: Findings,
    rows: Rows,
    world: WorldState,
}

#[derive(Default)]
struct Rows {
    texts: Vec<String>,
    lines: Vec<(BotId, Line)>,
    outcomes: Vec<(BotId, Outcome)>,
}

impl Scribe for Rows {
    fn keep_text(&mut self, text: &[u8]) -> TextId {
        self.texts.push(String::from_utf8_lossy(text).into_owned());
        self.texts.len() as TextId
    }

    fn add_line(&mut self, bot: BotId, line: Line) {
        self.lines.push((bot, line));
    }

    fn add_outcome(&mut self, bot: BotId, outcome: Outcome) {
        self.outcomes.push((bot, outcome));
    }
}

fn follow(lines: &[Timed]) -> Followed {
    let mut world = WorldState::default();
    let mut tracker = Tracker::default();
    let mut rows = Rows::default();
    for line in lines {
        if line.is_traffic {
            tracker.hear(line.text.as_bytes(), line.tick, &world, &mut rows);
        } else {
            world.apply(line.text.as_bytes(), When::Tick(line.tick), &mut tracker);
        }
    }
    tracker.finish(&world, &mut rows);

    let mut bots = Vector::new();
    tracker.update_records(&mut bots, |_, _| {});
    let mut server_findings = Findings::default();
    tracker.report_on_server(&mut server_findings);
    Followed {
        bots,
        server_findings,
        rows,
        world,
    }
}

/// Follows one bot that is player #0 on tile 5,5, facing north.
///
/// Each line of `script` is a tick and then the bot's traffic, or `gui` and a line to the observer.
fn follow_script(script: &str) -> Followed {
    let opening = "0 gui msz 10 10\n0 gui tna red\n0 + 5000\n0 < WELCOME\n0 > red\n\
                   0 gui pnw #0 5 5 1 1 red\n0 < 3\n0 < 10 10\n";
    follow_whole_script(&format!("{opening}{script}"))
}

/// Does the same for a script that has its own opening.
fn follow_whole_script(script: &str) -> Followed {
    let mut lines = Vec::new();
    for line in script.split_terminator('\n') {
        let (tick, rest) = line.trim_start().split_once(' ').unwrap();
        let observed = rest.strip_prefix("gui ");
        lines.push(Timed {
            tick: tick.parse().unwrap(),
            is_traffic: observed.is_none(),
            text: observed.map_or(format!("1 {rest}"), str::to_owned),
        });
    }
    follow(&lines)
}

impl Followed {
    /// Returns the first bot's commands, each with its reply or else its fate.
    fn pairs(&self) -> Vec<String> {
        let text = |id: TextId| &self.rows.texts[id as usize - 1];
        let lines = self.rows.lines.iter().map(|(_, line)| line);
        let commands = lines.filter(|line| line.kind() == LineKind::Command);
        let pairs = commands
            .zip(&self.rows.outcomes)
            .map(|(command, (_, outcome))| {
                if outcome.has_reply() {
                    format!("{}: {}", text(command.text), text(outcome.reply))
                } else {
                    format!("{}: {}", text(command.text), outcome.fate())
                }
            });
        pairs.collect()
    }

    fn count_of(&self, fate: Fate) -> usize {
        let outcomes = self.rows.outcomes.iter();
        outcomes
            .filter(|(_, outcome)| outcome.fate() == fate)
            .count()
    }

    /// Returns a bot's findings, such as `stalled x1`.
    fn findings(&self, bot: usize) -> Vec<String> {
        let findings = self.bots[bot].findings.iter();
        findings
            .map(|finding| format!("{} x{}", finding.code, finding.count))
            .collect()
    }

    fn server_codes(&self) -> Vec<String> {
        let findings = self.server_findings.sorted().into_iter();
        findings.map(|finding| finding.code.to_string()).collect()
    }
}
