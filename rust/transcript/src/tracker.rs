//! Follows all the bots of one game.

mod comparing;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use imbl::Vector;
use protocol::bot::{OBSERVER_TEAM, Traffic, TrafficEvent, trim_blanks};
use protocol::{Message, PlayerId, Quirks, Resource};
use world::told::Viewpoint;
use world::{Event, Findings, Life, Observer, WorldState};

use crate::conversation::{Context, Conversation, Results};
use crate::judging::Judge;
use crate::matching::Matching;
use crate::recent::Recent;
use crate::{BotId, BotRecord, Scribe, Walk};

/// Bots past this many in one game are passed over, which bounds the memory.
const MOST_BOTS: usize = 50_000;

/// How often the bots that say nothing are looked at.
const REVIEW_TICKS: f64 = 40.0;

/// A silent bot is stalled once it has no more food than this.
const STARVING_FOOD: u32 = 1;

/// Follows the bots of one game. It does nothing, and takes no memory, until it hears of one.
///
/// It must observe every line that is applied to the game's state.
#[derive(Debug, Default)]
pub struct Tracker(Option<Box<Bots>>);

/// Where a bot stood at some moment, which can be [placed](Tracker::place) once its player is known.
#[derive(Clone, Copy, Debug)]
pub struct Standpoint {
    bot: BotId,
    tick: f64,
    walk: Walk,
}

#[derive(Debug)]
struct Bots {
    /// Indexed by [`BotId`].
    all: Vec<Bot>,
    by_connection: HashMap<u64, BotId>,
    by_port: HashMap<u16, BotId>,
    /// The connections that have not spoken yet. Those that never do, or are observers, are no bots.
    newcomers: HashMap<u64, Newcomer>,
    /// The bots whose records have not ended.
    open: BTreeSet<BotId>,
    /// The bots whose records have changed since they were last collected.
    changed: BTreeSet<BotId>,

    results: Results,
    recent: Recent,
    matching: Matching,
    judge: Judge,
    /// Whether the traffic comes from the server itself, in step with the observer's lines.
    is_exact: bool,
    /// The player that the latest message was about. What it changed shows only afterwards.
    just_told: Option<PlayerId>,
    just_told_at: f64,
    now: f64,
    next_review: f64,
}

#[derive(Debug)]
struct Bot {
    conversation: Conversation,
    /// How many times in a row its player has not been where its moves say.
    misses: u32,
}

#[derive(Debug)]
struct Newcomer {
    port: u16,
    connected_at: f64,
    greeting: Option<Box<[u8]>>,
}

impl Tracker {
    /// Takes in one line of [`Traffic`] that passed at `tick`.
    pub fn hear(&mut self, line: &[u8], tick: f64, world: &WorldState, scribe: &mut dyn Scribe) {
        let Some(traffic) = Traffic::parse(line) else {
            return;
        };
        let bots = self.0.get_or_insert_with(|| Box::new(Bots::new(world)));
        bots.advance(tick, world, scribe);
        bots.hear(traffic, world, scribe);
    }

    /// Lets game time run on to `tick`, so that silence can be noticed.
    #[inline]
    pub fn advance(&mut self, tick: f64, world: &WorldState, scribe: &mut dyn Scribe) {
        if let Some(bots) = &mut self.0 {
            bots.advance(tick, world, scribe);
        }
    }

    /// Settles all that was waiting for later lines, when there will be none.
    pub fn finish(&mut self, world: &WorldState, scribe: &mut dyn Scribe) {
        let Some(bots) = &mut self.0 else {
            return;
        };
        bots.advance(world.now().tick, world, scribe);
        bots.compare_until(f64::INFINITY, world);
        for bot in bots.open.clone() {
            bots.matching.conclude(bot);
        }
        bots.take_matches();
        bots.review(world, scribe);
        let mut context = Context {
            world,
            now: bots.now,
            scribe,
            results: &mut bots.results,
        };
        for id in &bots.open {
            let conversation = &mut bots.all[id.0 as usize].conversation;
            if !conversation.standing.is_in_ritual() {
                conversation.settle_ritual_command(&mut context);
            }
        }
    }

