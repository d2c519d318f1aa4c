//! The Server tab: who draws on the board, and what the server does wrong.

use protocol::printable;
use words::tr;
use world::{Finding, Severity};

use super::{Cell, Row, RowStyle, Tone};
use crate::{Command, ShownGame};

/// How much of a bot's name is shown.
const SENDER_CHARS: usize = 60;

// The widths in pixels of the right-hand cells.
const SWITCH_WIDTH: f32 = 56.0;
const COUNT_WIDTH: f32 = 64.0;

/// Lists the bots that draw, each with its switch, and then the findings.
pub fn findings(game: &ShownGame) -> Vec<Row> {
    let mut rows = sender_rows(game);
    rows.push(Row::heading(&tr!("findings-title")));

    let index = game.history().index();
    let findings = index.findings.sorted();
    if findings.is_empty() {
        rows.push(Row::text_in(tr!("findings-none"), Tone::Good));
    }
    for finding in findings {
        rows.extend(finding_rows(game, finding));
    }
    rows
}

fn sender_rows(game: &ShownGame) -> Vec<Row> {
    let mut rows = Vec::new();
    for sender in game.playback.scene().senders() {
        let name = Cell::new(printable(sender.as_bytes(), SENDER_CHARS));
        let switch = if game.hidden_senders.contains(sender) {
            Cell::figure(tr!("senders-hidden"), SWITCH_WIDTH).toned(Tone::Muted)
        } else {
            Cell::figure(tr!("senders-shown"), SWITCH_WIDTH).toned(Tone::Link)
        };
        rows.push(Row::new([name, switch]).on_click(Command::ToggleSender(sender.clone())));
    }
    if !rows.is_empty() {
        rows.insert(0, Row::heading(&tr!("senders-title")));
    }
    rows
}

/// Each of a finding's rows leads to its line.
fn finding_rows(game: &ShownGame, finding: &Finding) -> Vec<Row> {
    let code = finding.code;
    let tone = match code.severity() {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
    };
    let title = match code.severity() {
        Severity::Error => tr!("findings-error", code = code.to_string()),
        Severity::Warning => tr!("findings-warning", code = code.to_string()),
    };
    let title = Cell::new(title).toned(tone);
    let count = Cell::figure(format!("×{}", finding.count), COUNT_WIDTH);
    let line_in_file = game.history().start.lines_before + u64::from(finding.line);
    let reference = tr!("findings-reference", does = code.reference());

    let mut rows = vec![Row::new([title, count]).styled(RowStyle::Current)];
    rows.extend(Row::paragraph(&sentence(&code.fault()), Tone::Normal));
    rows.push(Row::text_in(
        tr!("findings-line", line = line_in_file, text = &finding.text),
        Tone::Link,
    ));
    rows.extend(Row::paragraph(&sentence(&reference), Tone::Muted));
    for row in &mut rows {
        row.command = Some(Command::RevealRaw(finding.line));
    }
    rows
}

/// Gives a phrase its capital and its full stop, and takes out the marks that quote code.
pub(super) fn sentence(phrase: &str) -> String {
    let mut letters = phrase.chars();
    let Some(first) = letters.next() else {
        return String::new();
    };
    format!("{}{}.", first.to_uppercase(), letters.as_str()).replace('`', "")
}
