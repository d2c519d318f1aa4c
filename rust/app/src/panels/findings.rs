//! The Server tab.

use protocol::printable;
use world::Severity;

use super::{Cell, Row, RowStyle, Tone};
use crate::{Command, ShownGame};

/// Who draws on the board, and what the server does wrong.
pub fn findings(game: &ShownGame) -> Vec<Row> {
    let mut rows = Vec::new();
    for sender in game.playback.scene().senders() {
        rows.extend(rows.is_empty().then(|| Row::heading("Drawings by")));
        let switch = if game.hidden_senders.contains(sender) {
            Cell::figure("hidden", 56.0).toned(Tone::Muted)
        } else {
            Cell::figure("shown", 56.0).toned(Tone::Link)
        };
        rows.push(
            Row::new([Cell::new(printable(sender.as_bytes(), 60)), switch])
                .on_click(Command::ToggleSender(sender.clone())),
        );
    }
    let (findings, lines_before) = (
        game.history().index().findings.clone(),
        game.history().start.lines_before,
    );
    rows.push(Row::heading("Findings"));
    let findings = findings.sorted();
    if findings.is_empty() {
        rows.push(Row::new([Cell::new(
            "Nothing wrong with this server so far.",
        )
        .toned(Tone::Good)]));
    }
    for finding in findings {
        let (code, first) = (finding.code, rows.len());
        let tone = if code.severity() == Severity::Error {
            Tone::Bad
        } else {
            Tone::Warning
        };
        let title = Cell::new(format!("{}: {code}", code.severity())).toned(tone);
        rows.push(
            Row::new([title, Cell::figure(format!("×{}", finding.count), 64.0)])
                .styled(RowStyle::Current),
        );
        rows.extend(Row::paragraph(&sentence(code.fault()), Tone::Normal));
        rows.push(Row::new([Cell::new(format!(
            "Line {}: {}",
            lines_before + u64::from(finding.line),
            finding.text
        ))
        .toned(Tone::Link)]));
        rows.extend(Row::paragraph(
            &sentence(&format!("the reference server {}", code.reference())),
            Tone::Muted,
        ));
        rows[first..]
            .iter_mut()
            .for_each(|row| row.command = Some(Command::RevealRaw(finding.line)));
    }
    rows
}

/// Gives a phrase its capital and its full stop.
pub(super) fn sentence(phrase: &str) -> String {
    let (first, rest) = phrase.split_at(1);
    format!("{}{rest}.", first.to_uppercase()).replace('`', "")
}
