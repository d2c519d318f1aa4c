//! The way from a line to the handler of each message in it.

use protocol::{Message, ParseError, Parsed, Request};

use super::WorldState;
use super::joins::JoinMessage;
use crate::{Code, Event, Gesture, Limit, Observer, When};

impl WorldState {
    /// Applies one line from the server, given without its newline.
    ///
    /// Any bytes are accepted. What cannot be understood changes nothing, and is reported to the
    /// observer.
    #[inline]
    pub fn apply(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        let mut parsed = protocol::parse(line);
        let first_message = parsed.as_ref().ok().map(|parsed| &parsed.message);
        self.begin_line(first_message, when, observer);

        // A server that forgets a newline glues several messages into one line.
        loop {
            let understood = match &parsed {
                Ok(understood) => understood,
                Err(error) => {
                    self.reject(line, *error, when, observer);
                    return;
                }
            };
            self.apply_parsed(understood, when, observer);
            let Some(rest) = understood.glued else {
                return;
            };
            observer.finding(Code::MissingNewline);
            parsed = protocol::parse(rest);
        }
    }

    /// Moves on to the moment of a new line. `message` is `None` if the line is not understood.
    #[inline]
    fn begin_line(
        &mut self,
        message: Option<&Message<'_>>,
        when: When,
        observer: &mut impl Observer,
    ) {
        // This comes first, so that the eject keeps the moment of its own line.
        if self.pushers.is_waiting() {
            self.follow_open_eject(message, observer);
        }
        self.now.line = self.now.line.saturating_add(1);
        if let Some(first_line) = self.possible_opening() {
            self.follow_opening(first_line, message);
        }
        let tick = match when {
            When::Tick(tick) => Some(tick),
            When::Estimated => message.and_then(|message| self.earliest_tick(message)),
        };
        if let Some(tick) = tick
            && tick > self.now.tick
        {
            self.now.tick = tick;
            self.give_up_overdue_rituals(observer);
        }
    }

    #[inline(always)]
    fn apply_parsed(&mut self, parsed: &Parsed<'_>, when: When, observer: &mut impl Observer) {
        self.boundaries.has_server_spoken = true;
        if !parsed.quirks.is_empty() {
            for code in Code::for_quirks(parsed.quirks, when) {
                observer.finding(code);
            }
        }
        observer.message(self, &parsed.message, parsed.quirks);
        self.apply_message(&parsed.message, observer);
    }

    #[inline]
    fn apply_message(&mut self, message: &Message<'_>, observer: &mut impl Observer) {
        match *message {
            Message::MapSize { width, height } => self.set_size(width, height, observer),
            Message::Tile { position, stock } => self.set_tile(position, stock, observer),
            Message::Team { name } => self.list_team(name, observer),
            Message::GameOver { winner } => self.end_game(winner, observer),
            Message::TimeUnit { ticks_per_second } | Message::TimeUnitSet { ticks_per_second } => {
                self.time_unit = Some(ticks_per_second);
            }
            Message::ServerText { text } => observer.event(self, Event::ServerText(text)),

            Message::PlayerJoined {
                id,
                position,
                facing,
                level,
                team,
            } => {
                let announcement = JoinMessage {
                    id,
                    position,
                    facing,
                    level,
                    team_name: team,
                };
                self.join(announcement, observer);
            }
            Message::Death { id } => self.die(id, observer),
            Message::PlayerPosition {
                id,
                position,
                facing,
            } => self.set_position(id, position, facing, observer),
            Message::Inventory {
                id,
                position,
                stock,
            } => self.set_inventory(id, position, stock, observer),
            Message::PlayerLevel { id, level } => self.set_level(id, level, observer),

            Message::Take { id, resource } => self.gesture(id, Gesture::Take(resource), observer),
            Message::Drop { id, resource } => self.gesture(id, Gesture::Drop(resource), observer),
            Message::Fork { id } => self.gesture(id, Gesture::Lay, observer),
            Message::Eject { id } => self.eject(id, observer),
            Message::Broadcast { id, text } => self.broadcast(id, text, observer),

            Message::RitualStarted {
                position,
                level,
                ids,
            } => self.start_ritual(position, level, ids, observer),
            Message::RitualEnded { position, report } => {
                self.apply_result(position, report, observer);
            }

            Message::EggLaid {
                egg,
                parent,
                position,
            } => self.lay_egg(egg, parent, position, observer),
            Message::EggUsed { egg } => self.hatch_egg(Some(egg), observer),
            Message::EggDied { egg } => self.kill_egg(egg, observer),

            Message::Greeting
            | Message::EggRipe { .. }
            | Message::UnknownCommand
            | Message::BadParameter => {}
        }
    }

    /// Handles a line that is no message.
    #[cold]
    fn reject(&mut self, line: &[u8], error: ParseError, when: When, observer: &mut impl Observer) {
        self.note_foreign_line(line);
        if error == ParseError::BadNumber && line.starts_with(b"ebo ") {
            // An id such as `#-1` names no egg, but one has hatched all the same.
            self.hatch_egg(None, observer);
        }
        // A plain log may be a saved terminal, and then the server is not to blame for every line.
        let may_be_saved_terminal = when == When::Estimated && error != ParseError::TooLong;
        if may_be_saved_terminal {
            if Request::parse(line) == Some(Request::Graphic) {
                self.boundaries.has_typed_lines = true;
            }
            if self.is_from_terminal(line, error) {
                return;
            }
        }
        observer.finding(Code::for_error(error));
    }

    /// Returns whether a line is blank, is a shell's prompt, or was typed by a terminal's user.
    fn is_from_terminal(&self, line: &[u8], error: ParseError) -> bool {
        let is_prompt = !self.boundaries.has_server_spoken && error == ParseError::UnknownMessage;
        let looks_typed = Request::parse(line).is_some() || line.starts_with(b"^C");
        let is_typed = self.boundaries.has_typed_lines && looks_typed;
        error == ParseError::Blank || is_prompt || is_typed
    }

    /// Notes that something is left out of the state because of a limit.
    #[cold]
    pub(super) fn exceed(&mut self, limit: Limit, observer: &mut impl Observer) {
        if self.exceeded.is_none() {
            self.exceeded = Some(limit);
        }
        observer.finding(Code::PastLimit);
    }
}
