//! The Bots tab: every bot's findings, or all about the selected bot and its transcript.

mod marks;
mod overview;
mod selected;
mod transcript_rows;

use analysis::{activity_name, bot_name, clock, short};
use protocol::printable;
use transcript::{Activity, BotFinding, BotId, TimeUse};
use words::tr;
use world::TeamId;

use super::links::player_cell;
use super::rows::TIME_WIDTH;
use super::{Caption, Cell, Icon, Listing, Row, Tone};
use crate::{Command, ShownGame};
pub(crate) use marks::draw_marks;
pub(super) use selected::add_to_inspector;
pub use transcript_rows::transcript;

// The widths in pixels of the right-hand cells.
const COUNT_WIDTH: f32 = 48.0;
const SHARE_WIDTH: f32 = 44.0;
const COLUMN_GAP: f32 = 12.0;

/// How much of a team's name is shown, as a bot spelt it.
const TEAM_CHARS: usize = 16;

/// Lists the upper part of the tab: the selected bot at the playhead, or else all the bots.
pub fn bots(game: &ShownGame) -> Listing<'_> {
    match game.selected_bot() {
        Some(bot) => selected::describe(game, bot).into(),
        None => overview::list(game),
    }
}

/// Gives the text that the transcript is being searched for.
pub fn transcript_search(game: &ShownGame) -> &str {
    game.bot.view.text()
}

/// Returns how many kinds of mistake the bots have made.
pub fn bots_badge(game: &ShownGame) -> Option<Caption> {
    let index = game.history().index();
    let mut codes = Vec::new();
    for finding in index.bots.iter().flat_map(|record| &record.findings) {
        if !codes.contains(&finding.code) {
            codes.push(finding.code);
        }
    }
    if codes.is_empty() {
        return None;
    }
    Some(Caption {
        text: codes.len().to_string(),
        tone: Tone::Warning,
    })
}

/// Returns a bot's player and team, or else its connection and the team that it named.
pub(super) fn bot_cell(game: &ShownGame, bot: BotId) -> Cell {
    let index = game.history().index();
    let Some(record) = index.bot(bot) else {
        return Cell::unknown();
    };
    if let Some(life) = record.life() {
        return player_cell(game, life);
    }
    let named = record.team.as_deref().unwrap_or_default();
    let words = format!(
        "{}  {}",
        bot_name(&index, bot),
        printable(named, TEAM_CHARS)
    );
    Cell::new(words).with(Icon::Team(game.look(team_of(game, bot))))
}

/// Returns the team that a bot named, if the game has it.
fn team_of(game: &ShownGame, bot: BotId) -> Option<TeamId> {
    let index = game.history().index();
    let record = index.bot(bot)?;
    let place = index.teams.iter().position(|name| record.has_named(name))?;
    Some(TeamId(place as u8))
}

/// Returns the command that shows a bot's transcript at a tick.
fn go_to_tick(bot: BotId, tick: f64) -> Command {
    Command::RevealBot {
        bot,
        tick: Some(tick),
    }
}

fn tick_cell(game: &ShownGame, tick: f64) -> Cell {
    let seconds = game.history().index().time_scale.seconds_at(tick);
    Cell::figure(clock(seconds), TIME_WIDTH).toned(Tone::Muted)
}

/// Makes the row of one finding, which leads to its first moment.
fn finding_row(game: &ShownGame, bot: BotId, finding: &BotFinding, first_cell: Cell) -> Row {
    let count = Cell::figure(format!("×{}", short(finding.count as f32)), COUNT_WIDTH);
    let when = tick_cell(game, finding.tick).toned(Tone::Link);
    Row::new([first_cell, when, count]).on_click(go_to_tick(bot, finding.tick))
}

/// Gives each activity's share of the time, two to a row.
fn time_rows(time_use: &TimeUse) -> Vec<Row> {
    let cells_of = |activity: Activity| {
        let percent = (time_use.share(activity) * 100.0).round();
        let tone = if percent == 0.0 {
            Tone::Muted
        } else {
            Tone::Normal
        };
        [
            Cell::new(activity_name(activity)).toned(tone),
            Cell::figure(tr!("bot-share", percent = percent), SHARE_WIDTH).toned(tone),
        ]
    };
    let mut rows = Vec::new();
    for pair in Activity::ALL.chunks(2) {
        let mut cells = Vec::from(cells_of(pair[0]));
        cells.push(Cell::default().wide(COLUMN_GAP));
        match pair.get(1) {
            Some(second) => cells.extend(cells_of(*second)),
            // Blank cells keep the last activity in its column.
            None => cells.extend([Cell::default(), Cell::figure("", SHARE_WIDTH)]),
        }
        rows.push(Row::new(cells));
    }
    rows
}

/// Says how long before the playhead a tick was.
fn age_of(game: &ShownGame, tick: f64) -> String {
    let now = game.history().index().within_game(game.playback.now().tick);
    tr!("bot-ticks-ago", ticks = (now - tick).max(0.0).round())
}