    /// Brings a list of the bots up to date, and tells `on_change` of each record that it replaces.
    pub fn update_records(
        &mut self,
        records: &mut Vector<Arc<BotRecord>>,
        mut on_change: impl FnMut(BotId, &BotRecord),
    ) {
        let Some(bots) = &mut self.0 else {
            return;
        };
        // New bots come in order, after all the others.
        for id in std::mem::take(&mut bots.changed) {
            let record = bots.all[id.0 as usize].conversation.record_at(bots.now);
            on_change(id, &record);
            match records.get_mut(id.0 as usize) {
                Some(old_record) => *old_record = Arc::new(record),
                None => records.push_back(Arc::new(record)),
            }
        }
    }

    /// Counts the refused rituals of the bots that named a team. Returns `None` if none did.
    pub fn refused_rituals_of(&self, team: &str) -> Option<u64> {
        let records = self
            .0
            .as_ref()?
            .all
            .iter()
            .map(|bot| &bot.conversation.record);
        let of_team = records.filter(|record| record.has_named(team));
        of_team
            .map(BotRecord::refused_rituals)
            .reduce(u64::saturating_add)
    }

    /// Adds what the bots' replies have shown the server to get wrong.
    pub fn report_on_server(&self, findings: &mut Findings) {
        if let Some(bots) = &self.0 {
            bots.judge.report(findings);
            bots.results.durations.report(findings);
        }
    }

    /// Returns where the bot that connected from this port stands now.
    pub fn standpoint(&self, port: u16) -> Option<Standpoint> {
        let bots = self.0.as_ref()?;
        let bot = *bots.by_port.get(&port)?;
        Some(Standpoint {
            bot,
            tick: bots.now,
            walk: bots.all[bot.0 as usize].conversation.standing.walk,
        })
    }

    /// Returns where that bot stood when it last looked, or else where it stands now.
    pub fn standpoint_at_look(&self, port: u16) -> Option<Standpoint> {
        let mut standpoint = self.standpoint(port)?;
        if let Some(walk) = self.conversation(standpoint.bot)?.walk_at_look {
            standpoint.walk = walk;
        }
        Some(standpoint)
    }

    /// Returns a standpoint's player, once that is known.
    pub fn life_at(&self, standpoint: Standpoint) -> Option<Life> {
        self.conversation(standpoint.bot)?.record.life()
    }

    /// Returns where on the map a standpoint lies, once its player is known.
    pub fn place(&self, standpoint: Standpoint, world: &WorldState) -> Option<Viewpoint> {
        let record = &self.conversation(standpoint.bot)?.record;
        record.viewpoint(
            standpoint.tick,
            standpoint.walk,
            world.size()?,
            world.compass(),
        )
    }

    fn conversation(&self, bot: BotId) -> Option<&Conversation> {
        Some(&self.0.as_ref()?.all[bot.0 as usize].conversation)
    }
}

impl Bots {
    fn new(world: &WorldState) -> Self {
        Self {
            all: Vec::new(),
            by_connection: HashMap::default(),
            by_port: HashMap::default(),
            newcomers: HashMap::default(),
            open: BTreeSet::new(),
            changed: BTreeSet::new(),
            results: Results::default(),
            recent: Recent::new(world),
            matching: Matching::default(),
            judge: Judge::default(),
            is_exact: false,
            just_told: None,
            just_told_at: 0.0,
            now: 0.0,
            next_review: 0.0,
        }
    }

    fn hear(&mut self, traffic: Traffic<'_>, world: &WorldState, scribe: &mut dyn Scribe) {
        let Some(id) = self.bot_of(traffic, world, scribe) else {
            return;
        };
        self.results.line_count += 1;
        self.is_exact |= matches!(traffic.event, TrafficEvent::Player(_));
        let mut context = Context {
            world,
            now: self.now,
            scribe,
            results: &mut self.results,
        };
        let conversation = &mut self.all[id.0 as usize].conversation;
        conversation.hear(traffic.event, &mut context);
        if conversation.record.end.is_some() {
            self.open.remove(&id);
        }
        self.changed.insert(id);
    }

