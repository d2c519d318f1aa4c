//! Builds a game's index and its event log from the events, as the lines are applied.

use std::sync::Arc;

use protocol::{Level, Message, Quirks};
use transcript::{Refusal, Tracker};
use world::{
    DeathCause, Egg, Event, Findings, Life, Moment, Observer, Outcome, Player, Ritual, RitualId,
    WorldState,
};

use super::series::Sampler;
use super::{
    DeathRecord, Entry, EntryKind, Index, LifeRecord, Marker, MarkerKind, RefusalId, RitualEnd,
    RitualRecord,
};
use crate::Column;

/// Keeps the writer's own copy of the index, of which readers get snapshots.
#[derive(Debug)]
pub(crate) struct Indexer {
    pub index: Index,
    /// Gathered here and published in batches, so that a line takes no lock.
    unpublished_entries: Vec<Entry>,
    sampler: Sampler,
    /// The highest level that each team has had, indexed by `TeamId`.
    best_levels: Vec<Level>,
}

impl Indexer {
    /// Makes an indexer that adds to `index`, for a game of which no line has been applied yet.
    pub fn new(index: Index) -> Self {
        Self {
            index,
            unpublished_entries: Vec::new(),
            sampler: Sampler::default(),
            best_levels: Vec::new(),
        }
    }

    /// Adds the figures of this very moment to the charts, whether or not a sample is due.
    pub fn sample(&mut self, world: &WorldState) {
        self.sampler.sample(world, &mut self.index.series);
    }

    /// Returns the index as it is now, completed with the map, the teams and the findings.
    pub fn snapshot(&self, world: &WorldState, findings: &Findings) -> Index {
        let team_names = world.teams().iter().map(|team| Arc::clone(&team.name));
        Index {
            size: world.size(),
            compass: world.compass().clone(),
            teams: team_names.collect(),
            findings: findings.clone(),
            ..self.index.clone()
        }
    }

    /// Moves the gathered entries into the history's two lists. `all` gets every entry, and
    /// `rare` only those of the kinds that `EntryKind::is_rare` names.
    pub fn publish_entries(&mut self, all: &Column<Entry>, rare: &Column<Entry>) {
        let entries = &mut self.unpublished_entries;
        all.extend(entries);
        entries.retain(|entry| entry.kind().is_rare());
        rare.extend(entries);
        entries.clear();
    }

    /// Takes in what has been learnt of the bots since the last call.
    pub fn note_bots(&mut self, bots: &mut Tracker, new_refusals: &mut Vec<Refusal>) {
        let lives = &mut self.index.lives;
        bots.update_records(&mut self.index.bots, |bot, record| {
            if let Some(Life(life)) = record.life()
                && lives
                    .get(life as usize)
                    .is_some_and(|life| life.bot.is_none())
            {
                lives[life as usize].bot = Some(bot);
            }
        });
        for refusal in new_refusals.drain(..) {
            if self.has_room(self.index.refusals.len()) {
                let id = RefusalId(self.index.refusals.len() as u32);
                self.index.refusals.push_back(refusal);
                self.mark(refusal.at, MarkerKind::RefusedRitual(id));
            }
        }
    }

    /// Adds an entry to the event log.
    #[inline]
    pub fn log(&mut self, entry: Entry) {
        self.unpublished_entries.push(entry);
    }

