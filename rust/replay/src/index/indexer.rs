//! Gathers a game's events without taking a lock, and adds them to the index in batches.

use protocol::{Level, Message, Quirks};
use world::{
    DeathCause, Egg, Event, Life, Moment, Observer, Outcome, Player, Ritual, RitualId, TeamId,
    WorldState,
};

use super::series::Sampler;
use super::{Entry, EntryKind, Index, LifeRecord, Marker, MarkerKind, RitualRecord};
use crate::Column;

#[derive(Debug)]
enum Note {
    Joined(LifeRecord),
    Identified(Life, Option<TeamId>, Option<Life>),
    Died(Life, Moment, DeathCause),
    Ritual(RitualRecord),
    Outcome(RitualId, Option<Moment>, Outcome),
    Marker(Marker),
    Tempo(f64, f64),
}

#[derive(Debug, Default)]
pub(crate) struct Indexer {
    /// Whether the latest line's time is worked out from the actions.
    pub estimated: bool,
    entries: Vec<Entry>,
    notes: Vec<Note>,
    sampler: Sampler,
    /// The highest level that each team has had.
    best_levels: Vec<Level>,
}

impl Indexer {
    /// The figures at this very moment, whether or not a sample is due.
    pub fn sample(&mut self, world: &WorldState) {
        self.sampler.sample(world);
    }

    pub fn publish(&mut self, index: &mut Index) {
        for note in self.notes.drain(..) {
            match note {
                Note::Joined(record) => index.lives.push(record),
                Note::Identified(life, team, parent) => {
                    let record = &mut index.lives[life.0 as usize];
                    (record.team, record.parent) = (team, parent);
                }
                Note::Died(life, at, cause) => {
                    index.lives[life.0 as usize].died = Some((at, cause));
                    index.markers.add(Marker {
                        at,
                        kind: MarkerKind::Death(life),
                    });
                }
                Note::Ritual(record) => index.rituals.push(record),
                Note::Outcome(ritual, ended, outcome) => index.set_outcome(ritual, ended, outcome),
                Note::Marker(marker) => index.markers.add(marker),
                Note::Tempo(tick, rate) => index.tempo.set(tick, rate),
            }
        }
        self.sampler.publish(&mut index.series);
        index.estimated = self.estimated;
    }

    pub fn publish_entries(&mut self, all: &Column<Entry>, rare: &Column<Entry>) {
        all.extend(&self.entries);
        self.entries.retain(|entry| entry.kind().is_rare());
        rare.extend(&self.entries);
        self.entries.clear();
    }

    /// Returns whether this is its team's first at this level.
    fn raise_best(&mut self, player: &Player) -> Option<(TeamId, Level)> {
        let (team, level) = player.team.zip(player.level)?;
        self.best_levels.resize(
            self.best_levels.len().max(usize::from(team.0) + 1),
            Level::FIRST,
        );
        let best = &mut self.best_levels[usize::from(team.0)];
        (level > *best).then(|| {
            *best = level;
            (team, level)
        })
    }

    /// Everything but takes, drops and broadcasts, kept out of their way.
    #[inline(never)]
    fn rare_event(&mut self, world: &WorldState, event: Event<'_>) {
        let now = world.now();
        let entry = |kind| Entry::new(kind, now);
        let of_egg = |kind, egg: &Egg| {
            let parent = egg
                .parent
                .and_then(|id| world.player(id))
                .filter(|it| Some(it.life) == egg.parent_life);
            parent
                .map_or(entry(kind), |parent| entry(kind).by(parent))
                .at(Some(egg.position))
                .of_team(egg.team)
                .about(egg.id.0)
        };
        let of_ritual = |kind, ritual: &Ritual| {
            let leader = ritual.players.iter().find_map(|id| world.player(*id));
            leader
                .map_or(entry(kind), |leader| entry(kind).by(leader))
                .at(Some(ritual.position))
                .about(ritual.id.0)
        };
        let entry = match event {
            Event::Joined(
                player @ &Player {
                    id, team, parent, ..
                },
            ) => {
                self.raise_best(player);
                self.notes.push(Note::Joined(LifeRecord {
                    id,
                    team,
                    parent,
                    joined: now,
                    died: None,
                }));
                entry(EntryKind::Joined).by(player)
            }
            Event::Announced(player) | Event::ParentKnown(player) => {
                return self
                    .notes
                    .push(Note::Identified(player.life, player.team, player.parent));
            }
            Event::Leveled { player, .. } => {
                if let Some((team, level)) = self.raise_best(player) {
                    self.notes.push(Note::Marker(Marker {
                        at: now,
                        kind: MarkerKind::FirstAtLevel(team, level, player.life),
                    }));
                    self.sample(world);
                }
                entry(EntryKind::Leveled).by(player)
            }
            Event::Died(player) => {
                self.notes.push(Note::Died(
                    player.life,
                    now,
                    DeathCause::of(world, player, self.estimated),
                ));
                entry(EntryKind::Died).by(player)
            }
            Event::RitualStarted(
                ritual @ &Ritual {
                    position,
                    level,
                    started,
                    ..
                },
            ) => {
                let players = ritual
                    .players
                    .iter()
                    .filter_map(|id| world.player(*id))
                    .map(|it| it.life)
                    .collect();
                self.notes.push(Note::Ritual(RitualRecord {
                    position,
                    level,
                    players,
                    started,
                    ended: None,
                }));
                of_ritual(EntryKind::RitualStarted, ritual)
            }
            Event::RitualEnded { ritual, outcome } => {
                self.notes
                    .push(Note::Outcome(ritual.id, Some(now), outcome));
                of_ritual(EntryKind::RitualEnded, ritual)
            }
            Event::RitualRevised { ritual, outcome } => {
                return self.notes.push(Note::Outcome(ritual, None, outcome));
            }
            Event::GameOver => {
                self.notes.extend(world.winner().map(|team| {
                    Note::Marker(Marker {
                        at: now,
                        kind: MarkerKind::End(team),
                    })
                }));
                entry(EntryKind::GameOver).of_team(world.winner())
            }
            Event::Ejected { pusher } => entry(EntryKind::Ejected).by(pusher),
            Event::Forked(player) => entry(EntryKind::Forked).by(player),
            Event::EggLaid(egg) => of_egg(EntryKind::EggLaid, egg),
            Event::EggHatched(egg) => of_egg(EntryKind::EggHatched, egg),
            Event::EggDied(egg) => of_egg(EntryKind::EggDied, egg),
            Event::ServerText(_) => entry(EntryKind::ServerText),
            Event::Moved { .. }
            | Event::Took { .. }
            | Event::Dropped { .. }
            | Event::Broadcast { .. } => {
                return;
            }
        };
        self.entries.push(entry);
    }
}

impl Observer for Indexer {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        if world.now().tick >= self.sampler.next_tick {
            self.sample(world);
        }
        if let Message::TimeUnit { ticks_per_second } | Message::TimeUnitSet { ticks_per_second } =
            *message
        {
            self.notes
                .push(Note::Tempo(world.now().tick, ticks_per_second.into()));
        }
    }

    #[inline]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        let entry = |kind| Entry::new(kind, world.now());
        match event {
            Event::Moved { .. } => {}
            Event::Took { player, resource } => self
                .entries
                .push(entry(EntryKind::Took).by(player).with(resource)),
            Event::Dropped { player, resource } => self
                .entries
                .push(entry(EntryKind::Dropped).by(player).with(resource)),
            Event::Broadcast { player, .. } => {
                self.entries.push(entry(EntryKind::Broadcast).by(player))
            }
            _ => self.rare_event(world, event),
        }
    }
}
