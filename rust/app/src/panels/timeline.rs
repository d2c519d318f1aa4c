//! The timeline's words and markers.

use std::ops::Range;

use analysis::{cause_of_death, clock, team_name};
use geometry::TeamLook;
use history::{Direction, Index, Marker, MarkerKind, MarkerList};
use world::TeamId;

use crate::{Command, Selection, ShownGame};

/// Markers that share a stretch of the bar, shown as the most important of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub marker: Marker,
    pub look: TeamLook,
    pub count: usize,
    /// A failed ritual is among those that it stands for.
    pub has_failure: bool,
    /// The lines of the first and the last of them.
    lines: (u32, u32),
}

impl Mark {
    /// Starts a mark at a marker. It counts no marker until it takes some in.
    fn standing_for(marker: Marker) -> Self {
        Self {
            marker,
            look: TeamLook::of(&[], None),
            count: 0,
            has_failure: false,
            lines: (marker.at.line, marker.at.line),
        }
    }

    /// Makes the mark stand for the markers at some places of a list too.
    fn take_in(&mut self, list: &MarkerList, places: Range<usize>) {
        if places.is_empty() {
            return;
        }
        self.count += places.len();
        if let Some(last) = list.get(places.end - 1) {
            self.lines.1 = self.lines.1.max(last.at.line);
        }
        for marker in places.filter_map(|place| list.get(place)) {
            self.has_failure |= matches!(marker.kind, MarkerKind::FailedRitual(_));
            if marker.kind.importance() > self.marker.kind.importance() {
                self.marker = marker;
            }
            // Only first levels differ in importance, and a game has few. Of other kinds there may be thousands.
            if !matches!(marker.kind, MarkerKind::FirstAtLevel { .. }) {
                break;
            }
        }
    }

    fn merge_with_earlier(&mut self, earlier: Self) {
        self.count += earlier.count;
        self.has_failure |= earlier.has_failure;
        self.lines.0 = earlier.lines.0;
        if earlier.marker.kind.importance() >= self.marker.kind.importance() {
            self.marker = earlier.marker;
        }
    }

    /// Goes to its marker. From any of those that it stands for, goes to the next.
    pub fn command(&self, game: &ShownGame) -> Command {
        let (index, (first, last), now) =
            (game.history().index(), self.lines, game.playback.now().line);
        let after = |line| {
            index
                .markers
                .nearest(line, Direction::Forward)
                .filter(|marker| marker.at.line <= last)
        };
        let is_at_one = (first..=last).contains(&now)
            && after(now - 1).is_some_and(|marker| marker.at.line == now);
        let marker = is_at_one
            .then(|| after(now).or_else(|| after(first - 1)))
            .flatten()
            .unwrap_or(self.marker);
        let inspect = matches!(
            marker.kind,
            MarkerKind::FailedRitual(_) | MarkerKind::Death(_)
        );
        Command::Reveal {
            line: marker.at.line,
            selection: Selection::of(marker.kind),
            inspect,
        }
    }

    pub fn name(&self, game: &ShownGame) -> String {
        let index = game.history().index();
        let what = match self.marker.kind {
            MarkerKind::Win(team) => format!("{} won", team_name(&index, Some(team))),
            MarkerKind::FirstAtLevel { team, level, .. } => {
                format!("{} reached level {level}", team_name(&index, Some(team)))
            }
            MarkerKind::FailedRitual(id) => {
                format!(
                    "A ritual for level {} failed",
                    index.ritual(id).map_or(0, |it| it.level.get() + 1)
                )
            }
            MarkerKind::Death(life) => index.life(life).map_or_else(String::new, |it| {
                format!(
                    "{} of {} {}",
                    it.id,
                    team_name(&index, it.team),
                    cause_of_death(&index, Some(life))
                )
            }),
        };
        let more = if self.count > 1 {
            format!(", and {} more: click again for each", self.count - 1)
        } else {
            String::new()
        };
        format!(
            "{}  {what}{more}",
            clock(index.time_scale.seconds_at(self.marker.at.tick))
        )
    }
}

/// Marks that lie at least one of `slots` stretches apart. The cost follows the slots, not the markers.
pub fn marks(game: &ShownGame, slots: usize) -> Vec<Mark> {
    // Stretches change length only in steps, so marks do not flicker while a live game grows.
    let length = 1.25f64.powf(
        (game.playback.length() / slots.max(1) as f64)
            .log(1.25)
            .ceil(),
    );
    let index = game.history().index();
    let lists = index.markers.lists();
    // For each list, how many of its markers already belong to a mark.
    let mut used = [0; 4];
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
            let until = list.count_until_tick(first.at.tick + length);
            mark.take_in(list, *used..until);
            *used = until;
        }
        let is_touching = |last: &mut Mark| mark.marker.at.tick - last.marker.at.tick < length;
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
        MarkerKind::FailedRitual(_) => None,
    }
}

/// Where the playhead is: the time or the step, and the finer detail.
pub fn position(game: &ShownGame) -> (String, String) {
    let (playback, history) = (&game.playback, game.history());
    if history.board.is_some() {
        return (
            format!(
                "Step {} / {}",
                playback.steps(),
                history.drawings.end().line
            ),
            String::new(),
        );
    }
    let index = history.index();
    let ticks = [playback.now().tick, playback.span().end].map(|tick| index.within_game(tick));
    let [now, end] = ticks.map(|tick| clock(index.time_scale.seconds_at(tick)));
    (
        format!("{now} / {end}"),
        format!(
            "{}tick {:.0}",
            if index.estimated { "about " } else { "" },
            ticks[0].floor()
        ),
    )
}
