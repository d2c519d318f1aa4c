//! Applies lines while gathering findings, and holds the game against its rules.
//!
//! The reference server never pushes top-ups and greets late joiners mid-ritual, so a tile may hold more
//! than was told and a result may have no start. Each rule here fires only on what survives that doubt.

mod freshness;
mod handling;
mod rituals;

use protocol::{Level, Message, Quirks, Request};

use crate::rules::WINNING_PLAYERS;
use crate::{Code, Event, Findings, Observer, When, WorldState};

/// What has not come this long after its event is not being pushed.
const PUSH_SECONDS: f64 = 0.09;

#[derive(Debug, Default)]
pub struct Referee {
    findings: Findings,
    freshness: freshness::Freshness,
    handling: handling::Handling,
    rituals: rituals::Rituals,
}

impl Referee {
    /// [`WorldState::apply`], with the findings kept.
    #[inline]
    pub fn apply(
        &mut self,
        world: &mut WorldState,
        text: &[u8],
        when: When,
        observer: &mut impl Observer,
    ) {
        let line = world.now().line.saturating_add(1);
        let sheet = Sheet {
            findings: &mut self.findings,
            freshness: &mut self.freshness,
            line,
            text,
        };
        let mut judge = Judge {
            sheet,
            handling: &mut self.handling,
            rituals: &mut self.rituals,
        };
        world.apply(text, when, &mut (&mut judge, observer));
    }

    /// Notes a request that the observer sent at `tick`, so that its answer does not pass for a push.
    pub fn asked(&mut self, world: &WorldState, request: &[u8], tick: f64) {
        let Some(request) = Request::parse(request) else {
            return;
        };
        let overdue = tick - 1.0 - PUSH_SECONDS * world.ticks_per_second();
        self.handling.asked(request, overdue, &mut self.findings);
        self.rituals.asked(request, overdue, &mut self.findings);
    }

    /// The server has closed the connection after `last_line`.
    pub fn closed(&mut self, world: &WorldState, last_line: &[u8]) {
        if world.winner().is_none() && !last_line.starts_with(b"seg") {
            self.findings
                .add(Code::ClosedMidGame, world.now().line, last_line);
        }
    }

    /// Settles what was waiting for a later line, when there will be none.
    pub fn finish(&mut self) {
        self.rituals.finish(&mut self.findings);
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn into_findings(mut self) -> Findings {
        self.finish();
        self.findings
    }
}

/// The findings, and the line that new ones are about.
struct Sheet<'a> {
    findings: &'a mut Findings,
    freshness: &'a mut freshness::Freshness,
    line: u32,
    text: &'a [u8],
}

impl Sheet<'_> {
    #[inline]
    fn add(&mut self, code: Code) {
        self.findings.add(code, self.line, self.text);
    }

    fn quote(&self) -> Quote {
        Quote {
            line: self.line,
            text: self.text.into(),
        }
    }
}

/// An earlier line that a later one may show to be at fault.
#[derive(Debug)]
struct Quote {
    line: u32,
    text: Box<[u8]>,
}

impl Quote {
    fn blame(&self, code: Code, findings: &mut Findings) {
        findings.add(code, self.line, &self.text);
    }
}

struct Judge<'a> {
    sheet: Sheet<'a>,
    handling: &'a mut handling::Handling,
    rituals: &'a mut rituals::Rituals,
}

impl Observer for Judge<'_> {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        if let Some(verb) = message.verb() {
            self.sheet.findings.count_message(verb);
        }
        if let Message::Tile { position, .. } = *message {
            self.sheet.freshness.note(world, position);
        }
        self.handling.message(world, message, &mut self.sheet);
        self.rituals.message(world, message, &mut self.sheet);
    }

    #[inline]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        match event {
            Event::Moved { player, from }
                if world
                    .size()
                    .zip(player.position)
                    .is_some_and(|(size, to)| size.distance(from, to) > 1) =>
            {
                self.sheet.add(Code::Jump)
            }
            Event::Broadcast { text, .. } | Event::ServerText(text) if ends_in_message(text) => {
                self.sheet.add(Code::GluedText);
            }
            Event::GameOver => {
                let at_top =
                    |team: crate::TeamId| world.census()[usize::from(team.0)][Level::LAST.index()];
                if world.winner().map(at_top) < Some(WINNING_PLAYERS) {
                    self.sheet.add(Code::EarlyWin);
                }
            }
            _ => {}
        }
        self.handling.event(event, &mut self.sheet);
        self.rituals.event(world, event, &mut self.sheet);
    }

    #[inline]
    fn finding(&mut self, code: Code) {
        self.sheet.add(code);
    }
}

/// Whether a whole message with numbers in it starts in the middle of one of the text's words.
fn ends_in_message(text: &[u8]) -> bool {
    // No numeric message has more fields, which keeps this quick on long texts.
    const MOST_FIELDS: usize = 12;
    memchr::memrchr_iter(b' ', text)
        .take(MOST_FIELDS)
        .any(|space| {
            space > 3
                && text[space - 4] != b' '
                && matches!(text[space - 3], b'p' | b'b' | b'e')
                && protocol::parse(&text[space - 3..])
                    .is_ok_and(|parsed| (parsed.quirks - Quirks::BARE_ID).is_empty())
        })
}
