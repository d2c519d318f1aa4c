//! The bots as text for a terminal.

use std::io::{self, BufWriter, Write};

use analysis::{Exchange, activity_name, bot_name, clock, explain_finding, fate_word};
use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table};
use protocol::{MAX_LINE_BYTES, printable};
use transcript::{Activity, BotId, BotRecord, Fate, LineKind};

use super::Chosen;
use crate::stats::without_borders;

const TEAM_CHARS: usize = 40;
/// Replies line up after commands of up to this length.
const COMMAND_COLUMNS: usize = 16;

const BOLD: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default();

/// Prints the transcripts if they were asked for, then a table of the bots, and last the findings.
pub(super) fn print(chosen: &Chosen<'_>, out: &mut impl Write) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    if chosen.bots.is_empty() {
        writeln!(out, "No bot connected to this game.")?;
        return out.flush();
    }
    if chosen.with_transcripts {
        for (bot, _) in &chosen.bots {
            print_transcript(chosen, *bot, out)?;
        }
    }
    writeln!(out, "{}\n", without_borders(table(chosen)))?;

    let mut faulty_bots = 0;
    for (bot, record) in &chosen.bots {
        if !record.findings.is_empty() {
            faulty_bots += 1;
            print_findings(chosen, *bot, record, out)?;
        }
    }
    let bots = chosen.bots.len();
    writeln!(
        out,
        "{BOLD}Bots with findings: {faulty_bots} of {bots}{BOLD:#}"
    )?;
    out.flush()
}

fn team_of(record: &BotRecord) -> String {
    printable(record.team.as_deref().unwrap_or_default(), TEAM_CHARS)
}

fn table(chosen: &Chosen<'_>) -> Table {
    let mut headings = ["Bot", "Team", "Connection", "Commands"]
        .map(String::from)
        .to_vec();
    headings.extend(Activity::ALL.map(activity_name));
    let mut table = Table::new();
    table.set_header(headings);
    for (bot, record) in &chosen.bots {
        let mut cells = vec![
            bot_name(chosen.index, *bot),
            team_of(record),
            bot.number().to_string(),
            record.commands_sent().to_string(),
        ];
        for activity in Activity::ALL {
            cells.push(format!("{:.0}%", record.time_use.share(activity) * 100.0));
        }
        table.add_row(cells);
    }
    for column in table.column_iter_mut().skip(2) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table
}

fn print_findings(
    chosen: &Chosen<'_>,
    bot: BotId,
    record: &BotRecord,
    out: &mut impl Write,
) -> io::Result<()> {
    let name = bot_name(chosen.index, bot);
    writeln!(out, "{BOLD}{name} of {}{BOLD:#}", team_of(record))?;
    for finding in &record.findings {
        let time = clock(chosen.index.time_scale.seconds_at(finding.tick));
        writeln!(
            out,
            "  {WARNING}{}{WARNING:#} ×{}, first at {time} (tick {})",
            finding.code, finding.count, finding.tick as u64
        )?;
        writeln!(
            out,
            "    {}",
            explain_finding(chosen.history, record, finding)
        )?;
    }
    writeln!(out)
}

fn print_transcript(chosen: &Chosen<'_>, bot: BotId, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{BOLD}{:>8} {:>8} {:>6}{BOLD:#}",
        "Time", "Tick", "Waited"
    )?;
    let mut printed = Ok(());
    analysis::read_transcript(chosen.history, bot, |exchange| {
        if printed.is_ok() {
            printed = print_exchange(chosen, &exchange, out);
        }
    });
    printed?;
    writeln!(out)
}

fn print_exchange(
    chosen: &Chosen<'_>,
    exchange: &Exchange<'_>,
    out: &mut impl Write,
) -> io::Result<()> {
    let tick = exchange.line.standing.tick;
    let time = clock(chosen.index.time_scale.seconds_at(tick));
    let waited = exchange.waited().map(|ticks| format!("{ticks:.0}"));
    write!(
        out,
        "{time:>8} {:>8} {:>6}",
        tick as u64,
        waited.unwrap_or_default()
    )?;

    let text = printable(exchange.text, MAX_LINE_BYTES);
    match exchange.line.kind() {
        LineKind::Team => writeln!(out, "  > {text}"),
        LineKind::Unfinished => writeln!(out, "  > {text} {BAD}(no newline){BAD:#}"),
        LineKind::Heard | LineKind::Told => writeln!(out, "  < {text}"),
        LineKind::Printed => writeln!(out, "  | {text}"),
        LineKind::Command => {
            let fate = exchange
                .outcome
                .map_or(Fate::Unanswered, |outcome| outcome.fate());
            let style = if fate == Fate::Answered {
                Style::new()
            } else {
                BAD
            };
            let reply = printable(exchange.reply, MAX_LINE_BYTES) + &fate_word(fate);
            writeln!(out, "  > {text:COMMAND_COLUMNS$} {style}{reply}{style:#}")
        }
    }
}
