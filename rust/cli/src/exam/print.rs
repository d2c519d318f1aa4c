//! The results as a person reads them: each failure with its proof, then a summary by area.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use exam::{Check, Direction, Entry, Failure, Outcome, Results, Tally};
use indexmap::IndexMap;
use protocol::printable;

use super::recordings::Recordings;

const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default();
const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// Sentences are wrapped at this width.
const COLUMNS: usize = 100;
/// The width of the labels before a failure's facts.
const LABEL_COLUMNS: usize = 12;
/// The width of an area's bar in the summary.
const BAR_CELLS: usize = 20;
/// How many of the last lines that a server printed are shown.
const OUTPUT_LINES: usize = 8;
const COMMAND_CHARS: usize = 500;

/// Prints every check with its rule.
pub fn catalogue(out: &mut impl Write) -> io::Result<()> {
    let mut last_area = None;
    for check in Check::all() {
        if last_area != Some(check.area()) {
            last_area = Some(check.area());
            writeln!(out, "{STRONG}{}{STRONG:#}", check.area())?;
        }
        let flag = check
            .flag()
            .map(|flag| format!(" ({flag})"))
            .unwrap_or_default();
        let label = format!("  {:24}", check.to_string());
        write_wrapped(out, &label, &format!("{}{flag}", check.rule()))?;
    }
    Ok(())
}

/// Prints the whole report.
pub fn report(
    out: &mut impl Write,
    results: &Results,
    recordings: &Recordings,
    seconds: f64,
) -> io::Result<()> {
    for (check, failed) in results.failures() {
        failure(out, check, failed, recordings)?;
        writeln!(out)?;
    }
    skips(out, results)?;
    for area in results.areas() {
        let tally = results.tally(Some(area));
        writeln!(
            out,
            "{:9} {}  {}",
            area.to_string(),
            bar(tally),
            counts(tally)
        )?;
    }
    writeln!(out, "\n{}, in {seconds:.0} s", counts(results.tally(None)))?;
    if let Some((check, _)) = results.failures().next() {
        writeln!(out, "To run one check by itself, add `--only {check}`.")?;
    }
    Ok(())
}

/// Prints one failure, with the exchange that proves it.
pub fn failure(
    out: &mut impl Write,
    check: Check,
    failure: &Failure,
    recordings: &Recordings,
) -> io::Result<()> {
    let evidence = &failure.evidence;
    writeln!(out, "{BAD}FAIL{BAD:#} {STRONG}{check}{STRONG:#}")?;
    write_fact(out, "rule", check.rule())?;
    write_fact(out, "expected", &failure.expected)?;
    write_fact(out, "got", &failure.got)?;

    if !evidence.exchange.is_empty() {
        writeln!(out)?;
        for entry in &evidence.exchange {
            write_entry(out, entry)?;
        }
        writeln!(out)?;
    }
    // These are never wrapped, so that they can be copied.
    if let Some(command) = &evidence.command {
        writeln!(
            out,
            "{}{}",
            label("server"),
            printable(command.as_bytes(), COMMAND_CHARS)
        )?;
    }
    let first_line = evidence.server_output.len().saturating_sub(OUTPUT_LINES);
    for line in &evidence.server_output[first_line..] {
        writeln!(out, "{}{line}", label("it printed"))?;
    }
    if let Some(recording) = recordings.of(check) {
        writeln!(out, "{}{}", label("watch"), recording.command())?;
    }
    Ok(())
}

fn write_entry(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    let (arrow, style) = match entry.direction {
        Direction::Sent => ('>', STRONG),
        Direction::Received => ('<', Style::new()),
        Direction::Note => ('#', FAINT),
    };
    let millis = entry.at.as_millis();
    let text = entry.shown_text();
    writeln!(
        out,
        "  {FAINT}{millis:>6} ms{FAINT:#}  {} {style}{arrow} {text}{style:#}",
        entry.who
    )
}

/// Prints the skipped checks, those with one reason together.
fn skips(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let mut by_reason: IndexMap<&str, Vec<String>> = IndexMap::new();
    for (check, outcome) in &results.outcomes {
        if let Outcome::Skip(reason) = outcome {
            by_reason.entry(reason).or_default().push(check.to_string());
        }
    }
    for (reason, checks) in &by_reason {
        writeln!(out, "{STRONG}Skipped:{STRONG:#} {reason}")?;
        write_wrapped(out, "  ", &checks.join(", "))?;
    }
    if !by_reason.is_empty() {
        writeln!(out)?;
    }
    Ok(())
}

/// Returns a bar of an area's passes, failures and skips, which differ in shape as well as colour.
fn bar(tally: Tally) -> String {
    let total = tally.passed + tally.failed + tally.skipped;
    let failed = (tally.failed * BAR_CELLS).div_ceil(total);
    let skipped = (tally.skipped * BAR_CELLS / total).min(BAR_CELLS - failed);
    let passed = "█".repeat(BAR_CELLS - failed - skipped);
    format!(
        "{GOOD}{passed}{GOOD:#}{BAD}{}{BAD:#}{FAINT}{}{FAINT:#}",
        "x".repeat(failed),
        "·".repeat(skipped)
    )
}

fn counts(tally: Tally) -> String {
    let mut counts = format!("{} passed", tally.passed);
    if tally.failed > 0 {
        counts += &format!(", {BAD}{} failed{BAD:#}", tally.failed);
    }
    if tally.skipped > 0 {
        counts += &format!(", {} skipped", tally.skipped);
    }
    counts
}

fn label(name: &str) -> String {
    format!("  {name:LABEL_COLUMNS$}")
}

fn write_fact(out: &mut impl Write, name: &str, text: &str) -> io::Result<()> {
    write_wrapped(out, &label(name), text)
}

/// Writes a text after a label, with its later lines indented as far.
fn write_wrapped(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(COLUMNS)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}
