//! The first stage: one connection's lines, followed as they come.

mod answers;
mod habits;
mod joining;
mod queue;
mod rituals;

use std::collections::VecDeque;

use protocol::bot::{BadCommand, Closer, Command, Reply, TrafficEvent};
use protocol::{Level, Resource};
use world::rules::{ACTION_TICKS, FOOD_TICKS};
use world::{Moment, WorldState};

use crate::findings::{self, BotCode};
use crate::judging::Durations;

use crate::observation::{LastMoment, Observation, Observed, TextHash};
use crate::{Activity, BotId, BotRecord, End, Line, LineKind, Scribe, Standing, TextId, Walk};
use habits::{Refusals, Turns};
use joining::Phase;
use queue::{Prospect, Queue, Waiting};
use rituals::RitualCommand;

const NO_REPLY: TextId = 0;

/// A bot that sends nothing for this long is silent. One that has given all its food away dies sooner.
const SILENT_TICKS: f64 = 2.0 * FOOD_TICKS as f64;

/// While a connection is open, a reply is given up only when it is this late.
const PATIENCE_SECONDS: f64 = 0.5;
/// When it ends, no reply is on its way any more.
const LAST_PATIENCE_TICKS: f64 = 3.0 * ACTION_TICKS as f64;

/// What a conversation reads, and where its results go.
pub(crate) struct Context<'a> {
    pub world: &'a WorldState,
    pub now: f64,
    pub scribe: &'a mut dyn Scribe,
    pub results: &'a mut Results,
}

/// What all the conversations of a game leave for others.
#[derive(Debug, Default)]
pub(crate) struct Results {
    /// In order of time.
    pub observations: VecDeque<Observation>,

    /// How many lines of traffic there have been.
    pub line_count: u64,
    /// When the game was last seen to go on.
    pub progress_at: f64,
    pub refusal_count: u32,
    pub durations: Durations,
}

impl Context<'_> {
    fn moment(&self) -> Moment {
        Moment {
            line: self.world.now().line,
            tick: self.now,
        }
    }
}

/// One connection, and all that its own lines show.
#[derive(Debug)]
pub(crate) struct Conversation {
    pub id: BotId,
    pub record: BotRecord,
    /// How things stand after the latest line. Time is accounted for up to its tick.
    pub standing: Standing,
    /// Where the bot was when it was last answered a `Look`.
    pub walk_at_look: Option<Walk>,

    phase: Phase,

    level: Level,
    queue: Queue,
    /// When the server last finished something for the bot, and so was free for the next command.
    free_since: f64,
    moved_at: f64,
    gave_food_at: Option<f64>,
    ritual_command: Option<RitualCommand>,
    was_told_dead: bool,
    refusals: Refusals,
    turns: Turns,
    counts: RowCounts,
}

/// How long the transcript's lists are, and where their latest landmarks lie.
#[derive(Debug, Default)]
struct RowCounts {
    lines: u32,
    commands: u32,
    outcomes: u32,
    lines_until_heard: u32,
    outcomes_until_look: u32,
}

impl Conversation {
    /// Starts the conversation of a bot that has connected at `tick`.
    pub fn new(id: BotId, tick: f64) -> Self {
        Self {
            id,
            record: BotRecord {
                connected_at: tick,
                ..BotRecord::default()
            },
            standing: Standing {
                tick,
                ..Standing::default()
            },
            walk_at_look: None,
            phase: Phase::Newcomer,

            level: Level::FIRST,
            queue: Queue::default(),
            free_since: tick,
            moved_at: f64::NEG_INFINITY,
            gave_food_at: None,
            ritual_command: None,
            was_told_dead: false,
            refusals: Refusals::default(),
            turns: Turns::default(),
            counts: RowCounts::default(),
        }
    }

