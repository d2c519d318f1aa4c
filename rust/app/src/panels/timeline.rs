//! The timeline's words and markers.

use std::cmp::{Reverse, min_by_key};

use insight::{cause_of_death, clock, team_name};
use replay::{Marker, MarkerKind, Way};
use scenery::TeamLook;

use crate::{Command, Game, Selection};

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
    /// Goes to its marker. From any of those that it stands for, goes to the next.
    pub fn command(&self, game: &Game) -> Command {
        let (index, (first, last), now) =
            (game.history().index(), self.lines, game.viewing.now().line);
        let after = |line| {
            index
                .markers
                .nearest(line, Way::Forward)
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

    pub fn name(&self, game: &Game) -> String {
        let index = game.history().index();
        let what = match self.marker.kind {
            MarkerKind::End(team) => format!("{} won", team_name(&index, Some(team))),
            MarkerKind::FirstAtLevel(team, level, _) => {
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
            clock(index.tempo.seconds_at(self.marker.at.tick))
        )
    }
}

/// Marks that lie at least one of `slots` stretches apart. The cost follows the slots, not the markers.
pub fn marks(game: &Game, slots: usize) -> Vec<Mark> {
    // Stretches change length only in steps, so marks do not flicker while a live game grows.
    let length = 1.25f64.powf(
        (game.viewing.length() / slots.max(1) as f64)
            .log(1.25)
            .ceil(),
    );
    let index = game.history().index();
    let (mut rest, mut marks) = (index.markers.by_kind(), Vec::<Mark>::new());
    while let Some(start) = rest
        .iter()
        .filter_map(|markers| markers.first())
        .map(|it| it.at.tick)
        .reduce(f64::min)
    {
        let here = rest.each_mut().map(|markers| {
            markers
                .split_off(..markers.partition_point(|it| it.at.tick <= start + length))
                .unwrap_or_default()
        });
        // Only first levels differ in weight, and a game has few of them.
        let [end, first_levels, failed_rituals, deaths] = here;
        let candidates = end
            .iter()
            .chain(first_levels)
            .chain(failed_rituals.first())
            .chain(deaths.first());
        let Some(&(mut marker)) = candidates.min_by_key(|marker| Reverse(marker.kind.weight()))
        else {
            break;
        };
        let (mut count, mut has_failure) = (
            here.iter().map(|markers| markers.len()).sum(),
            !failed_rituals.is_empty(),
        );
        let ends = here
            .iter()
            .flat_map(|markers| markers.first().into_iter().chain(markers.last()));
        let mut lines = ends.fold((u32::MAX, 0), |(first, last), it| {
            (it.at.line.min(first), it.at.line.max(last))
        });
        if let Some(touching) = marks.pop_if(|last| marker.at.tick - last.marker.at.tick < length) {
            (count, has_failure, lines.0) = (
                count + touching.count,
                has_failure || touching.has_failure,
                touching.lines.0,
            );
            marker = min_by_key(touching.marker, marker, |marker| {
                Reverse(marker.kind.weight())
            });
        }
        let team = match marker.kind {
            MarkerKind::End(team) | MarkerKind::FirstAtLevel(team, ..) => Some(team),
            MarkerKind::Death(life) => index.life(life).and_then(|record| record.team),
            MarkerKind::FailedRitual(_) => None,
        };
        marks.push(Mark {
            marker,
            look: game.look(team),
            count,
            has_failure,
            lines,
        });
    }
    marks
}

/// Where the playhead is: the time or the step, and the finer detail.
pub fn position(game: &Game) -> (String, String) {
    let (viewing, history) = (&game.viewing, game.history());
    if history.board.is_some() {
        return (
            format!("Step {} / {}", viewing.steps(), history.drawings.end().line),
            String::new(),
        );
    }
    let index = history.index();
    let ticks = [viewing.now().tick, viewing.span().end].map(|tick| index.within_game(tick));
    let [now, end] = ticks.map(|tick| clock(index.tempo.seconds_at(tick)));
    (
        format!("{now} / {end}"),
        format!(
            "{}tick {:.0}",
            if index.estimated { "about " } else { "" },
            ticks[0].floor()
        ),
    )
}
