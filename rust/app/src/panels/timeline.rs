//! The timeline's words and markers.
//!
//! A *marker* is one notable moment of the game. A *mark* is one symbol on the timeline's bar, and
//! stands for all the markers that are too close together to be drawn apart.

use std::ops::Range;

use analysis::{bot_name, cause_of_death, clock, death_sentence, team_name};
use geometry::TeamLook;
use history::{Direction, Index, Marker, MarkerKind, MarkerList};
use words::tr;
use world::TeamId;

use crate::{Command, Selection, ShownGame};

/// The number of ticks that a mark covers is always a power of this.
const LENGTH_STEP: f64 = 1.25;

/// Markers that share a stretch of the bar, shown as the most important of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The most important of them.
    pub marker: Marker,
    /// The colour and shape of that marker's team.
    pub look: TeamLook,
    /// How many markers the mark stands for.
    pub count: usize,
    /// Whether a failed or refused ritual is among them.
    pub has_failure: bool,
    /// The line of the first of them.
    first_line: u32,
    /// The line of the last of them.
    last_line: u32,
}

impl Mark {
    /// Starts a mark at a marker. It counts no marker until it takes some in.
    fn standing_for(marker: Marker) -> Self {
        Self {
            marker,
            look: TeamLook::of(&[], None),
            count: 0,
            has_failure: false,
            first_line: marker.at.line,
            last_line: marker.at.line,
        }
    }

    /// Makes the mark stand for the markers at some places of a list too.
    fn take_in(&mut self, list: &MarkerList, places: Range<usize>) {
        if places.is_empty() {
            return;
        }
        self.count += places.len();
        if let Some(last) = list.get(places.end - 1) {
            self.last_line = self.last_line.max(last.at.line);
        }
        for marker in places.filter_map(|place| list.get(place)) {
            self.has_failure |= matches!(
                marker.kind,
                MarkerKind::FailedRitual(_) | MarkerKind::RefusedRitual(_)
            );
            if marker.kind.importance() > self.marker.kind.importance() {
                self.marker = marker;
            }
            // A list holds one kind of marker. Only those of `FirstAtLevel` differ in importance,
            // so in any other list the first speaks for the rest, which may be thousands.
            if !matches!(marker.kind, MarkerKind::FirstAtLevel { .. }) {
                break;
            }
        }
    }

    fn merge_with_earlier(&mut self, earlier: Self) {
        self.count += earlier.count;
        self.has_failure |= earlier.has_failure;
        self.first_line = earlier.first_line;
        if earlier.marker.kind.importance() >= self.marker.kind.importance() {
            self.marker = earlier.marker;
        }
    }

    /// Gives the command that a click sends. It goes to the marker, or on to the next of those that the mark stands for.
    pub fn command(&self, game: &ShownGame) -> Command {
        let index = game.history().index();
        let now = game.playback.now().line;
        let marker = self.marker_after(now, &index).unwrap_or(self.marker);
        Command::Reveal {
            line: marker.at.line,
            selection: Selection::of(marker.kind),
            inspect: matches!(
                marker.kind,
                MarkerKind::FailedRitual(_) | MarkerKind::RefusedRitual(_) | MarkerKind::Death(_)
            ),
        }
    }

    /// Returns the marker that follows the one at `line`. The mark's first follows its last.
    ///
    /// Returns `None` if none of the mark's markers is at `line`.
    fn marker_after(&self, line: u32, index: &Index) -> Option<Marker> {
        if !(self.first_line..=self.last_line).contains(&line) {
            return None;
        }
        let after = |line| {
            let next = index.markers.nearest(line, Direction::Forward);
            next.filter(|marker| marker.at.line <= self.last_line)
        };
        let is_on_marker = after(line - 1)?.at.line == line;
        if !is_on_marker {
            return None;
        }
        after(line).or_else(|| after(self.first_line - 1))
    }

    /// Says when and what happened, for the label that shows under the pointer.
    pub fn name(&self, game: &ShownGame) -> String {
        let index = game.history().index();
        let time = clock(index.time_scale.seconds_at(self.marker.at.tick));
        let what = describe_marker(self.marker.kind, &index);
        if self.count <= 1 {
            return format!("{time}  {what}");
        }
        let others = self.count - 1;
        tr!("marker-and-more", time = time, what = what, others = others)
    }
}

