//! One bot at one moment: its queue, what it last saw and heard, and where its time has gone.

use history::{Actor, Entry, EntryKind, History, Transcript};
use protocol::bot::{Reply, SeenTile};
use transcript::{Activity, BotId, BotRecord, Fate, Line, Standing, TimeUse};
use world::told::{Viewpoint, is_fair_direction};
use world::{Life, Position, Resource, WorldState};

use super::skew_ticks;

/// No more of a queue than this is listed.
const MOST_QUEUED: usize = 64;

/// A broadcast is looked for this many times the usual skew before and after it was heard.
const SKEWS_TO_SEARCH: f64 = 4.0;
const MOST_SEARCHED_EVENTS: usize = 4000;

/// What a bot knew and was waiting for at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct BotMoment {
    /// The bot.
    pub bot: BotId,
    /// How many lines of its transcript had passed.
    pub lines: usize,
    /// The commands that were waiting for their replies, from the oldest.
    pub queue: Vec<Line>,
    /// Whether it was in a ritual.
    pub is_in_ritual: bool,
    /// Its latest answer to `Look`.
    pub look: Option<LastLook>,
    /// The latest broadcast that it had heard.
    pub heard: Option<Heard>,
    /// Where its time had gone.
    pub time_use: TimeUse,
}

/// One answer to `Look`.
#[derive(Clone, Debug, PartialEq)]
pub struct LastLook {
    /// The place of its command among the bot's commands.
    command: usize,
    /// When it came.
    pub tick: f64,
    /// Where the bot stood, if its player is known.
    pub viewpoint: Option<Viewpoint>,
    /// What it was told of each tile.
    pub tiles: Vec<SeenTile>,
    /// What the observer had been told of those tiles by then.
    known_then: Vec<SeenTile>,
    life: Option<Life>,
}

/// Something on a tile whose count is no longer what a bot saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenChange {
    /// The resource, or `None` for the other players.
    pub resource: Option<Resource>,
    /// How many the bot saw.
    pub seen: u32,
    /// How many there are now.
    pub now: u32,
}

/// One broadcast, as a bot heard it.
#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    /// The place of its line in the transcript.
    line: usize,
    /// When it came.
    pub tick: f64,
    /// The K of `message K, text`.
    pub direction: u8,
    /// What was said, as raw bytes.
    pub text: Vec<u8>,
    /// Where the bot stood, if its player is known.
    pub viewpoint: Option<Viewpoint>,
    /// Who said it, if the observer was told.
    pub sender: Option<Sender>,
}

/// The player behind a broadcast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sender {
    /// The player.
    pub actor: Actor,
    /// The tile on which it stood.
    pub tile: Position,
}

impl BotMoment {
    /// Looks a bot up at a tick. What still holds of an `earlier` moment is not worked out again.
    pub fn of(history: &History, bot: BotId, tick: f64, earlier: Option<Self>) -> Option<Self> {
        let index = history.index();
        let record = index.bot(bot)?;
        let transcript = history.transcripts.of(bot)?;
        let lines = transcript.lines_until(tick);
        let outcomes = transcript.outcomes_until(tick);
        let last_line = transcript.lines.get(lines.wrapping_sub(1));
        let last_outcome = transcript.outcomes.get(outcomes.wrapping_sub(1));

        let commands = last_line.map_or(0, |line| line.commands_until());
        let mut moment = Self {
            bot,
            lines,
            queue: queue_of(&transcript, outcomes..commands),
            is_in_ritual: false,
            look: None,
            heard: None,
            time_use: TimeUse::default(),
        };
        let standings = [
            last_line.map(|line| line.standing),
            last_outcome.map(|outcome| outcome.standing),
        ];
        let standings = standings.into_iter().flatten();
        if let Some(latest) = standings.max_by(|one, other| one.tick.total_cmp(&other.tick)) {
            moment.account_until(record, latest, index.within_game(tick));
        }

        // Until the bot is matched, each look may find it placed.
        let earlier = earlier.filter(|earlier| earlier.bot == bot);
        let (old_look, old_heard) = earlier.map_or((None, None), |old| (old.look, old.heard));
        if let Some(command) = last_outcome.and_then(|outcome| outcome.latest_look()) {
            moment.look = old_look
                .filter(|look| look.command == command && look.viewpoint.is_some())
                .or_else(|| LastLook::of(history, record, &transcript, command));
        }
        if let Some(line) = last_line.and_then(|line| line.latest_heard()) {
            moment.heard = old_heard
                .filter(|heard| heard.line == line && heard.sender.is_some())
                .filter(|heard| heard.viewpoint.is_some())
                .or_else(|| Heard::of(history, record, &transcript, line));
        }
        Some(moment)
    }

    fn account_until(&mut self, record: &BotRecord, latest: Standing, tick: f64) {
        let end = record.end.map_or(f64::INFINITY, |end| end.tick);
        self.is_in_ritual = latest.is_in_ritual() && tick < end;
        self.time_use = latest.time_use;
        let ticks_since = tick.min(end) - latest.tick;
        if latest.is_in_ritual() {
            self.time_use.add(Activity::Rituals, ticks_since);
        } else if self.queue.is_empty() {
            self.time_use.add(Activity::Thinking, ticks_since);
        }
    }
}