    /// Returns the bot that some traffic is of. A connection becomes one when it first speaks.
    fn bot_of(
        &mut self,
        traffic: Traffic<'_>,
        world: &WorldState,
        scribe: &mut dyn Scribe,
    ) -> Option<BotId> {
        let connection = traffic.connection;
        if let Some(id) = self.by_connection.get(&connection) {
            return Some(*id);
        }
        match traffic.event {
            TrafficEvent::Connected(port) if self.newcomers.len() < MOST_BOTS => {
                let newcomer = Newcomer {
                    port,
                    connected_at: self.now,
                    greeting: None,
                };
                self.newcomers.insert(connection, newcomer);
                None
            }
            TrafficEvent::Told(text) => {
                self.newcomers.get_mut(&connection)?.greeting = Some(text.into());
                None
            }
            TrafficEvent::Sent(text) | TrafficEvent::Unfinished(text) => {
                let newcomer = self.newcomers.remove(&connection)?;
                if trim_blanks(text) == OBSERVER_TEAM || self.all.len() == MOST_BOTS {
                    return None;
                }
                Some(self.add_bot(connection, &newcomer, world, scribe))
            }
            _ => {
                self.newcomers.remove(&connection);
                None
            }
        }
    }

    fn add_bot(
        &mut self,
        connection: u64,
        newcomer: &Newcomer,
        world: &WorldState,
        scribe: &mut dyn Scribe,
    ) -> BotId {
        let id = BotId(self.all.len() as u32);
        let mut conversation = Conversation::new(id, newcomer.connected_at);
        if let Some(greeting) = &newcomer.greeting {
            let mut context = Context {
                world,
                now: newcomer.connected_at,
                scribe,
                results: &mut self.results,
            };
            conversation.hear(TrafficEvent::Told(greeting), &mut context);
        }
        self.all.push(Bot {
            conversation,
            misses: 0,
        });
        self.by_connection.insert(connection, id);
        self.by_port.insert(newcomer.port, id);
        self.open.insert(id);
        id
    }

    fn advance(&mut self, tick: f64, world: &WorldState, scribe: &mut dyn Scribe) {
        self.note_told_player(world);
        self.now = self.now.max(tick);
        let compared_until = self.now - self.delay(world);
        self.compare_until(compared_until, world);
        if self.now >= self.next_review {
            self.next_review = self.now + REVIEW_TICKS;
            self.recent
                .forget_before(compared_until - self.earliness(world));
            self.review(world, scribe);
        }
    }

    /// Looks at each open connection for what shows by silence: dropped commands, and stalls.
    fn review(&mut self, world: &WorldState, scribe: &mut dyn Scribe) {
        let mut context = Context {
            world,
            now: self.now,
            scribe,
            results: &mut self.results,
        };
        for id in &self.open {
            let conversation = &mut self.all[id.0 as usize].conversation;
            conversation.let_time_pass(&mut context);
            if conversation.is_silent(self.now)
                && let Some(life) = conversation.record.life()
                && let Some(past) = self.recent.players.get(&life)
                && let Some(stock) = past.inventories.latest()
                && stock[Resource::Food] <= STARVING_FOOD
            {
                conversation.note_stall();
            }
            self.changed.insert(*id);
        }
    }

    /// A turn on the spot and a new inventory are no events, so they are read from the state.
    fn note_told_player(&mut self, world: &WorldState) {
        if let Some(player) = self.just_told.take().and_then(|id| world.player(id)) {
            self.recent.note_player(player, self.just_told_at);
            let meal = player.digested_at.unwrap_or(0.0);
            self.results.progress_at = self.results.progress_at.max(meal);
        }
    }

    #[inline(never)]
    fn message(&mut self, world: &WorldState, message: &Message<'_>) {
        self.note_told_player(world);
        self.recent.message(world, message);
        match *message {
            Message::PlayerPosition { id, .. } | Message::Inventory { id, .. } => {
                self.just_told = Some(id);
                self.just_told_at = world.now().tick;
            }
            Message::Tile { position, stock } => self.judge.tile_told(position, &stock),
            _ => {}
        }
    }

    #[inline(never)]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        self.results.progress_at = world.now().tick;
        self.recent.event(world, event);
        let lessened_tile = match event {
            Event::Took { player, .. } => player.position,
            Event::RitualStarted(ritual) | Event::RitualEnded { ritual, .. } => {
                Some(ritual.position)
            }
            _ => None,
        };
        if let Some(tile) = lessened_tile {
            self.judge.tile_lessened(tile);
        }
    }
}

impl Observer for Tracker {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        if let Some(bots) = &mut self.0 {
            bots.message(world, message);
        }
    }

    #[inline]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        if let Some(bots) = &mut self.0 {
            bots.event(world, event);
        }
    }
}