fn describe_marker(kind: MarkerKind, index: &Index) -> String {
    match kind {
        MarkerKind::Win(team) => tr!("marker-win", team = team_name(index, Some(team))),
        MarkerKind::FirstAtLevel { team, level, .. } => {
            tr!(
                "marker-level",
                team = team_name(index, Some(team)),
                level = level.get()
            )
        }
        MarkerKind::FailedRitual(id) => {
            // A ritual holds the level that its players start from.
            let level = index.ritual(id).map_or(0, |ritual| ritual.level.get() + 1);
            tr!("marker-failed-ritual", level = level)
        }
        MarkerKind::RefusedRitual(id) => {
            let who = index
                .refusal(id)
                .map(|refusal| bot_name(index, refusal.bot));
            tr!("marker-refused-ritual", who = who.unwrap_or_default())
        }
        MarkerKind::Death(life) => {
            let Some(player) = index.life(life) else {
                return String::new();
            };
            let team = team_name(index, player.team);
            let cause = cause_of_death(index, Some(life));
            let who = tr!("marker-player", id = player.id.to_string(), team = team);
            death_sentence(&who, cause)
        }
    }
}

/// Groups a game's markers into at most `slots` marks that do not touch.
///
/// The cost follows the slots, not the markers.
pub fn marks(game: &ShownGame, slots: usize) -> Vec<Mark> {
    // The ticks that a mark covers grow only in steps, so marks do not flicker while a live game grows.
    let ticks_per_slot = game.playback.length() / slots.max(1) as f64;
    let exponent = ticks_per_slot.log(LENGTH_STEP).ceil();
    let ticks_per_mark = LENGTH_STEP.powf(exponent);
    let index = game.history().index();
    let lists = index.markers.lists();
    // For each list, how many of its markers already belong to a mark.
    let mut used = lists.map(|_| 0);
    let mut marks = Vec::<Mark>::new();
    loop {
        let next_markers = lists
            .iter()
            .zip(used)
            .filter_map(|(list, used)| list.get(used));
        let Some(first) = next_markers.min_by_key(|marker| marker.at.line) else {
            return marks;
        };
        let mut mark = Mark::standing_for(first);
        for (list, used) in lists.iter().zip(&mut used) {
            let until = list.count_until_tick(first.at.tick + ticks_per_mark);
            mark.take_in(list, *used..until);
            *used = until;
        }
        // A mark is drawn at its most important marker, which may be too near the mark before.
        let is_touching =
            |last: &mut Mark| mark.marker.at.tick - last.marker.at.tick < ticks_per_mark;
        if let Some(earlier) = marks.pop_if(is_touching) {
            mark.merge_with_earlier(earlier);
        }
        mark.look = game.look(team_of(mark.marker, &index));
        marks.push(mark);
    }
}

fn team_of(marker: Marker, index: &Index) -> Option<TeamId> {
    match marker.kind {
        MarkerKind::Win(team) | MarkerKind::FirstAtLevel { team, .. } => Some(team),
        MarkerKind::Death(life) => index.life(life)?.team,
        MarkerKind::FailedRitual(_) | MarkerKind::RefusedRitual(_) => None,
    }
}

/// Where the playhead is, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayheadText {
    /// The time or the step, and the game's length.
    pub time: String,
    /// The tick. A grid game has none.
    pub detail: String,
    /// How fast it plays, such as `2×`.
    pub speed: String,
}

/// Says where the playhead is.
pub fn position(game: &ShownGame) -> PlayheadText {
    let playback = &game.playback;
    let history = game.history();
    let speed = format!("{}×", playback.playhead().speed);
    if history.board.is_some() {
        let steps = history.drawings.end().line;
        return PlayheadText {
            time: tr!("position-step", step = playback.steps(), steps = steps),
            detail: String::new(),
            speed,
        };
    }
    let index = history.index();
    let tick = index.within_game(playback.now().tick);
    let last_tick = index.within_game(playback.span().end);
    let now = clock(index.time_scale.seconds_at(tick));
    let end = clock(index.time_scale.seconds_at(last_tick));
    let detail = if index.estimated {
        tr!("position-estimated-tick", tick = tick.floor())
    } else {
        tr!("position-tick", tick = tick.floor())
    };
    PlayheadText {
        time: format!("{now} / {end}"),
        detail,
        speed,
    }
}