/// Returns the commands at these places, but for those that the server has dropped.
fn queue_of(transcript: &Transcript, places: std::ops::Range<usize>) -> Vec<Line> {
    let is_kept = |place: &usize| {
        let outcome = transcript.outcomes.get(*place);
        outcome.is_none_or(|outcome| outcome.fate() != Fate::Dropped)
    };
    let kept = places.take(MOST_QUEUED).filter(is_kept);
    kept.filter_map(|place| transcript.command(place)).collect()
}

fn viewpoint_of(history: &History, record: &BotRecord, standing: Standing) -> Option<Viewpoint> {
    let index = history.index();
    record.viewpoint(standing.tick, standing.walk, index.size?, &index.compass)
}

impl LastLook {
    fn of(
        history: &History,
        record: &BotRecord,
        transcript: &Transcript,
        command: usize,
    ) -> Option<Self> {
        let outcome = transcript.outcomes.get(command)?;
        let Reply::Look(tiles) = Reply::parse(history.texts().get(outcome.reply))? else {
            return None;
        };
        let mut look = Self {
            command,
            tick: outcome.standing.tick,
            viewpoint: viewpoint_of(history, record, outcome.standing),
            tiles,
            known_then: Vec::new(),
            life: record.life(),
        };
        if look.viewpoint.is_some() {
            let world = history.world_at(look.tick);
            let places = 0..look.tiles.len();
            look.known_then = places
                .filter_map(|place| look.known(&world, place))
                .collect();
        }
        Some(look)
    }

    /// Returns the tile that has this index in the answer, if the bot's player is known.
    pub fn tile(&self, index: usize) -> Option<Position> {
        Some(self.viewpoint?.tile_in_view(index as u32))
    }

    /// Returns how many other players the bot saw on the tile with this index.
    pub fn others_seen(&self, index: usize) -> u32 {
        let was_own_tile =
            index == 0 || (self.tile(index).is_some() && self.tile(index) == self.tile(0));
        self.tiles[index]
            .players
            .saturating_sub(u32::from(was_own_tile))
    }

    /// Lists what has changed on one tile between the answer and `world`.
    ///
    /// A bot sees top-ups before the observer is told of them. So a count that differs from what it
    /// saw is a change only if the observer has been told of one.
    pub fn changes(&self, index: usize, world: &WorldState) -> Vec<SeenChange> {
        let mut changes = Vec::new();
        let (Some(then), Some(now)) = (self.known_then.get(index), self.known(world, index)) else {
            return changes;
        };
        let mut compare = |resource, seen, then, now| {
            if now != then && now != seen {
                changes.push(SeenChange {
                    resource,
                    seen,
                    now,
                });
            }
        };
        compare(None, self.others_seen(index), then.players, now.players);
        for (resource, seen) in self.tiles[index].stock.iter() {
            compare(
                Some(resource),
                seen,
                then.stock[resource],
                now.stock[resource],
            );
        }
        changes
    }

    /// Returns what a state has on one of the tiles, without the bot's own player.
    fn known(&self, world: &WorldState, index: usize) -> Option<SeenTile> {
        let tile = self.tile(index)?;
        let players = world.players_on(tile);
        let others = players.filter(|player| Some(player.life) != self.life);
        Some(SeenTile {
            players: others.count() as u32,
            stock: world.tile(tile).copied().unwrap_or_default(),
            eggs: 0,
        })
    }
}

impl Heard {
    fn of(
        history: &History,
        record: &BotRecord,
        transcript: &Transcript,
        place: usize,
    ) -> Option<Self> {
        let line = transcript.lines.get(place)?;
        let Reply::Message { direction, text } = Reply::parse(history.texts().get(line.text))?
        else {
            return None;
        };
        let mut heard = Self {
            line: place,
            tick: line.standing.tick,
            direction,
            text,
            viewpoint: viewpoint_of(history, record, line.standing),
            sender: None,
        };
        heard.sender = heard.find_sender(history, record);
        Some(heard)
    }

    /// Many bots may say the same at about the same time. Of those, the one in the told direction is
    /// taken, then another player before the bot's own, and then the nearest in time.
    fn find_sender(&self, history: &History, record: &BotRecord) -> Option<Sender> {
        let rate = history.index().time_scale.rate_at(self.tick);
        let reach = SKEWS_TO_SEARCH * skew_ticks(record, rate);
        let entries = &history.entries;
        let middle = entries.count_until_tick(self.tick);
        let first = middle.saturating_sub(MOST_SEARCHED_EVENTS / 2);
        let near = entries.rows(first..middle + MOST_SEARCHED_EVENTS / 2);

        let mut texts = history.texts();
        let mut is_candidate = |entry: &Entry| {
            entry.kind() == EntryKind::Broadcast
                && (entry.tick - self.tick).abs() <= reach
                && transcript::is_same_text(texts.of(entry), &self.text)
        };
        let rank = |entry: &Entry| {
            let is_astray = match (self.viewpoint, entry.position()) {
                (Some(listener), Some(tile)) => !is_fair_direction(listener, tile, self.direction),
                _ => false,
            };
            let ticks_apart = (entry.tick - self.tick).abs();
            // The bits of numbers that are not negative have the same order as the numbers.
            (
                is_astray,
                entry.life() == record.life(),
                ticks_apart.to_bits(),
            )
        };
        let entry = near.filter(|entry| is_candidate(entry)).min_by_key(rank)?;
        Some(Sender {
            actor: entry.player()?,
            tile: entry.position()?,
        })
    }
}
