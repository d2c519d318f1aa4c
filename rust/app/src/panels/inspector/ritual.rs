//! The selected ritual: what it needed, what it had, and what broke it.

use analysis::{Cause, Presence, RitualStory, sibur_note};
use history::RitualRecord;
use words::tr;
use world::rules::{Needs, RITUAL_TICKS};
use world::{Outcome, Resource};

use crate::ShownGame;
use crate::panels::links::{go_to, moment_fact, player_link, tile_fact, time_of};
use crate::panels::log::time_cell;
use crate::panels::{Cell, Icon, Row, RowStyle, Tone};

/// The width in pixels of each column of figures.
const COLUMN_WIDTH: f32 = 58.0;

/// The story is told whole wherever the playhead is. A cause lies before the ritual's end, and
/// someone who has gone to look at it needs the way back.
pub(super) fn describe(game: &ShownGame, rows: &mut Vec<Row>) {
    let Some(story) = &game.story else {
        return;
    };
    let record = &story.record;
    rows.push(Row::title(tr!(
        "ritual-title",
        level = record.level.get() + 1
    )));
    rows.push(result_row(game, record));
    if let Some(Outcome::Failed | Outcome::TimedOut) = record.outcome() {
        add_causes(game, &story.causes, rows);
    }
    add_needs_table(story, rows);
    if let Some(note) = sibur_note(record.level, story.sibur_rule) {
        rows.extend(Row::paragraph(&note, Tone::Muted));
    }

    rows.push(Row::heading(&tr!("ritual-where")));
    rows.push(tile_fact(&tr!("ritual-tile"), record.position));
    rows.push(moment_fact(game, &tr!("ritual-began-at"), record.started));
    for life in &record.players {
        rows.push(player_link(game, *life));
    }
}

fn result_row(game: &ShownGame, record: &RitualRecord) -> Row {
    let now = game.playback.now();
    let Some(end) = record.ended else {
        let share_done = (now.tick - record.started.tick) / f64::from(RITUAL_TICKS);
        let percent = share_done.clamp(0.0, 1.0) * 100.0;
        return Row::text_in(
            tr!("ritual-under-way", percent = percent.round()),
            Tone::Normal,
        );
    };

    let time = time_of(game.history(), end.at);
    let is_past = end.at.line <= now.line;
    let verdict = match end.outcome {
        Outcome::Succeeded if is_past => tr!("ritual-has-succeeded", time = time),
        Outcome::Succeeded => tr!("ritual-will-succeed", time = time),
        Outcome::Failed if is_past => tr!("ritual-has-failed", time = time),
        Outcome::Failed => tr!("ritual-will-fail", time = time),
        Outcome::TimedOut => tr!("ritual-given-up", time = time),
    };
    let tone = match end.outcome {
        Outcome::Succeeded => Tone::Good,
        Outcome::Failed => Tone::Bad,
        Outcome::TimedOut => Tone::Warning,
    };
    Row::text_in(verdict, tone).on_click(go_to(game, end.at))
}

/// Adds the reasons for a failure or a refusal, each of which leads to its moment.
pub(super) fn add_causes(game: &ShownGame, causes: &[Cause], rows: &mut Vec<Row>) {
    rows.push(Row::heading(&tr!("ritual-why")));
    for cause in causes {
        let time = time_cell(game.history(), cause.at);
        let what = Cell::new(&cause.kind).toned(Tone::Link);
        rows.push(Row::new([time, what]).on_click(go_to(game, cause.at)));
    }
    if causes.is_empty() {
        rows.extend(Row::paragraph(&tr!("ritual-cause-unknown"), Tone::Muted));
    }
}

fn add_needs_table(story: &RitualStory, rows: &mut Vec<Row>) {
    let Some(needs) = story.needs else {
        return;
    };
    let table = NeedsTable {
        needs,
        columns: vec![
            (tr!("ritual-at-start"), Some(story.at_start)),
            (tr!("ritual-at-end"), story.at_end),
        ],
        // If it succeeded all the same, what seemed to lack was only not told.
        tone_of_lack: match story.record.outcome() {
            Some(Outcome::Succeeded) => Tone::Muted,
            _ => Tone::Bad,
        },
    };
    table.add_to(rows);
}

/// How many players and stones a ritual needed, and how many were there.
pub(super) struct NeedsTable {
    pub needs: Needs,
    /// Each moment's heading, and what was there then. One that is still to come stays blank.
    pub columns: Vec<(String, Option<Presence>)>,
    pub tone_of_lack: Tone,
}

impl NeedsTable {
    /// Adds the header, a row for the players, and one for each stone.
    pub fn add_to(&self, rows: &mut Vec<Row>) {
        let mut header = vec![Cell::new(tr!("ritual-needs")), figure(tr!("ritual-needed"))];
        header.extend(self.columns.iter().map(|(heading, _)| figure(heading)));
        rows.push(Row::new(header).styled(RowStyle::Heading));

        let name = Cell::new(tr!("ritual-players"));
        rows.push(self.row(name, self.needs.players, |presence| Some(presence.players)));
        for stone in Resource::stones() {
            if self.needs.stones[stone] > 0 {
                let name = Cell::new(stone).with(Icon::Resource(stone));
                let count_stone = |presence: Presence| Some(presence.stones?[stone]);
                rows.push(self.row(name, self.needs.stones[stone], count_stone));
            }
        }
    }

    /// `count` gives how many there were at a moment, if the server had told.
    fn row(&self, name: Cell, needed: u32, count: impl Fn(Presence) -> Option<u32>) -> Row {
        let present_cell = |presence: Presence| match count(presence) {
            Some(present) if present >= needed => figure(present).toned(Tone::Good),
            Some(present) => figure(present).toned(self.tone_of_lack),
            None => figure(tr!("ritual-count-unknown")).toned(Tone::Muted),
        };
        let mut cells = vec![name, figure(needed)];
        for (_, presence) in &self.columns {
            cells.push(presence.map_or_else(|| figure(""), present_cell));
        }
        Row::new(cells)
    }
}

fn figure(text: impl ToString) -> Cell {
    Cell::figure(text, COLUMN_WIDTH)
}
