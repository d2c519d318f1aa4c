//! From a line to the handler of each message in it, and the handlers for the game as a whole.

use std::sync::Arc;

use protocol::{MapSize, Message, ParseError, Position, Request, Stock};

use super::WorldState;
use crate::{Code, Event, Gesture, Limit, Observer, Team, TeamId, Tiles, When};

impl WorldState {
    /// Applies one line from the server, given without its newline. Any bytes are accepted:
    /// what cannot be understood changes nothing and is reported to the observer.
    #[inline]
    pub fn apply(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        let mut parsed = protocol::parse(line);
        if self.pushers.is_waiting() {
            // This comes first, so that the eject keeps the moment of its own line.
            let next = parsed.as_ref().ok().map(|parsed| &parsed.message);
            self.follow_open_eject(next, observer);
        }
        self.now.line = self.now.line.saturating_add(1);
        if let Some(first_line) = self.possible_opening() {
            let message = parsed.as_ref().ok().map(|parsed| &parsed.message);
            self.follow_opening(first_line, message);
        }
        let tick = match (when, &parsed) {
            (When::Tick(tick), _) => tick,
            (When::Estimated, Ok(parsed)) => self.earliest_tick(&parsed.message),
            (When::Estimated, Err(_)) => 0.0,
        };
        if tick > self.now.tick {
            self.now.tick = tick;
            self.expire_rituals(observer);
        }
        loop {
            let understood = match &parsed {
                Ok(understood) => understood,
                Err(error) => return self.reject(line, *error, when, observer),
            };
            self.habits.has_spoken = true;
            if !understood.quirks.is_empty() {
                Code::for_quirks(understood.quirks, when).for_each(|code| observer.finding(code));
            }
            observer.message(self, &understood.message, understood.quirks);
            self.apply_message(&understood.message, observer);
            let Some(glued) = understood.glued else {
                return;
            };
            observer.finding(Code::MissingNewline);
            parsed = protocol::parse(glued);
        }
    }

    #[inline]
    fn apply_message(&mut self, message: &Message<'_>, observer: &mut impl Observer) {
        match *message {
            Message::PlayerPosition {
                id,
                position,
                facing,
            } => self.locate(id, position, facing, observer),
            Message::Tile { position, stock } => self.set_tile(position, stock, observer),
            Message::Inventory {
                id,
                position,
                stock,
            } => self.set_inventory(id, position, stock, observer),
            Message::Take { id, resource } => self.gesture(id, Gesture::Take(resource), observer),
            Message::Drop { id, resource } => self.gesture(id, Gesture::Drop(resource), observer),
            Message::Eject { id } => self.eject(id, observer),
            Message::Fork { id } => self.gesture(id, Gesture::Lay, observer),
            Message::Broadcast { id, text } => self.broadcast(id, text, observer),
            Message::PlayerLevel { id, level } => self.set_level(id, level, observer),
            Message::PlayerJoined {
                id,
                position,
                facing,
                level,
                team,
            } => {
                self.join(id, position, facing, level, team, observer);
            }
            Message::Death { id } => self.die(id, observer),
            Message::RitualStarted {
                position,
                level,
                ids,
            } => self.start_ritual(position, level, ids, observer),
            Message::RitualEnded { position, report } => {
                self.report_ritual(position, report, observer)
            }
            Message::EggLaid {
                egg,
                parent,
                position,
            } => self.lay_egg(egg, parent, position, observer),
            Message::EggUsed { egg } => self.hatch_egg(Some(egg), observer),
            Message::EggDied { egg } => self.kill_egg(egg, observer),
            Message::MapSize { width, height } => self.set_size(width, height, observer),
            Message::Team { name } => self.list_team(name, observer),
            Message::TimeUnit { ticks_per_second } | Message::TimeUnitSet { ticks_per_second } => {
                self.time_unit = Some(ticks_per_second);
            }
            Message::GameOver { winner } => self.end_game(winner, observer),
            Message::ServerText { text } => observer.event(self, Event::ServerText(text)),
            Message::Greeting
            | Message::EggRipe { .. }
            | Message::UnknownCommand
            | Message::BadParameter => {}
        }
    }

    /// A saved terminal holds a prompt, typed requests and blank lines, which are not the server's.
    #[cold]
    fn reject(&mut self, line: &[u8], error: ParseError, when: When, observer: &mut impl Observer) {
        self.note_foreign_line(line);
        if error == ParseError::BadNumber && line.starts_with(b"ebo ") {
            // An id such as `#-1` names no egg, but one has hatched all the same.
            self.hatch_egg(None, observer);
        }
        if when == When::Estimated && error != ParseError::TooLong {
            let request = Request::parse(line);
            self.habits.transcript |= request == Some(Request::Graphic);
            let typed = self.habits.transcript && (request.is_some() || line.starts_with(b"^C"));
            let prompt = !self.habits.has_spoken && error == ParseError::UnknownMessage;
            if typed || prompt || error == ParseError::Blank {
                return;
            }
        }
        observer.finding(Code::for_error(error));
    }

