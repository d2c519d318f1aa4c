//! Remembers what scripts have been told, and works out what to tell them next.

use std::sync::{Arc, Weak};

use history::{EntryKind, History, Playback};
use world::{TeamId, Tiles, WorldState};

use super::entities::add_entity_signals;
use super::{Signal, counts};

/// After a jump forwards, only this many of the latest events are searched for texts.
const MOST_EVENTS_FOR_TEXTS: usize = 4096;

/// Which of the costly groups of signals anyone listens to. The others are not worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listeners {
    /// Whether anyone listens to tiles.
    pub tiles: bool,
    /// Whether anyone listens to players, eggs or rituals.
    pub entities: bool,
    /// Whether anyone listens to broadcasts or the server's messages.
    pub texts: bool,
}

/// Turns the moves of a playhead into [`Signal`]s. Each field is what was last told.
#[derive(Debug, Default)]
pub struct SignalTracker {
    /// It is weak, so that it does not keep a game in memory that the app has let go.
    game: Option<Weak<History>>,
    line: u32,
    has_map: bool,
    time_unit: Option<u32>,
    teams: Vec<TeamId>,
    has_winner: bool,
    tiles: Option<Tiles>,
    /// The state whose players, eggs and rituals were told.
    entities: Option<WorldState>,
}

impl SignalTracker {
    /// Returns the signals that bring a listener from the last call's state to this one.
    ///
    /// `listeners` is called only when there is something to tell.
    pub fn signals_for(
        &mut self,
        playback: Option<&Playback>,
        listeners: impl FnOnce() -> Listeners,
    ) -> Vec<Signal> {
        let mut signals = Vec::new();
        let Some(playback) = playback else {
            if self.game.is_some() {
                *self = Self::default();
                signals.push(Signal::WorldReset);
            }
            return signals;
        };

        let game = Arc::downgrade(playback.history());
        let line = playback.now().line;
        let is_same_game = self.game.as_ref().is_some_and(|told| told.ptr_eq(&game));
        if is_same_game && line == self.line {
            return signals;
        }
        if !is_same_game || line < self.line {
            // A rewind tells the whole state again, but not the texts that led up to it.
            let texts_told_until = if is_same_game { line } else { 0 };
            *self = Self {
                game: Some(game),
                line: texts_told_until,
                ..Self::default()
            };
            signals.push(Signal::WorldReset);
        }
        self.add_differences(playback, listeners(), &mut signals);
        signals
    }

    fn add_differences(
        &mut self,
        playback: &Playback,
        listeners: Listeners,
        signals: &mut Vec<Signal>,
    ) {
        let world = playback.world();
        self.add_map_signals(world, signals);

        // With nobody listening nothing is kept, so a later listener is told everything.
        let told_tiles = self.tiles.take();
        if listeners.tiles
            && let Some(tiles) = world.tiles()
        {
            add_tile_signals(told_tiles.as_ref(), tiles, signals);
            self.tiles = Some(tiles.clone());
        }
        let told_entities = self.entities.take();
        if listeners.entities {
            add_entity_signals(&told_entities.unwrap_or_default(), playback, signals);
            self.entities = Some(world.clone());
        }

        let line = playback.now().line;
        if listeners.texts {
            add_text_signals(playback.history(), self.line, line, signals);
        }
        self.line = line;

        if let Some(winner) = world.winner()
            && !self.has_winner
        {
            self.has_winner = true;
            signals.push(Signal::GameOver(world.team(winner).name.to_string()));
        }
    }

    fn add_map_signals(&mut self, world: &WorldState, signals: &mut Vec<Signal>) {
        if let Some(size) = world.size()
            && !self.has_map
        {
            self.has_map = true;
            signals.push(Signal::MapInitialized {
                width: size.width().into(),
                height: size.height().into(),
            });
        }
        if let Some(time_unit) = world.time_unit()
            && self.time_unit != Some(time_unit)
        {
            self.time_unit = Some(time_unit);
            signals.push(Signal::TimeUpdated(time_unit.into()));
        }
        for (id, team) in world.contenders() {
            if !self.teams.contains(&id) {
                self.teams.push(id);
                signals.push(Signal::TeamRegistered(team.name.to_string()));
            }
        }
    }
}

fn add_tile_signals(told: Option<&Tiles>, tiles: &Tiles, signals: &mut Vec<Signal>) {
    for (chunk, revision) in tiles.revisions().iter().enumerate() {
        // A chunk that has not been written to since need not be looked into.
        if told.is_some_and(|told| told.revisions()[chunk] == *revision) {
            continue;
        }
        for position in tiles.chunk_positions(chunk) {
            let told_stock = told.and_then(|told| told.get(position));
            if let Some(stock) = tiles.get(position)
                && told_stock != Some(stock)
            {
                signals.push(Signal::TileUpdated {
                    at: position.into(),
                    stock: counts(stock),
                });
            }
        }
    }
}

/// Adds every server message between two lines, and each player's latest broadcast.
fn add_text_signals(
    history: &History,
    after_line: u32,
    until_line: u32,
    signals: &mut Vec<Signal>,
) {
    let entries = history
        .entries
        .between(after_line, until_line, MOST_EVENTS_FOR_TEXTS);
    let mut speakers = foldhash::HashSet::default();
    let mut latest_first = Vec::new();
    for entry in entries.rev() {
        let is_told = match entry.kind() {
            EntryKind::Broadcast => speakers.insert(entry.life()),
            EntryKind::ServerText => true,
            _ => false,
        };
        if is_told {
            latest_first.push(entry);
        }
    }

    let mut texts = history.texts();
    for entry in latest_first.iter().rev() {
        let message = String::from_utf8_lossy(texts.of(entry)).into_owned();
        signals.push(match entry.player() {
            Some(speaker) => Signal::Broadcast {
                id: speaker.id.0.into(),
                message,
            },
            None => Signal::ServerMessage(message),
        });
    }
}