    /// Takes in what has passed on the connection.
    pub fn hear(&mut self, event: TrafficEvent<'_>, context: &mut Context<'_>) {
        // These come after the end too: why a program crashed, and what it had left unfinished.
        match event {
            TrafficEvent::Printed(text) => {
                self.add_line(LineKind::Printed, text, context);
            }
            TrafficEvent::Unfinished(text) => {
                self.add_line(LineKind::Unfinished, text, context);
                self.find(BotCode::MissingNewline, context.now, text);
            }
            _ => {}
        }
        if self.record.end.is_some() {
            return;
        }
        self.let_time_pass(context);
        match event {
            TrafficEvent::Sent(text) => {
                self.queue.begin_write();
                self.sent(text, context);
            }
            TrafficEvent::AlsoSent(text) => self.sent(text, context),
            TrafficEvent::Told(text) => self.told(text, context),
            TrafficEvent::Player(id) => {
                self.record.is_from_server = true;
                self.observe(Observed::Named(id), context);
            }
            TrafficEvent::Closed(closer) => self.end(closer, context),
            TrafficEvent::Connected(_) | TrafficEvent::Printed(_) | TrafficEvent::Unfinished(_) => {
            }
        }
    }

    /// Settles the commands for which nothing more can be expected.
    pub fn let_time_pass(&mut self, context: &mut Context<'_>) {
        let patience = PATIENCE_SECONDS * context.world.ticks_per_second();
        self.settle_old_ritual_command(patience, context);
        // No reply is overdue while the server is paused, or sits in a debugger.
        self.give_up_overdue(context.results.progress_at, patience, context);
    }

    /// Returns whether the bot has long had nothing under way.
    pub fn is_silent(&self, now: f64) -> bool {
        let idle_since = self.free_since.max(self.last_spoke_at());
        self.phase == Phase::Playing
            && self.queue.is_empty()
            && !self.standing.is_in_ritual()
            && now - idle_since > SILENT_TICKS
    }

    /// Counts the bot as stalled since it last sent anything.
    pub fn note_stall(&mut self) {
        if self.record.finding(BotCode::Stalled).is_none() {
            self.find(BotCode::Stalled, self.last_spoke_at(), b"");
        }
    }

    /// Counts a mistake.
    pub fn find(&mut self, code: BotCode, tick: f64, quote: &[u8]) {
        findings::add(&mut self.record.findings, code, tick, quote);
    }

    /// Returns the record, with the time up to `now` accounted for.
    pub fn record_at(&self, now: f64) -> BotRecord {
        let mut record = self.record.clone();
        record.time_use = self.standing.time_use;
        if self.is_thinking() {
            let idle_ticks = now - self.standing.tick;
            record.time_use.add(Activity::Thinking, idle_ticks);
        }
        record
    }

    fn is_thinking(&self) -> bool {
        self.phase == Phase::Playing
            && self.record.end.is_none()
            && self.queue.is_empty()
            && !self.standing.is_in_ritual()
    }

    fn last_spoke_at(&self) -> f64 {
        self.record.last_sent_at.unwrap_or(self.record.connected_at)
    }

    fn sent(&mut self, text: &[u8], context: &mut Context<'_>) {
        if self.phase == Phase::Newcomer {
            self.ask_to_join(text, context);
            return;
        }

        // A bot that speaks again had only paused.
        findings::retract(&mut self.record.findings, BotCode::Stalled);
        self.record.last_sent_at = Some(context.now);
        let waiting = Waiting {
            command: Command::parse(text),
            text: text.into(),
            sent_at: context.now,

            prospect: Prospect::Runs,
            follows_overflow: false,
        };
        self.add_line(LineKind::Command, text, context);
        self.counts.commands += 1;
        self.count_of(&waiting).sent += 1;

        match &waiting.command {
            Ok(command) => self
                .turns
                .sent(command, context.now, &mut self.record.findings),
            Err(BadCommand::Unknown) => self.find(BotCode::UnknownCommand, context.now, text),
            Err(BadCommand::BadArgument(_)) => self.find(BotCode::BadArgument, context.now, text),
        }
        if self.queue.is_full() {
            self.find(BotCode::QueueOverflow, context.now, text);
        }
        self.queue.push(waiting);
    }

