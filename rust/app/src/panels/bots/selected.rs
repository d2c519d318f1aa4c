//! The selected bot: its findings, and at the playhead its queue and what it last saw and heard.

use analysis::{BotMoment, Heard, LastLook};
use history::RefusalId;
use overlay::{Change, Id};
use protocol::printable;
use transcript::{BotCode, BotFinding, BotId, BotRecord, Identity};
use words::tr;

use super::{age_of, bot_cell, finding_row, go_to_tick, time_rows};
use crate::panels::inspector::direction_name;
use crate::panels::links::{linked_fact, player_link, select};
use crate::panels::{Cell, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};

/// This is more characters than the panel is wide.
const SHOWN_CHARS: usize = 90;

pub(super) fn describe(game: &ShownGame, bot: BotId) -> Vec<Row> {
    let index = game.history().index();
    let mut rows = vec![
        Row::link(&tr!("bot-all"), Command::Select(None)),
        Row::new([bot_cell(game, bot)]).styled(RowStyle::Title),
    ];
    let Some(record) = index.bot(bot) else {
        return rows;
    };
    // The finding that the user has just gone to comes first, where a small window shows it too.
    let is_at_playhead = |finding: &&BotFinding| finding.tick == game.playback.now().tick;
    let (current, others): (Vec<_>, Vec<_>) = record.findings.iter().partition(is_at_playhead);
    for finding in current {
        add_finding(game, bot, record, finding, &mut rows);
    }
    if let Some(moment) = &game.bot.moment {
        rows.push(queue_fact(game, moment));
        rows.push(look_fact(game, bot, moment.look.as_ref()));
        add_heard(game, bot, moment.heard.as_ref(), &mut rows);
    }
    rows.extend(note_fact(game));
    add_candidates(game, record, &mut rows);
    for finding in others {
        add_finding(game, bot, record, finding, &mut rows);
    }
    if record.findings.is_empty() {
        rows.push(Row::text_in(tr!("bot-no-findings"), Tone::Good));
    }
    if let Some(moment) = &game.bot.moment {
        rows.push(Row::heading(&tr!("bot-time")));
        rows.extend(time_rows(&moment.time_use));
    }
    rows
}

/// Adds to the inspector the selected bot's note and findings, and the way to its transcript.
pub(in crate::panels) fn add_to_inspector(game: &ShownGame, rows: &mut Vec<Row>) {
    let index = game.history().index();
    let Some(bot) = game.selected_bot() else {
        return;
    };
    let Some(record) = index.bot(bot) else {
        return;
    };
    rows.push(Row::heading(&tr!("bot-title")));
    rows.extend(note_fact(game));
    add_candidates(game, record, rows);
    for finding in &record.findings {
        let code = Cell::new(finding.code).toned(Tone::Warning);
        rows.push(finding_row(game, bot, finding, code));
    }
    rows.push(Row::link(
        &tr!("bot-open"),
        Command::RevealBot { bot, tick: None },
    ));
}

fn add_candidates(game: &ShownGame, record: &BotRecord, rows: &mut Vec<Row>) {
    if let Identity::Uncertain(lives) = &record.identity
        && !lives.is_empty()
    {
        rows.extend(Row::paragraph(&tr!("bot-uncertain-note"), Tone::Muted));
        rows.extend(lives.iter().map(|life| player_link(game, *life)));
    }
}

fn add_finding(
    game: &ShownGame,
    bot: BotId,
    record: &BotRecord,
    finding: &BotFinding,
    rows: &mut Vec<Row>,
) {
    let code = Cell::new(finding.code).toned(Tone::Warning);
    rows.push(finding_row(game, bot, finding, code).styled(RowStyle::Current));
    let explanation = game.bot.explanation(finding.code).unwrap_or_default();
    rows.extend(Row::paragraph(explanation, Tone::Normal));
    if finding.code == BotCode::RefusedRitual
        && let Some(place) = record.first_refusal
    {
        let refusal = Selection::Refusal(RefusalId(place));
        rows.push(Row::link(&tr!("bot-why-refused"), select(refusal)));
    }
}

fn queue_fact(game: &ShownGame, moment: &BotMoment) -> Row {
    let mut texts = game.history().texts();
    let mut commands = Vec::new();
    for line in &moment.queue {
        commands.push(printable(texts.get(line.text), SHOWN_CHARS));
    }
    let mut queue = tr!("bot-queue-empty");
    if !commands.is_empty() {
        let count = commands.len();
        queue = tr!(
            "bot-queue-commands",
            count = count,
            commands = commands.join(", ")
        );
    }
    if moment.is_in_ritual {
        queue = tr!("bot-queue-in-ritual", queue = queue);
    }
    Row::fact(&tr!("bot-queue"), Cell::new(queue))
}

fn look_fact(game: &ShownGame, bot: BotId, look: Option<&LastLook>) -> Row {
    let Some(look) = look else {
        return never(&tr!("bot-look"));
    };
    let world = game.playback.world();
    let places = 0..look.tiles.len();
    let changed = places.filter(|place| !look.changes(*place, world).is_empty());
    let age = age_of(game, look.tick);
    let words = match changed.count() {
        _ if look.viewpoint.is_none() => age,
        0 => tr!("bot-look-unchanged", age = age),
        tiles => tr!("bot-look-changed", age = age, tiles = tiles),
    };
    linked_fact(&tr!("bot-look"), words, go_to_tick(bot, look.tick))
}

fn add_heard(game: &ShownGame, bot: BotId, heard: Option<&Heard>, rows: &mut Vec<Row>) {
    let Some(heard) = heard else {
        rows.push(never(&tr!("bot-heard")));
        return;
    };
    let words = tr!(
        "bot-heard-from",
        direction = heard.direction,
        meaning = direction_name(heard.direction),
        text = printable(&heard.text, SHOWN_CHARS)
    );
    rows.push(linked_fact(
        &tr!("bot-heard"),
        words,
        go_to_tick(bot, heard.tick),
    ));

    let Some(sender) = heard.sender else {
        rows.push(Row::fact(&tr!("bot-sender"), Cell::unknown()));
        return;
    };
    let who = sender.actor.id.to_string();
    let age = age_of(game, heard.tick);
    let words = tr!(
        "bot-sender-on",
        who = who,
        tile = sender.tile.to_string(),
        age = age
    );
    let command = select(Selection::Player(sender.actor.life));
    rows.push(linked_fact(&tr!("bot-sender"), words, command));
}

/// Returns the note that the selected player's bot has attached to it.
fn note_fact(game: &ShownGame) -> Option<Row> {
    let player = game.selected_player()?;
    let note_id = Id::Name(Change::NOTE_ID.into());
    let shown = game.playback.scene().shown_at(game.playback.scene_tick());
    let note = shown
        .into_iter()
        .find(|drawing| drawing.look.id == note_id && geometry::follows(drawing, player))?;
    let words = printable(note.look.text.as_deref()?.as_bytes(), SHOWN_CHARS);
    Some(Row::fact(&tr!("bot-note"), Cell::new(words)))
}

fn never(name: &str) -> Row {
    Row::fact(name, Cell::new(tr!("bot-never")).toned(Tone::Muted))
}