    /// Handles everything but moves, takes, drops and broadcasts. It is never inlined, so that the
    /// code for those four, which runs for most lines, stays small.
    #[inline(never)]
    fn handle_other_event(&mut self, world: &WorldState, event: Event<'_>) {
        let now = world.now();
        let entry = |kind| Entry::new(kind, now);
        match event {
            Event::Joined(player) => {
                self.add_life(player, now);
                self.log(entry(EntryKind::Joined).with_player(player));
            }
            Event::Announced(player) | Event::ParentKnown(player) => self.identify(player),
            Event::Leveled { player, .. } => {
                self.mark_if_first_at_level(world, player);
                self.log(entry(EntryKind::Leveled).with_player(player));
            }
            Event::Died(player) => {
                self.end_life(world, player);
                self.log(entry(EntryKind::Died).with_player(player));
            }
            Event::RitualStarted(ritual) => {
                self.add_ritual(world, ritual);
                self.log(ritual_entry(world, EntryKind::RitualStarted, ritual));
            }
            Event::RitualEnded { ritual, outcome } => {
                self.end_ritual(ritual.id, RitualEnd { at: now, outcome });
                self.log(ritual_entry(world, EntryKind::RitualEnded, ritual));
            }
            Event::RitualRevised { ritual, outcome } => self.revise_ritual(ritual, outcome),
            Event::GameOver => {
                if let Some(team) = world.winner() {
                    self.mark(now, MarkerKind::Win(team));
                }
                self.log(entry(EntryKind::GameOver).with_team(world.winner()));
            }
            Event::Ejected { pusher } => self.log(entry(EntryKind::Ejected).with_player(pusher)),
            Event::Forked(player) => self.log(entry(EntryKind::Forked).with_player(player)),
            Event::EggLaid(egg) => self.log(egg_entry(world, EntryKind::EggLaid, egg)),
            Event::EggHatched(egg) => self.log(egg_entry(world, EntryKind::EggHatched, egg)),
            Event::EggDied(egg) => self.log(egg_entry(world, EntryKind::EggDied, egg)),
            Event::ServerText(_) => self.log(entry(EntryKind::ServerText)),
            Event::Moved { .. }
            | Event::Took { .. }
            | Event::Dropped { .. }
            | Event::Broadcast { .. } => {}
        }
    }

    fn mark(&mut self, at: Moment, kind: MarkerKind) {
        self.index.markers.add(Marker { at, kind });
    }

    /// Returns whether a list of this length may grow, and notes it in the index if not.
    fn has_room(&mut self, records: usize) -> bool {
        let has_room = records < Index::MOST_RECORDS;
        if !has_room {
            self.index.is_full = true;
        }
        has_room
    }

    /// Starts the record of a life: one player from joining to dying. Its id may be reused later.
    fn add_life(&mut self, player: &Player, now: Moment) {
        // A viewer that connects mid-game finds players already at high levels. They did not
        // reach those now, so the marker that this returns is dropped.
        self.raise_best_level(player);
        // A server may wait for minutes before anyone joins, and that is no part of the game.
        if self.index.lives.is_empty() {
            self.index.time_scale.start_clock_at(now.tick);
        }
        if self.has_room(self.index.lives.len()) {
            self.index.lives.push_back(LifeRecord {
                id: player.id,
                team: player.team,
                parent: player.parent,
                joined: now,
                died: None,
                bot: None,
            });
        }
    }

    /// A player's team and parent may be told after it has joined.
    fn identify(&mut self, player: &Player) {
        self.raise_best_level(player);
        if let Some(record) = self.index.lives.get_mut(player.life.0 as usize) {
            record.team = player.team;
            record.parent = player.parent;
        }
    }

    fn end_life(&mut self, world: &WorldState, player: &Player) {
        let at = world.now();
        let cause = DeathCause::of(world, player, self.index.estimated);
        if let Some(record) = self.index.lives.get_mut(player.life.0 as usize) {
            record.died = Some(DeathRecord { at, cause });
            self.mark(at, MarkerKind::Death(player.life));
        }
    }

    fn mark_if_first_at_level(&mut self, world: &WorldState, player: &Player) {
        if let Some(kind) = self.raise_best_level(player) {
            self.mark(world.now(), kind);
            // The chart then shows the rise at its true moment.
            self.sample(world);
        }
    }