    fn set_size(&mut self, width: u32, height: u32, observer: &mut impl Observer) {
        let size = match MapSize::new(width, height) {
            Some(size) if self.tiles.is_none() => size,
            Some(_) => return self.note_repeated_size(),
            None if width == 0 || height == 0 => return observer.finding(Code::EmptyMap),
            None => return self.exceed(Limit::MapSide { width, height }, observer),
        };
        self.tiles = Some(Tiles::new(size));
        for (&position, &stock) in std::mem::take(&mut self.early_tiles).iter() {
            self.set_tile(position, stock, observer);
        }
        let eggs = self.eggs.len();
        Arc::make_mut(&mut self.eggs).retain(|_, egg| size.contains(egg.position));
        let mut all_on_map = eggs == self.eggs.len();
        for player in self.players.values_mut() {
            all_on_map &= player
                .position
                .take_if(|position| !size.contains(*position))
                .is_none();
            player.motion = Default::default();
        }
        self.rituals.retain_on(size, &mut self.players);
        if !all_on_map {
            observer.finding(Code::OffTheMap);
        }
        (self.revisions.tiles, self.revisions.eggs) = (self.now.line, self.now.line);
    }

    #[inline]
    fn set_tile(&mut self, position: Position, stock: Stock, observer: &mut impl Observer) {
        if !self.on_map(position, observer) {
            return;
        }
        let Some(tiles) = &mut self.tiles else {
            Arc::make_mut(&mut self.early_tiles).insert(position, stock);
            return;
        };
        if let Some(before) = tiles.set(position, stock, self.now.line) {
            self.revisions.tiles = self.now.line;
            self.sibur.tile_changed(position, &before, &stock);
        }
    }

    /// Before the size is known, any position on the largest map passes.
    #[inline]
    pub(super) fn on_map(&self, position: Position, observer: &mut impl Observer) -> bool {
        let on_map = match self.size() {
            Some(size) => size.contains(position),
            None => {
                observer.finding(Code::BeforeMapSize);
                position.x.max(position.y) < MapSize::MAX_SIDE
            }
        };
        if !on_map {
            observer.finding(Code::OffTheMap);
        }
        on_map
    }

    fn list_team(&mut self, name: &[u8], observer: &mut impl Observer) {
        if name == b"GRAPHIC" {
            self.habits.lists_internal_teams = true;
            self.revisions.roster = self.now.line;
            return observer.finding(Code::InternalTeam);
        }
        if let Some(team) = self.team_named(name, observer) {
            self.teams[usize::from(team.0)].listed = true;
        }
    }

    /// Returns whether a name is no team's, but the start of one. A server that dies in the middle
    /// of a line leaves such a name.
    pub(super) fn is_cut_short(&self, name: &[u8]) -> bool {
        let mut starts_a_name = false;
        for team in &self.teams {
            let whole = team.name.as_bytes();
            if whole == name {
                return false;
            }
            starts_a_name |= team.listed && whole.starts_with(name);
        }
        starts_a_name
    }

    /// The team of a player or a winner, which should be one that `tna` listed.
    pub(super) fn playing_team(
        &mut self,
        name: &[u8],
        observer: &mut impl Observer,
    ) -> Option<TeamId> {
        let team = self.team_named(name, observer)?;
        if !self.team(team).listed && self.teams.iter().any(|team| team.listed) {
            observer.finding(Code::UnlistedTeam);
        }
        Some(team)
    }

    fn team_named(&mut self, name: &[u8], observer: &mut impl Observer) -> Option<TeamId> {
        let name = String::from_utf8_lossy(name);
        let index = self
            .teams
            .iter()
            .position(|team| *team.name == name)
            .unwrap_or(self.teams.len());
        if index == Limit::TEAMS {
            self.exceed(Limit::Teams, observer);
            return None;
        }
        if index == self.teams.len() {
            self.teams.push(Team {
                name: name.into(),
                listed: false,
                has_played: false,
            });
            self.revisions.roster = self.now.line;
        }
        Some(TeamId(index as u8))
    }

    fn end_game(&mut self, winner: &[u8], observer: &mut impl Observer) {
        if self.winner.is_some() {
            return observer.finding(Code::RepeatedEnd);
        }
        if self.is_cut_short(winner) {
            return observer.finding(Code::NameCutShort);
        }
        self.note_change();
        self.infer_all_levels(observer);
        self.winner = self.playing_team(winner, observer);
        self.revisions.roster = self.now.line;
        if self.winner.is_some() {
            observer.event(self, Event::GameOver);
        }
    }

    #[cold]
    pub(super) fn exceed(&mut self, limit: Limit, observer: &mut impl Observer) {
        self.exceeded.get_or_insert(limit);
        observer.finding(Code::PastLimit);
    }
}
