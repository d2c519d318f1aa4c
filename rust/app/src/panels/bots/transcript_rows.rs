//! The selected bot's transcript: each command beside its reply, and all else that passed.

use std::cmp::Ordering;

use analysis::{fate_word, short};
use history::{Texts, Transcript};
use protocol::{MAX_LINE_BYTES, printable};
use transcript::{BotId, Fate, Line, LineKind};
use words::tr;

use super::{go_to_tick, tick_cell};
use crate::ShownGame;
use crate::panels::{Cell, Listing, Row, RowStyle, Tone};

/// This is more characters than the panel is wide.
const SHOWN_CHARS: usize = 70;
/// The width in pixels of a command, and of the ticks that it waited.
const COMMAND_WIDTH: f32 = 112.0;
const WAIT_WIDTH: f32 = 34.0;

/// Lists the lines that pass the tab's search. Those after the playhead are faded.
///
/// Returns `None` while no bot is selected.
pub fn transcript(game: &ShownGame) -> Option<Listing<'_>> {
    let bot = game.selected_bot()?;
    let transcript = game.history().transcripts.of(bot)?;
    let view = &game.bot.view;
    if view.is_empty() {
        return Some(vec![Row::text_in(tr!("bot-no-match"), Tone::Muted)].into());
    }

    let past_rows = view.rows_among(transcript.lines_until(game.playback.now().tick));
    let mut texts = game.history().texts();
    let row = move |place: usize| {
        let line = view
            .line_of(place)
            .and_then(|line| transcript.lines.get(line));
        let Some(line) = line else {
            return Row::default();
        };
        let row = line_row(game, bot, &transcript, line, &mut texts);
        row.styled(match (place + 1).cmp(&past_rows) {
            Ordering::Less => RowStyle::Plain,
            Ordering::Equal => RowStyle::Current,
            Ordering::Greater => RowStyle::Future,
        })
    };
    Some(Listing {
        len: view.len(),
        current: Some(past_rows.saturating_sub(1)),
        row: Box::new(row),
    })
}

fn line_row(
    game: &ShownGame,
    bot: BotId,
    transcript: &Transcript,
    line: Line,
    texts: &mut Texts<'_>,
) -> Row {
    let tick = line.standing.tick;
    let text = texts.get(line.text).to_vec();
    let (mark, tone) = match line.kind() {
        LineKind::Command => return command_row(game, bot, transcript, line, &text, texts),
        LineKind::Team => ("", Tone::Normal),
        LineKind::Unfinished => ("", Tone::Bad),
        LineKind::Heard | LineKind::Told => ("‹ ", Tone::Muted),
        LineKind::Printed => ("| ", Tone::Link),
    };
    let words = Cell::new(format!("{mark}{}", printable(&text, SHOWN_CHARS)));
    let mut row = Row::new([tick_cell(game, tick), words.toned(tone)]);
    row.whole = Some(printable(&text, MAX_LINE_BYTES));
    row.on_click(go_to_tick(bot, tick))
}

/// A click goes to the reply, when the board shows what the command did.
fn command_row(
    game: &ShownGame,
    bot: BotId,
    transcript: &Transcript,
    line: Line,
    command: &[u8],
    texts: &mut Texts<'_>,
) -> Row {
    let sent_at = line.standing.tick;
    let mut cells = vec![
        tick_cell(game, sent_at),
        Cell::new(printable(command, SHOWN_CHARS)).wide(COMMAND_WIDTH),
    ];
    let Some(outcome) = transcript.outcomes.get(line.commands_before as usize) else {
        cells.push(Cell::new(tr!("bot-waiting")).toned(Tone::Muted));
        return Row::new(cells).on_click(go_to_tick(bot, sent_at));
    };

    let reply = texts.get(outcome.reply);
    let tone = match outcome.fate() {
        Fate::Answered => Tone::Good,
        Fate::Refused | Fate::RitualFailed | Fate::Dropped => Tone::Bad,
        Fate::Unanswered => Tone::Muted,
    };
    let mut fate = fate_word(outcome.fate());
    cells.push(Cell::new(printable(reply, SHOWN_CHARS) + &fate).toned(tone));
    let mut moment = sent_at;
    if outcome.has_reply() {
        moment = outcome.standing.tick;
        let waited = short((moment - sent_at) as f32);
        fate = format!("  {}", tr!("bot-waited", ticks = waited.as_str()));
        cells.push(Cell::figure(waited, WAIT_WIDTH).toned(Tone::Muted));
    }

    let mut row = Row::new(cells);
    row.whole = Some(format!(
        "{}  {}{fate}",
        printable(command, MAX_LINE_BYTES),
        printable(reply, MAX_LINE_BYTES)
    ));
    row.on_click(go_to_tick(bot, moment))
}