    /// Notes a player's level. If its team has never been so high, returns the marker for that.
    fn raise_best_level(&mut self, player: &Player) -> Option<MarkerKind> {
        let team = player.team?;
        let level = player.level?;
        let place = usize::from(team.0);
        if self.best_levels.len() <= place {
            self.best_levels.resize(place + 1, Level::FIRST);
        }
        if level <= self.best_levels[place] {
            return None;
        }
        self.best_levels[place] = level;
        Some(MarkerKind::FirstAtLevel {
            team,
            level,
            life: player.life,
        })
    }

    fn add_ritual(&mut self, world: &WorldState, ritual: &Ritual) {
        if !self.has_room(self.index.rituals.len()) {
            return;
        }
        let players = ritual.players.iter().filter_map(|id| world.player(*id));
        self.index.rituals.push_back(RitualRecord {
            position: ritual.position,
            level: ritual.level,
            players: players.map(|player| player.life).collect(),
            started: ritual.started,
            ended: None,
        });
    }

    /// Stores a ritual's end, and keeps its marker in step with its outcome.
    fn end_ritual(&mut self, id: RitualId, end: RitualEnd) {
        let Some(record) = self.index.rituals.get_mut(id.0 as usize) else {
            return;
        };
        let is_failure = |end: RitualEnd| end.outcome != Outcome::Succeeded;
        let was_marked = record.ended.is_some_and(is_failure);
        record.ended = Some(end);

        let marker = Marker {
            at: end.at,
            kind: MarkerKind::FailedRitual(id),
        };
        if is_failure(end) && !was_marked {
            self.index.markers.add(marker);
        } else if !is_failure(end) && was_marked {
            self.index.markers.remove(marker);
        }
    }

    /// A later line has shown that a ritual went otherwise than it seemed to.
    fn revise_ritual(&mut self, id: RitualId, outcome: Outcome) {
        if let Some(end) = self.index.ritual(id).and_then(|record| record.ended) {
            self.end_ritual(id, RitualEnd { outcome, ..end });
        }
    }

    fn note_time_unit(&mut self, tick: f64, ticks_per_second: u32) {
        if self.has_room(self.index.time_scale.period_count()) {
            self.index.time_scale.set(tick, ticks_per_second.into());
        }
    }
}

/// An egg's entry names its parent too, while that lives.
fn egg_entry(world: &WorldState, kind: EntryKind, egg: &Egg) -> Entry {
    let mut entry = Entry::new(kind, world.now());
    // The parent's id may since have been given to another player.
    if let Some(parent) = egg.parent.and_then(|id| world.player(id))
        && Some(parent.life) == egg.parent_life
    {
        entry = entry.with_player(parent);
    }
    entry
        .with_position(egg.position)
        .with_team(egg.team)
        .with_subject(egg.id.0)
}

/// A ritual's entry names the first of its players who still lives.
fn ritual_entry(world: &WorldState, kind: EntryKind, ritual: &Ritual) -> Entry {
    let mut entry = Entry::new(kind, world.now());
    if let Some(leader) = ritual.players.iter().find_map(|id| world.player(*id)) {
        entry = entry.with_player(leader);
    }
    entry
        .with_position(ritual.position)
        .with_subject(ritual.id.0)
}

impl Observer for Indexer {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        let tick = world.now().tick;
        if self.sampler.is_due(tick) {
            self.sample(world);
        }
        if let Message::TimeUnit { ticks_per_second } | Message::TimeUnitSet { ticks_per_second } =
            *message
        {
            self.note_time_unit(tick, ticks_per_second);
        }
    }

    #[inline(always)]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        let entry = |kind, player| Entry::new(kind, world.now()).with_player(player);
        match event {
            // Moves are too many to log. The board shows them as trails.
            Event::Moved { .. } => {}
            Event::Took { player, resource } => {
                self.log(entry(EntryKind::Took, player).with_resource(resource));
            }
            Event::Dropped { player, resource } => {
                self.log(entry(EntryKind::Dropped, player).with_resource(resource));
            }
            Event::Broadcast { player, .. } => self.log(entry(EntryKind::Broadcast, player)),
            _ => self.handle_other_event(world, event),
        }
    }
}
