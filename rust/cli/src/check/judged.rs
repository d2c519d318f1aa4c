//! One game under the referee's eye.

use history::GameConsumer;
use transcript::Tracker;
use world::{Ending, Findings, Observer, Referee, When, WorldState};

/// How much of a line is kept to be quoted.
const QUOTED_BYTES: usize = 200;

/// The consumer that keeps a game's findings and how it ended.
#[derive(Default)]
pub struct JudgedGame {
    /// The state after the latest line.
    pub world: WorldState,
    /// What gathers the findings.
    pub referee: Referee,
    /// What holds the replies to bots against the state, where those were recorded.
    bots: Tracker,
    /// How the game's stream ended, where that is known.
    pub ending: Option<Ending>,
    /// The start of the latest line, which `closed-mid-game` quotes.
    last_line: Vec<u8>,
}

impl JudgedGame {
    /// Returns all the findings of a game that has no more lines.
    pub fn into_findings(mut self) -> Findings {
        let mut findings = self.referee.into_findings();
        self.bots.finish(&self.world, &mut ());
        self.bots.report_on_server(&mut findings);
        findings
    }
}

impl GameConsumer for JudgedGame {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        let mut observers = (&mut self.bots, observer);
        self.referee
            .apply(&mut self.world, line, when, &mut observers);
        self.last_line.clear();
        self.last_line.extend_from_slice(quoted_part(line));
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        self.referee.asked(&self.world, line, tick);
    }

    fn overheard(&mut self, line: &[u8], tick: f64) {
        self.bots.hear(line, tick, &self.world, &mut ());
    }

    fn ended(&mut self, ending: Ending) {
        self.ending = Some(ending);
        if ending == Ending::ClosedByServer {
            self.referee.closed(&self.world, &self.last_line);
        }
    }
}

/// Returns as much of a line as a finding may quote.
#[inline]
pub fn quoted_part(line: &[u8]) -> &[u8] {
    &line[..line.len().min(QUOTED_BYTES)]
}
