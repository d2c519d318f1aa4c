//! The selected refused ritual: what it needed, and what was there.

use analysis::sibur_note;
use words::tr;

use super::ritual::{NeedsTable, add_causes};
use crate::panels::bots::bot_cell;
use crate::panels::links::{go_to, select, tile_fact, time_of};
use crate::panels::{Row, Tone};
use crate::{Command, ShownGame};

pub(super) fn describe(game: &ShownGame, rows: &mut Vec<Row>) {
    let Some(story) = &game.refusal_story else {
        return;
    };
    let refusal = story.refusal;
    rows.push(Row::title(tr!(
        "refusal-title",
        level = refusal.level.get() + 1
    )));
    let time = time_of(game.history(), refusal.at);
    let verdict = Row::text_in(tr!("refusal-at", time = time), Tone::Bad);
    rows.push(verdict.on_click(go_to(game, refusal.at)));

    if story.tile.is_none() && story.causes.is_empty() {
        rows.extend(Row::paragraph(&tr!("refusal-no-player"), Tone::Muted));
    } else {
        add_causes(game, &story.causes, rows);
    }
    if let Some(needs) = story.needs
        && let Some(present) = story.present
    {
        let table = NeedsTable {
            needs,
            columns: vec![(tr!("refusal-there"), Some(present))],
            tone_of_lack: Tone::Bad,
        };
        table.add_to(rows);
    }
    if let Some(note) = sibur_note(refusal.level, story.sibur_rule) {
        rows.extend(Row::paragraph(&note, Tone::Muted));
    }

    rows.push(Row::heading(&tr!("ritual-where")));
    rows.extend(story.tile.map(|tile| tile_fact(&tr!("ritual-tile"), tile)));
    let bot = refusal.bot;
    rows.push(Row::new([bot_cell(game, bot)]).on_click(select(game.selection_of_bot(bot))));
    let tick = Some(refusal.at.tick);
    rows.push(Row::link(
        &tr!("bot-open"),
        Command::RevealBot { bot, tick },
    ));
}