    fn told(&mut self, text: &[u8], context: &mut Context<'_>) {
        let reply = Reply::parse(text);
        if self.follow_joining(reply.as_ref(), context) {
            self.add_line(LineKind::Told, text, context);
            return;
        }
        match reply {
            Some(Reply::Message {
                direction,
                text: words,
            }) => {
                self.turns.heard(direction);
                self.counts.lines_until_heard = self.counts.lines + 1;
                self.add_line(LineKind::Heard, text, context);
                let heard = Observed::Heard {
                    direction,
                    text: TextHash::of(&words),
                    line: text.into(),
                };
                self.observe(heard, context);
            }
            Some(Reply::Ejected { direction }) => {
                self.standing.walk.be_pushed(direction);
                self.refusals.moved();
                self.note_move(context);
                self.add_line(LineKind::Told, text, context);
            }
            Some(Reply::Dead) => {
                self.was_told_dead = true;
                self.add_line(LineKind::Told, text, context);
                self.end(Closer::Server, context);
            }
            Some(Reply::ElevationUnderway) => self.begin_ritual(text, context),
            Some(reply @ (Reply::CurrentLevel(_) | Reply::Ko)) if self.standing.is_in_ritual() => {
                self.end_ritual(&reply, text, context);
            }
            reply => self.answer(reply, text, context),
        }
    }

    fn end(&mut self, closer: Closer, context: &mut Context<'_>) {
        self.give_up_overdue(context.now, LAST_PATIENCE_TICKS, context);
        if closer != Closer::Lost {
            let last_moment = LastMoment {
                was_told_dead: self.was_told_dead,
                was_in_ritual: self.standing.is_in_ritual(),
                was_silent: self.is_silent(context.now),
                gave_food_away: self
                    .gave_food_at
                    .is_some_and(|tick| context.now - tick <= SILENT_TICKS),
            };
            self.observe(Observed::Ended(last_moment), context);
        }
        self.account_for_wait(context.now);
        self.give_up_the_rest(context);
        self.record.end = Some(End {
            tick: context.now,
            closer,
        });
    }

    /// Books the time since the last row, if that went to thinking or to a ritual. The time of a
    /// command is booked when its reply shows what it was worth.
    fn account_for_wait(&mut self, now: f64) {
        if self.is_thinking() {
            self.spend(Activity::Thinking, now);
        } else if self.standing.is_in_ritual() && self.record.end.is_none() {
            self.spend(Activity::Rituals, now);
        }
    }

    fn spend(&mut self, activity: Activity, until: f64) {
        let standing = &mut self.standing;
        standing.time_use.add(activity, until - standing.tick);
        standing.tick = until;
    }

    fn note_move(&mut self, context: &mut Context<'_>) {
        self.moved_at = context.now;
        self.observe(Observed::Moved, context);
    }

    fn note_handling(&mut self, command: &Command, now: f64) {
        match command {
            Command::Set(Resource::Food) => self.gave_food_at = Some(now),
            Command::Take(Resource::Food) => self.gave_food_at = None,
            _ => {}
        }
    }

    /// Adds a line to the transcript, and returns the id of its text.
    fn add_line(&mut self, kind: LineKind, text: &[u8], context: &mut Context<'_>) -> TextId {
        self.account_for_wait(context.now);
        let line = Line {
            standing: Standing {
                tick: context.now,
                ..self.standing
            },
            text: context.scribe.keep_text(text),
            commands_before: self.counts.commands,
            lines_until_heard: self.counts.lines_until_heard,
            kind: kind as u32,
        };
        context.scribe.add_line(self.id, line);
        self.counts.lines += 1;
        line.text
    }

    fn observe(&self, what: Observed, context: &mut Context<'_>) {
        let observation = Observation {
            bot: self.id,
            at: context.moment(),
            walk: self.standing.walk,
            moved_at: self.moved_at,
            what,
        };
        context.results.observations.push_back(observation);
    }
}
